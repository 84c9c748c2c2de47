"""What comes with each row: a label for a classifier, targets for a regressor, and a weight."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Set
from typing import TypeVar

from ..errors import InputError
from .cells import as_number, hashable, is_gap
from .frames import column_cells
from .rows import as_rows, grid
from .values import weight

T = TypeVar("T")

HEAVIEST_ROW = 1e50  # Times any other weight, it stays within the range of floats.


def labels(y: Iterable[T], count: int) -> list[T]:
    """One hashable label for each of `count` rows."""
    given = one_each(y, count)
    # In a list `None` is a label like any other. In a data frame's column it marks a gap.
    typed = hasattr(y, "dtype") or hasattr(y, "to_pylist")
    try:
        if not any(is_gap(label) for label in set(given) if typed or label is not None):
            return given
    except TypeError:
        pass  # The pass below names the row.
    for row, label in enumerate(given):
        hashable(label, f"the label of row {row}")
        if is_gap(label) and (typed or label is not None):
            raise InputError(f"the label of row {row} is {label!r}; label the row or drop it")
    return given


def targets(y: Iterable[object], count: int) -> list[float]:
    """One finite number for each of `count` rows."""
    given = one_each(y, count)
    floats = [value for value in given if type(value) is float]
    if len(floats) == count and math.isfinite(sum(floats)):
        return floats
    return [as_number(value, row, None) for row, value in enumerate(given)]


def several_targets(y: Iterable[object], count: int) -> list[float] | list[tuple[float, ...]]:
    """`targets`, or if `y` is a table, a tuple of them for each row."""
    given = one_each(as_rows(y) if hasattr(y, "columns") else y, count)
    if not given or isinstance(given[0], (str, bytes)) or not isinstance(given[0], Iterable):
        return targets(given, count)
    return list(zip(*[targets(column, count) for column in zip(*grid(given))]))


def sample_weights(given: Iterable[object], count: int) -> list[float]:
    return [
        weight(f"the sample weight of row {row}", value, HEAVIEST_ROW)
        for row, value in enumerate(one_each(given, count, "sample weight"))
    ]


def column(y: Iterable[T], what: str = "label") -> list[T]:
    """The values of a list, generator, array, Series or Arrow array."""
    if type(y) is not list and (
        isinstance(y, (Mapping, Set)) or hasattr(y, "columns") or not isinstance(y, Iterable)
    ):
        raise InputError(f"expected a list of {what}s, not {type(y).__name__}; pass one column")
    return column_cells(y)


def one_each(y: Iterable[T], count: int, what: str = "label") -> list[T]:
    given = column(y, what)
    if len(given) != count:
        raise InputError(f"got {count} rows but {len(given)} {what}s; give one {what} for each row")
    return given
