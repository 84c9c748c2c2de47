"""The big-integer engine for rows that hold texts, with or without numbers and categories.

The distance is a sum over the columns, so a lower bound on each column adds up to a lower bound on
the whole. A number's comes from its `bins`, and a category's is exact. A text of weight w costs
w (1 − q·x), and `postings` bounds q·x from above. Measure the rows with the lowest bounds, and then
only those whose bound is within reach of the k-th of those.

    row   amount   text, of weight 2   bound
      0      0.5       2 × (1 − 0.9)     0.7   lowest, so it is measured first: it lies at 0.9
      1      0.0       2 × (1 − 0.6)     0.8   could still win, so it is measured too
      2      0.1       2 × (1 − 0.0)     2.1   ruled out

A heavy text's rounding can hide all that the numbers say, which matters among rows of one text. So
a text that many rows repeat is measured once, and those rows are ruled out by their numbers alone.

Why that is safe: each column's bound is, for the reasons that `bins` and `postings` give. Each is a
whole number of steps, and every step is a power of two, so they are added exactly. The limit is
found in floats, and `ROUNDING` covers their error.
"""

from __future__ import annotations

import math
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from ..textbook.algorithm import Point
from . import bits
from .bins import Bins
from .bitplanes import MOST_CELLS
from .bits import RARE
from .engine import Engine
from .postings import UNITS, Weights
from .ruler import Measured, Ruler
from .shape import Shape, each_column

STEPS = 127  # The most that a number or a category can cost. More would take longer to add.
# A number's steps reach all but one row in so many, at either end. To reach those too would make
# the steps coarse in a column with a long tail.
TAIL = 20
# Any step is safe, but one column's far finer than another's would give their sum many digits.
LEAST_STEP, MOST_STEP = 2.0**-30, 2.0**30
ROUNDING = 1e-9  # As a part of the lengths that a limit is made from.
LEAST_REPEATS = 16  # Fewer rows of one text are as quick to measure as to rule out.


class Bound(NamedTuple):
    """Every row costs at least `base`, plus `step` times its value in `number`."""

    base: float
    step: float
    number: bits.Number

    def beyond(self, reach: float, everyone: int) -> int:
        """The rows that certainly cost more than `reach`."""
        room = reach - self.base + ROUNDING * (abs(reach) + abs(self.base))
        limit = room / self.step
        if not math.isfinite(limit):
            return 0
        return bits.above(self.number, int(limit)) if limit >= 0 else everyone


def _added(bounds: Sequence[Bound], everyone: int) -> Bound:
    """The bound on the sum. Its step is positive, even if some of theirs are not."""
    step = min([abs(bound.step) for bound in bounds], default=1.0)
    terms = [(int(bound.step / step), bound.number) for bound in bounds]
    number, constant = bits.weighted(terms, everyone)
    return Bound(sum([bound.base for bound in bounds]) + constant * step, step, number)


def _step_above(length: float) -> float:
    """The next power of two."""
    _, exponent = math.frexp(max(LEAST_STEP, min(length, MOST_STEP)))
    return 2.0**exponent


def _rows_by_value(values: Iterable[Hashable]) -> dict[Hashable, list[int]]:
    rows = defaultdict(list)
    for row, value in enumerate(values):
        rows[value].append(row)
    return rows


class NumberColumn:
    def __init__(self, values: Sequence[float]) -> None:
        ascending = sorted(values)
        tail = len(values) // TAIL
        self._ends = ascending[0], ascending[-1]
        self._usual_ends = ascending[tail], ascending[-1 - tail]
        self._bins = Bins(values, MOST_CELLS)
        self._planes = lru_cache(None)(self._make_planes)

    def bound(self, value: float) -> Bound:
        """From beyond the rows, as a later date is, all of them pay the way to the nearest."""
        lowest, highest = self._ends
        inside = max(lowest, min(value, highest))
        step, number = self._planes(bisect_right(self._bins.cuts, inside))
        return Bound(abs(value - inside), step, number)

    def _make_planes(self, cell: int) -> tuple[float, bits.Number]:
        low, high = self._bins.cells[cell]
        usual_low, usual_high = self._usual_ends
        lowest, highest = self._ends
        span = max(low - usual_low, usual_high - high)
        step = _step_above((span if span > 0 else highest - lowest) / STEPS)
        return step, self._bins.planes(low, high, [step * (i + 1) for i in range(STEPS)])


class CategoryColumn:
    def __init__(self, codes: Sequence[float], cost: float) -> None:
        self._size = len(codes)
        self._cost = cost
        self._holders = _rows_by_value(codes)
        self.bound = lru_cache(RARE)(self._make_bound)

    def _make_bound(self, code: float) -> Bound:
        same = bits.mask_of(self._holders.get(code, []), self._size)
        others = same ^ ((1 << self._size) - 1)
        step = _step_above(self._cost / STEPS)
        steps = min(int(self._cost / step), STEPS)
        number = [others if steps >> digit & 1 else 0 for digit in range(steps.bit_length())]
        return Bound(0.0, step, number)


class TextColumn:
    def __init__(self, vectors: Sequence[Point], weight: float) -> None:
        self._weight = weight
        self._weights = Weights(vectors)

    def bound(self, vector: Point) -> Bound:
        step = _step_above(self._weight / (2 * UNITS * len(vector)))
        products = self._weights.products(vector, self._weight / step)
        return Bound(self._weight * (1 - ROUNDING), -step, products)


class Columns(Engine):
    """A point is its *front*, of numbers and codes, and then a unit vector for each text."""

    def __init__(self, ruler: Ruler, points: Sequence[Point], shape: Shape) -> None:
        super().__init__(ruler, points, shape)
        self._width = width = len(ruler.features)
        self._front = [
            CategoryColumn(values, feature.scale) if feature.category else NumberColumn(values)
            for feature, values in zip(ruler.features, each_column(points))
        ]
        vectors = islice(each_column(points), width, None)
        self._texts = list(map(TextColumn, vectors, ruler.text_weights))
        self._repeated: dict[Point, int] = {}  # Texts that many rows have, and the mask of those.
        if width:  # Without a front, no two points have the same texts.
            for texts, rows in _rows_by_value([point[width:] for point in points]).items():
                if len(rows) >= max(LEAST_REPEATS, self._size / RARE):
                    self._repeated[texts] = bits.mask_of(rows, self._size)

    def candidates(self, ruler: Ruler, query: Point, k: int, budget: float) -> Measured | None:
        everyone = self._everyone
        front = query[: self._width]
        by_front = _added([column.bound(x) for column, x in zip(self._front, front)], everyone)
        by_texts = list(map(TextColumn.bound, self._texts, query[self._width :]))
        whole = _added([by_front, *by_texts], everyone)
        strangers = everyone
        for by_text in by_texts:
            strangers &= everyone ^ bits.above(by_text.number, 0)

        def within(reach: float) -> int:
            rows = everyone ^ whole.beyond(reach, everyone)
            sharing = rows & (everyone ^ strangers)
            for texts, holders in self._repeated.items():
                if left := sharing & holders:
                    [paid] = ruler.measure(query, [front + texts])
                    exact = by_front._replace(base=by_front.base + paid)
                    rows ^= left & exact.beyond(reach, everyone)
            return rows

        scores = bits.complement(whole.number, everyone)
        return self._sift(ruler, query, k, budget, scores, within, strangers)

    def _to_strangers(self, ruler: Ruler, query: Point, positions: list[int]) -> Iterable[float]:
        """Only their fronts set them apart, so one row is measured for each front."""
        points = list(map(self._points.__getitem__, positions))
        fronts = [point[: self._width] for point in points]
        chosen = dict(zip(fronts, points))
        estimates = dict(zip(chosen, ruler.measure(query, chosen.values())))
        return map(estimates.__getitem__, fronts)
