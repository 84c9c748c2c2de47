"""Distances that grow with an angle. They rank rows as the chord between unit vectors does."""

from __future__ import annotations

import math
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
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

# A slack covers the error of an estimate near zero. A wider one is as safe, but rules out less.

# Unit vectors a chord c apart are at cosine distance c²/2. The textbook's subtraction from 1 blurs
# that by under 1e-14, which is under 2e-7 as a chord. Packing moves each unit vector by under 6e-8.
CHORD_SLACK = 1e-6
# A dot product is off by at most 2⁻⁵³ for each key, so this covers millions of them.
SPARSE_SLACK = 1e-9
NEARLY_ONE = 1 - 2.0**-53  # An estimate of 1 is kept for mappings that share no key.
# The chord is 2√h, for the textbook's haversine h, and both are off by under 1e-14.
# Near opposite places the arc grows faster than the chord, so a tie spans less of it.
GLOBE_SLACK = 1e-13

# A length between these has all its digits. Any other is taken again in safer units.
LEAST_NORM, MOST_NORM = 1e-100, 1e100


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
        return self.straight_ruler(guards.cosine, _embedded, slack=CHORD_SLACK)


class FrozenSparse(dict[Hashable, float]):
    """A mapping that is never changed, and so can be a key."""

    __slots__ = ()

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))


class SparseCosine(Metric[FrozenSparse]):
    """Cosine distance between mappings, such as word counts. A missing key has the weight 0."""

    name = Cosine.name
    formula = distances.cosine
    signed = False  # Whether any row has had a negative weight, which may put it beyond 1.

    def points(self, X: object) -> list[FrozenSparse]:
        return list(map(FrozenSparse, inputs.mappings(X)))

    def learn(self, points: Sequence[FrozenSparse]) -> Metric[FrozenSparse]:
        is_news = not self.signed and any(map(_is_signed, points))
        return self.replace(signed=True) if is_news else self

    def write(self, point: FrozenSparse) -> object:
        return dict(point)

    def distance(self, x: FrozenSparse, y: FrozenSparse) -> float:
        return guards.cosine(x, y)

    def magnitude(self, query: FrozenSparse) -> float:
        return 1.0

    def ruler(self) -> Ruler:
        def embed(point: FrozenSparse) -> FrozenSparse:
            return FrozenSparse(zip(point, unit_vector(list(point.values()))))

        def measure(query: FrozenSparse, points: Collection[FrozenSparse]) -> Iterable[float]:
            """1 − q·x, to which only the query's own keys add."""
            keys = list(query)
            weights = list(query.values())
            zeros = repeat(0.0)
            apart = query.keys().isdisjoint

            def estimate(x: FrozenSparse) -> float:
                d = abs(1 - sum(map(mul, weights, map(x.get, keys, zeros))))
                return NEARLY_ONE if d == 1 else d

            return [1.0 if apart(x.keys()) else estimate(x) for x in points]

        return Ruler(
            guards.cosine,
            measure,
            serving.mappings,
            embed=embed,
            slack=SPARSE_SLACK,
            unrelated=1.0,
            bounded=lambda query: not (self.signed or _is_signed(query)),
        )


def _is_signed(point: FrozenSparse) -> bool:
    return min(point.values()) < 0


class GreatCircle(Vectors, name="great_circle"):
    formula = distances.great_circle

    def points(self, X: object) -> list[Vector]:
        return [*inputs.places(X)]

    def magnitude(self, query: Vector) -> float:
        return distances.EARTH_RADIUS * math.radians(math.hypot(*query))

    def ruler(self) -> Ruler:
        return Ruler(
            distances.great_circle,
            straight,
            serving.surface,
            p=2,
            embed=_on_globe,
            slack=GLOBE_SLACK,
        )


def unit_vector(point: Vector) -> Vector:
    """The point's direction, as a point at distance 1 from the origin."""
    length = math.hypot(*point)
    if not LEAST_NORM < length < MOST_NORM:
        rescaled, _ = in_safe_units(point, power=4)
        return unit_vector(rescaled)
    return tuple(map(truediv, point, repeat(length)))


def _embedded(point: Vector) -> Vector:
    if isinstance(point, tuple):
        return unit_vector(point)
    return packing.floats(unit_vector(tuple(point)), "f")


def _on_globe(place: Vector) -> Vector:
    north, east = map(math.radians, place)
    return math.cos(north) * math.cos(east), math.cos(north) * math.sin(east), math.sin(north)
