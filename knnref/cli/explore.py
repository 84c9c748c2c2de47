"""`knnref explore`: write a page on which to try kNN's settings."""

from __future__ import annotations

import argparse
from contextlib import closing

from .files import add_file_flags, destination, read_train


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("train", metavar="TRAIN", help="a CSV file, - for standard input, or penguins")
    add("--target", metavar="COLUMN", required=True, help="what to predict")
    add("--columns", nargs=2, metavar=("X", "Y"), help="default: the two that count most")
    add("-o", "--output", metavar="FILE", required=True, help="the HTML file to write")
    add("--task", choices=("classes", "regression"), help="default: as the target suggests")
    add("--seed", type=int, default=0, metavar="N", help="draws the folds and any sample")
    add("--ignore", action="append", metavar="COLUMNS", help="never choose these columns")
    add("--numeric", action="append", metavar="COLUMNS", help="read these columns as numbers")
    add_file_flags(parser)


def run(arguments: argparse.Namespace) -> None:
    from ..model import Options
    from ..workflow.exploring import explore
    from .terminal import Terminal

    options = Options(
        task=arguments.task,
        seed=arguments.seed,
        ignore=arguments.ignore or (),
        numeric=arguments.numeric or (),
    )
    with destination(arguments) as file, closing(Terminal()) as terminal:
        train = read_train(arguments, arguments.train, arguments.target)
        page = explore(train, arguments.target, arguments.columns or (), options, terminal)
        terminal.make_way()
        file.write(page)
