"""The column to predict: classes, each spelt as the file spells it, or numbers."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable

from ..errors import InputError
from .cells import is_quantity
from .columns import Column, read_column, refuse_gap_codes
from .table import Table, listing, quote, shell_flag

MAX_CLASSES = 1_000  # A column with more is likelier to hold names, and each class costs output.
_MOST_NUMBERED_CLASSES = 20  # More would take counts for classes, and fewer codes for quantities.
_SAMPLE = 200  # Cells that decide whether a column holds measurements. More are surer, and slower.
_SMALLEST_SAMPLE = 10  # A smaller one counts as this many, since a few numbers may be classes.
_LARGEST = 1e300  # Beyond it, the errors of a regression could overflow.
# Each way to write NA, and the codes among which it could be North America, or sodium.
_CODES_LIKE = {"NA": r"[A-Z]{2,5}", "Na": r"[A-Z][a-z]", "na": r"[a-z]{2}"}


def choose_target(
    table: Table,
    name: str,
    task: str | None,
    categorical: bool,
    numeric: bool,
    note: Callable[[str], None],
) -> tuple[Column, dict[str, str] | None]:
    """The target, and the label that stands for each of its values, or `None` for regression.

    Text, codes and a few whole numbers that repeat are classes. Other numbers are quantities.
    """
    if task not in (None, "classes", "regression"):
        raise InputError(f"task must be 'classes' or 'regression', not {task!r}")
    if task is None and categorical:
        task = "classes"
    elif task is None and numeric:
        task = "regression"
    elif task is None and name in table.categorical:
        task = "classes"
    text = read_column(table, name, text=True)
    cells = table.cells(name)
    labels = spellings(table, text)
    if not labels:
        raise InputError(f"{table.source}: the target {quote(name)} is empty in every row")
    if task == "regression" or (task is None and not _are_codes(labels)):
        column = read_column(table, name, quantity=bool(task) or _are_measurements(text))
        if column.kind == "date":
            raise InputError(
                f"{table.source}: the target {quote(name)} holds dates; turn them into numbers, "
                "or pass --task classes"
            )
        if not numeric:
            refuse_gap_codes(table, column)
        if column.kind == "number" and (task or _are_quantities(column.values)):
            for row, value in enumerate(column.values):
                if abs(value or 0) > _LARGEST:
                    raise table.fault(row, table.index(name), f"is beyond {_LARGEST:g}; rescale it")
            if task is None:
                note(f"{quote(name)} is a quantity, so this is regression (--task)")
            return column, None

    for mark in _gaps_like_classes(table, cells, labels):
        if not categorical:
            raise table.fault(
                cells.index(mark),
                table.index(name),
                f"may be a gap or a class; pass --missing {mark} if it is a gap, or else "
                f"--missing none or {shell_flag('--categorical', name)}",
            )
        labels[mark if table.dialect.keep_case else "na"] = mark
    if len(labels) > MAX_CLASSES:
        raise InputError(
            f"{table.source}: the target {quote(name)} has {len(labels):,} classes, "
            f"and the limit is {MAX_CLASSES:,}"
        )
    if task is None:
        if len(labels) == 1 and None in text.values:  # As in a column of ticks and blanks.
            raise InputError(
                f"{table.source}: the target {quote(name)} is {quote(*labels.values())} or empty "
                "in every row, and empty means unknown; write the other class in its rows"
            )
        count = f"{len(labels)} classes" if len(labels) > 1 else "1 class"
        note(f"{quote(name)} has {count} (--task)")
    respelt = {cell: labels[key] for cell, key in zip(cells, text.values) if key is not None}
    if merged := [f"{quote(old)} as {quote(new)}" for old, new in respelt.items() if old != new]:
        note(f"read {listing(sorted(merged))} (--keep-case)")
    return text, labels


def _gaps_like_classes(table: Table, cells: list[str], labels: dict[str, str]) -> list[str]:
    """The spellings of NA among the cells that look like the labels, unless a flag settles it."""
    stated = "none" in table.dialect.missing or "na" in map(str.lower, table.dialect.missing)
    boolean = set(map(str.lower, labels)) <= {"true", "false", "yes", "no"}
    if stated or boolean:
        return []
    return [
        mark
        for mark, code in _CODES_LIKE.items()
        if mark in cells and any(re.fullmatch(code, label) for label in labels.values())
    ]


def spellings(table: Table, column: Column) -> dict[str, str]:
    """The commonest spelling of each class."""
    counts = Counter(zip(column.values, table.cells(column.name)))
    best_first = sorted(counts, key=lambda pair: (-counts[pair], pair[1]))
    return {key: cell for key, cell in reversed(best_first) if key is not None}


def _are_codes(labels: dict[str, str]) -> bool:
    """Whether there are two labels at most, or they are digits with leading zeros."""
    return len(labels) <= 2 or (
        all(map(str.isdecimal, labels)) and any(re.match(r"0\d", label) for label in labels)
    )


def _are_measurements(text: Column) -> bool:
    """Whether most cells are numbers that differ, so that any words among them are no classes."""
    cells = sorted(cell for cell in text.values if cell is not None)
    sample = cells[:: len(cells) // _SAMPLE + 1]
    return 2 * sum(map(is_quantity, set(sample))) > max(len(sample), _SMALLEST_SAMPLE)


def _are_quantities(values: list[float | None]) -> bool:
    numbers = [value for value in values if value is not None]
    distinct = set(numbers)
    few = len(distinct) <= min(_MOST_NUMBERED_CLASSES, len(numbers) / 2)
    return not few or any(number % 1 for number in distinct)
