"""Rows of numbers, and the Minkowski distances between them."""

from __future__ import annotations

import math
from collections.abc import Callable, Collection, Iterable
from itertools import repeat
from operator import sub
from typing import ClassVar

from .. import checks
from ..checks import guards
from ..checks.tables import Point
from ..search.bitplanes import BitPlanes, ManhattanPlanes
from ..search.kdtree import KDTree
from ..search.ruler import Ruler, straight
from ..textbook import distances
from .base import Metric

LOWEST_POWER, HIGHEST_POWER = 0.1, 20  # Beyond these an estimate's powers leave the floats' range.


class Vectors(Metric[Point]):
    """Any distance between rows of finite numbers."""

    def points(self, X: object) -> list[Point]:
        return checks.vectors(X, self.layout.width)


class Minkowski(Vectors, name="minkowski"):
    formula: ClassVar[Callable[..., float]] = distances.minkowski
    p: float = 2

    @classmethod
    def of_power(cls, p: float) -> Minkowski:
        return cls(p) if cls is Minkowski else cls()

    def __init__(self, p: float | None = None) -> None:
        self.p = float(self.p if p is None else p)

    def distance(self, x: Point, y: Point) -> float:
        return guards.minkowski(self.p)(x, y)

    def magnitude(self, query: Point) -> float:
        return guards.minkowski(max(self.p, 1))(query, [0.0] * len(query)) + self.offset

    def ruler(self) -> Ruler:
        p, distance = self.p, guards.minkowski(self.p)
        engines = KDTree, ManhattanPlanes if p == 1 else BitPlanes
        if p == 2:
            return Ruler(distance, straight, (50, 5), engines, p=p)
        if p in (1, math.inf):
            total: Callable[[Iterable[float]], float] = sum if p == 1 else max
            return Ruler(distance, lambda *to: map(total, _gaps(*to)), (170, 32), engines, p=p)
        if not LOWEST_POWER <= p <= HIGHEST_POWER:
            return Ruler(distance)

        def measure(query: Point, points: Collection[Point]) -> Iterable[float]:
            powers = map(map, repeat(math.pow), _gaps(query, points), repeat(repeat(p)))
            try:
                return list(map(math.pow, map(sum, powers), repeat(1 / p)))
            except OverflowError:  # The guarded distance knows how to rescale.
                return map(distance, repeat(query), points)

        root = 1 / max(p, 1)
        return Ruler(
            distance, measure, (300, 60), engines, p=p, slack=1e-290**root, ceiling=1e290**root
        )


class Euclidean(Minkowski, name="euclidean"):
    formula, p = distances.euclidean, 2


class Manhattan(Minkowski, name="manhattan"):
    formula, p = distances.manhattan, 1


class Chebyshev(Minkowski, name="chebyshev"):
    formula, p = distances.chebyshev, math.inf


def _gaps(query: Point, points: Collection[Point]) -> Iterable[Iterable[float]]:
    """For each point, |qᵢ − xᵢ|. Nested `map`s keep the whole loop out of the interpreter."""
    return map(map, repeat(abs), map(map, repeat(sub), repeat(query), points))
