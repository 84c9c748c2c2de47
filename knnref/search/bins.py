"""One feature cut into bins, from which to bound its part of a distance for every row at once.

If the query's value lies in one interval and a row's in another, the two differ by at least the
gap between the intervals (a VA-file: Weber, Schek and Blott, 1998). A row's interval is its *bin*.
The query's is its *cell*, usually two bins wide, since each cell's bounds take room to remember.
A value that many rows share gets a bin and a cell to itself, so that on whole numbers and
categories the gap is the true difference.

>>> bins = Bins([1.0, 2.0, 4.0], cells=8)
>>> planes = bins.planes(1.0, 1.0, steps=[1.0, 2.0, 3.0])
>>> [sum((plane >> row & 1) << bit for bit, plane in enumerate(planes)) for row in range(3)]
[0, 1, 3]

Why that is safe: intervals are assigned by comparing floats, which is exact, and rounding never
reverses an order. So the rounded gap between two intervals is at most the rounded difference of
any two values in them.
"""

from __future__ import annotations

import math
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import accumulate, repeat
from operator import or_, sub, xor

from .bits import SET_BITS, masks_by_code

CUT_SAMPLE = 2000  # Values to place the cuts by. More would place them better, and more slowly.
MOST_BINS = 200  # More give tighter bounds, but take more memory, and longer to make planes from.
MOST_CUTS = 255  # A row's bin must fit in a byte.


class Bins:
    def __init__(self, values: Sequence[float], cells: int) -> None:
        spaced, alone = _cuts(values, min(2 * cells, MOST_BINS))
        bin_cuts = sorted({*spaced, *alone})[:MOST_CUTS]
        codes = bytes(map(bisect_right, repeat(bin_cuts), values))
        masks = masks_by_code(codes, len(bin_cuts) + 1)
        bins = [(*span, mask) for span, mask in zip(_spans(bin_cuts), masks) if mask]
        self._lows, self._highs, members = zip(*bins)
        # The rows in each bin or a higher one. Any run of bins is one `^` of two of these.
        self.from_bin: list[int] = list(accumulate(reversed(members), or_))
        self.from_bin.reverse()
        # A value's cell is `bisect_right(cuts, value)`.
        self.cuts = sorted({*spaced[1::2], *alone})
        self.cells = _spans(self.cuts)

    def planes(self, low: float, high: float, steps: Sequence[float]) -> list[int]:
        """For every row, how many of the ascending `steps` its gap from an interval reaches."""
        split = bisect_right(self._lows, high)
        gaps = [
            *map(sub, repeat(low), self._highs[:split]),
            *map(sub, self._lows[split:], repeat(high)),
        ]
        costs = list(map(bisect_right, repeat(steps), gaps))
        planes = [0] * len(steps).bit_length()
        # Going up through the bins, flip the digits in which each cost differs from the last.
        for changed, rows in zip(map(xor, costs, [0, *costs]), self.from_bin):
            if changed:
                for bit in SET_BITS[changed]:
                    planes[bit] ^= rows
        return planes

    def within(self, value: float, reach: float) -> int:
        """The rows whose bin lies within `reach` of the value."""
        first = bisect_left(self._highs, math.nextafter(value - reach, -math.inf))
        end = bisect_right(self._lows, math.nextafter(value + reach, math.inf))
        if first >= end:
            return 0
        return self.from_bin[first] ^ (self.from_bin[end] if end < len(self.from_bin) else 0)


def _spans(cuts: list[float]) -> list[tuple[float, float]]:
    """The lowest and the highest float of each interval."""
    ends = map(math.nextafter, cuts, repeat(-math.inf))
    return list(zip([-math.inf, *cuts], [*ends, math.inf]))


def _cuts(values: Sequence[float], bins: int) -> tuple[list[float], list[float]]:
    """Cuts spaced over the column, and cuts on both sides of each value that would fill a bin."""
    sample = sorted(values[:: len(values) // CUT_SAMPLE + 1])
    spaced = []
    alone = set(sample)
    if len(alone) > bins // 2:  # There are too many values for each to have a bin to itself.
        inner = [sample[len(sample) * i // bins] for i in range(1, bins)]
        marks = [min(values), *inner, max(values)]
        alone = {low for low, high in zip(marks, marks[2:]) if low == high}
        # The bound loses least when a bin's width goes as 1/√density: narrow where rows are dense,
        # yet not too wide in the tails. So space the cuts evenly along Σ √(a quantile's width).
        along = [0.0, *accumulate([math.sqrt(b / 2 - a / 2) for a, b in zip(marks, marks[1:])])]
        for place in [along[-1] * i / bins for i in range(1, bins)]:
            after = bisect_right(along, place)
            if 0 < after <= bins:
                part = (place - along[after - 1]) / (along[after] - along[after - 1])
                spaced.append(marks[after - 1] * (1 - part) + marks[after] * part)
    around = [*alone, *map(math.nextafter, alone, repeat(math.inf))]
    return [*filter(math.isfinite, spaced)], [*filter(math.isfinite, around)]
