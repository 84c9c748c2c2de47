"""The scan: estimate the distance to every point, but keep only those that could be nearest.

Sorting every estimate would cost more than making them. The k-th smallest in a sample is at
least the k-th smallest of all, so one pass can drop everything beyond its reach.

>>> from knnref.search.ruler import Metric, ruler_for
>>> from knnref import euclidean
>>> points = [(float(x),) for x in range(1000)]
>>> scan(ruler_for(Metric(euclidean, "minkowski")), points, (500.5,), k=1)
[(0.5, 500), (0.5, 501)]

It is safe against rounding because it drops only what `Ruler.reach` says it may.
"""

from __future__ import annotations

import math
from bisect import bisect_right
from collections.abc import Sequence
from typing import Any

from .ruler import Measured, Ruler


def scan(ruler: Ruler, points: Sequence[Any], query: Any, k: int, start: int = 0) -> Measured:
    """The points that could be among the k nearest, numbered from `start`."""
    estimates = list(ruler.measure(query, points))
    reach = math.inf
    if k < len(estimates):
        sample = sorted(estimates[:: math.isqrt(len(estimates) // k)])
        reach = ruler.reach(sample[k - 1])
    return trim(ruler, [(d, i) for i, d in enumerate(estimates, start) if d <= reach], k)


def trim(ruler: Ruler, measured: Measured, k: int) -> Measured:
    """Sort the estimates in place, and drop those beyond the reach of the k-th."""
    measured.sort()
    if k < len(measured):
        del measured[bisect_right(measured, (ruler.reach(measured[k - 1][0]), math.inf), k) :]
    return measured
