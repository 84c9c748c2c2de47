"""`knnref explore`: write a page on which to try kNN's settings."""

from __future__ import annotations

import argparse
import re
from contextlib import closing

from ..model.options import FLAGS
from .files import add_file_flags, destination, open_train
from .options import add_options, options_of


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("train", metavar="TRAIN", help="a CSV file, - for standard input, or penguins")
    add("--target", metavar="COLUMN", required=True, help="what to predict")
    add("--columns", nargs=2, metavar=("X", "Y"), help="default: the two that count most")
    add("-o", "--output", metavar="FILE", required=True, help="the HTML file to write")
    # Every option that names columns says how to read the table. The page has the other settings.
    reading = [name for name, flag in FLAGS.items() if flag.takes in ("COLUMN", "COLUMNS")]
    add_options(parser, ["task", "seed", *reading])
    add_file_flags(parser)


def run(arguments: argparse.Namespace) -> None:
    from ..workflow.exploring import explore
    from .terminal import Terminal

    class Adviser(Terminal):
        def note(self, text: str) -> None:
            super().note(_within_reach(text, arguments))

    options = options_of(arguments)
    with destination(arguments) as file, closing(Adviser()) as terminal:
        train = open_train(arguments, arguments.train, arguments.target)
        page = explore(train, arguments.target, arguments.columns or (), options, terminal)
        terminal.make_way()
        file.write(page)


def _within_reach(note: str, arguments: argparse.Namespace) -> str:
    """The note, less those of its closing flags that this command does not take.

    >>> _within_reach("read as it is (--metric, --task)", argparse.Namespace(task=None))
    'read as it is (--task)'
    """
    match = re.fullmatch(r"(.*) \((--?[a-z][^()]*)\)", note, re.DOTALL)
    if not match:
        return note
    said, advice = match.groups()
    taken = ["--" + name.replace("_", "-") for name in vars(arguments)]
    flags = [flag for flag in advice.split(", ") if flag.split(" ")[0] in taken]
    return f"{said} ({', '.join(flags)})" if flags else said
