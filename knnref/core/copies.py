"""Tell rows that were entered twice from rows that repeat by nature.

A copy makes its original look easy to predict, and so favours k = 1. But 500 answers to three
yes/no questions must repeat, and each is news. Repeats count as copies when both of these hold:

1. They are far commoner than the variety of the columns explains.
2. They nearly all agree on the target. Different cases that only look alike would often disagree.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence
from itertools import chain, repeat
from operator import sub

_FAR_COMMONER = 5  # Times the repeats that chance would give.
_NEARLY_ALL = 0.9  # On the Titanic's passengers, who repeat by nature, about 0.7 of groups agree.


def originals(rows: Sequence[object], labels: Sequence[object]) -> list[int]:
    """For each row, the index of the first row that it is a copy of, or else its own.

    >>> rows = [(1.5, 7, 30), (2.5, 8, 10), (1.5, 7, 30), (0.5, 9, 20), (3.5, 6, 50)]
    >>> originals(rows, "abaab")
    [0, 1, 0, 3, 4]
    >>> originals([(0, 0), (0, 1), (1, 0), (1, 1)] * 2, "abbaabba")
    [0, 1, 2, 3, 4, 5, 6, 7]
    """
    firsts, groups = list(range(len(rows))), _groups(rows)
    if len(groups) in (0, 1, len(rows)):
        return firsts
    expected, surprising = 0.0, []
    for members, twins in zip(groups.values(), _twins(groups, len(rows))):
        if twins < 1:
            expected += round(twins * 2**20) * len(members) / 2**21  # Exact, in any order.
            surprising += [members] * (len(members) > 1)
    agreeing = [members for members in surprising if len({labels[row] for row in members}) == 1]
    repeats = sum(map(len, agreeing)) - len(agreeing)
    if repeats > _FAR_COMMONER * expected and len(agreeing) >= _NEARLY_ALL * len(surprising):
        for members in agreeing:
            for row in members:
                firsts[row] = members[0]
    return firsts


def _twins(groups: dict[tuple[object, ...], list[int]], rows: int) -> list[float]:
    """For each distinct row, how many other rows chance would make identical to it.

    That is the larger of two estimates. One takes all columns as independent. The other allows
    for columns that go together: it counts the rows that differ in one column alone, and takes
    only that column as independent.
    """
    sizes = list(map(len, groups.values()))
    hashes = [[hash((at, repr(c))) for c in cells] for at, cells in enumerate(zip(*groups))]
    wholes = list(map(sum, zip(*hashes)))  # Less one cell's hash, it stands for the other cells.
    chances, near = [], []
    for column in hashes:
        rests = list(map(sub, wholes, column))
        same, alike = (Counter(chain(*map(repeat, keys, sizes))) for keys in (column, rests))
        chances.append([(same[cell] - 1) / (rows - 1) for cell in column])
        near.append([(alike[r] - n) * p for r, n, p in zip(rests, sizes, chances[-1])])
    independent = [(rows - 1) * math.prod(sorted(each)) for each in zip(*chances)]
    return list(map(max, independent, *near))


def _groups(rows: Sequence[object]) -> dict[tuple[object, ...], list[int]]:
    """The indices of each distinct row, or nothing if the rows are not a table of plain cells."""
    groups: dict[tuple[object, ...], list[int]] = {}
    for index, row in enumerate(rows):
        row = row.tolist() if hasattr(row, "tolist") else row
        if not isinstance(row, (list, tuple)):
            return {}
        try:
            groups.setdefault(tuple(row), []).append(index)
        except TypeError:
            return {}
    return groups if len(set(map(len, groups))) == 1 else {}
