"""Distances that grow with an angle. They rank rows as the chord between unit vectors does."""

from __future__ import annotations

import math

from .. import checks
from ..checks import guards
from ..checks.tables import Point
from ..floats import in_safe_units
from ..search.bitplanes import BitPlanes
from ..search.kdtree import KDTree
from ..search.ruler import Ruler, straight
from ..textbook import distances
from .vectors import Vectors


class Cosine(Vectors, name="cosine"):
    formula = distances.cosine

    def points(self, X: object) -> list[Point]:
        return checks.directions(X, self.layout.width)

    def distance(self, x: Point, y: Point) -> float:
        return guards.cosine(x, y)

    def magnitude(self, query: Point) -> float:
        return 1.0

    def ruler(self) -> Ruler:
        # Unit vectors a chord c apart are at cosine distance c²/2. The textbook's subtraction
        # from 1 blurs that by under 1e-14, which is under 2e-7 as a chord.
        engines = KDTree, BitPlanes
        return Ruler(guards.cosine, straight, (50, 5), engines, p=2, embed=unit_vector, slack=1e-6)


class GreatCircle(Vectors, name="great_circle"):
    formula = distances.great_circle

    def points(self, X: object) -> list[Point]:
        return checks.places(X)

    def magnitude(self, query: Point) -> float:
        return distances.EARTH_RADIUS * math.radians(math.hypot(*query))

    def ruler(self) -> Ruler:
        # The chord is 2√h, for the textbook's haversine h, and both are off by under 1e-14.
        # Near opposite places the arc grows faster than the chord, so a tie spans less of it.
        distance, engines = distances.great_circle, (KDTree, BitPlanes)
        return Ruler(distance, straight, (50, 5), engines, p=2, embed=_on_globe, slack=1e-13)


def unit_vector(point: Point) -> Point:
    """The point's direction, as a point at distance 1 from the origin."""
    length = math.hypot(*point)
    if not 1e-100 < length < 1e100:
        return unit_vector(tuple(in_safe_units(point, power=4)[0]))
    return tuple([x / length for x in point])


def _on_globe(place: Point) -> Point:
    north, east = map(math.radians, place)
    return math.cos(north) * math.cos(east), math.cos(north) * math.sin(east), math.sin(north)
