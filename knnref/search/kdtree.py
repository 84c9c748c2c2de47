"""A k-d tree (Friedman, Bentley and Finkel, 1977), for data with few features.

Halve the points along their widest feature, and halve the halves, down to leaves of about 16.
A query goes down to its own leaf, then visits only the cells that lie within reach of the k-th
nearest point so far. Below, the query is at 10 and its nearest at 10.25, so the cell that begins
at 16.25 is never opened:

    0.25 1.25 ... 10.25 ... 15.25 | 16.25 17.25 ... 31.25

>>> from knnref import NearestNeighbors
>>> line = [(x + 0.25,) for x in range(32)]
>>> NearestNeighbors(1, algorithm="kdtree").fit(line).kneighbors([(10,)])
([[0.25]], [[10]])

The tree itself is Euclidean. Any other Minkowski distance is within a known factor of that, so the
tree reaches farther by the factor, and what it finds is then measured properly.

Why that is safe: rounding never reverses an order, so a point beyond a wall differs from the
query, in that feature, by at least what the wall does. A cell's bound only grows on the way
down, so its few roundings stay far inside the `MARGIN`, and squares that underflow inside `TINY`.
"""

from __future__ import annotations

import math
from array import array
from collections.abc import Sequence
from itertools import chain, repeat
from struct import Struct
from typing import Any

from ..textbook.algorithm import Point
from .engine import Engine
from .ruler import MARGIN, Measured, Ruler
from .scan import improve
from .shape import Shape, columns_of

LEAF = 16  # The most points in a leaf.
TINY = 1e-300

# A branch is (feature, wall, lower, upper, where its own cell starts and ends in that feature).
# A leaf is (-1, 0, points, positions, 0, 0). Its points are packed side by side as bytes, since
# fetching scattered floats from memory takes longer than measuring them.
Node = tuple[int, float, Any, Any, float, float]


class KDTree(Engine):
    family = "kdtree"

    def __init__(self, ruler: Ruler, points: Sequence[Point], shape: Shape) -> None:
        width = shape.width
        super().__init__(ruler, points, shape)
        self._unpack = Struct(f"{width}d").iter_unpack
        self._stretch = stretch(ruler, width)
        columns = [array("d", column) for column in columns_of(points)]
        starts, ends = [-math.inf] * width, [math.inf] * width

        def grow(positions: list[int], feature: int) -> Node:
            if len(positions) <= LEAF:
                packed = array("d", [*chain.from_iterable(map(points.__getitem__, positions))])
                return -1, 0, packed.tobytes(), array("I", positions), 0, 0
            sample = map(points.__getitem__, positions[:: len(positions) // 8])
            widths = [max(values) - min(values) for values in zip(*sample)]
            # Cutting the same feature again needs no new sort, so do that while it is wide enough.
            if feature < 0 or 1.5 * widths[feature] <= max(widths):
                feature = widths.index(max(widths))
                positions.sort(key=columns[feature].__getitem__)
            half = len(positions) // 2  # By count, so the depth is log n whatever the data.
            wall, start, end = columns[feature][positions[half]], starts[feature], ends[feature]
            ends[feature] = wall
            lower = grow(positions[:half], feature)
            starts[feature], ends[feature] = wall, end
            upper = grow(positions[half:], feature)
            starts[feature] = start
            return feature, wall, lower, upper, start, end

        self._root = grow(list(range(len(points))), -1)
        columns.clear()

    @classmethod
    def costs(cls, ruler: Ruler, shape: Shape, rows: int, k: int) -> tuple[float, float]:
        cut, factor = shape.features_that_count(rows), stretch(ruler, shape.width)
        # The ball that holds k points, with a leaf's width around it, in points along each side.
        side = 1.25 * factor * k ** (1 / cut) + LEAF ** (1 / cut)
        visited = math.exp(min(cut * math.log(side), math.log(rows)))
        build = rows * (math.log2(rows) * (50 + 10 * cut) + 60 * shape.width)
        return build, 4000 + visited * (130 + 20 * shape.width) * (1 if ruler.p == 2 else 1.5)

    def candidates(self, ruler: Ruler, query: Point, k: int, budget: float) -> Measured | None:
        nearest: list[float] = []  # The k smallest distances so far.
        distances: list[float] = []
        positions: list[int] = []
        reach = square_reach = math.inf
        waiting: list[tuple[float, float, Node, Node]] = []
        node, bound = self._root, 0.0  # The squared distance from the query to the node's cell.
        while True:
            feature, wall, lower, upper, _, _ = node
            while feature >= 0:
                gap = query[feature] - wall
                if gap >= 0:
                    lower, upper = upper, lower
                if gap * gap <= square_reach:
                    waiting.append((gap * gap, bound, node, upper))
                feature, wall, lower, upper, _, _ = node = lower

            leaf = list(map(math.dist, repeat(query), self._unpack(lower)))
            if min(leaf) <= reach:
                distances += leaf
                positions += upper
                nearest += leaf
                if len(nearest) >= k:
                    nearest.sort()
                    del nearest[k:]
                    reach = ruler.reach(nearest[-1] * self._stretch)
                    square_reach = reach * reach * MARGIN + TINY
            budget -= LEAF
            if budget < 0:
                return None

            while waiting:
                square, bound, parent, node = waiting.pop()
                if square <= square_reach:
                    # The far cell lies beyond the wall, in place of its parent's gap, if any.
                    x, start, end = query[parent[0]], parent[4], parent[5]
                    gap = start - x if x < start else x - end if x > end else 0.0
                    bound += square - gap * gap
                    if not bound > square_reach:
                        break
            else:
                break
        if ruler.p == 2:
            return sorted(
                [(d, position) for d, position in zip(distances, positions) if d <= reach]
            )
        near = [position for d, position in zip(distances, positions) if d <= reach]
        return improve(ruler, self._points, query, k, near, [])


def stretch(ruler: Ruler, width: int) -> float:
    """A Minkowski distance over the Euclidean one varies by at most this factor (Hölder)."""
    return math.pow(width, abs(1 / (ruler.p or 2) - 1 / 2))
