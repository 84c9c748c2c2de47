"""The column to predict: classes, each spelt as the file spells it, or numbers."""

from __future__ import annotations

import re
from collections import Counter
from typing import Any, NamedTuple

from ..errors import InputError
from ..tables import Column, Table, read_column
from ..tables.cells import is_quantity
from ..tables.table import listing, quote
from .features import resolve
from .options import Listener, Options

MAX_CLASSES = 1_000
_MOST_NUMBERED_CLASSES = 20
_LARGEST = 1e300  # Beyond it, the errors of a regression could overflow.


class Target(NamedTuple):
    """The target column, and for classes the label that stands for each of its values."""

    column: Column
    labels: dict[str, str] | None  # None for regression.

    def values(self) -> list[Any]:
        """Each row's label or number, or `None` where the row has none."""
        if self.labels is None:
            return self.column.values
        return list(map(self.labels.get, self.column.values))

    def read_from(self, table: Table) -> Target:
        """The same target in another table, which may add classes of its own."""
        column = read_column(table, self.column.name, like=self.column)
        return Target(column, self.labels and {**_labels(table, column), **self.labels})


def choose_target(table: Table, name: str, options: Options, listener: Listener) -> Target:
    """Text, codes and a few whole numbers that repeat are classes. Other numbers are quantities."""
    if options.task not in (None, "classes", "regression"):
        raise InputError(f"task must be 'classes' or 'regression', not {options.task!r}")
    text = read_column(table, name, text=True)
    name, cells = text.name, table.cells(name)
    labels = _labels(table, text)
    if not labels:
        raise InputError(f"{table.source}: the target {quote(name)} is empty in every row")
    task = options.task or ("classes" if name in resolve(table, options.categorical) else None)
    if task == "regression" or (task is None and not _are_codes(labels)):
        column = read_column(table, name, quantity=bool(task) or _are_measurements(text))
        if column.kind == "date":
            raise InputError(
                f"{table.source}: the target {quote(name)} holds dates; turn them into numbers, "
                "or pass --task classes"
            )
        if column.kind == "number" and (task or _are_quantities(column.values)):
            for row, value in enumerate(column.values):
                if abs(value or 0) > _LARGEST:
                    raise table.fault(row, table.index(name), f"is beyond {_LARGEST:g}; rescale it")
            if task is None:
                listener.note(f"{quote(name)} is a quantity, so this is regression (--task)")
            return Target(column, None)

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
        listener.note(f"{quote(name)} has {len(labels)} class{'es' * (len(labels) > 1)} (--task)")
    respelt = {cell: labels[key] for cell, key in zip(cells, text.values) if key is not None}
    if merged := [f"{quote(old)} as {quote(new)}" for old, new in respelt.items() if old != new]:
        listener.note(f"read {listing(merged)} (--keep-case)")
    return Target(text, labels)


def _labels(table: Table, column: Column) -> dict[str, str]:
    """The commonest spelling of each class."""
    spellings = Counter(zip(column.values, table.cells(column.name)))
    best_first = sorted(spellings, key=lambda pair: (-spellings[pair], pair[1]))
    return {key: cell for key, cell in reversed(best_first) if key is not None}


def _are_codes(labels: dict[str, str]) -> bool:
    return len(labels) <= 2 or (
        all(map(str.isdecimal, labels)) and any(re.match(r"0\d", label) for label in labels)
    )


def _are_measurements(text: Column) -> bool:
    """Whether most cells are numbers that differ, so that any words among them are no classes."""
    cells = [cell for cell in text.values if cell is not None]
    sample = cells[:: len(cells) // 200 + 1]
    return 2 * sum(map(is_quantity, set(sample))) > max(len(sample), 10)


def _are_quantities(values: list[float | None]) -> bool:
    numbers = [value for value in values if value is not None]
    distinct = set(numbers)
    few = len(distinct) <= min(_MOST_NUMBERED_CLASSES, len(numbers) / 2)
    return not few or any(number % 1 for number in distinct)
