"""Tell rows that were entered twice from rows that repeat by nature.

A copy makes its original look easy to predict, and so favours k = 1. But 500 answers to three
yes/no questions must repeat, and each is news. Repeats count as copies when they nearly all agree
on the target, as different cases that only look alike would not, and one of these holds:

1. They are far commoner than the variety of the columns explains.
2. Far more rows occur exactly twice than those that occur once and three times allow. If fₙ rows
   occur n times, independent draws from any population give about n·fₙ² ≤ (n + 1)·fₙ₋₁·fₙ₊₁.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate
from operator import sub

Identical = dict[tuple[object, ...], list[int]]  # The indices of each distinct row.

_FAR_COMMONER = 5  # Times the repeats that chance would give.
_NEARLY_ALL = 0.9  # On the Titanic's passengers, who repeat by nature, about 0.7 of groups agree.
_FAR_OUTSIDE = 4  # Times the bound on n·fₙ².
_BY_CHANCE = 3  # Added to the counts in that bound, since small ones are mostly luck.
_TIMES_ENTERED = (2, 3, 4)
_MOST_COPIES = 12  # More identical rows than this repeat by nature, even in a table of copies.


def originals(rows: Sequence[object], labels: Sequence[object]) -> list[int]:
    """For each row, the index of the first row that it is a copy of, or else its own.

    >>> rows = [(1.5, 7, 30), (2.5, 8, 10), (1.5, 7, 30), (0.5, 9, 20), (3.5, 6, 50)]
    >>> originals(rows, "abaab")
    [0, 1, 0, 3, 4]
    >>> originals([(0, 0), (0, 1), (1, 0), (1, 1)] * 2, "abbaabba")
    [0, 1, 2, 3, 4, 5, 6, 7]
    """
    firsts = list(range(len(rows)))
    identical = _identical(rows)
    if len(identical) not in (0, 1, len(rows)):
        for members in _entered_twice(identical, labels) or _too_common(identical, labels):
            for row in members:
                firsts[row] = members[0]
    return firsts


def _entered_twice(identical: Identical, labels: Sequence[object]) -> list[list[int]]:
    f = Counter(map(len, identical.values()))
    for n in _TIMES_ENTERED:
        bound = (n + 1) * (f[n - 1] + _BY_CHANCE) * (f[n + 1] + _BY_CHANCE)
        exactly_n = [members for members in identical.values() if len(members) == n]
        if n * f[n] * f[n] > _FAR_OUTSIDE * bound and _agree(exactly_n, labels):
            return [members for members in identical.values() if len(members) <= _MOST_COPIES]
    return []


def _too_common(identical: Identical, labels: Sequence[object]) -> list[list[int]]:
    by_chance = []
    surprising = []
    for members, twins in zip(identical.values(), _twins(identical, len(labels))):
        if twins < 1:
            by_chance.append(twins * len(members) / 2)
            if len(members) > 1:
                surprising.append(members)
    repeats = sum(map(len, surprising)) - len(surprising)
    is_common = repeats > _FAR_COMMONER * math.fsum(by_chance)
    return surprising if is_common and _agree(surprising, labels) else []


def _agree(repeated: list[list[int]], labels: Sequence[object]) -> bool:
    agreeing = sum(len({labels[row] for row in members}) == 1 for members in repeated)
    return agreeing >= _NEARLY_ALL * len(repeated)


def _twins(identical: Identical, rows: int) -> list[float]:
    """For each distinct row, how many other rows chance would make identical to it.

    That is the larger of two estimates. One takes all columns as independent. The other allows
    for columns that go together: it counts the rows that differ in one column alone, and takes
    only that column as independent.
    """
    sizes = list(map(len, identical.values()))
    everyone = [row for row, size in zip(identical, sizes) for _ in range(size)]
    columns = [_numbered(cells, at) for at, cells in enumerate(zip(*everyone))]
    wholes = list(map(sum, zip(*columns)))  # Less one cell's number, it stands for the other cells.
    firsts = [0, *accumulate(sizes[:-1])]
    chances = []
    near = []
    for column in columns:
        rests = list(map(sub, wholes, column))
        same = Counter(column)
        alike = Counter(rests)
        chances.append([(same[column[row]] - 1) / (rows - 1) for row in firsts])
        near.append([(alike[rests[row]] - n) * p for row, n, p in zip(firsts, sizes, chances[-1])])
    independent = [(rows - 1) * math.prod(sorted(each)) for each in zip(*chances)]
    return list(map(max, independent, *near))


def _numbered(cells: Sequence[object], column: int) -> list[int]:
    """A large number for each distinct cell, so that no two sums of them are equal by chance."""
    numbers = {cell: hash(f"{column} {n}") for n, cell in enumerate(set(cells))}
    return list(map(numbers.__getitem__, cells))


def _identical(rows: Sequence[object]) -> Identical:
    """The indices of each distinct row, or nothing if the rows are not a table of plain cells."""
    identical: Identical = {}
    for index, row in enumerate(rows):
        row = row.tolist() if hasattr(row, "tolist") else row
        if not isinstance(row, (list, tuple)):
            return {}
        try:
            identical.setdefault(tuple(row), []).append(index)
        except TypeError:
            return {}
    return identical if len(set(map(len, identical))) == 1 else {}
