"""How far apart are two points?

Sums use `math.fsum`, which rounds once, so the order of the columns never matters.
"""

from __future__ import annotations

import math
from collections.abc import Sequence, Set
from typing import Any

Vector = Sequence[float]

EARTH_RADIUS = 6371.0088  # The mean, in kilometres.


def differences(x: Vector, y: Vector) -> list[float]:
    """|xᵢ − yᵢ| for each feature i.

    >>> differences((1.0, 5.0), (4.0, 1.0))
    [3.0, 4.0]
    """
    return [abs(a - b) for a, b in zip(x, y)]


def euclidean(x: Vector, y: Vector) -> float:
    """√ Σ (xᵢ − yᵢ)², the straight line, or L2 norm.

    >>> euclidean((0, 0), (3, 4))
    5.0
    """
    return math.sqrt(math.fsum([d * d for d in differences(x, y)]))


def manhattan(x: Vector, y: Vector) -> float:
    """Σ |xᵢ − yᵢ|, the walk along a street grid, or L1 norm.

    >>> manhattan((0, 0), (3, 4))
    7.0
    """
    return math.fsum(differences(x, y))


def chebyshev(x: Vector, y: Vector) -> float:
    """max |xᵢ − yᵢ|, the king's move, or L∞ norm.

    >>> chebyshev((0.0, 0.0), (3.0, 4.0))
    4.0
    """
    return max(differences(x, y))


def minkowski(x: Vector, y: Vector, p: float) -> float:
    """(Σ |xᵢ − yᵢ|ᵖ)^(1/p) for any p > 0. It is a metric only for p ≥ 1.

    >>> minkowski((0, 0), (1, 4), p=0.5)
    9.0
    """
    return math.pow(math.fsum([d**p for d in differences(x, y)]), 1 / p)


def dot(x: Vector, y: Vector) -> float:
    """x·y = Σ xᵢ yᵢ."""
    return math.fsum([a * b for a, b in zip(x, y)])


def cosine(x: Vector, y: Vector) -> float:
    """1 − x·y / (‖x‖ ‖y‖): 0 for the same direction, 1 at a right angle, 2 for opposites.

    >>> cosine((1, 2), (10, 20)), cosine((1, 0), (0, 3))
    (0.0, 1.0)
    """
    return 1 - dot(x, y) / math.sqrt(dot(x, x) * dot(y, y))


def hamming(x: Sequence[object], y: Sequence[object]) -> float:
    """Σ [xᵢ ≠ yᵢ], the number of features that differ.

    >>> hamming((1, 0, 1, 1), (1, 1, 1, 0))
    2.0
    """
    return float(sum([a != b for a, b in zip(x, y)]))


def jaccard(x: Set[object], y: Set[object]) -> float:
    """1 − |X ∩ Y| / |X ∪ Y|: the share of all their items that only one of two sets has.

    >>> jaccard({"gold", "sea"}, {"gold"})
    0.5
    """
    both = len(x & y)
    either = len(x) + len(y) - both
    return (either - both) / either if either else 0.0


def gower(x: Sequence[Any], y: Sequence[Any], ranges: Sequence[float | None]) -> float:
    """The mean of min(1, |xᵢ − yᵢ| / rangeᵢ) over the columns that both rows have.

    A range of `None` marks a category, which counts [xᵢ ≠ yᵢ]. A gap is `None`, and rows that
    share no column lie at infinity.

    >>> gower((30, "red", None), (40, "blue", 7), ranges=(20, None, 5))
    0.75
    """
    terms = [
        min(1.0, abs(a - b) / spread) if spread else a != b
        for a, b, spread in zip(x, y, ranges)
        if a is not None and b is not None
    ]
    return math.fsum(terms) / len(terms) if terms else math.inf


def great_circle(x: Vector, y: Vector) -> float:
    """Kilometres over the Earth between two places, each a latitude φ and longitude λ in degrees.

    It is 2r · arcsin √h, where the haversine h = sin²(Δφ/2) + cos φ₁ cos φ₂ sin²(Δλ/2).

    >>> round(great_circle((90, 0), (0, 0)))  # From the North Pole to the equator.
    10008
    """
    north, east = map(math.radians, differences(x, y))
    narrowing = math.cos(math.radians(x[0])) * math.cos(math.radians(y[0]))
    h = math.sin(north / 2) ** 2 + narrowing * math.sin(east / 2) ** 2
    return 2 * EARTH_RADIUS * math.asin(math.sqrt(min(h, 1)))


def levenshtein(x: str, y: str) -> float:
    """The fewest letters to delete, insert or replace to turn x into y: the edit distance.

    Row i of a table holds the distances from x[:i] to each y[:j], and follows from the row above.

    >>> levenshtein("kitten", "sitting")
    3.0
    """
    row = list(range(len(y) + 1))
    for i, a in enumerate(x, 1):
        above, row = row, [i]
        for j, b in enumerate(y, 1):
            delete, insert, replace = above[j] + 1, row[j - 1] + 1, above[j - 1] + (a != b)
            row.append(min(delete, insert, replace))
    return float(row[-1])
