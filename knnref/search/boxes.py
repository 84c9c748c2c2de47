"""The big-integer engine for few features: find the rows in a box around the query.

A row within r of the query is within r in every feature, and so lies in a box. Sort the rows by a
feature, and keep the mask of the first 32, of the first 64, and so on. One `^` of two such masks
then holds all the rows in a range, and `&` across the features leaves those in the box. Try boxes
until one holds a few more rows than k, and measure those. If the k-th lies beyond the box's
radius, a box of that distance holds every row that could be nearer.

    radius 1.0   2 rows    too few for k = 3
    radius 1.4   6 rows    measured: the third is 1.5 away
    radius 1.5   7 rows    one more to measure

Long masks are slow, so the rows are first halved into blocks, as a k-d tree halves them. Far from
the data, a box's corners hold many rows. Once that has cost enough, `kdtree` takes such queries.

>>> from knnref import NearestNeighbors
>>> grid = [(x % 100, x // 100) for x in range(5000)]
>>> NearestNeighbors(1, algorithm="bitplanes").fit(grid).kneighbors([(3, 4.25)])
([[0.25]], [[403]])

Why that is safe: rounding never reverses an order, so a value between q − r and q + r is between
their floats too. The first radius can be anything, since only the last box rules rows out.
"""

from __future__ import annotations

import math
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate
from operator import add, or_, sub

from ..textbook.distances import Vector
from . import bits
from .engine import Engine
from .kdtree import KDTree
from .ruler import MARGIN, Measured, Ruler
from .scan import improve
from .shape import Shape, columns_of

# These three gave the fewest instructions a query, on 20,000 rows of 2 to 4 features.
BLOCK = 4096  # The most rows in a block.
BINS = 128  # Masks for each side of a block.
AIM = 1.25  # A first box should hold this many times the rows that a last one typically does.
TRIES = 4  # After so many boxes, any of k rows or more will do.
FULL = 8  # A box of this many times the aim takes longer than the tree would.
TREE = 5  # Building the tree takes as long as measuring every row this many times.
MOST_SIDES = 8  # With more, `bitplanes` is quicker.
ROUNDING = 1e-14  # Of a diagonal, as a part of its terms' sizes. It covers 20 terms twice.

Masks = list[tuple[Sequence[int], int]]  # Some blocks' rows, each with a mask of them.
# A block's rows in bins, in the order of one coordinate: each bin's lowest value and its highest,
# and the mask of the rows that come before each bin, and then of all the rows.
Side = tuple[list[float], list[float], list[int]]


class Node:
    """A wall between two halves or, if its `side` is -1, a block."""

    __slots__ = ("lower", "rows", "side", "sides", "upper", "wall")

    def __init__(self, rows: list[int], columns: list[list[float]]) -> None:
        if len(rows) <= BLOCK:
            self.side, self.rows = -1, array("I", rows)
            self.sides = [_side(list(map(column.__getitem__, rows))) for column in columns]
            return
        samples = [sorted(map(column.__getitem__, rows[:: len(rows) // 32])) for column in columns]
        widths = [sample[-4] - sample[3] for sample in samples]
        self.side, half = max(range(len(widths)), key=widths.__getitem__), len(rows) // 2
        rows.sort(key=columns[self.side].__getitem__)
        self.wall = columns[self.side][rows[half]]
        self.lower, self.upper = Node(rows[:half], columns), Node(rows[half:], columns)


class Boxes(Engine):
    def __init__(self, ruler: Ruler, points: Sequence[Vector], shape: Shape) -> None:
        super().__init__(ruler, points, shape)
        self._root = Node(list(range(len(points))), self._columns())
        self._ruler, self._shape, self._wasted = ruler, shape, 0
        self._aim, self._power = AIM * self._excess(ruler, shape), 1 / shape.width
        # The radius that would have suited recent queries, for k = 1.
        self._unit = (max(shape.spreads) or 1) * 3 / len(points) ** self._power

    @classmethod
    def costs(cls, ruler: Ruler, shape: Shape, rows: int, k: int) -> tuple[float, float]:
        sides, cut = cls._sides(shape), shape.features_that_count(rows)
        measured = min(rows, 1.5 * (k + 1) * cls._excess(ruler, shape._replace(width=cut)))
        measured += min(rows, BLOCK) / BINS**cut * 2  # A box takes in whole bins.
        blocks = min(1 + rows / BLOCK, (1 + (measured / BLOCK) ** (1 / cut)) ** cut)
        build = sides * (150_000 + rows * 300) + rows * 200 * math.log2(1 + rows / BLOCK)
        query = 9500 + blocks * sides * 1300 + measured * (400 + ruler.row_cost(shape.width))
        return build, query if sides <= MOST_SIDES else math.inf

    @cached_property
    def _tree(self) -> KDTree:
        return KDTree(self._ruler, self._points, self._shape)

    def candidates(self, ruler: Ruler, query: Vector, k: int, budget: float) -> Measured | None:
        near = self._by_boxes(ruler, query, k) or self._tree.candidates(ruler, query, k, budget)
        if near and 0 < (distance := near[k - 1][0]) < 1e300:
            self._unit = self._unit**0.9 * (distance * (AIM / k) ** self._power) ** 0.1 + 1e-300
        return near

    def _by_boxes(self, ruler: Ruler, query: Vector, k: int) -> Measured:
        centre, padding = self._centre(query)
        aim, power = self._aim * (k + 1), self._power
        radius = self._unit * k**power
        for attempt in range(2 * TRIES):
            masks, count = self._box(centre, radius * MARGIN + padding)
            if count >= k and (aim / 2 < count < aim * 2.5 or attempt >= TRIES):
                break
            radius *= (aim / (count or 0.1)) ** power
        if count < k or not (rows := self._rows(masks, count, aim)):
            return []
        found = improve(ruler, self._points, query, k, rows, [])
        reach = ruler.reach(found[k - 1][0])
        if reach <= radius:
            return found
        more = self._rows(*self._box(centre, reach * MARGIN + padding), aim)
        return improve(ruler, self._points, query, k, [*{*more} - {*rows}], found) if more else []

    def _rows(self, masks: Masks, count: int, aim: float) -> list[int]:
        """The rows of a box, or none if they are a job for the tree."""
        if count > FULL * aim:
            self._wasted += count
            if self._wasted > TREE * self._size:
                return []
        return [rows[i] for rows, mask in masks for i in bits.members(mask)]

    def _box(self, centre: Vector, radius: float) -> tuple[Masks, int]:
        """The rows that may lie in a box, and their count."""
        masks: Masks = []
        count, nodes = 0, [self._root]
        for node in nodes:
            while node.side >= 0:
                if centre[node.side] - radius > node.wall:
                    node = node.upper
                else:
                    if not centre[node.side] + radius < node.wall:  # Or it is ∞ − ∞.
                        nodes.append(node.upper)
                    node = node.lower
            mask = node.sides[0][2][-1]
            for x, (lows, highs, before) in zip(centre, node.sides):
                first, end = bisect_left(highs, x - radius), bisect_right(lows, x + radius)
                mask &= before[first] ^ before[end]
            if mask:
                masks.append((node.rows, mask))
                count += bits.count(mask)
        return masks, count

    # A subclass overrides the rest, to make its boxes along other lines than the features.

    @staticmethod
    def _sides(shape: Shape) -> int:
        return shape.width

    @staticmethod
    def _excess(ruler: Ruler, shape: Shape) -> float:
        """The volume of a box over that of the ball in it."""
        p, width = ruler.p or 2, shape.width
        return math.exp(min(math.lgamma(1 + width / p) - width * math.lgamma(1 + 1 / p), 50))

    def _columns(self) -> list[list[float]]:
        return list(columns_of(self._points))

    def _centre(self, query: Vector) -> tuple[Vector, float]:
        """The centre of the query's boxes, and how much to pad them for its rounding."""
        return query, 0.0


class ManhattanBoxes(Boxes):
    """Makes its boxes along the diagonals, where they hold no row that lies beyond their radius.

    That is because Σ |qᵢ − xᵢ| is the largest of the sums ±(q₁ − x₁) ± (q₂ − x₂) ± ...
    """

    @staticmethod
    def _sides(shape: Shape) -> int:
        return 1 << min(shape.width - 1, MOST_SIDES)

    @staticmethod
    def _excess(ruler: Ruler, shape: Shape) -> float:
        return 1.0

    def _columns(self) -> list[list[float]]:
        first, *others = columns_of(self._points)
        sums = [first]
        for column in others:
            sums = [list(map(step, so_far, column)) for step in (add, sub) for so_far in sums]
        return sums

    def _centre(self, query: Vector) -> tuple[Vector, float]:
        sums = [query[0]]
        for x in query[1:]:
            sums = [step(so_far, x) for step in (add, sub) for so_far in sums]
        size = sum(map(abs, query))
        return sums, size * ROUNDING if size < 1e300 else math.inf


def _side(values: list[float]) -> Side:
    order, size = sorted(range(len(values)), key=values.__getitem__), len(values) // BINS + 1
    bins = [order[start : start + size] for start in range(0, len(order), size)]
    before = accumulate([bits.mask_of(rows, len(values)) for rows in bins], or_, initial=0)
    return [values[rows[0]] for rows in bins], [values[rows[-1]] for rows in bins], [*before]
