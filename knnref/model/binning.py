"""A column's values as a few bins, which are far quicker to work with than every row."""

from __future__ import annotations

import math
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import Any, NamedTuple


class Binned(NamedTuple):
    codes: list[int]  # The bin of each row.
    values: list[Any]  # What each bin stands for. A gap, `None`, has a bin of its own.


def by_value(values: Sequence[Any]) -> Binned:
    """A bin for each distinct value, in order."""
    distinct = set(values)
    ordered = sorted(distinct - {None}) + ([None] if None in distinct else [])
    codes = {value: code for code, value in enumerate(ordered)}
    return Binned(list(map(codes.__getitem__, values)), ordered)


def by_size(values: Sequence[float | None], most: int) -> Binned:
    """Up to so many bins of numbers, with about as many rows in each, standing for their means.

    >>> by_size([9, 1, 2, None, 7], most=2)
    Binned(codes=[1, 0, 0, 2, 1], values=[1.5, 8.0, None])
    """
    if len(set(values)) <= most:
        return by_value(values)
    ascending = sorted([value for value in values if value is not None])
    # A common value has a bin to itself, since both of its ends are cuts.
    marks = {ascending[len(ascending) * n // most] for n in range(1, most)}
    common = {x for x in marks if _count(ascending, x) * most > 2 * len(ascending)}
    cuts = {bisect_left(ascending, x) for x in marks} | {bisect_right(ascending, x) for x in common}
    ends = sorted(cuts | {0, len(ascending)})
    codes: dict[float | None, int] = {}
    means: list[float | None] = []
    for start, end in zip(ends, ends[1:]):
        members = ascending[start:end]
        codes.update(dict.fromkeys(members, len(means)))
        means.append(math.fsum([x / len(members) for x in members]))
    if len(ascending) < len(values):
        codes[None] = len(means)
        means.append(None)
    return Binned(list(map(codes.__getitem__, values)), means)


def _count(ascending: Sequence[float], x: float) -> int:
    return bisect_right(ascending, x) - bisect_left(ascending, x)
