"""One feature cut into bins, from which to bound its part of a distance for every row at once.

If the query's value lies in one bin and a row's in another, the two differ by at least the gap
between those bins (a VA-file: Weber, Schek and Blott, 1998). A value that many rows share gets
a bin to itself, so that on whole numbers and categories the gap is the true difference.

>>> column = Column([1.0, 2.0, 4.0], bins=8)
>>> planes = column.planes(column.cell(1.0), steps=[1.0, 2.0, 3.0])
>>> [sum((plane >> row & 1) << bit for bit, plane in enumerate(planes)) for row in range(3)]
[0, 1, 3]

Why that is safe: bins are assigned by comparing floats, which is exact, and rounding never
reverses an order. So the rounded gap between two bins is at most the rounded difference of any
two values in them.
"""

from __future__ import annotations

import math
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate, repeat
from operator import or_, sub, xor

from .bits import DIGITS, masks_by_code

SAMPLE = 2000
MOST_BINS = 120  # With a bin between each two, the codes still fit in a byte.


class Column:
    def __init__(self, values: Sequence[float], bins: int) -> None:
        self.cuts = _cuts(values, bins)
        # Bin b holds the values from `starts[b]` to `ends[b]`, both included.
        self._starts = [-math.inf, *self.cuts]
        self._ends = [*[math.nextafter(cut, -math.inf) for cut in self.cuts], math.inf]
        codes = bytes(map(bisect_right, repeat(self.cuts), values))
        masks = masks_by_code(codes, len(self._starts))
        self._used = [b for b, mask in enumerate(masks) if mask]
        self._lows = [self._starts[b] for b in self._used]
        self._highs = [self._ends[b] for b in self._used]
        # The rows in each used bin or a higher one. Any run of bins is one `^` of two of these.
        self.from_bin: list[int] = [*accumulate([masks[b] for b in reversed(self._used)], or_)][
            ::-1
        ]

    def cell(self, value: float) -> int:
        return bisect_right(self.cuts, value)

    def planes(self, cell: int, steps: Sequence[float]) -> list[int]:
        """For every row, how many of the ascending `steps` its gap from bin `cell` reaches."""
        split = bisect_right(self._used, cell)
        gaps = [
            *map(sub, repeat(self._starts[cell]), self._highs[:split]),
            *map(sub, self._lows[split:], repeat(self._ends[cell])),
        ]
        costs = list(map(bisect_right, repeat(steps), gaps))
        planes = [0] * len(steps).bit_length()
        # Going up through the bins, flip the digits in which each cost differs from the last.
        for changed, rows in zip(map(xor, costs, [0, *costs]), self.from_bin):
            if changed:
                for bit in DIGITS[changed]:
                    planes[bit] ^= rows
        return planes

    def within(self, value: float, reach: float) -> int:
        """The rows whose bin lies within `reach` of the value."""
        first = bisect_left(self._highs, math.nextafter(value - reach, -math.inf))
        end = bisect_right(self._lows, math.nextafter(value + reach, math.inf))
        if first >= end:
            return 0
        return self.from_bin[first] ^ (self.from_bin[end] if end < len(self._used) else 0)


def spreads(points: Sequence[Sequence[float]]) -> list[float]:
    """Roughly how widely each feature varies: its mean distance from its median, in a sample."""
    columns = map(sorted, zip(*points[:: len(points) // 64 + 1]))
    return [min(1e300, sum([abs(x - c[len(c) // 2]) for x in c]) / len(c)) for c in columns]


def _cuts(values: Sequence[float], bins: int) -> list[float]:
    """Half the cuts go by rank, to part the crowd, and half by width, to part the outliers."""
    sample = sorted(values[:: len(values) // SAMPLE + 1])
    cuts, alone = set(), set(sample)
    if len(alone) > min(bins, MOST_BINS):
        half, low, high = min(bins, MOST_BINS * 2) // 2, min(values), max(values)
        by_rank = Counter([sample[len(sample) * i // half] for i in range(1, half)])
        alone = {value for value, times in by_rank.items() if times > 1}
        cuts = {*by_rank, *[low + (high / half - low / half) * i for i in range(1, half)]}
    cuts.update(alone, [math.nextafter(value, math.inf) for value in alone])
    return sorted(filter(math.isfinite, cuts))
