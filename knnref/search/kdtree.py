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
down, so its few roundings stay far inside the `MARGIN`, and squares that underflow in `SLACK`.
"""

from __future__ import annotations

import math
from array import array
from collections.abc import Sequence
from itertools import chain, repeat
from struct import Struct
from typing import Any

from ..textbook.algorithm import Point
from .engine import Engine, Promise
from .ruler import MARGIN, SLACK, Measured, Ruler
from .scan import improve
from .shape import Shape, each_column

LEAF = 16  # The most points in a leaf. Larger leaves mean fewer steps down, but more measuring.
SPLIT_SAMPLE = 8  # Points to find the widest feature by: a better cut against a quicker build.
# Cutting the same feature again needs no new sort, so do that until another is this much wider.
WIDER = 1.5
GOOD_CUT = 3  # With more features that count, another engine is usually quicker.
FAIR_WIDTH = 16  # Up to so many features, the tree may still win if they rise and fall together.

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
        columns = [array("d", column) for column in each_column(points)]
        starts = [-math.inf] * width  # These two bound the cell that is being grown.
        ends = [math.inf] * width

        def grow(positions: list[int], feature: int) -> Node:
            if len(positions) <= LEAF:
                packed = array("d", [*chain.from_iterable(map(points.__getitem__, positions))])
                return -1, 0, packed.tobytes(), array("I", positions), 0, 0
            sample = map(points.__getitem__, positions[:: len(positions) // SPLIT_SAMPLE])
            widths = [max(values) - min(values) for values in zip(*sample)]
            if feature < 0 or WIDER * widths[feature] <= max(widths):
                feature = widths.index(max(widths))
                positions.sort(key=columns[feature].__getitem__)
            half = len(positions) // 2  # By count, so the depth is log n whatever the data.
            wall = columns[feature][positions[half]]
            start = starts[feature]
            end = ends[feature]
            ends[feature] = wall
            lower = grow(positions[:half], feature)
            ends[feature] = end
            starts[feature] = wall
            upper = grow(positions[half:], feature)
            starts[feature] = start
            return feature, wall, lower, upper, start, end

        self._root = grow(list(range(len(points))), -1)
        columns.clear()  # `grow` refers to itself, and so would keep them in memory.

    @classmethod
    def promise(cls, shape: Shape) -> Promise:
        if shape.cut <= GOOD_CUT:
            return Promise.GOOD
        return Promise.FAIR if shape.width <= FAIR_WIDTH else Promise.POOR

    def candidates(self, ruler: Ruler, query: Point, k: int, budget: float) -> Measured | None:
        nearest: list[float] = []  # The k smallest distances so far.
        distances: list[float] = []
        positions: list[int] = []
        reach = square_reach = math.inf
        # Each far cell that was passed: its wall's squared gap, its parent's bound, and both nodes.
        waiting: list[tuple[float, float, Node, Node]] = []
        node = self._root
        bound = 0.0  # The squared distance from the query to the node's cell.
        while True:
            # Go down to the nearest leaf.
            feature, wall, near, far, _, _ = node
            while feature >= 0:
                gap = query[feature] - wall
                if gap >= 0:
                    near, far = far, near
                if gap * gap <= square_reach:
                    waiting.append((gap * gap, bound, node, far))
                node = near
                feature, wall, near, far, _, _ = node

            # Measure it. In place of two halves, a leaf has its points and their positions.
            leaf = list(map(math.dist, repeat(query), self._unpack(near)))
            if min(leaf) <= reach:
                distances += leaf
                positions += far
                nearest += leaf
                if len(nearest) >= k:
                    nearest.sort()
                    del nearest[k:]
                    reach = ruler.reach(nearest[-1] * self._stretch)
                    square_reach = reach * reach * MARGIN + SLACK
            budget -= LEAF
            if budget < 0:
                return None

            # Go back to the latest far cell that is still within reach.
            while waiting:
                square, bound, parent, node = waiting.pop()
                if square <= square_reach:
                    # The far cell lies beyond the wall, in place of its parent's gap, if any.
                    feature, _, _, _, start, end = parent
                    x = query[feature]
                    gap = start - x if x < start else x - end if x > end else 0.0
                    bound += square - gap * gap
                    if not bound > square_reach:  # Or it is ∞ − ∞.
                        break
            else:
                break
        if ruler.p == 2:
            return sorted(
                [(d, position) for d, position in zip(distances, positions) if d <= reach]
            )
        in_reach = [position for d, position in zip(distances, positions) if d <= reach]
        return improve(ruler, self._points, query, k, in_reach, [])


def stretch(ruler: Ruler, width: int) -> float:
    """A Minkowski distance over the Euclidean one varies by at most this factor (Hölder)."""
    return math.pow(width, abs(1 / (ruler.p or 2) - 1 / 2))
