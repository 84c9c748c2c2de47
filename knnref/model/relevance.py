"""How much one column alone says about the target."""

from __future__ import annotations

import math
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence

from ..tables import Column
from .examples import Answer

BINS = 10  # More see finer patterns, and more noise.


def eta_squared(column: Column, labels: Sequence[Answer], regression: bool, bins: int) -> float:
    """The share of the target's variance that lies between the column's groups, beyond chance.

    Numbers are grouped into bins of equal size. A class counts as a 0/1 column.

    >>> eta_squared(Column("x", "text", list("ppqq")), list("aabb"), False, BINS)
    1.0
    >>> eta_squared(Column("x", "number", [1, 2, 1, 2]), [5, 5, 9, 9], True, BINS)
    0.0
    """
    groups, rows = column.values, len(labels)
    if not column.holds_text and len(set(groups)) > bins:
        ascending = sorted([value for value in groups if value is not None])
        groups = [x if x is None else bisect_left(ascending, x) * bins // rows for x in groups]
    sizes = Counter(groups)
    if regression:
        mean = math.fsum(labels) / rows
        members: dict[object, list[float]] = {group: [] for group in sizes}
        for group, label in zip(groups, labels):
            members[group].append(label - mean)
        total = math.fsum([(label - mean) * (label - mean) for label in labels])
        sums = [math.fsum(each) for each in members.values()]
        between = math.fsum([s * s / len(each) for s, each in zip(sums, members.values())])
    else:
        chance = sum([n * n for n in Counter(labels).values()]) / rows
        cells = Counter(zip(groups, labels)).items()
        total = rows - chance
        between = math.fsum([n * n / sizes[group] for (group, _), n in cells]) - chance
    if not total or len(sizes) == rows:
        return 0.0
    return max(0.0, round(1 - (1 - between / total) * (rows - 1) / (rows - len(sizes)), 9))
