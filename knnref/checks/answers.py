"""The `y` of `fit`: labels for a classifier, targets for a regressor."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Set
from typing import Any, TypeVar

from ..errors import InputError
from .cells import as_number, hashable, is_gap

T = TypeVar("T")


def labels(y: Iterable[T], count: int) -> list[T]:
    """One hashable label for each of `count` rows."""
    given = one_each(y, count)
    try:
        if not any(is_gap(label) for label in set(given) if label is not None):
            return given
    except TypeError:
        pass  # The pass below names the row.
    for row, label in enumerate(given):
        if hashable(label, f"the label of row {row}") is not None and is_gap(label):
            raise InputError(f"the label of row {row} is {label!r}; label the row or drop it")
    return given


def targets(y: Iterable[Any], count: int) -> list[float]:
    """One finite number for each of `count` rows."""
    given = one_each(y, count)
    if {float}.issuperset(map(type, given)) and math.isfinite(sum(given)):
        return given
    return [as_number(value, row, None) for row, value in enumerate(given)]


def one_each(y: Iterable[T], count: int) -> list[T]:
    if type(y) is not list and (
        isinstance(y, (Mapping, Set)) or hasattr(y, "columns") or not isinstance(y, Iterable)
    ):
        raise InputError(f"expected a list of labels, not {type(y).__name__}; pass one column")
    given = list(y)
    if len(given) != count:
        raise InputError(f"got {count} rows but {len(given)} labels; give one label for each row")
    return given
