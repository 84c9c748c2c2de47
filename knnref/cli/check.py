"""`knnref check`: find what is wrong with anyone's kNN."""

from __future__ import annotations

import argparse
import sys
from collections import Counter
from collections.abc import Iterable
from typing import TYPE_CHECKING

from ..display import printable

if TYPE_CHECKING:
    from ..check import Report


def add_arguments(parser: argparse.ArgumentParser) -> None:
    which = parser.add_mutually_exclusive_group(required=True)
    which.add_argument(
        "targets",
        nargs="*",
        default=[],
        metavar="TARGET",
        help="a script, a notebook, a folder of them, a module, or FILE:NAME for one function or "
        "class",
    )
    which.add_argument(
        "--command",
        dest="program",
        metavar="COMMAND",
        help='a program in any language that answers JSON lines, such as "node knn.js"',
    )
    add = parser.add_argument
    add("--json", action="store_true", help="print a list with an object for each target")
    add("--adapter", metavar="FILE", help="call every target through this file's predict")
    add("--plain", action="store_true", help="take weights or another distance for a fault")
    add("--all", action="store_true", help="go on after a fault, and list each kind once")
    add("--save", metavar="FILE", help="write the first failing call to this new file")
    add("--seed", type=int, default=0, metavar="N", help="draws the problems (default: 0)")
    add("--time-limit", type=float, metavar="SECONDS", help="for each call (default: 10)")


def run(arguments: argparse.Namespace) -> int:
    """The exit status is the highest of the verdicts'."""
    import json

    from ..check import TIME_LIMIT, LoadError, check, marking
    from ..check.report import STATUS

    def check_one(name: str) -> Report:
        return check(
            name if arguments.targets else None,
            command=arguments.program,
            seed=arguments.seed,
            time_limit=TIME_LIMIT if arguments.time_limit is None else arguments.time_limit,
            keep_going=arguments.all,
            adapter=arguments.adapter,
            plain=arguments.plain,
        )

    try:
        names = marking.submissions(arguments.targets, arguments.adapter) or [arguments.program]
    except LoadError as error:
        _complain(printable(error))
        return STATUS["unchecked"]
    marked = marking.mark(names, check_one)
    if arguments.json:
        reports = list(marked)
        print(json.dumps([report.as_dict() for report in reports], indent=2))
    elif len(names) > 1 or any(map(marking.is_folder, arguments.targets)):
        reports = _print_lines(marked, max(map(len, names)))
    else:
        reports = list(marked)
        _print_in_full(reports[0])
    faults = [fault for report in reports for fault in report.faults]
    if arguments.save and faults:
        _save(faults[0].code, arguments.save)
    return max(STATUS[report.verdict] for report in reports)


def _print_lines(marked: Iterable[Report], name_width: int) -> list[Report]:
    reports = []
    for report in marked:
        print(report.line(name_width), flush=True)
        reports.append(report)
    counts = Counter(report.verdict for report in reports)
    summary = ", ".join(f"{count} {verdict}" for verdict, count in counts.most_common())
    print(f"{summary}. Check one by itself to see its whole report.", file=sys.stderr)
    return reports


def _print_in_full(report: Report) -> None:
    if report.verdict == "unchecked":
        _complain(str(report))
    else:
        print(report)


def _save(code: str, path: str) -> None:
    try:
        with open(path, "x", encoding="utf-8") as file:
            print(code, file=file)
    except OSError as error:
        _complain(printable(f"{path}: {error.strerror}; give --save the name of a new file"))


def _complain(message: str) -> None:
    print(f"knnref: error: {message}", file=sys.stderr)
