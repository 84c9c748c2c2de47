"""The big-integer engine, for data with many features.

Most distances are a sum of one cost for each feature, such as |q − x|² for Euclidean. From its
bins, each feature gives a lower bound on its cost for every row, in whole units, as a `bits`
number. Adding those bounds the whole distance, for every row at once. Measure the few rows with
the lowest bounds, and then only the rows whose bound is within reach of the k-th of those.

    row   feature 1   feature 2   bound
      0           0           1       1   lowest, so it is measured first: its true cost is 2.6
      1           2           0       2   could still win, so it is measured too
      2           1           4       5   ruled out

>>> from knnref import NearestNeighbors
>>> corners = [[x >> bit & 1 for bit in range(9)] for x in range(512)]
>>> model = NearestNeighbors(1, p=1, algorithm="bitplanes").fit(corners)
>>> model.kneighbors([[1, 1, 0.25] + [0] * 6])
([[0.25]], [[3]])

Why that is safe: a gap between intervals is never more than the true difference (see `columns`).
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
from operator import and_, getitem, or_, sub

from ..textbook.algorithm import Point
from ..textbook.distances import differences
from . import bits
from .columns import Column
from .engine import Engine
from .ruler import MARGIN, Measured, Ruler
from .scan import improve
from .shape import Shape, columns_of

MOST_CELLS = 64  # On average, for each feature.
MOST_POWER = 4  # Above it the largest difference is what counts, so a box prunes instead.
TRIES = 4


def digits_for(shape: Shape) -> int:
    """The digits of one feature's cost. Few features, or exact bins, need less precision."""
    if shape.variety < 0.25:
        return 4 if shape.width <= 20 else 5
    return 5 if shape.width <= 10 else 6


class BitPlanes(Engine):
    def __init__(self, ruler: Ruler, points: Sequence[Point], shape: Shape) -> None:
        super().__init__(ruler, points, shape)
        width = shape.width
        self._p, self._boxed = min(ruler.p or 1, MOST_POWER), (ruler.p or 1) > MOST_POWER
        # By Hölder's inequality, a distance at a lower power is at most this many times as long.
        self._stretch: float = width ** (1 / self._p - 1 / (ruler.p or 1))

        self._digits = digits_for(shape)

        # Bins and remembered planes together stay within about twice the rows' own size, or 2 MB.
        spare = self._size * ((56 + 32 * width) * (1 if ruler.embed else 2) - 170)
        masks = max(spare, 2e6) / (80 + self._size / 7.5)
        cells = max(4, min(MOST_CELLS, masks / width / (self._digits + 3.5)))
        self._columns = self._cut(ruler, shape, cells)
        self._cuts = [column.cuts for column in self._columns]
        masks -= sum(len(column.from_bin) + 2 for column in self._columns)
        remembered = max(2 * width, int(masks / (self._digits + 1)))
        self._planes = lru_cache(remembered)(self._make_planes)
        self._steps = lru_cache(16)(self._make_steps)

        # The unit, 2 ** level, is chosen to make the k-th neighbour cost about `aim`. That leaves
        # each feature that counts a sixth of its digits' range.
        features, length = self._probe(ruler)
        self._aim = max(features, 3.3) * 2**self._digits / 6
        # One more plane, the veto, marks the rows that one feature alone puts out of reach.
        self._veto = max(self._digits, math.ceil(math.log2(1.5 * self._aim)))  # Its digit.
        # Queries start from the level that has suited recent ones.
        self._level, self._mean_level, self._seen = 0, 0.0, 0
        self._level = round(self._best_level(length))
        # Trying another level costs about as much as measuring this many rows.
        self._many = int(width * (8 + self._size / 500))

    def _probe(self, ruler: Ruler) -> tuple[float, float]:
        """Between near points, typically: how many features share the cost, and its length."""
        sample = self._points[:: 1 + self._size // min(400, 20 + self._size // 8)]
        shares, lengths = [], []
        for place in range(0, len(sample) - 1, len(sample) // 9 + 1):
            point, others = sample[place], [*sample[:place], *sample[place + 1 :]]
            estimate, nearest = min(zip(ruler.measure(point, others), range(len(others))))
            gaps = self._gaps(point, others[nearest])
            if 0 < (widest := max(gaps, default=0)) < math.inf:
                costs = [(gap / widest) ** self._p for gap in gaps]
                shares.append(sum(costs) ** 2 / sum([cost * cost for cost in costs]))
                lengths.append(self._length(point, self._cells(point), estimate))
        return (sum(shares) / len(shares), min(lengths)) if shares else (1, 1)

    @classmethod
    def costs(cls, ruler: Ruler, shape: Shape, rows: int, k: int) -> tuple[float, float]:
        counting = shape.features_that_count(rows) if shape.spreads else shape.width
        near = (
            5
            + k * (2 + counting / 3) * max(1, shape.width / 24)
            + rows * (3 / MOST_CELLS) ** counting
        )
        adding = shape.width * digits_for(shape) * 5 * bits.cost(rows)
        build = shape.width * (rows * 150 + 100_000 + shape.variety * (1_800_000 + rows * 100))
        return build, 20_000 + adding + min(near, rows) * (350 + ruler.row_cost(shape.width))

    def candidates(self, ruler: Ruler, query: Point, k: int, budget: float) -> Measured | None:
        points, level, many = self._points, self._level, self._many + 10 * k
        cells, found, left = self._start(ruler, query, k)
        for _ in range(TRIES):
            bounds = self._bounds(level, cells)
            seeds = bits.lowest(bounds, left, k, 3 * k + 3)
            rows = bits.members(seeds, many)
            left ^= seeds if len(rows) < many else bits.mask_of(rows, self._size)
            found = improve(ruler, points, query, k, rows, found)
            reach = ruler.reach(found[k - 1][0])
            length = self._length(query, cells, reach)
            units = length / 2.0 ** (level / self._p)
            if length < 0:
                left = 0
            elif units < 1e30:
                left ^= left & bits.above(bounds, int(units**self._p * MARGIN))
            if self._boxed:
                left = reduce(and_, map(Column.within, self._columns, query, repeat(reach)), left)
            best, count = self._best_level(length), bits.count(left)
            if count <= many or abs(best - level) < 1:
                break
            level = round(best)
        self._learn(best)
        if count > budget:
            return None
        return improve(ruler, points, query, k, bits.members(left), found)

    def _bounds(self, level: int, cells: list[int]) -> bits.Number:
        *digits, veto = zip(*map(self._planes, repeat(level), range(len(cells)), cells))
        return bits.add([*digits, *[()] * (self._veto - self._digits), [reduce(or_, veto)]])

    def _make_steps(self, level: int) -> list[float]:
        """The differences at which a feature's cost reaches 1, 2, 3, ... units, then the veto."""
        # A hair short, well within the `MARGIN`, so that a whole cost is not rounded down by one.
        cap, unit = 2**self._digits - 1, 2.0 ** (level / self._p) * (1 - 1e-12)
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

    # Subclasses override the rest, for their own distances.

    def _cut(self, ruler: Ruler, shape: Shape, cells: float) -> list[Column]:
        """A wide feature counts for more, so it gets more of the cells."""
        total = sum(shape.spreads) or 1
        return [
            Column(values, max(4, int(spread / total * cells * shape.width)))
            for values, spread in zip(columns_of(self._points), shape.spreads)
        ]

    def _start(self, ruler: Ruler, query: Point, k: int) -> tuple[list[int], Measured, int]:
        """The query's cells, what is measured already, and the rows that are not."""
        return self._cells(query), [], self._everyone

    def _cells(self, query: Point) -> list[int]:
        return list(map(bisect_right, self._cuts, query))

    def _gaps(self, x: Point, y: Point) -> list[float]:
        return differences(x, y)

    def _length(self, query: Point, cells: list[int], reach: float) -> float:
        """The p-th root of the highest sum of costs that a row within reach can have."""
        return reach * self._stretch

    def _make_planes(self, level: int, feature: int, cell: int) -> list[int]:
        column = self._columns[feature]
        return column.planes(*column.cells[cell], self._steps(level))


class ManhattanPlanes(BitPlanes):
    """Measures from the middle of the query's cells, and reaches farther by the way there.

    That is safe by the triangle inequality, and loses a quarter of a cell where a gap loses half.
    """

    def _cut(self, ruler: Ruler, shape: Shape, cells: float) -> list[Column]:
        columns = super()._cut(ruler, shape, cells)
        self._middles = [list(map(_middle, column.cells)) for column in columns]
        return columns

    def _length(self, query: Point, cells: list[int], reach: float) -> float:
        way: float = sum(map(abs, map(sub, query, map(getitem, self._middles, cells))))
        return reach + way

    def _make_planes(self, level: int, feature: int, cell: int) -> list[int]:
        middle = self._middles[feature][cell]
        return self._columns[feature].planes(middle, middle, self._steps(level))


def _middle(cell: tuple[float, float]) -> float:
    ends = list(filter(math.isfinite, cell)) or [0.0]
    return ends[0] / 2 + ends[-1] / 2
