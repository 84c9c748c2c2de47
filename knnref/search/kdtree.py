"""A k-d tree (Friedman, Bentley and Finkel, 1977), for data with few features.

Halve the points along their widest feature, and halve the halves, down to leaves of about 16.
A query goes down to its own leaf, then visits only the cells that lie within reach of the k-th
nearest point so far. Below, the query is at 10 and its nearest at 10.2, so the cell that begins
at 16 is never opened:

    0 1 2 ... 10.2 ... 15 | 16 17 ... 31

>>> from knnref.search.ruler import Metric, ruler_for
>>> from knnref import euclidean
>>> metric = Metric(euclidean, "minkowski")
>>> tree = KDTree(metric, ruler_for(metric), [(x + 0.25,) for x in range(100)])
>>> tree.candidates(ruler_for(metric), (10.0,), k=1, budget=100)
[(0.25, 10)]

Why that is safe: rounding never reverses an order. A point beyond a wall differs from the query,
in that feature, by at least what the wall does, in floats as in exact arithmetic. And no
Minkowski distance is less than one of its differences.
"""

from __future__ import annotations

import math
from bisect import bisect_right
from collections.abc import Sequence
from typing import Any

from .metric import Metric
from .ruler import Measured, Ruler

LEAF = 20  # The most points in a leaf.

# A branch is (feature, wall, lower, upper). A leaf is (-1, 0, points, positions).
Node = tuple[int, float, Any, Any]


class KDTree:
    def __init__(self, metric: Metric, ruler: Ruler, points: Sequence[Any]) -> None:
        columns = list(zip(*points))

        def grow(positions: list[int], sorted_by: int) -> Node:
            if len(positions) <= LEAF:
                return -1, 0, tuple(map(points.__getitem__, positions)), tuple(positions)
            sample = map(points.__getitem__, positions[:: len(positions) // 8])
            widths = [max(values) - min(values) for values in zip(*sample)]
            feature = sorted_by
            # Cutting the same feature again needs no new sort, so do that while it is wide enough.
            if sorted_by < 0 or 1.5 * widths[sorted_by] <= max(widths):
                feature = widths.index(max(widths))
                positions.sort(key=columns[feature].__getitem__)
            half = len(positions) // 2  # By count, so the depth is log n whatever the data.
            wall = columns[feature][positions[half]]
            return feature, wall, grow(positions[:half], feature), grow(positions[half:], feature)

        self._root = grow(list(range(len(points))), -1)
        columns.clear()

    @staticmethod
    def costs(ruler: Ruler, rows: int, width: int, k: int) -> tuple[float, float]:
        measured = (k + LEAF) * 1.7 ** min(width, 4)
        return rows * (1500 + 30 * width), measured * (70 + ruler.cost[0] + ruler.cost[1] * width)

    def serves(self, metric: Metric) -> bool:
        return True

    def candidates(self, ruler: Ruler, query: Any, k: int, budget: float) -> Measured | None:
        measure, reach_of = ruler.measure, ruler.reach
        found: Measured = []
        reach = math.inf
        waiting = [(0.0, self._root)]
        while waiting:
            gap, node = waiting.pop()
            if gap > reach:
                continue
            feature, wall, lower, upper = node
            while feature >= 0:
                gap = query[feature] - wall
                if gap < 0:
                    if -gap <= reach:
                        waiting.append((-gap, upper))
                    feature, wall, lower, upper = lower
                else:
                    if gap <= reach:
                        waiting.append((gap, lower))
                    feature, wall, lower, upper = upper
            budget -= LEAF
            if budget < 0:
                return None
            near = [pair for pair in zip(measure(query, lower), upper) if pair[0] <= reach]
            if near:
                found += near
                if len(found) >= k:
                    found.sort()
                    reach = reach_of(found[k - 1][0])
                    del found[bisect_right(found, (reach, math.inf), k) :]
        return found
