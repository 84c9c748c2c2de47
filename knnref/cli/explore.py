"""`knnref explore`: write a page on which to try kNN's settings."""

from __future__ import annotations

import argparse
from contextlib import closing

from .files import add_file_flags, destination, open_train
from .options import add_options, options_of


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("train", metavar="TRAIN", help="a CSV file, - for standard input, or penguins")
    add("--target", metavar="COLUMN", required=True, help="what to predict")
    add("--columns", nargs=2, metavar=("X", "Y"), help="default: the two that count most")
    add("-o", "--output", metavar="FILE", required=True, help="the HTML file to write")
    add_options(parser, ["task", "seed", "ignore", "numeric"])
    add_file_flags(parser)


def run(arguments: argparse.Namespace) -> None:
    from ..workflow.exploring import explore
    from .terminal import Terminal

    options = options_of(arguments)
    with destination(arguments) as file, closing(Terminal()) as terminal:
        train = open_train(arguments, arguments.train, arguments.target)
        page = explore(train, arguments.target, arguments.columns or (), options, terminal)
        terminal.make_way()
        file.write(page)
