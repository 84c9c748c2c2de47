"""A quick estimate of a distance, and a promise about how far off it can be.

The textbook's distances round as little as they can, and take their time. `math.dist` and the
built-in `sum` are many times faster, but may differ in the last few bits. So an estimate is
never an answer. It says only this: *a row whose estimate is beyond `reach(d)` is strictly
farther, by the textbook, than any row whose estimate is d or less.*

>>> from knnref import euclidean
>>> ruler = ruler_for(Metric(euclidean, "minkowski", p=2))
>>> list(ruler.measure((0.0, 0.0), [(3.0, 4.0), (6.0, 8.0)])), ruler.reach(5.0)
([5.0, 10.0], 5.000000005)

Why that is safe: each estimate adds terms that are not negative, so it is off by at most one
rounding, 2^-53, for each column, or ten after the root of the lowest p. The margin of 1e-9 covers
400,000 columns at that, on both rows. Near zero, where powers underflow, a fixed `slack` covers
what was lost. Near the largest float, the reach is infinite and rules nothing out.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Sequence
from itertools import repeat
from operator import add, ne, sub, truediv
from typing import Any

from .. import checks
from ..floats import in_safe_units
from .metric import Metric

Measure = Callable[[Any, Sequence[Any]], Iterable[float]]
Measured = list[tuple[float, int]]  # Estimates, each with the position of its point.

MARGIN = 1 + 1e-9


class Ruler:
    def __init__(
        self,
        measure: Measure,  # From one point to many.
        cost: tuple[float, float],  # Rough nanoseconds for a row, and for each of its columns.
        p: float | None = None,  # Set if it is a Minkowski distance of the embedded points.
        embed: Callable[[Any], Any] | None = None,
        slack: float = 1e-300,
        ceiling: float = 1e300,
        exact: bool = False,  # The estimate is the textbook's own distance.
    ) -> None:
        self.measure, self.cost, self.p, self.embed, self.exact = measure, cost, p, embed, exact
        self._margin, self._slack = (1.0, 0.0) if exact else (MARGIN, slack)
        self._ceiling = math.inf if exact else ceiling

    def row_cost(self, width: int) -> float:
        return self.cost[0] + self.cost[1] * width

    def measure_at(
        self, query: Any, points: Sequence[Any], positions: list[int], reach: float = math.inf
    ) -> Measured:
        """The estimates for some of the points, leaving out any beyond `reach`."""
        estimates = self.measure(query, [*map(points.__getitem__, positions)])
        return [(d, position) for d, position in zip(estimates, positions) if d <= reach]

    def reach(self, estimate: float) -> float:
        return estimate * self._margin + self._slack if estimate < self._ceiling else math.inf

    def tells_apart(self, ranked: Measured) -> bool:
        """Is each estimate beyond the reach of the one before, and so in the textbook's order?"""
        reach, margin, slack = -1.0, self._margin, self._slack
        for estimate, _ in ranked:
            if estimate <= reach:
                return False
            reach = estimate * margin + slack
        return reach < self._ceiling


def ruler_for(metric: Metric) -> Ruler:
    kind, p = metric.kind, metric.p
    if kind == "cosine":
        # Unit vectors a chord c apart are at cosine distance c²/2. The textbook's subtraction
        # from 1 blurs that by under 1e-14, which is under 2e-7 as a chord.
        return Ruler(_straight, (50, 5), 2, embed=_unit_vector, slack=1e-6)
    if kind == "hamming":
        return Ruler(_mismatches, (130, 25))
    if kind == "jaccard":
        return Ruler(_unshared, (200, 25))
    if kind != "minkowski" or not (0.1 <= p <= 20 or p == math.inf):
        return exact_ruler(metric)
    if p == 2:
        return Ruler(_straight, (50, 5), p)
    if p in (1, math.inf):
        total: Any = sum if p == 1 else max
        return Ruler(lambda query, points: map(total, _gaps(query, points)), (170, 32), p)

    def measure(query: Any, points: Sequence[Any]) -> Iterable[float]:
        powers = map(map, repeat(math.pow), _gaps(query, points), repeat(repeat(p)))
        try:
            return list(map(math.pow, map(sum, powers), repeat(1 / p)))
        except OverflowError:  # The textbook knows how to rescale.
            return map(metric.distance, repeat(query), points)

    root = 1 / max(p, 1)
    return Ruler(measure, (300, 60), p, slack=1e-290**root, ceiling=1e290**root)


def exact_ruler(metric: Metric) -> Ruler:
    """The textbook's distance as its own estimate."""

    def measure(query: Any, points: Sequence[Any]) -> Iterable[float]:
        distances = list(map(metric.distance, repeat(query), points))
        if metric.kind == "own":
            checks.distances(distances)
            return map(float, distances)
        return distances

    return Ruler(measure, (600, 120), exact=True)


def _straight(query: Any, points: Sequence[Any]) -> Iterable[float]:
    return map(math.dist, repeat(query), points)


def _gaps(query: Any, points: Sequence[Any]) -> Iterable[Iterable[float]]:
    """For each point, |qᵢ − xᵢ|. Nested `map`s keep the whole loop out of the interpreter."""
    return map(map, repeat(abs), map(map, repeat(sub), repeat(query), points))


def _mismatches(query: Any, points: Sequence[Any]) -> Iterable[float]:
    return map(sum, map(map, repeat(ne), repeat(query), points))


def _unshared(query: frozenset[Any], points: Sequence[frozenset[Any]]) -> Iterable[float]:
    if not query:
        return map(bool, points)
    only_here = list(map(len, map(query.difference, points)))
    either = list(map(add, only_here, map(len, points)))
    return map(truediv, map(add, map(sub, either, repeat(len(query))), only_here), either)


def _unit_vector(point: Sequence[float]) -> tuple[float, ...]:
    length = math.hypot(*point)
    if not 1e-100 < length < 1e100:
        point, _ = in_safe_units(point, power=4)
        length = math.hypot(*point)
    return tuple([x / length for x in point])
