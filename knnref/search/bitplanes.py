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

Why that is safe: a gap between intervals is never more than the true difference (see `bins`).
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
from .bins import Bins
from .engine import Engine, Promise
from .ruler import MARGIN, STRAIGHT_INDEX_PRICE, Measured, Ruler
from .scan import improve
from .shape import Shape, each_column

# Cells for each feature, on average. More give tighter bounds, and more planes to make and keep.
LEAST_CELLS, MOST_CELLS = 4, 64
MOST_POWER = 4  # Above it the largest difference is what counts, so a box prunes instead.
MOST_LEVELS = 4  # For one query. Each that is tried may rule out more rows, but adds them all anew.
# Another is tried only if more rows are left than it would cost to measure: so many for each
# feature, one more a feature for each so many rows in the index, and so many for each neighbour.
# The first two are for the quickest distance, and shrink for one whose scan is slower.
RETRY_PER_FEATURE = 8
ROWS_PER_RETRY = 500
RETRY_PER_NEIGHBOR = 6
COARSER = 4  # Times the best unit, whose cap hides most of a feature that outweighs the rest.
PLANE_SEEDS = 3  # The most rows to measure first, for each neighbour: see `engine.SIFT_SEEDS`.

# A query is quicker the more planes are remembered. With the bins, they may take up to twice the
# memory that the rows do, or this much if that is more.
LEAST_BYTES = 2e6
TUPLE_BYTES = 56  # A row, without its numbers.
FLOAT_BYTES = 32  # Each number, with its place in the row.
BOOKKEEPING_BYTES = 170  # What the finder already spends on each row.
MASK_BYTES = 80  # A mask, without its rows.
ROWS_PER_BYTE = 7.5  # An integer holds 30 bits in each 4 bytes.
MASKS_PER_CELL = 3.5  # Beside its digits: its two bins, its veto, and the list that holds them.
REMEMBERED_LEVELS = 16

# A finer unit loses less to rounding down, and a coarser one loses less to the cap. So a feature
# that counts should typically cost this part of the cap, and at least so many are taken to count.
HEADROOM = 6
LEAST_FEATURES = 3.3
VETO_HEADROOM = 1.5  # A veto adds at least this many times the k-th neighbour's usual cost.
HAIR_SHORT = 1 - 1e-12  # Well within the `MARGIN`. It keeps a whole cost from being rounded down.
LEAST_LENGTH, MOST_LENGTH = 1e-250, 1e250  # Beyond these, a unit's multiples may not be floats.
MOST_UNITS = 1e30  # No bound is nearly so high, and its power is still a float.

# The first level is set by a few probes among a sample. Larger ones would make building slower.
PROBES = 9
LEAST_SAMPLE, MOST_SAMPLE = 20, 400
# Then it follows the mean of the best levels for about so many queries. A change makes new planes,
# so it waits until the mean is clearly nearer to another level.
RECENT_QUERIES = 64
LEVEL_CHANGE = 0.7

# A digit more for a feature's cost rules out more rows, but takes longer to add.
LOW_VARIETY = 0.25  # Below this, most values have a bin to themselves.
FEW_FEATURES = 10
FEW_EXACT_FEATURES = 20
FEW_ROWS = 10_000  # Up to here, adding takes little time beside measuring wide rows.
MOST_DIGITS = 7  # With the veto, a cost must fit in a byte.

# Where `products` serves too, it is usually quicker beyond the first width, and always beyond both.
GOOD_WIDTH, FAIR_WIDTH = 64, 100


def digits_for(shape: Shape) -> int:
    """The digits of one feature's cost. Few features, or exact bins, need less precision."""
    if shape.width > FEW_EXACT_FEATURES and shape.rows <= FEW_ROWS:
        return MOST_DIGITS
    if shape.variety < LOW_VARIETY:
        return 4 if shape.width <= FEW_EXACT_FEATURES else 5
    return 5 if shape.width <= FEW_FEATURES else 6


def affordable_masks(ruler: Ruler, rows: int, width: int) -> float:
    """How many masks the index may keep."""
    row_bytes = TUPLE_BYTES + FLOAT_BYTES * width
    # An embedded copy of the rows has taken half of the allowance already.
    copies = 1 if ruler.embed else 2
    spare_bytes = rows * (copies * row_bytes - BOOKKEEPING_BYTES)
    mask_bytes = MASK_BYTES + rows / ROWS_PER_BYTE
    return max(spare_bytes, LEAST_BYTES) / mask_bytes


class BitPlanes(Engine):
    renewal = 2  # The queries that follow must make their planes again.

    def __init__(self, ruler: Ruler, points: Sequence[Point], shape: Shape) -> None:
        super().__init__(ruler, points, shape)
        width = shape.width
        p = ruler.p or 1
        self._p = min(p, MOST_POWER)
        self._boxed = p > MOST_POWER
        # By Hölder's inequality, a distance at a lower power is at most this many times as long.
        self._stretch: float = width ** (1 / self._p - 1 / p)
        self._coarser: float = COARSER ** (1 / self._p)  # As a length.
        self._digits = digits_for(shape)

        # Cut as many cells as there is room to remember the planes of.
        masks = affordable_masks(ruler, self._size, width)
        cells = masks / width / (self._digits + MASKS_PER_CELL)
        self._bins = self._cut(ruler, shape, max(LEAST_CELLS, min(MOST_CELLS, cells)))
        self._cuts = [bins.cuts for bins in self._bins]

        # What the bins leave goes to those planes, and always holds those of two queries.
        masks -= sum(len(bins.from_bin) + 2 for bins in self._bins)
        remembered = max(2 * width, int(masks / (self._digits + 1)))
        self._planes = lru_cache(remembered)(self._make_planes)
        self._steps = lru_cache(REMEMBERED_LEVELS)(self._make_steps)

        # The unit, 2 ** level, is chosen to make the k-th neighbour cost about `aim`.
        features, length = self._probe(ruler)
        self._aim = max(features, LEAST_FEATURES) * 2**self._digits / HEADROOM
        # One more plane, the veto, marks the rows that one feature alone puts out of reach.
        self._veto_digit = max(self._digits, math.ceil(math.log2(VETO_HEADROOM * self._aim)))

        # Queries start from the level that has suited recent ones.
        self._level = 0  # It stands if the probe suggests none.
        self._level = round(self._best_level(length))
        self._mean_level = 0.0
        self._seen = 0
        # Trying another level costs about as much as measuring this many rows.
        quick_rows = width * (RETRY_PER_FEATURE + self._size / ROWS_PER_RETRY)
        self._retry_rows = int(quick_rows * ruler.index_price / STRAIGHT_INDEX_PRICE)

    def _probe(self, ruler: Ruler) -> tuple[float, float]:
        """Between near points, typically: how many features share the cost, and its length."""
        wanted = min(MOST_SAMPLE, LEAST_SAMPLE + self._size // 8)
        sample = self._points[:: self._size // wanted + 1]
        feature_counts = []
        lengths = []
        for place in range(0, len(sample) - 1, len(sample) // PROBES + 1):
            point = sample[place]
            others = [*sample[:place], *sample[place + 1 :]]
            estimate, nearest = min(zip(ruler.measure(point, others), range(len(others))))
            gaps = self._gaps(point, others[nearest])
            widest = max(gaps, default=0)
            if 0 < widest < math.inf:
                costs = [(gap / widest) ** self._p for gap in gaps]
                # This is n if n features cost the same, and the rest nothing.
                feature_counts.append(sum(costs) ** 2 / sum([cost * cost for cost in costs]))
                lengths.append(self._length(point, self._cells(point), estimate))
        if not lengths:
            return 1, 1
        return sum(feature_counts) / len(feature_counts), min(lengths)

    @classmethod
    def promise(cls, shape: Shape) -> Promise:
        if shape.width <= GOOD_WIDTH:
            return Promise.GOOD
        return Promise.FAIR if shape.width <= FAIR_WIDTH else Promise.POOR

    def candidates(self, ruler: Ruler, query: Point, k: int, budget: float) -> Measured | None:
        points = self._points
        level = self._level
        many = self._retry_rows + RETRY_PER_NEIGHBOR * k
        cells, found, left = self._start(ruler, query, k)
        is_coarse = False
        for _ in range(MOST_LEVELS):
            # Measure the rows of the lowest bounds.
            bounds = self._bounds(level, cells)
            seeds = bits.lowest(bounds, left, k, PLANE_SEEDS * (k + 1))
            rows = bits.members(seeds, many)
            left ^= seeds if len(rows) < many else bits.mask_of(rows, self._size)
            found = improve(ruler, points, query, k, rows, found)

            # Rule out the rows whose bound is beyond the reach of the k-th.
            reach = ruler.reach(found[k - 1][0])
            length = self._length(query, cells, reach)
            units = length / 2.0 ** (level / self._p)
            if length < 0:
                left = 0
            elif units < MOST_UNITS:
                left ^= left & bits.above(bounds, int(units**self._p * MARGIN))
            if self._boxed:
                box_sides = map(Bins.within, self._bins, query, repeat(reach))
                left = reduce(and_, box_sides, left)

            # If many rows are left, try the unit that would have suited best, or else a coarser.
            best = self._best_level(length)
            count = bits.count(left)
            if count <= many or is_coarse:
                break
            is_coarse = abs(best - level) < 1
            other = round(self._best_level(length * self._coarser) if is_coarse else best)
            if other == level:
                break
            level = other
        self._learn(best)
        if count > budget:
            return None
        return improve(ruler, points, query, k, bits.members(left), found)

    def _bounds(self, level: int, cells: list[int]) -> bits.Number:
        by_feature = map(self._planes, repeat(level), range(len(cells)), cells)
        *digits, vetoes = zip(*by_feature)
        between = [()] * (self._veto_digit - self._digits)  # No feature adds to these digits.
        return bits.add([*digits, *between, [reduce(or_, vetoes)]])

    def _make_steps(self, level: int) -> list[float]:
        """The differences at which a feature's cost reaches 1, 2, 3, ... units, then the veto."""
        unit = 2.0 ** (level / self._p) * HAIR_SHORT
        cap = 2**self._digits - 1
        # A vetoed row passes cap + 1 steps at once, which sets the one digit above the cap's.
        vetoed = [cap + 2**self._veto_digit] * (cap + 1)
        costs = [*range(1, cap + 1), *vetoed]
        return [unit * cost ** (1 / self._p) for cost in costs]

    def _best_level(self, length: float) -> float:
        if not LEAST_LENGTH < length < MOST_LENGTH:  # An exact match, or none: any unit will do.
            return self._level
        return self._p * math.log2(length) - math.log2(self._aim)

    def _learn(self, best: float) -> None:
        self._seen += 1
        self._mean_level += (best - self._mean_level) / min(self._seen, RECENT_QUERIES)
        if abs(self._mean_level - self._level) > LEVEL_CHANGE:
            self._level = round(self._mean_level)

    # Subclasses override the rest, for their own distances.

    def _cut(self, ruler: Ruler, shape: Shape, cells: float) -> list[Bins]:
        """A wide feature counts for more, so it gets more of the cells."""
        total = sum(shape.spreads) or 1
        return [
            Bins(values, max(LEAST_CELLS, int(spread / total * cells * shape.width)))
            for values, spread in zip(each_column(self._points), shape.spreads)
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
        bins = self._bins[feature]
        return bins.planes(*bins.cells[cell], self._steps(level))


class ManhattanPlanes(BitPlanes):
    """Measures from the middle of the query's cells, and reaches farther by the way there.

    That is safe by the triangle inequality, and loses a quarter of a cell where a gap loses half.
    """

    def _cut(self, ruler: Ruler, shape: Shape, cells: float) -> list[Bins]:
        features = super()._cut(ruler, shape, cells)
        self._middles = [list(map(_middle, bins.cells)) for bins in features]
        return features

    def _length(self, query: Point, cells: list[int], reach: float) -> float:
        middle = map(getitem, self._middles, cells)
        way: float = sum(map(abs, map(sub, query, middle)))
        return reach + way

    def _make_planes(self, level: int, feature: int, cell: int) -> list[int]:
        middle = self._middles[feature][cell]
        return self._bins[feature].planes(middle, middle, self._steps(level))


def _middle(cell: tuple[float, float]) -> float:
    ends = list(filter(math.isfinite, cell)) or [0.0]
    return ends[0] / 2 + ends[-1] / 2
