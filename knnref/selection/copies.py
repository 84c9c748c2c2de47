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

_FAR_COMMONER = 5  # Times the repeats that independent columns would give.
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
    if len(groups) in (0, len(rows)):
        return firsts
    counts = [Counter[object]() for _ in next(iter(groups))]
    for cells, members in groups.items():
        for count, cell in zip(counts, cells):
            count[cell] += len(members)
    others, expected, surprising = len(rows) - 1, 0.0, []
    for cells, members in groups.items():
        # How many other rows would be identical to this one, if the columns were independent.
        twins = others * math.prod(sorted([(n[c] - 1) / others for n, c in zip(counts, cells)]))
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
