"""The big-integer engine for Gower and Hamming distance, where a feature costs at most 1.

A category costs 1 if it differs. A number costs its difference over its range. A gap costs
nothing, and Gower's mean divides by at most the number of values that the query has. So from
the query (30, "red", gap), a row at distance 0.4 or less has a sum of costs of 0.8 or less.
Hamming distance is that sum, with every feature a category.

>>> from knnref import NearestNeighbors
>>> records = [(x, "red" if x % 2 else "blue") for x in range(101)]
>>> model = NearestNeighbors(2, metric="gower", algorithm="bitplanes").fit(records)
>>> model.kneighbors([(30, "red")])
([[0.005, 0.005]], [[29, 31]])

It is safe against rounding for the reasons that `bitplanes` gives. New rows may widen a range and
so shrink its costs. The limit then grows by the same factor, until a new index is better.
"""

from __future__ import annotations

import math
from bisect import bisect_right
from itertools import compress, repeat
from operator import is_not
from typing import Any

from . import bits
from .bitplanes import BitPlanes
from .columns import Column
from .metric import Metric
from .shape import Shape, columns_of

ANY_DIFFERENCE = 5e-324  # The smallest float.
GAP = -1  # The cell of a value that the query lacks.


class HammingPlanes(BitPlanes):
    def _cut(self, metric: Metric, shape: Shape, cells: float) -> list[Column]:
        return [Column(values, int(cells * 4)) for values in columns_of(self._points)]

    def _best_level(self, length: float) -> float:
        return 0  # A unit of 1 is exact.

    def _bounds(self, level: int, cells: list[int]) -> bits.Number:
        return bits.add(zip(*map(self._planes, repeat(level), range(len(cells)), cells)))

    def _make_planes(self, level: int, feature: int, cell: int) -> list[int]:
        column = self._columns[feature]
        return column.planes(*column.cells[cell], [ANY_DIFFERENCE])


class GowerPlanes(BitPlanes):
    def _cut(self, metric: Metric, shape: Shape, cells: float) -> list[Column]:
        self._ranges = metric.ranges
        self._codes: list[dict[Any, float] | None] = []
        self._present: list[int] = []
        columns = []
        for column, spread in zip(columns_of(self._points), metric.ranges):
            present = bytes(map(is_not, column, repeat(None)))
            codes = None
            if spread:
                fill = next(compress(column, present), 0.0)
                values = [fill if cell is None else cell for cell in column]
            else:
                codes = {cell: float(code) for code, cell in enumerate(dict.fromkeys(column))}
                values = list(map(codes.__getitem__, column))
            self._codes.append(codes)
            self._present.append(bits.masks_by_code(present, 2)[1])
            columns.append(Column(values, int(cells)))
        return columns

    def serves(self, metric: Metric) -> bool:
        self._stretch = max(
            1.0 if new == old else new / old if new and old else math.inf
            for new, old in zip(metric.ranges, self._ranges)
        )
        return self._stretch < 1.2

    def _cells(self, query: Any) -> list[int]:
        return [
            GAP if x is None else bisect_right(cuts, x if codes is None else codes.get(x, -1))
            for x, cuts, codes in zip(query, self._cuts, self._codes)
        ]

    def _gaps(self, x: Any, y: Any) -> list[float]:
        pairs = [(a, b, spread) for a, b, spread in zip(x, y, self._ranges) if None not in (a, b)]
        return [abs(a - b) / spread if spread else a != b for a, b, spread in pairs]

    def _length(self, query: Any, cells: list[int], reach: float) -> float:
        values = len(query) - query.count(None)
        return (reach + 1e-300) * self._stretch * values if values else math.inf

    def _make_planes(self, level: int, feature: int, cell: int) -> list[int]:
        if cell == GAP:
            return [0] * (self._digits + 1)
        spread = self._ranges[feature]
        steps = [
            math.inf if step > 1 else max(step * spread, 1e-300) if spread else ANY_DIFFERENCE
            for step in self._steps(level)
        ]
        column = self._columns[feature]
        planes = column.planes(*column.cells[cell], steps)
        return [plane & self._present[feature] for plane in planes]
