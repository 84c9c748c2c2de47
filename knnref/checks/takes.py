"""What each distance takes. A decorator checks the two points, and puts them in one plain form.

In a message about a pair, x is row 0 and y is row 1.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence
from functools import wraps
from typing import Any, TypeVar, cast

from ..errors import InputError
from . import tables
from .cells import as_number, is_gap, is_number, shown

Formula = TypeVar("Formula", bound=Callable[..., float])


def _rule(
    table: Callable[[Any], Sequence[Any]], pair: Callable[..., Sequence[Any]] | None = None
) -> Callable[[Formula], Formula]:
    """A decorator from a check of any number of rows, and perhaps a better one of two."""

    def decorate(formula: Formula) -> Formula:
        @wraps(formula)
        def distance(x: Any, y: Any, *more: Any, **named: Any) -> float:
            x, y = pair(x, y, *more, **named) if pair else table([x, y])
            return formula(x, y, *more, **named)

        vars(distance)["check_rows"] = table
        return cast(Formula, distance)

    return decorate


def unchecked(distance: Formula) -> Formula:
    """The bare formula, for points that have been checked once already."""
    return cast(Formula, vars(distance)["__wrapped__"])


def points(known: Any, new: Any, distance: Any) -> tuple[list[Any], list[Any]]:
    """Training rows, at least one, and the rows to compare with them by `distance`."""
    if not callable(distance):
        raise InputError(f"distance is {shown(distance)}; pass a function, such as manhattan")
    check = getattr(distance, "check_rows", None)
    if check and distance.__wrapped__.__code__.co_argcount > 2:
        name = distance.__name__
        raise InputError(f"{name} needs a third argument; pass lambda x, y: {name}(x, y, ...)")
    tables.same_columns(new, tables.column_names(known))
    if check in (tables.vectors, _directions):
        known = tables.some(tables.vectors(known))
        new = tables.vectors(new, len(known[0]))
    else:
        known, new = tables.some(tables.objects(known)), tables.objects(new)
    if check:
        check(known)
        check(new)
    return known, new


def column_range(spread: float, column: int) -> float:
    if not (is_number(spread) and 0 <= spread < math.inf):
        raise InputError(
            f"the range of column {column} is {shown(spread)}; "
            "Gower distance needs a finite number from 0 up, or None for a category"
        )
    return spread


def _two_vectors(x: Any, y: Any, *_: Any, **__: Any) -> Sequence[Sequence[float]]:
    if type(x) is type(y) is tuple and len(x) == len(y):
        both = x + y
        if set(map(type, both)) == {float} and math.isfinite(sum(both)):
            return x, y
    return tables.vectors([x, y])


def _directions(rows: Any) -> Sequence[Sequence[float]]:
    return tables.directions(tables.vectors(rows))


def _sequences(rows: Any) -> Sequence[Sequence[Any]]:
    """Any values of one length, such as words, but no gaps."""
    table = tables.grid([tuple(row) if isinstance(row, (str, bytes)) else row for row in rows])
    for index, row in enumerate(table):
        for column, cell in enumerate(row):
            if is_gap(cell):
                as_number(cell, index, column)
    return table


def _two_mixed_rows(x: Any, y: Any, ranges: Sequence[float | None]) -> Sequence[Sequence[Any]]:
    pair = tables.mixed([x, y])
    if isinstance(ranges, Mapping) or len(ranges) != len(pair[0]):
        raise InputError(
            f"the ranges are {shown(ranges)}; give a list of {len(pair[0])}, one for each column"
        )
    for column, (a, b, spread) in enumerate(zip(*pair, ranges)):
        if spread is not None:
            column_range(spread, column)
            tables.holds_numbers((a, b), column, expected=True)
    return pair


vectors = _rule(tables.vectors, _two_vectors)
nonzero_vectors = _rule(_directions)
sequences = _rule(_sequences)
sets = _rule(tables.sets)
mixed_rows = _rule(tables.mixed, _two_mixed_rows)
