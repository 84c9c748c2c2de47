"""The commands and their flags."""

from __future__ import annotations

import argparse
from typing import NoReturn

from ..text import printable
from .files import add_file_flags

_METRICS = ("euclidean", "manhattan", "chebyshev", "hamming", "cosine", "jaccard", "gower")
_TABLE = "a CSV file, - for standard input, or credit, whisky or penguins"


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"knnref: error: {printable(message)} (see {self.prog} --help)\n")


def parser() -> argparse.ArgumentParser:
    root = _Parser(prog="knnref", description="k-nearest neighbours on CSV files.")
    commands = root.add_subparsers(dest="command", metavar="COMMAND", required=True)

    def add(name: str, purpose: str, example: str) -> argparse.ArgumentParser:
        epilog = f"example: knnref {name} {example}".rstrip()
        return commands.add_parser(
            name,
            help=purpose,
            description=purpose.capitalize() + ".",
            epilog=epilog,
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )

    predict = add("predict", "add a prediction to each new row", "credit credit --target responded")
    evaluate = add("evaluate", "choose k and score the model", "penguins --target species")
    explain = add("explain", "show who voted, and why", "credit credit --target responded")
    similar = add("similar", "list the rows most like one row", "whisky --to Bunnahabhain")
    plot = add("plot", "draw a picture as SVG", "penguins --target species -o error.svg")
    add("demo", "work through the chapter's examples", "")

    for command in predict, evaluate, explain, plot:
        command.add_argument("train", metavar="TRAIN", help=f"rows with answers: {_TABLE}")
        command.add_argument("--target", metavar="COLUMN", required=True, help="what to predict")
    for command in predict, explain:
        command.add_argument("new", metavar="NEW", help="rows to predict, with TRAIN's columns")
    for command in predict, evaluate, explain:
        command.add_argument("-k", type=_count, help="how many vote (default: by validation)")
    similar.add_argument("train", metavar="DATA", help=_TABLE)
    similar.add_argument("--to", metavar="NAME", required=True, help="a row's name or line number")
    similar.add_argument("-k", type=_count, help="how many rows to list (default: 5)")
    predict.add_argument("--jobs", type=_count, metavar="N", help="use N processes")
    evaluate.add_argument("--test", metavar="FILE", help="also score the model on this file")
    evaluate.add_argument("--select", action="store_true", help="choose features, one at a time")
    explain.add_argument(
        "--row",
        metavar="NAME",
        help="a row's name or line number (default: all, or if NEW is TRAIN those with no target)",
    )
    plot.add_argument(
        "--regions",
        nargs=2,
        metavar=("X", "Y"),
        help="draw decision regions on these two columns (default: draw the error against k)",
    )
    plot.add_argument(
        "-k", dest="ks", nargs="+", type=_count_or_n, metavar="K", help="values of k; n is all rows"
    )
    for command in predict, evaluate, explain, similar, plot:
        command.add_argument("-o", "--output", metavar="FILE", help="write to this file")
        if command is not plot:
            command.add_argument("--json", action="store_true", help="write JSON")
        _add_model_flags(command, votes=command is not similar)
        add_file_flags(command, second=command in (predict, evaluate, explain))
    return root


def _add_model_flags(command: argparse.ArgumentParser, votes: bool) -> None:
    add = command.add_argument_group("the model").add_argument
    add("--metric", choices=_METRICS, metavar="NAME", help=", ".join(_METRICS))
    add("--scale", choices=("standard", "range", "robust", "none"), help="default: standard")
    if votes:
        add("--weights", choices=("uniform", "distance", "inverse_square"), help="1, 1/d or 1/d^2")
        add("--task", choices=("classes", "regression"), help="default: as the target suggests")
        add("--seed", type=int, metavar="N", help="deals the rows into folds (default: 0)")
    for flag, purpose in (
        ("--features", "use only these columns: names such as a,b or positions such as 2-9"),
        ("--ignore", "leave these columns out"),
        ("--categorical", "read these columns as categories"),
        ("--numeric", "read these columns as numbers"),
    ):
        add(flag, action="append", metavar="COLUMNS", help=purpose)


def _count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number of 1 or more")
    return int(text)


def _count_or_n(text: str) -> int | str:
    return text if text == "n" else _count(text)
