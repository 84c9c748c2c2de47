"""Distances that grow with an angle. They rank rows as the chord between unit vectors does."""

from __future__ import annotations

import math
from collections.abc import Collection, Hashable, Iterable, Mapping
from itertools import repeat
from operator import mul, truediv
from typing import Any

from .. import inputs
from ..inputs import guards
from ..inputs.floats import in_safe_units
from ..search import serving
from ..search.ruler import Ruler, straight
from ..textbook import distances
from ..textbook.distances import Vector
from . import packing
from .base import AnyMetric, Metric
from .vectors import Packable, Vectors


class Cosine(Packable, name="cosine"):
    formula = distances.cosine

    def settle(self, X: object) -> tuple[AnyMetric, list[Any]]:
        rows = X if hasattr(X, "tolist") else inputs.as_rows(X)
        if isinstance(rows, list) and rows and isinstance(rows[0], Mapping):
            return SparseCosine().settle(rows)
        return super().settle(rows)

    def points(self, X: object) -> list[Vector]:
        return inputs.not_zeros(super().points(X))

    def distance(self, x: Vector, y: Vector) -> float:
        return guards.cosine(x, y)

    def magnitude(self, query: Vector) -> float:
        return 1.0

    def ruler(self) -> Ruler:
        # Unit vectors a chord c apart are at cosine distance c²/2. The textbook's subtraction
        # from 1 blurs that by under 1e-14, which is under 2e-7 as a chord. Packing moves each
        # unit vector by under 6e-8.
        return self.straight_ruler(guards.cosine, _embedded, slack=1e-6)


class Weights(dict[Hashable, float]):
    """A mapping that is never changed, and so can be a key."""

    __slots__ = ()

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))


class SparseCosine(Metric[Weights]):
    """Cosine distance between mappings, such as word counts. A missing key has the weight 0."""

    name, formula = Cosine.name, distances.cosine

    def points(self, X: object) -> list[Weights]:
        return list(map(Weights, inputs.mappings(X)))

    def write(self, point: Weights) -> object:
        return dict(point)

    def distance(self, x: Weights, y: Weights) -> float:
        return guards.cosine(x, y)

    def magnitude(self, query: Weights) -> float:
        return 1.0

    def ruler(self) -> Ruler:
        def embed(point: Weights) -> Weights:
            return Weights(zip(point, unit_vector(list(point.values()))))

        def measure(query: Weights, points: Collection[Weights]) -> Iterable[float]:
            keys, weights, zeros = list(query), list(query.values()), repeat(0.0)
            apart = query.keys().isdisjoint
            return [
                1.0 if apart(x.keys()) else abs(1 - sum(map(mul, weights, map(x.get, keys, zeros))))
                for x in points
            ]

        # The sum is off by at most 2⁻⁵³ for each key, so the slack covers millions of them.
        return Ruler(guards.cosine, measure, (400, 70), serving.mappings, embed=embed, slack=1e-9)


class GreatCircle(Vectors, name="great_circle"):
    formula = distances.great_circle

    def points(self, X: object) -> list[Vector]:
        return [*inputs.places(X)]

    def magnitude(self, query: Vector) -> float:
        return distances.EARTH_RADIUS * math.radians(math.hypot(*query))

    def ruler(self) -> Ruler:
        # The chord is 2√h, for the textbook's haversine h, and both are off by under 1e-14.
        # Near opposite places the arc grows faster than the chord, so a tie spans less of it.
        distance, engines = distances.great_circle, serving.surface
        return Ruler(distance, straight, (50, 5), engines, p=2, embed=_on_globe, slack=1e-13)


def unit_vector(point: Vector) -> Vector:
    """The point's direction, as a point at distance 1 from the origin."""
    length = math.hypot(*point)
    if not 1e-100 < length < 1e100:
        return unit_vector(in_safe_units(point, power=4)[0])
    return tuple(map(truediv, point, repeat(length)))


def _embedded(point: Vector) -> Vector:
    if isinstance(point, tuple):
        return unit_vector(point)
    return packing.floats(unit_vector(tuple(point)), "f")


def _on_globe(place: Vector) -> Vector:
    north, east = map(math.radians, place)
    return math.cos(north) * math.cos(east), math.cos(north) * math.sin(east), math.sin(north)
