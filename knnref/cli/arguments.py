"""The commands and their flags."""

from __future__ import annotations

import argparse
from contextlib import suppress
from typing import NoReturn

from ..display import printable
from ..version import __version__
from . import check, explore
from .files import add_file_flags
from .options import add_options, count

_TABLE = "a CSV file, - for standard input, or credit, whisky or penguins"
_READING = ("features", "ignore", "categorical", "numeric", "text", "id")
_MEASURING = ("metric", "scale", "column_weights", *_READING)
_VOTING = ("weights", "class_weight", "task", "seed", "keep_copies", "group", "time")


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"knnref: error: {printable(message)} (see {self.prog} --help)\n")


def parser() -> argparse.ArgumentParser:
    root = _Parser(prog="knnref", description="k-nearest neighbours on CSV files.")
    root.add_argument("--version", action="version", version=f"knnref {__version__}")
    commands = root.add_subparsers(dest="command", metavar="COMMAND", required=True)

    def add(name: str, purpose: str, example: str) -> argparse.ArgumentParser:
        epilog = f"example: knnref {name} {example}".rstrip()
        return commands.add_parser(
            name,
            help=purpose,
            description=purpose[0].upper() + purpose[1:] + ".",
            epilog=epilog,
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )

    fit = add("fit", "learn a model and store it", "credit --target responded -o model.json")
    predict = add("predict", "add a prediction to each new row", "credit credit --target responded")
    evaluate = add("evaluate", "score the model on held-out rows", "credit --target responded")
    explain = add("explain", "show who voted, and why", "credit credit --target responded")
    similar = add("similar", "list the rows most like others", "whisky --to Bunnahabhain")
    plot = add("plot", "draw a picture as SVG", "penguins --target species -o error.svg")
    explore.add_arguments(
        add("explore", "try the settings on a web page", "credit --target responded -o page.html")
    )
    check.add_arguments(add("check", "find what is wrong with your own kNN", "my_knn.py"))
    add("demo", "work through the chapter's examples", "")

    for command in fit, evaluate, plot:
        command.add_argument("train", metavar="TRAIN", help=f"rows with answers: {_TABLE}")
        command.add_argument(
            "--target", metavar="COLUMN", required=command is not fit, help="what to predict"
        )
    for command in predict, explain:
        command.add_argument("train", metavar="TRAIN", help=f"a model from fit, or {_TABLE}")
        command.add_argument("new", metavar="NEW", help="rows to predict, with TRAIN's columns")
        command.add_argument("--target", metavar="COLUMN", help="what to predict from a table")
    add_options(fit, ["k", "select", "trend", *_VOTING, *_MEASURING])
    add_options(evaluate, ["k", "select", "trend", *_VOTING, *_MEASURING])
    add_options(predict, ["k", "jobs", "trend", *_VOTING, *_MEASURING])
    add_options(explain, ["k", "trend", *_VOTING, *_MEASURING])
    add_options(plot, [*_VOTING, *_MEASURING])
    add_options(similar, _MEASURING)
    similar.add_argument("train", metavar="DATA", help=f"a model from fit, or {_TABLE}")
    similar.add_argument("new", metavar="NEW", nargs="?", help="rows to match, with DATA's columns")
    similar.add_argument(
        "--to", metavar="NAME", help="a row of NEW, or else of DATA, by name or line"
    )
    similar.add_argument("-k", type=count, help="how many rows to list (default: 5)")
    predict.add_argument(
        "--interval",
        nargs="?",
        const=0.9,
        type=_share,
        metavar="SHARE",
        help="add a range that holds this share of true values (default: 0.9)",
    )
    evaluate.add_argument("--test", metavar="FILE", help="also score the model on this file")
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
    for command in fit, predict, evaluate, explain, similar, plot:
        command.add_argument(
            "-o", "--output", metavar="FILE", required=command is fit, help="write to this file"
        )
        if command not in (fit, plot):
            command.add_argument("--json", action="store_true", help="write JSON")
        add_file_flags(command, second=command in (predict, evaluate, explain, similar))
    return root


def _count_or_n(text: str) -> int | str:
    return text if text == "n" else count(text)


def _share(text: str) -> float:
    with suppress(ValueError):
        share = float(text[:-1]) / 100 if text.endswith("%") else float(text)
        if 0 < share < 1:
            return share
    raise argparse.ArgumentTypeError(f"{text!r} is not a share, such as 0.9 or 90%")
