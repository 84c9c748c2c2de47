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
from collections.abc import Collection, Iterable
from itertools import count

from .ruler import Measured, Point, Ruler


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
        sample = sorted(estimates[:: math.isqrt(len(estimates) // k)])
        reach = ruler.reach(sample[k - 1])
    return trim(ruler, [(d, i) for d, i in zip(estimates, numbers or count()) if d <= reach], k)


def trim(ruler: Ruler, measured: Measured, k: int) -> Measured:
    """Sort the estimates in place, and drop those beyond the reach of the k-th."""
    measured.sort()
    if k < len(measured):
        del measured[bisect_right(measured, (ruler.reach(measured[k - 1][0]), math.inf), k) :]
    return measured
