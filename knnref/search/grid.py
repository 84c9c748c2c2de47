"""Wide rows rounded to a few binary digits a feature, for `products`.

Each feature has a *window*, and all the windows are cut into steps of one length. A value outside
its window moves to the nearer end, which never takes two rows farther apart. It is then rounded to
a whole number of steps, its *code*. The length of that last move is the row's *residual*.

>>> grid = Grid(lows=[0.0, 10.0], span=6.0, steps=3)
>>> codes, residual = grid.round((2.5, 99.0))
>>> list(codes), residual
([1, 3], 0.25)
"""

from __future__ import annotations

import math
from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate, repeat

from ..textbook.distances import Vector

SAMPLE = 256  # Rows to choose a grid by. Their range is as good a window as any, for a bell curve.
SLACK = 1e-6  # In steps. It covers the rounding of floats on 10¹⁴ features.
GROWTHS = 1.5  # A residual of up to so many gave the least work, on images and on embeddings.
MOST_STEPS = 127  # A query's grid has twice as many, and a code must fit in a byte.


class Grid:
    def __init__(self, lows: list[float], span: float, steps: int) -> None:
        self.lows, self.span, self.steps, self.step = lows, span, steps, span / steps
        # For rows of bytes, look the code up, and its squared error (at most 1/4) in 1020ths.
        places = self._places(range(256), [0.0] * 256)
        self._codes = bytes(map(round, places))
        self._errors = bytes([math.ceil((t - round(t)) ** 2 * 1020) for t in places])
        self._from_zero = not any(lows)

    def round(self, row: Vector) -> tuple[bytes, float]:
        """The row's codes, and its residual in steps."""
        if type(row) is bytes and self._from_zero:
            return row.translate(self._codes), math.sqrt(sum(row.translate(self._errors)) / 1020)
        places = self._places(row, self.lows)
        codes = bytes(map(float.__round__, places))
        return codes, math.dist(places, codes)

    def _places(self, row: Vector, lows: list[float]) -> list[float]:
        step, last = self.step, float(self.steps)
        return [
            0.0 if (t := (x - low) / step) < 0.0 else last if t > last else t
            for x, low in zip(row, lows)
        ]


def coarsest_grid(points: Sequence[Vector]) -> Grid:
    """The grid of fewest digits that leaves few rows to measure. No answer depends on it."""
    # Find over what length the number of rows around a point grows e-fold.
    sample, others = sample_of(points), points[:: max(8, len(points) // 2000)]
    probes, growths = sample[:: len(sample) // 7 + 1], []
    for probe in probes:
        near = sorted(map(math.dist, repeat(tuple(probe)), others))[1:17] or [0.0]
        growths.append((near[-1] - near[0]) / 3.3)  # That is 1 + 1/2 + ... + 1/15 e-folds.
    growth, (lows, span) = sorted(growths)[len(growths) // 2], windows(sample)
    exact = int(span) if span % 1 == 0 and span < MOST_STEPS else MOST_STEPS  # For small counts.
    for steps in sorted({1, 3, 7, 15, 31, 63, exact, MOST_STEPS}):
        grid = Grid(lows, span, steps)
        residual = sum([grid.round(probe)[1] for probe in probes]) / len(probes)
        if residual * grid.step <= GROWTHS * growth:
            break
    return grid


def sample_of(points: Sequence[Vector]) -> Sequence[Vector]:
    return points[:: len(points) // SAMPLE + 1]


def windows(sample: Sequence[Vector]) -> tuple[list[float], float]:
    """Where each feature's window starts, and their common span."""
    # Leave out each feature's lowest and highest value, which may be far from all the rest.
    columns, trim = list(map(sorted, zip(*sample))), int(len(sample) > 20)
    ends = [(column[trim], column[len(column) // 2], column[-1 - trim]) for column in columns]
    highest = max([high for _, _, high in ends])
    if 2 * list(map(type, sample)).count(bytes) > len(sample):
        return [0.0] * len(columns), max(highest, 1.0)
    # Take the span that covers the features which, between them, hold nearly all the variance.
    spans = sorted([min(max(high - low, 1e-150), 1e150) for low, _, high in ends])
    variance = list(accumulate([span * span for span in spans]))
    span = spans[bisect_left(variance, variance[-1] * 0.95)]
    return [
        float(min(max(low, min(middle - span / 2, high - span)), highest - span))
        for low, middle, high in ends
    ], span
