"""The big-integer engine for rows that hold categories.

Under Gower distance a category costs 1 if it differs. A number costs its difference over its
range. A gap costs nothing, and the mean divides by at most the number of values that the query has.
So from the query (30, "red", gap), a row at distance 0.4 or less has a sum of costs of 0.8 or less.
Hamming distance is that sum, with every feature a category. In a Minkowski distance, a category
that differs is one more difference, of a fixed size.

>>> from knnref import NearestNeighbors
>>> records = [(x, "red" if x % 2 else "blue") for x in range(101)]
>>> model = NearestNeighbors(2, metric="gower", algorithm="bitplanes").fit(records)
>>> model.kneighbors([(30, "red")])
([[0.005, 0.005]], [[29, 31]])

If only a few rows share the query's category, as with a postcode, those are measured first. All the
others pay the same for that column, so it leaves the sum, and its cost leaves the limit. Otherwise
that cost would set the unit, and the other columns' differences would round to nothing.

It is safe against rounding for the reasons that `bitplanes` gives. New rows may widen a range and
so shrink its costs. The limit then grows by the same factor, until a new index is better.
"""

from __future__ import annotations

import math
from bisect import bisect_right
from itertools import compress, repeat
from operator import is_not

from ..textbook.algorithm import Point
from . import bits
from .bins import Bins
from .bitplanes import BitPlanes
from .ruler import SLACK, FeatureScale, Measured, Ruler
from .scan import improve
from .shape import Shape, each_column

ANY_DIFFERENCE = 5e-324  # The smallest float.
GAP = -1  # The cell of a value that the query lacks, or that few rows share.
MANY_CATEGORIES = 24  # A column with fewer has none that is rare enough to list its rows.
# A category's rows are measured first if there are under so many more than k. Any more would take
# longer to measure than leaving its column out of the sum saves.
SPARE_HOLDERS = 15
MOST_STRETCH = 1.2  # Once a range has grown by this factor, a new index is better than weak bounds.


class MixedPlanes(BitPlanes):
    """Numbers each category, so that it can be binned like any other feature."""

    def _cut(self, ruler: Ruler, shape: Shape, cells: float) -> list[Bins]:
        self._features = ruler.features
        self._boxed = False  # Codes have no order to box in.
        self._codes: list[dict[object, float] | None] = []
        self._present: list[int] = []
        self._holders: dict[int, dict[object, list[int]]] = {}  # By column, then by category.
        binned: list[Bins] = []
        for feature, column in enumerate(each_column(self._points)):
            category = ruler.features[feature].category
            present = bytes(map(is_not, column, repeat(None)))
            codes = None
            if category:
                codes = {cell: float(code) for code, cell in enumerate(dict.fromkeys(column))}
                values = list(map(codes.__getitem__, column))
                if len(codes) > MANY_CATEGORIES:
                    holders: dict[object, list[int]] = {cell: [] for cell in codes}
                    for position, cell in enumerate(column):
                        holders[cell].append(position)
                    self._holders[feature] = holders
            else:
                fill = next(compress(column, present), 0.0)  # Any will do: gaps are masked out.
                values = [float(fill if cell is None else cell) for cell in column]
            self._codes.append(codes)
            self._present.append(bits.masks_by_code(present, 2)[1])
            binned.append(Bins(values, int(cells * (2 if category else 1))))
        return binned

    def _start(self, ruler: Ruler, query: Point, k: int) -> tuple[list[int], Measured, int]:
        cells = self._cells(query)
        rows: set[int] = set()
        for feature, holders in self._holders.items():
            # These rows pay nothing for the column. At least k others must be left for the index.
            unpaid = holders.get(query[feature], []), holders.get(None, [])
            few = sum(map(len, unpaid)) < min(k + SPARE_HOLDERS, self._size - k - len(rows))
            if few and query[feature] is not None:
                cells[feature] = GAP
                rows.update(*unpaid)
        if not rows:
            return cells, [], self._everyone
        found = improve(ruler, self._points, query, k, sorted(rows), [])
        return cells, found, self._everyone ^ bits.mask_of(sorted(rows), self._size)

    def _length(self, query: Point, cells: list[int], reach: float) -> float:
        """Less what every row that is left must pay. It is negative if that is too much."""
        length = self._whole_length(query, reach)
        paid = [
            self._features[feature].scale
            for feature in self._holders
            if cells[feature] == GAP and query[feature] is not None
        ]
        if not any(paid) or length == math.inf:
            return length
        if max(paid) > length:
            return -1.0
        left = 1 - sum([(cost / length) ** self._p for cost in paid])  # As a part of length ** p.
        return length * left ** (1 / self._p) if left >= 0 else -1.0

    def _whole_length(self, query: Point, reach: float) -> float:
        return reach * self._stretch

    def _cells(self, query: Point) -> list[int]:
        return [
            GAP if x is None else bisect_right(cuts, x if codes is None else codes.get(x, -1))
            for x, cuts, codes in zip(query, self._cuts, self._codes)
        ]

    def _gaps(self, x: Point, y: Point) -> list[float]:
        return [
            scale * (a != b) if category else abs(a - b) / scale
            for a, b, (category, scale) in zip(x, y, self._features)
            if a is not None and b is not None
        ]

    def _make_planes(self, level: int, feature: int, cell: int) -> list[int]:
        category, scale = self._features[feature]
        steps = self._feature_steps(level)
        if category:  # Codes that differ at all reach every step up to the cost, and no other.
            steps = [ANY_DIFFERENCE if step <= scale else math.inf for step in steps]
        else:
            steps = [max(step * scale, SLACK) for step in steps]
        if cell == GAP:
            return [0] * len(steps).bit_length()
        bins = self._bins[feature]
        planes = bins.planes(*bins.cells[cell], steps)
        return [plane & self._present[feature] for plane in planes]

    def _feature_steps(self, level: int) -> list[float]:
        return self._steps(level)


class HammingPlanes(MixedPlanes):
    def _best_level(self, length: float) -> float:
        return 0  # A unit of 1 is exact.

    def _bounds(self, level: int, cells: list[int]) -> bits.Number:
        by_feature = map(self._planes, repeat(level), range(len(cells)), cells)
        return bits.add(zip(*by_feature))

    def _feature_steps(self, level: int) -> list[float]:
        return [1.0]


class GowerPlanes(MixedPlanes):
    def serves(self, ruler: Ruler) -> bool:
        self._stretch = max(1.0, *map(_growth, self._features, ruler.features))
        return self._stretch < MOST_STRETCH

    def _whole_length(self, query: Point, reach: float) -> float:
        values = len(query) - query.count(None)
        return (reach + SLACK) * self._stretch * values if values else math.inf

    def _feature_steps(self, level: int) -> list[float]:
        return [step if step <= 1 else math.inf for step in self._steps(level)]


def _growth(old: FeatureScale, new: FeatureScale) -> float:
    """The factor by which a column's range has grown."""
    if new == old:
        return 1.0
    if new.category or old.category:
        return math.inf
    return new.scale / old.scale
