"""The big-integer engine, for data with many features.

Most distances are a sum of one cost for each feature, such as |q − x|² for Euclidean. From its
bins, each feature gives a lower bound on its cost for every row, in whole units, as a `bits`
number. Adding those bounds the whole distance, for every row at once. Measure the few rows with
the lowest bounds, and then only the rows whose bound is within reach of the k-th of those.

    row   feature 1   feature 2   bound
      0           0           1       1   lowest, so it is measured first: its true cost is 2.6
      1           2           0       2   could still win, so it is measured too
      2           1           4       5   ruled out

>>> from knnref.search.ruler import Metric, ruler_for
>>> from knnref import euclidean
>>> metric = Metric(euclidean, "minkowski")
>>> points = [(float(x % 10), float(x // 10)) for x in range(100)]
>>> index = BitPlanes(metric, ruler_for(metric), points)
>>> index.candidates(ruler_for(metric), (3.0, 4.25), k=1, budget=50)
[(0.25, 43)]

Why that is safe: a gap between bins is never more than the true difference (see `columns`).
Costs are rounded down and capped, which only lowers them, and then added exactly. The few
roundings in turning lengths into units are covered by a second `MARGIN` on the limit. The unit
itself can be anything: a poor one rules out fewer rows, and then a better one is tried.
"""

from __future__ import annotations

import math
from bisect import bisect_right
from collections.abc import Sequence
from functools import lru_cache, reduce
from itertools import repeat
from operator import and_, or_
from typing import Any

from . import bits
from .columns import Column, spreads
from .metric import Metric
from .ruler import MARGIN, Measured, Ruler
from .scan import trim

UNITS_PER_FEATURE = 2.5  # The unit aims to make the k-th neighbour cost this much.
DIGITS = 5  # Of one feature's cost. One more plane, the veto, marks the rows that cost far more.
MOST_POWER = 4  # Above it the largest difference is what counts, so a box prunes instead.
TRIES = 4


class BitPlanes:
    def __init__(self, metric: Metric, ruler: Ruler, points: Sequence[Any]) -> None:
        self._points, self._size, width = points, len(points), len(points[0])
        self._everyone = (1 << self._size) - 1
        self._p = min(ruler.p or 1, MOST_POWER)
        # By Hölder's inequality, a distance at a lower power is at most this many times as long.
        self._stretch: float = width ** (1 / self._p - 1 / (ruler.p or 1))
        self._aim = UNITS_PER_FEATURE * max(width, 8) * (2 if self._p < 2 else 1)
        self._veto = max(DIGITS, math.ceil(math.log2(1.5 * self._aim)))  # Its digit.

        # Bins and remembered planes together stay within twice the rows' own size, or 1 MB.
        row_bytes, mask_bytes = 56 + 32 * width, 80 + self._size / 7.5
        spare = self._size * (row_bytes * (1 if ruler.embed else 2) - 170)
        masks = max(spare, 1e6) / mask_bytes
        self._columns = self._cut(metric, bins=max(8, min(64, masks / width / (DIGITS + 3))))
        self._cuts = [column.cuts for column in self._columns]
        masks -= sum(len(column.from_bin) + 2 for column in self._columns)
        self._planes = lru_cache(max(2 * width, int(masks / (DIGITS + 1))))(self._make_planes)
        self._steps = lru_cache(16)(self._make_steps)

        # Adding again costs about as much as measuring this many rows.
        self._crowd = int(width * (4 + self._size / 1500))
        # One unit is 2 ** level. Queries start from the level that has suited recent ones.
        self._level, self._mean_level, self._seen = 0, 0.0, 0

    @staticmethod
    def costs(ruler: Ruler, rows: int, width: int, k: int) -> tuple[float, float]:
        adding = width * 25 * (30 + rows * 0.005)
        measuring = (20 + 4 * k) * (200 + ruler.cost[0] + ruler.cost[1] * width)
        return width * (rows * 150 + 1e6), 10_000 + adding + measuring

    def serves(self, metric: Metric) -> bool:
        return True

    def candidates(self, ruler: Ruler, query: Any, k: int, budget: float) -> Measured | None:
        def measure(rows: list[int]) -> Measured:
            return list(zip(ruler.measure(query, [*map(self._points.__getitem__, rows)]), rows))

        if not self._seen:
            sample = sorted(measure(list(range(0, self._size, self._size // 200 + 1))))
            self._level = round(self._best_level(self._length(query, sample[:2][-1][0])))
        cells, level = self._cells(query), self._level
        found: Measured = []
        left = self._everyone  # Neither measured nor ruled out.
        for _ in range(TRIES):
            bounds = self._bounds(level, cells)
            seeds = bits.lowest(bounds, left, k)
            rows = bits.members(seeds, 2 * k + self._crowd)
            left ^= seeds if len(rows) < 2 * k + self._crowd else bits.mask_of(rows, self._size)
            found = trim(ruler, found + measure(rows), k)
            reach = ruler.reach(found[k - 1][0])
            length = self._length(query, reach)
            units = length / 2.0 ** (level / self._p)
            if units < 1e30:
                left ^= left & bits.above(bounds, int(units**self._p * MARGIN))
            if (ruler.p or 1) > MOST_POWER:
                left = reduce(and_, map(Column.within, self._columns, query, repeat(reach)), left)
            best = self._best_level(length)
            if abs(best - level) < 1 or bits.count(left) <= 2 * self._crowd + 4 * k:
                break
            level = round(best)
        self._learn(best)
        if budget < self._size and bits.count(left) > budget:
            return None
        return trim(ruler, found + measure(bits.members(left)), k)

    def _bounds(self, level: int, cells: list[int]) -> bits.Number:
        *digits, vetoes = zip(*map(self._planes, repeat(level), range(len(cells)), cells))
        return bits.add([*digits, *[()] * (self._veto - DIGITS), [reduce(or_, vetoes)]])

    def _make_steps(self, level: int) -> list[float]:
        """The differences at which a feature's cost reaches 1, 2, 3, ... units, then the veto."""
        cap, unit = 2**DIGITS - 1, 2.0 ** (level / self._p)
        costs = [*range(1, cap + 1), *[cap + 2**self._veto] * (cap + 1)]
        return [unit * cost ** (1 / self._p) for cost in costs]

    def _best_level(self, length: float) -> float:
        if not 1e-250 < length < 1e250:  # An exact match, or no match: any unit does as well.
            return self._level
        return self._p * math.log2(length) - math.log2(self._aim)

    def _learn(self, best: float) -> None:
        self._seen += 1
        self._mean_level += (best - self._mean_level) / min(self._seen, 64)
        if abs(self._mean_level - self._level) > 0.7:
            self._level = round(self._mean_level)

    # The rest is particular to Minkowski distances. `mismatch` overrides it.

    def _cut(self, metric: Metric, bins: float) -> list[Column]:
        """A wide feature counts for more, so it gets more of the bins."""
        widths = spreads(self._points)
        total = sum(widths) or 1
        return [
            Column(values, bins=max(4, int(width / total * bins * len(widths))))
            for values, width in zip(zip(*self._points), widths)
        ]

    def _cells(self, query: Any) -> list[int]:
        return list(map(bisect_right, self._cuts, query))

    def _length(self, query: Any, reach: float) -> float:
        """The p-th root of the highest sum of costs that a row within reach can have."""
        return reach * self._stretch

    def _make_planes(self, level: int, feature: int, cell: int) -> list[int]:
        return self._columns[feature].planes(cell, self._steps(level))
