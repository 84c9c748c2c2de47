"""What a small sample says about the points, for planning. No answer depends on it."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from operator import itemgetter
from typing import NamedTuple

from .ruler import Point

SAMPLE = 64


class Shape(NamedTuple):
    width: int  # The columns of a row, or the items of a typical set.
    variety: float  # The share of a typical column's sampled values that are distinct.
    spreads: list[float]  # For vectors: each feature's mean distance from its median.

    def features_that_count(self, rows: int) -> int:
        """How many features a tree would cut, always taking the widest, to part so many rows."""
        widths, cut = sorted(self.spreads, reverse=True)[:32], set()
        for _ in range(max(8, int(math.log2(rows)))):
            widest = widths.index(max(widths))
            widths[widest] /= 2
            cut.add(widest)
        return len(cut)


def shape_of(sample: Sequence[Point], vectors: bool) -> Shape:
    width = sum(map(len, sample)) // len(sample)
    if isinstance(sample[0], frozenset):
        return Shape(width, 1, [])
    columns = list(zip(*sample))
    variety = sum(map(len, map(set, columns))) / width / len(sample)
    return Shape(width, variety, list(map(_spread, map(sorted, columns))) if vectors else [])


def columns_of(points: Sequence[Point]) -> Iterator[list[Point]]:
    """One column at a time. `zip(*points)` would hold an iterator for every row at once."""
    return (list(map(itemgetter(column), points)) for column in range(len(points[0])))


def _spread(ascending: list[float]) -> float:
    half = len(ascending) // 2
    spread = (sum(ascending[len(ascending) - half :]) - sum(ascending[:half])) / len(ascending)
    return max(spread, 0.0) if spread < 1e300 else 1e300
