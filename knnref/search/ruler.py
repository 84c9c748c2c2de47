"""A quick estimate of a distance, and a promise about how far off it can be.

The textbook's distances round as little as they can, and take their time. `math.dist` and the
built-in `sum` are many times faster, but may differ in the last few bits. So an estimate is
never an answer. It says only this: *a row whose estimate is beyond `reach(d)` is farther, by the
textbook, than any row whose estimate is d or less, and by more than a tie can span.*

>>> from knnref import euclidean
>>> ruler = Ruler(euclidean, straight)
>>> list(ruler.measure((0.0, 0.0), [(3.0, 4.0), (6.0, 8.0)])), round(ruler.reach(5.0), 9)
([5.0, 10.0], 5.00000005)

Why that is safe: each estimate adds terms that are not negative, so it is off by at most one
rounding, 2^-53, for each column, or ten after the root of the lowest p. The margin of 1e-8 leaves
2e-9 for a tie, and the rest covers 3,000,000 columns on both rows. Near zero, where powers
underflow, a fixed `slack` covers what was lost. Near the largest float, the reach is infinite and
rules nothing out.
"""

from __future__ import annotations

import math
import sys
from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import repeat
from typing import Any, NamedTuple

from ..textbook.algorithm import Distance, Point

Measure = Callable[[Point, Collection[Point]], Iterable[float]]  # From one point to many.
Measured = list[tuple[float, int]]  # Estimates, each with the position of its point.

# Wider bounds than these would be as safe, but would rule out fewer rows.
MARGIN = 1 + 1e-8  # Covers an estimate's roundings, and a tie.
SLACK = 1e-300  # Covers what underflows.
CEILING = 1e300  # From here up, a sum may have overflowed.

# Roughly how many scans it takes as long as to build an index. It is more where the scan is only
# `math.dist` on tuples, which CPython runs far more quickly than any other loop over numbers.
INDEX_PRICE = 3
STRAIGHT_INDEX_PRICE = 6 if sys.implementation.name == "pypy" else 20


class FeatureScale(NamedTuple):
    """How one column counts, in rows that mix numbers and categories."""

    category: bool
    scale: float  # What a number's difference is divided by, or what two categories differ by.


class Ruler:
    def __init__(
        self,
        distance: Distance,  # The textbook's.
        measure: Measure | None = None,  # By default, the distance is its own estimate.
        engines: Callable[[], Sequence[Any]] | None = None,  # A function from `serving`.
        *,
        p: float | None = None,  # Set if the estimate is a Minkowski distance.
        embed: Callable[[Point], Point] | None = None,  # Applied before anything is estimated.
        features: Sequence[FeatureScale] = (),
        text_weights: Sequence[float] = (),  # Of the unit vectors that follow those features.
        slack: float = SLACK,
        ceiling: float = CEILING,
        exact: bool = False,  # The estimate is the textbook's distance, to the last bit.
        unrelated: float = math.nan,  # The distance, and estimate, of rows that share nothing.
        bounded: Callable[[Point], bool] = lambda query: True,  # No row lies beyond that.
    ) -> None:
        self.distance = distance
        self.measure: Measure = measure or (lambda x, points: map(distance, repeat(x), points))
        self.engines = engines
        self.index_price = STRAIGHT_INDEX_PRICE if measure is straight else INDEX_PRICE
        self.p = p
        self.embed = embed
        self.features = features
        self.text_weights = text_weights
        self.unrelated = unrelated
        self._bounded = bounded
        self.exact = exact or measure is None
        self._slack = slack
        self._ceiling = ceiling

    def reach(self, estimate: float) -> float:
        if 0 <= estimate < self._ceiling:
            return estimate * MARGIN + self._slack
        return math.inf

    def leaves_out_strangers(self, query: Point) -> bool:
        """Are the rows that share nothing with the query the farthest? Then none need be listed."""
        return self.unrelated > 0 and self._bounded(query)

    def tells_apart(self, ranked: Measured) -> bool:
        """Is each estimate beyond the reach of the one before, and so in the textbook's order?"""
        reach = -1.0
        slack = self._slack
        for estimate, _ in ranked:
            if estimate <= reach:
                return False
            reach = estimate * MARGIN + slack
        return reach < self._ceiling


def straight(query: Point, points: Collection[Point]) -> Iterable[float]:
    """Estimates of Euclidean distance."""
    return map(math.dist, repeat(query), points)
