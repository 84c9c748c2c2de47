"""The scan: estimate the distance to every point, but keep only those that could be nearest.

Sorting every estimate would cost more than making them. The k-th smallest in a sample is at
least the k-th smallest of all, so one pass can drop everything beyond its reach.

>>> from knnref import euclidean
>>> from knnref.search.ruler import Ruler, straight
>>> points = [(float(x),) for x in range(1000)]
>>> scan(Ruler(euclidean, straight), points, (500.5,), k=1)
[(0.5, 500), (0.5, 501)]

It is safe against rounding because it drops only what `Ruler.reach` says it may.
"""

from __future__ import annotations

import math
from bisect import bisect_right
from collections.abc import Collection, Iterable, Sequence
from itertools import count

from ..textbook.algorithm import Point
from .ruler import Measured, Ruler

# Keeping a point and sorting it takes about this many times as long as sorting a bare estimate.
# The stride of the sample balances the two.
KEEPING_COST = 3


def scan(
    ruler: Ruler,
    points: Collection[Point],
    query: Point,
    k: int,
    numbers: Iterable[int] | None = None,
    reach: float = math.inf,
) -> Measured:
    """The points within `reach` that could be among the k nearest, each with its number."""
    estimates = list(ruler.measure(query, points))
    if reach == math.inf and k < len(estimates):
        stride = math.isqrt(len(estimates) // (KEEPING_COST * k)) or 1
        sample = sorted(estimates[::stride])
        reach = ruler.reach(sample[k - 1])
    near = [(d, i) for d, i in zip(estimates, numbers or count()) if d <= reach]
    return trim(ruler, near, k)


def improve(
    ruler: Ruler, points: Sequence[Point], query: Point, k: int, rows: list[int], found: Measured
) -> Measured:
    """Scan the points at some more positions, beside those `found` already."""
    if not rows:
        return found
    estimates = ruler.measure(query, [*map(points.__getitem__, rows)])
    if len(found) < k:
        return trim(ruler, [*found, *zip(estimates, rows)], k)
    reach = ruler.reach(found[k - 1][0])
    more = [(d, row) for d, row in zip(estimates, rows) if d <= reach]
    return trim(ruler, found + more, k) if more else found


def trim(ruler: Ruler, measured: Measured, k: int) -> Measured:
    """Sort the estimates in place, and drop those beyond the reach of the k-th."""
    measured.sort()
    if k < len(measured):
        reach = ruler.reach(measured[k - 1][0])
        end = bisect_right(measured, (reach, math.inf), k)
        del measured[end:]
    return measured
