"""`knnref check`: find what is wrong with anyone's kNN."""

from __future__ import annotations

import argparse
import sys

from ..display import printable


def add_arguments(parser: argparse.ArgumentParser) -> None:
    which = parser.add_mutually_exclusive_group(required=True)
    which.add_argument(
        "knn",
        nargs="?",
        metavar="KNN",
        help="a .py file or a module with predict(points, labels, new_points, k), or FILE:CLASS "
        "for a class with fit and predict",
    )
    which.add_argument(
        "--command",
        dest="program",
        metavar="COMMAND",
        help='a program in any language that answers JSON lines, such as "node knn.js"',
    )
    add = parser.add_argument
    add("--all", action="store_true", help="go on after a fault, and list every check that fails")
    add("--save", metavar="FILE", help="write the failing call to this new file")
    add("--seed", type=int, default=0, metavar="N", help="draws the problems (default: 0)")
    add("--time-limit", type=float, metavar="SECONDS", help="for each call (default: 10)")


def run(arguments: argparse.Namespace) -> int:
    """The exit status is 0 if no fault is found, 1 for a fault, and 2 if the kNN cannot load."""
    from ..check import TIME_LIMIT, LoadError, check

    try:
        report = check(
            arguments.knn,
            command=arguments.program,
            seed=arguments.seed,
            time_limit=TIME_LIMIT if arguments.time_limit is None else arguments.time_limit,
            keep_going=arguments.all,
        )
    except LoadError as error:
        _complain(str(error))
        return 2
    print(report)
    if arguments.save and report.faults:
        try:
            with open(arguments.save, "x", encoding="utf-8") as file:
                print(report.faults[0].code, file=file)
        except OSError as error:
            _complain(f"{arguments.save}: {error.strerror}; give --save the name of a new file")
    return 0 if report.ok else 1


def _complain(message: str) -> None:
    print(f"knnref: error: {printable(message)}", file=sys.stderr)
