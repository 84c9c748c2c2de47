"""The trend: one small additive fit, g(x) = g₁(x₁) + g₂(x₂) + ..., which helps the neighbours.

Neighbours tend to lie on one side of a query, most of all at the edge of the data, so their average
lags behind any trend. An appraiser knows the remedy, and adjusts each comparable sale for how it
differs from the house in hand: y + g(query) − g(neighbour). For classes, g is fitted to 0/1 targets
and is one more column of the distance, so that neighbours lie along the boundary and not across it.

A number's term is a line that bends at the quartiles, and a category's is a value for each of its
names. They are found by *backfitting*:

1. Take each column in turn, and fit its term to what all the other terms leave unexplained.
2. Shrink that fit by the share of it that noise would explain, so that a useless column gets 0.
3. Go round again, until the terms have settled.

>>> from knnref.tables import Column
>>> sizes = Column("size", "number", [10.0, 20.0, 30.0, 40.0, 50.0] * 2)
>>> [term] = fit_terms([sizes], targets=[[-2, -1, 0, 1, 2] * 2])["size"]
>>> [round(height, 2) for height in term.at([15, 45, 1e9])]  # It is level beyond the data.
[-1.5, 1.5, 2.0]
"""

from __future__ import annotations

import math
from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate, repeat
from operator import itemgetter, mul, sub
from typing import Any, NamedTuple, Union

from ..tables import Column
from .binning import by_size, by_value

ROUNDS = 10  # Columns that go together settle slowly. More rounds cost time, and gain little.
SETTLED = 0.998  # A round that leaves more than this share of the error is the last.
BINS = 32  # A number's term is fitted to the means of so many bins, which saves most of the time.
CAUTION = 0.5  # Times what noise would explain. More gives fewer terms, and misses weak ones.
DIGITS = 6  # Of a height, after the point. The targets have a deviation of about 1.


class Curve(NamedTuple):
    """A number's term: straight pieces that meet at the knots."""

    knots: list[float]
    heights: list[float]
    gap: float  # The height for a missing number.

    def at(self, values: Sequence[Any]) -> list[float]:
        heights = {x: self.gap if x is None else self._height(x) for x in set(values)}
        return list(map(heights.__getitem__, values))

    def _height(self, x: float) -> float:
        knots, heights, _ = self
        right = bisect_right(knots, x)
        if right in (0, len(knots)):
            return heights[-1 if right else 0]
        along = (x - knots[right - 1]) / (knots[right] - knots[right - 1])
        return heights[right - 1] + along * (heights[right] - heights[right - 1])


class Levels(NamedTuple):
    """A category's term. A gap is the category "", and one that was never seen has the height 0."""

    heights: dict[str, float]

    def at(self, values: Sequence[Any]) -> list[float]:
        return [self.heights.get(value or "", 0.0) for value in values]


Term = Union[Curve, Levels]


def fit_terms(
    columns: Sequence[Column], targets: Sequence[Sequence[float]]
) -> dict[str, list[Term]]:
    """For each column that explains anything, its term for each of the targets, whose mean is 0."""
    fitters = [_LevelFitter(c) if c.holds_text else _CurveFitter(c) for c in columns]
    fits = [_backfit(fitters, target) for target in targets]
    return {
        column.name: [fitter.term([round(h, DIGITS) for h in heights]) for heights in fitted]
        for column, fitter, *fitted in zip(columns, fitters, *fits)
        if any(map(any, fitted))
    }


def _backfit(fitters: Sequence[_Fitter], target: Sequence[float]) -> list[list[float]]:
    residuals = list(target)
    fitted = [[0.0] * len(fitter.sizes) for fitter in fitters]
    before = math.inf
    for _ in range(ROUNDS):
        noise = math.fsum(map(mul, residuals, residuals)) / len(residuals)
        if noise > SETTLED * before:
            break
        before = noise
        for index, fitter in enumerate(fitters):
            old = fitted[index]
            unexplained = [s + n * h for s, n, h in zip(fitter.sums(residuals), fitter.sizes, old)]
            fitted[index] = new = fitter.fit(unexplained, noise)
            if new != old:
                residuals = list(map(sub, residuals, fitter.by_row(list(map(sub, new, old)))))
    return fitted


def _shrunk(sums: Sequence[float], sizes: Sequence[float], noise: float) -> list[float]:
    """Each mean, drawn towards 0 by a ridge penalty that the data sets: empirical Bayes."""
    explained = math.fsum([total * total / size for total, size in zip(sums, sizes)])
    signal = explained - CAUTION * len(sums) * noise
    if signal <= 0:
        return [0.0] * len(sums)
    penalty = noise * math.fsum(sizes) / signal
    return [total / (size + penalty) for total, size in zip(sums, sizes)]


class _Fitter:
    """Fits a height to each bin of one column."""

    def __init__(self, codes: list[int], bins: int) -> None:
        self.sizes = [0] * bins
        for code in codes:
            self.sizes[code] += 1
        ends = list(accumulate(self.sizes))
        self._bins = list(map(slice, [0, *ends], ends))
        self._by_bin = itemgetter(*sorted(range(len(codes)), key=codes.__getitem__))
        self.by_row = itemgetter(*codes)

    def sums(self, residuals: list[float]) -> list[float]:
        return list(map(math.fsum, map(self._by_bin(residuals).__getitem__, self._bins)))

    def fit(self, sums: list[float], noise: float) -> list[float]:
        raise NotImplementedError

    def term(self, heights: list[float]) -> Term:
        raise NotImplementedError


class _LevelFitter(_Fitter):
    def __init__(self, column: Column) -> None:
        codes, self._names = by_value(column.values)
        super().__init__(codes, len(self._names))

    def fit(self, sums: list[float], noise: float) -> list[float]:
        return _shrunk(sums, self.sizes, noise)

    def term(self, heights: list[float]) -> Term:
        return Levels({name or "": h for name, h in zip(self._names, heights) if h})


class _CurveFitter(_Fitter):
    """A curve is a sum of shapes: a line, its bends, and a step for gaps, each shrunk by itself."""

    def __init__(self, column: Column) -> None:
        self._knots = knots = _knots([x for x in column.values if x is not None])
        codes, means = by_size(column.values, min(BINS, len(column.values) // 8 + 4))
        points = [*means, *knots, None]  # The knots and a gap are bins with no rows.
        super().__init__(codes, len(points))
        peaks = [[float(knot == peak) for knot in knots] for peak in knots[1:-1]]
        line = [(knot - knots[0]) / (knots[-1] - knots[0] or 1) for knot in knots]
        self._made = [self._unit([1.0] * len(points))]
        self._families = [
            self._apart([Curve(knots, line, line[len(line) // 2]).at(points)]),
            self._apart([[float(x is None) for x in points]]),
            self._apart([Curve(knots, peak, 0.0).at(points) for peak in peaks]),
        ]

    def fit(self, sums: list[float], noise: float) -> list[float]:
        heights = [0.0] * len(sums)
        for shapes in filter(None, self._families):
            amounts = [math.fsum(map(mul, shape, sums)) for shape in shapes]
            for shape, amount in zip(shapes, _shrunk(amounts, [1] * len(shapes), noise)):
                if amount:
                    heights = [height + amount * x for height, x in zip(heights, shape)]
        return heights

    def term(self, heights: list[float]) -> Term:
        return Curve(self._knots, heights[-1 - len(self._knots) : -1], heights[-1])

    def _apart(self, shapes: list[list[float]]) -> list[list[float]]:
        """What each shape adds to those before it (Gram–Schmidt), so that each is fitted alone."""
        known = len(self._made)
        for shape in shapes:
            for other in self._made:
                shape = list(map(sub, shape, map(mul, repeat(self._dot(shape, other)), other)))
            if self._dot(shape, shape) > 1e-9:  # Anything less is rounding.
                self._made.append(self._unit(shape))
        return self._made[known:]

    def _unit(self, shape: list[float]) -> list[float]:
        length = math.sqrt(self._dot(shape, shape))
        return [x / length for x in shape]

    def _dot(self, a: list[float], b: list[float]) -> float:
        return math.fsum(map(mul, self.sizes, map(mul, a, b)))


def _knots(values: list[float]) -> list[float]:
    """The quartiles and the ends. A wild value does not stretch an end."""
    ascending = sorted(values) or [0.0]
    least, low, *quartiles, high, most = [
        ascending[(len(ascending) - 1) * percent // 100] for percent in (0, 1, 25, 50, 75, 99, 100)
    ]
    reach = high - low
    if not math.isfinite(3 * reach):
        return [low]
    return sorted({max(least, low - reach), *quartiles, min(most, high + reach)})
