"""Rows of numbers, and the Minkowski distances between them."""

from __future__ import annotations

import math
from collections.abc import Callable, Collection, Iterable, Sequence, Sized
from itertools import repeat
from operator import sub
from typing import ClassVar

from .. import inputs
from ..inputs import guards
from ..search import serving
from ..search.ruler import SLACK, Ruler, straight
from ..textbook import distances
from ..textbook.algorithm import Distance
from ..textbook.distances import Vector
from . import packing
from .base import Metric

LOWEST_POWER, HIGHEST_POWER = 0.1, 20  # Beyond these an estimate's powers leave the floats' range.
# A sum of powers between these has kept its digits. Beyond them, an estimate rules nothing out.
LEAST_SUM, MOST_SUM = 1e-290, 1e290


class Vectors(Metric[Vector]):
    """Any distance between rows of finite numbers."""

    def points(self, X: object) -> list[Vector]:
        return [*inputs.vectors(X, self.layout.width)]


class Packable(Vectors):
    """A distance whose formula and estimates take any sequence, so that wide rows can be packed."""

    cells = 0  # How many numbers the training rows hold, if they are wide.

    def points(self, X: object) -> list[Vector]:
        width = self.layout.width
        if width is not None and width < packing.WIDE:
            return [*inputs.vectors(X, width)]
        rows = inputs.as_rows(X)
        if not width:
            width = len(rows[0]) if rows and isinstance(rows[0], Sized) else 0
        table = X if hasattr(X, "tolist") else rows  # An array is read more quickly as a whole.
        if width < packing.WIDE or self.cells + width * len(rows) < packing.LARGE:
            return super().points(table)
        return packing.read(rows, width) or list(map(packing.pack, super().points(table)))

    def write(self, point: Vector) -> object:
        return tuple(point)

    def packer(self, rows: int) -> Callable[[Vector], object]:
        width = self.layout.width or 0
        is_large = width >= packing.WIDE_TO_STORE and width * rows >= packing.LARGE_TO_STORE
        return packing.as_array if is_large else self.write

    def learn(self, points: Sequence[Vector]) -> Metric[Vector]:
        return self._counting(len(points))

    def forget(self, gone: Sequence[Vector], kept: Collection[Vector]) -> Metric[Vector]:
        return self._counting(-len(gone))

    def _counting(self, rows: int) -> Metric[Vector]:
        width = self.layout.width or 0
        return self.replace(cells=self.cells + rows * width) if width >= packing.WIDE else self

    def straight_ruler(
        self,
        distance: Distance,
        embed: Callable[[Vector], Vector] | None = None,
        slack: float = SLACK,
    ) -> Ruler:
        """For a distance that ranks the embedded points as Euclidean distance does."""
        measure = _straight_packed if self.cells >= packing.LARGE else straight
        return Ruler(distance, measure, serving.euclidean, p=2, embed=embed, slack=slack)


class Minkowski(Packable, name="minkowski"):
    formula: ClassVar[Callable[..., float]] = distances.minkowski
    p: float = 2

    @classmethod
    def of_power(cls, p: float) -> Minkowski:
        return cls(p) if cls is Minkowski else cls()

    def __init__(self, p: float | None = None) -> None:
        self.p = float(self.p if p is None else p)

    def distance(self, x: Vector, y: Vector) -> float:
        return guards.minkowski(self.p)(x, y)

    def magnitude(self, query: Vector) -> float:
        return guards.minkowski(max(self.p, 1))(query, [0.0] * len(query)) + self.offset

    def ruler(self) -> Ruler:
        p = self.p
        distance = guards.minkowski(p)
        if p == 2:
            return self.straight_ruler(distance)
        engines = serving.manhattan if p == 1 else serving.minkowski
        if p == 1:
            return Ruler(_manhattan, _summed_differences, engines, p=p)
        if p == math.inf:
            return Ruler(distance, _largest_differences, engines, p=p)
        if not LOWEST_POWER <= p <= HIGHEST_POWER:
            return Ruler(distance)

        def measure(query: Vector, points: Collection[Vector]) -> Iterable[float]:
            powers = map(map, repeat(math.pow), _differences(query, points), repeat(repeat(p)))
            try:
                return list(map(math.pow, map(sum, powers), repeat(1 / p)))
            except OverflowError:  # The guarded distance knows how to rescale.
                return map(distance, repeat(query), points)

        root = 1 / max(p, 1)
        return Ruler(distance, measure, engines, p=p, slack=LEAST_SUM**root, ceiling=MOST_SUM**root)


class Euclidean(Minkowski, name="euclidean"):
    formula = distances.euclidean
    p = 2


class Manhattan(Minkowski, name="manhattan"):
    formula = distances.manhattan
    p = 1


class Chebyshev(Minkowski, name="chebyshev"):
    formula = distances.chebyshev
    p = math.inf


def total(gaps: Iterable[float]) -> float:
    """The textbook's Manhattan distance, given the differences in any order."""
    try:
        return math.fsum(gaps)
    except OverflowError:
        return math.inf


def _manhattan(x: Vector, y: Vector) -> float:
    return total(map(abs, map(sub, x, y)))


def _straight_packed(query: Vector, points: Collection[Vector]) -> Iterable[float]:
    return straight(tuple(map(float, query)), points)


def _summed_differences(query: Vector, points: Collection[Vector]) -> Iterable[float]:
    return map(sum, _differences(query, points))


def _largest_differences(query: Vector, points: Collection[Vector]) -> Iterable[float]:
    return map(max, _differences(query, points))


def _differences(query: Vector, points: Collection[Vector]) -> Iterable[Iterable[float]]:
    """For each point, |qᵢ − xᵢ|. Nested `map`s keep the whole loop out of the interpreter."""
    return map(map, repeat(abs), map(map, repeat(sub), repeat(query), points))
