"""Wide rows rounded to a few binary digits a feature, for `products` and `lanes`.

Each feature has a *window*, and all the windows are cut into steps of one length. A value outside
its window moves to the nearer end, which never takes two rows farther apart. It is then rounded to
a whole number of steps, its *code*. The length of that last move is the row's *residual*.

>>> grid = Grid(lows=[0.0, 10.0], span=6.0, steps=3)
>>> codes, residual = grid.round((2.5, 98.0))
>>> list(codes), round(residual, 2)
([1, 3], 0.25)
"""

from __future__ import annotations

import math
from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate, repeat
from operator import add, truediv
from struct import Struct

from ..textbook.distances import Vector

GRID_SAMPLE = 256  # Rows to choose by. Their range is as good a window as any, for a bell curve.
GROWTHS = 1.5  # A residual of up to so many gave the least work, on images and on embeddings.
MOST_STEPS = 127  # A query's grid has twice as many, and a code must fit in a byte.

# How fast rows grow denser is judged from a few probes and their nearest among some other rows.
# More of any would judge it better, and make building slower.
GRID_PROBES = 7
MOST_OTHERS = 1000
LEAST_STRIDE = 8
NEAREST = 16
E_FOLDS = 3.3  # From the first of those to the last: 1 + 1/2 + ... + 1/15.

# Narrower windows have finer steps, but move more values, which weakens the bounds.
COVERED_VARIANCE = 0.95
TRIMMED_SAMPLE = 20  # A sample of more rows can spare each feature's two extremes.
LEAST_SPAN, MOST_SPAN = 1e-150, 1e150  # Their squares are floats.
# Keeps a window within 2³⁶ steps of 0, where a float tells a step apart finely enough.
LEAST_RELATIVE_SPAN = 2.0**-27

# A call to round each value is slow, so `struct` rounds a whole row. Add `ZERO` to a number from 0
# to 255 and store it as a four-byte float. Its first byte less 128 is then what rounding leaves
# over, to the nearest 256th. Its second is the rounded number, and the last two are 0 and "G".
ZERO = 2.0**15 + 0.5
PARTS = 1020  # A squared error is at most 1/4, so in these parts it fits in a byte.
BLUR_PARTS = 500  # Half a 256th, and the floats' own rounding, is under one of these parts.
ERRORS = bytes([math.ceil((left / 256) ** 2 * PARTS) for left in range(-128, 128)])


class Grid:
    def __init__(self, lows: list[float], span: float, steps: int) -> None:
        self.lows = lows
        self.span = span
        self.steps = steps
        self.step = span / steps
        # The window lies in the middle of the 256, so that most values outside it fit too.
        room = (255 - steps) // 2
        self._offsets = [ZERO + room - low / self.step for low in lows]
        self._pack = Struct(f"<{len(lows)}f").pack
        self._fitting = bytes(len(lows)), b"G" * len(lows)  # The last two bytes of such floats.
        self._clip = bytes([min(max(place - room, 0), steps) for place in range(256)])
        self._blur = math.sqrt(len(lows)) / BLUR_PARTS
        # A row of bytes needs no arithmetic, since each of its values can be looked up.
        data = Struct("<256f").pack(*[ZERO + min(x / self.step, steps) for x in range(256)])
        self._tables = None if any(lows) else (data[1::4], data[::4].translate(ERRORS))

    def round(self, row: Vector) -> tuple[bytes, float]:
        """The row's codes, and no less than its residual, in steps."""
        if type(row) is bytes and self._tables:
            codes, errors = map(row.translate, self._tables)
        else:
            in_steps = map(truediv, row, repeat(self.step))
            data = self._floats([*map(add, in_steps, self._offsets)])
            codes = data[1::4].translate(self._clip)
            errors = data[::4].translate(ERRORS)
        return codes, math.sqrt(sum(errors) / PARTS) + self._blur

    def _floats(self, places: list[float]) -> bytes:
        try:
            data = self._pack(*places)
            if (data[2::4], data[3::4]) == self._fitting:
                return data
        except OverflowError:
            pass
        return self._pack(*[min(max(place, ZERO), ZERO + 255) for place in places])


def coarsest_grid(points: Sequence[Vector]) -> Grid:
    """The grid of fewest digits that leaves few rows to measure. No answer depends on it."""
    sample = sample_of(points)
    probes = sample[:: len(sample) // GRID_PROBES + 1]
    growth = _growth_length(probes, points)
    lows, span = windows(sample)
    exact = int(span) if span % 1 == 0 and span < MOST_STEPS else MOST_STEPS  # For small counts.
    for steps in sorted({1, 3, 7, 15, 31, 63, exact, MOST_STEPS}):
        grid = Grid(lows, span, steps)
        residual = sum([grid.round(probe)[1] for probe in probes]) / len(probes)
        if residual * grid.step <= GROWTHS * growth:
            break
    return grid


def _growth_length(probes: Sequence[Vector], points: Sequence[Vector]) -> float:
    """Over what length the number of rows around a point grows e-fold, at the median probe."""
    others = points[:: max(LEAST_STRIDE, len(points) // MOST_OTHERS)]
    lengths = []
    for probe in probes:
        ascending = sorted(map(math.dist, repeat(tuple(probe)), others))
        near = ascending[1 : NEAREST + 1] or [0.0]  # The very first may be the probe itself.
        lengths.append((near[-1] - near[0]) / E_FOLDS)
    return sorted(lengths)[len(lengths) // 2]


def sample_of(points: Sequence[Vector]) -> Sequence[Vector]:
    return points[:: len(points) // GRID_SAMPLE + 1]


def windows(sample: Sequence[Vector]) -> tuple[list[float], float]:
    """Where each feature's window starts, and their common span."""
    columns = list(map(sorted, zip(*sample)))
    # Leave out each feature's lowest and highest value, which may be far from all the rest.
    trim = 1 if len(sample) > TRIMMED_SAMPLE else 0
    ends = [(column[trim], column[len(column) // 2], column[-1 - trim]) for column in columns]
    highest = max([high for _, _, high in ends])
    rows_of_bytes = list(map(type, sample)).count(bytes)
    if 2 * rows_of_bytes > len(sample):  # Windows from 0 let `Grid` look their values up.
        return [0.0] * len(columns), max(highest, 1.0)
    # Take the span that covers the features which, between them, hold nearly all the variance.
    spans = sorted([min(max(high - low, LEAST_SPAN), MOST_SPAN) for low, _, high in ends])
    variance = list(accumulate([span * span for span in spans]))
    span = spans[bisect_left(variance, variance[-1] * COVERED_VARIANCE)]
    largest = max([max(-low, high) for low, _, high in ends])
    span = max(span, largest * LEAST_RELATIVE_SPAN)
    lows = []
    for low, middle, high in ends:
        start = min(middle - span / 2, high - span)  # Centred, but ending by the feature's highest,
        start = max(start, low)  # and starting no earlier than its lowest,
        lows.append(float(min(start, highest - span)))  # unless that leads past every value.
    return lows, span
