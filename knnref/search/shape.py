"""What a small sample says about the points, for planning. No answer depends on it."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from operator import itemgetter
from typing import NamedTuple

from ..textbook.algorithm import Point
from .ruler import CEILING, Ruler

SHAPE_SAMPLE = 64  # Rows. More would judge the data better, and make planning slower.
MOST_WIDTHS = 32  # No tree is deeper, so narrower features are never cut.
LEAST_CUTS = 8  # So that a small table is not taken for one of few features.


class Shape(NamedTuple):
    rows: int
    width: int  # The columns of a row, or the items of a typical set, mapping or string.
    variety: float  # The share of a typical column's sampled values that are distinct.
    spreads: list[float]  # For vectors: each feature's mean distance from its median.

    @property
    def cut(self) -> int:
        """The features that count: those that a tree would cut, always taking the widest."""
        widths = sorted(self.spreads, reverse=True)[:MOST_WIDTHS]
        cut = set()
        for _ in range(max(LEAST_CUTS, int(math.log2(self.rows)))):
            widest = widths.index(max(widths))
            widths[widest] /= 2
            cut.add(widest)
        return len(cut)


def shape_of(points: Sequence[Point], ruler: Ruler) -> Shape:
    sample = points[:: len(points) // SHAPE_SAMPLE + 1]
    width = sum(map(len, sample)) // len(sample)
    if not (ruler.p or ruler.features):  # The rows have no columns.
        return Shape(len(points), width, 1, [])
    columns = list(zip(*sample))
    variety = sum(map(len, map(set, columns))) / (width * len(sample))
    spreads = list(map(_spread, map(sorted, columns))) if ruler.p else []
    return Shape(len(points), width, variety, spreads)


def each_column(points: Sequence[Point]) -> Iterator[list[Point]]:
    """One column at a time. `zip(*points)` would hold an iterator for every row at once."""
    return (list(map(itemgetter(column), points)) for column in range(len(points[0])))


def _spread(ascending: list[float]) -> float:
    """The mean distance from the median, which is the upper half's sum less the lower half's."""
    half = len(ascending) // 2
    spread = (sum(ascending[len(ascending) - half :]) - sum(ascending[:half])) / len(ascending)
    return max(spread, 0.0) if spread < CEILING else CEILING
