"""The two points that a distance compares. In a message, x is row 0 and y is row 1."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any, TypeVar, cast

from ..errors import InputError
from .cells import as_number, is_gap, is_number, shown
from .tables import directions, grid, holds_numbers, mixed, sets, vectors

Formula = TypeVar("Formula", bound=Callable[..., float])


def checked(check: Callable[..., Sequence[Any]]) -> Callable[[Formula], Formula]:
    """Pass a distance's two points through `check` first."""

    def decorate(formula: Formula) -> Formula:
        @wraps(formula)
        def distance(x: Any, y: Any, *more: Any, **named: Any) -> float:
            return formula(*check(x, y, *more, **named), *more, **named)

        return cast(Formula, distance)

    return decorate


def unchecked(distance: Formula) -> Formula:
    """The bare formula, for points that have been checked once already."""
    return cast(Formula, vars(distance)["__wrapped__"])


def two_vectors(x: Any, y: Any, *_: Any, **__: Any) -> Sequence[Sequence[float]]:
    if type(x) is type(y) is tuple and len(x) == len(y):
        both = x + y
        if set(map(type, both)) == {float} and math.isfinite(sum(both)):
            return x, y
    return vectors([x, y])


def two_directions(x: Any, y: Any) -> Sequence[Sequence[float]]:
    return directions(two_vectors(x, y))


def two_sets(x: Any, y: Any) -> Sequence[frozenset[Any]]:
    return sets([x, y])


def two_sequences(x: Any, y: Any) -> Sequence[Sequence[Any]]:
    """Any values of one length, such as two words, but no gaps."""
    pair = grid([tuple(row) if isinstance(row, (str, bytes)) else row for row in (x, y)])
    for index, row in enumerate(pair):
        for column, cell in enumerate(row):
            if is_gap(cell):
                as_number(cell, index, column)
    return pair


def two_mixed_rows(x: Any, y: Any, ranges: Sequence[float | None]) -> Sequence[Sequence[Any]]:
    pair = mixed([x, y])
    if len(ranges) != len(pair[0]):
        raise InputError(f"got {len(ranges)} ranges for {len(pair[0])} columns; give one for each")
    for column, (a, b, spread) in enumerate(zip(*pair, ranges)):
        if spread is not None:
            column_range(spread, column)
            holds_numbers((a, b), column, expected=True)
    return pair


def column_range(spread: float, column: int) -> float:
    if not (is_number(spread) and 0 <= spread < math.inf):
        raise InputError(
            f"the range of column {column} is {shown(spread)}; "
            "Gower distance needs a finite number from 0 up, or None for a category"
        )
    return spread
