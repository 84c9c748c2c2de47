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
from .engine import Engine, Promise
from .kdtree import KDTree
from .ruler import CEILING, MARGIN, SLACK, Measured, Ruler
from .scan import improve
from .shape import Shape, each_column

# These three gave the fewest instructions a query, on 20,000 rows of 2 to 4 features.
BLOCK = 4096  # The most rows in a block.
BINS_PER_SIDE = 128  # Masks for each side of a block.
AIM = 1.25  # A first box should hold this many times the rows that a last one typically does.
FUSSY_TRIES = 4  # After so many boxes, any of k rows or more will do.
# A box will do if it holds between these times the aim. Fussier limits take more boxes to meet.
EMPTIEST, FULLEST = 0.5, 2.5
EMPTY_COUNT = 0.1  # What an empty box counts as, in working out how much to grow it.
FIRST_SPREADS = 3  # Before any query, the rows are taken to fill a box so many spreads in radius.
# How much the radius of past queries counts, and that of the latest: steadiness against haste.
PAST_WEIGHT, LATEST_WEIGHT = 0.9, 0.1
# A feature's width is judged by so many rows, less a few at each end, which may lie far out.
WIDTH_SAMPLE = 32
OUTLIERS = 3
MOST_LOG_EXCESS = 50  # Keeps a box's volume over its ball's within the range of floats.
OVERFULL = 8  # A box of this many times the aim takes longer than the tree would.
TREE_COST = 5  # Building the tree takes as long as measuring every row this many times.
MOST_SIDES = 8  # With more, `bitplanes` is quicker.
GOOD_CUT = 5  # With more features that count, most of a box is corners.
DIAGONAL_ROUNDING = 1e-14  # Of a diagonal, as a part of its terms' sizes. It covers 20 terms twice.

Masks = list[tuple[Sequence[int], int]]  # Some blocks' rows, each with a mask of them.
# A block's rows in bins, in the order of one coordinate: each bin's lowest value and its highest,
# and the mask of the rows that come before each bin, and then of all the rows.
Side = tuple[list[float], list[float], list[int]]


class Region:
    """A wall between two halves or, if its `side` is -1, a block."""

    __slots__ = ("everyone", "lower", "rows", "side", "sides", "upper", "wall")

    def __init__(self, rows: list[int], columns: list[list[float]]) -> None:
        if len(rows) <= BLOCK:
            self.side = -1
            self.rows = array("I", rows)
            self.everyone = (1 << len(rows)) - 1
            self.sides = [_binned(list(map(column.__getitem__, rows))) for column in columns]
            return
        sampled = rows[:: len(rows) // WIDTH_SAMPLE]
        samples = [sorted(map(column.__getitem__, sampled)) for column in columns]
        widths = [sample[-1 - OUTLIERS] - sample[OUTLIERS] for sample in samples]
        self.side = max(range(len(widths)), key=widths.__getitem__)
        rows.sort(key=columns[self.side].__getitem__)
        half = len(rows) // 2
        self.wall = columns[self.side][rows[half]]
        self.lower = Region(rows[:half], columns)
        self.upper = Region(rows[half:], columns)


class Boxes(Engine):
    def __init__(self, ruler: Ruler, points: Sequence[Vector], shape: Shape) -> None:
        super().__init__(ruler, points, shape)
        self._root = Region(list(range(len(points))), self._columns())
        self._ruler = ruler
        self._wasted = 0  # The rows of overfull boxes so far.
        self._aim = AIM * self._excess(ruler, shape)  # Rows in a first box, for each neighbour.
        self._power = 1 / shape.width  # A box's radius grows as this power of its count.
        # The radius that would have suited recent queries, for k = 1.
        self._unit = (max(shape.spreads) or 1) * FIRST_SPREADS / len(points) ** self._power

    @classmethod
    def promise(cls, shape: Shape) -> Promise:
        if cls._sides(shape) > MOST_SIDES:
            return Promise.POOR
        return Promise.GOOD if shape.cut <= GOOD_CUT else Promise.FAIR

    @cached_property
    def _tree(self) -> KDTree:
        return KDTree(self._ruler, self._points, self._shape)

    def candidates(self, ruler: Ruler, query: Vector, k: int, budget: float) -> Measured | None:
        near = self._by_boxes(ruler, query, k) or self._tree.candidates(ruler, query, k, budget)
        if near and 0 < (distance := near[k - 1][0]) < CEILING:
            latest = distance * (AIM / k) ** self._power
            self._unit = self._unit**PAST_WEIGHT * latest**LATEST_WEIGHT + SLACK
        return near

    def _by_boxes(self, ruler: Ruler, query: Vector, k: int) -> Measured:
        """The candidates, or none if the query is a job for the tree."""
        centre, padding = self._centre(query)
        aim = self._aim * (k + 1)
        power = self._power
        radius = self._unit * k**power
        for attempt in range(2 * FUSSY_TRIES):
            masks, count = self._box(centre, radius * MARGIN + padding)
            if count >= k and (aim * EMPTIEST < count < aim * FULLEST or attempt >= FUSSY_TRIES):
                break
            radius *= (aim / (count or EMPTY_COUNT)) ** power
        rows = self._rows(masks, count, aim) if count >= k else []
        if not rows:
            return []
        found = improve(ruler, self._points, query, k, rows, [])
        reach = ruler.reach(found[k - 1][0])
        if reach <= radius:
            return found
        masks, count = self._box(centre, reach * MARGIN + padding)
        all_rows = self._rows(masks, count, aim)
        if not all_rows:
            return []
        unmeasured = list(set(all_rows).difference(rows))
        return improve(ruler, self._points, query, k, unmeasured, found)

    def _rows(self, masks: Masks, count: int, aim: float) -> list[int]:
        """The rows of a box, or none if they are a job for the tree."""
        if count > OVERFULL * aim:
            self._wasted += count
            if self._wasted > TREE_COST * self._size:
                return []
        return [rows[i] for rows, mask in masks for i in bits.members(mask)]

    def _box(self, centre: Vector, radius: float) -> tuple[Masks, int]:
        """The rows that may lie in a box, and their count."""
        masks: Masks = []
        count = 0
        regions = [self._root]  # It grows whenever the box crosses a wall.
        for region in regions:
            while region.side >= 0:
                if centre[region.side] - radius > region.wall:
                    region = region.upper
                else:
                    if not centre[region.side] + radius < region.wall:  # Or it is ∞ − ∞.
                        regions.append(region.upper)
                    region = region.lower
            mask = region.everyone
            for x, (lows, highs, before) in zip(centre, region.sides):
                first = bisect_left(highs, x - radius)
                end = bisect_right(lows, x + radius)
                mask &= before[first] ^ before[end]
            if mask:
                masks.append((region.rows, mask))
                count += bits.count(mask)
        return masks, count

    # A subclass overrides the rest, to make its boxes along other lines than the features.

    @staticmethod
    def _sides(shape: Shape) -> int:
        return shape.width

    @staticmethod
    def _excess(ruler: Ruler, shape: Shape) -> float:
        """The volume of a box over that of the ball in it."""
        p = ruler.p or 2
        log_excess = math.lgamma(1 + shape.width / p) - shape.width * math.lgamma(1 + 1 / p)
        return math.exp(min(log_excess, MOST_LOG_EXCESS))

    def _columns(self) -> list[list[float]]:
        return list(each_column(self._points))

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
        first, *others = each_column(self._points)
        sums = [first]
        for column in others:
            sums = [list(map(step, so_far, column)) for step in (add, sub) for so_far in sums]
        return sums

    def _centre(self, query: Vector) -> tuple[Vector, float]:
        sums = [query[0]]
        for x in query[1:]:
            sums = [step(so_far, x) for step in (add, sub) for so_far in sums]
        size = sum(map(abs, query))
        return sums, size * DIAGONAL_ROUNDING if size < CEILING else math.inf


def _binned(values: list[float]) -> Side:
    order = sorted(range(len(values)), key=values.__getitem__)
    size = len(values) // BINS_PER_SIDE + 1
    bins = [order[start : start + size] for start in range(0, len(order), size)]
    lows = [values[rows[0]] for rows in bins]
    highs = [values[rows[-1]] for rows in bins]
    masks = [bits.mask_of(rows, len(values)) for rows in bins]
    return lows, highs, list(accumulate(masks, or_, initial=0))
