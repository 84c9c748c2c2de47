"""How far apart are two points? Each function is its formula.

Sums use `math.fsum`, which rounds once, so the order of the columns never matters.
`@takes` refuses bad input, and hands the formula floats, sets, or rows with `None` for each gap.
`in_safe_units` changes nothing unless a power is about to overflow or underflow.
"""

from __future__ import annotations

import math
from collections.abc import Collection, Sequence
from typing import Any

from ..checks import power, takes
from ..floats import in_safe_units

Vector = Sequence[float]


def differences(x: Vector, y: Vector) -> list[float]:
    """|xᵢ − yᵢ| for each feature i.

    >>> differences((1.0, 5.0), (4.0, 1.0))
    [3.0, 4.0]
    """
    return [abs(a - b) for a, b in zip(x, y)]


@takes.vectors
def euclidean(x: Vector, y: Vector) -> float:
    """√ Σ (xᵢ − yᵢ)², the straight line, or L2 norm.

    >>> euclidean((0, 0), (3, 4))
    5.0
    """
    gaps, unit = in_safe_units(differences(x, y), power=2)
    return unit * math.sqrt(math.fsum([d * d for d in gaps]))


@takes.vectors
def manhattan(x: Vector, y: Vector) -> float:
    """Σ |xᵢ − yᵢ|, the walk along a street grid, or L1 norm.

    >>> manhattan((0, 0), (3, 4))
    7.0
    """
    gaps, unit = in_safe_units(differences(x, y), power=1)
    return unit * math.fsum(gaps)


@takes.vectors
def chebyshev(x: Vector, y: Vector) -> float:
    """max |xᵢ − yᵢ|, the king's move, or L∞ norm.

    >>> chebyshev((0, 0), (3, 4))
    4.0
    """
    return max(differences(x, y))


@takes.vectors
def minkowski(x: Vector, y: Vector, p: float) -> float:
    """(Σ |xᵢ − yᵢ|ᵖ)^(1/p) for any p > 0. It is a metric only for p ≥ 1.

    >>> minkowski((0, 0), (1, 4), p=0.5)
    9.0
    """
    if power(p) in NAMED_POWERS:
        return NAMED_POWERS[p](x, y)
    gaps, unit = in_safe_units(differences(x, y), power=p)
    try:
        return unit * math.pow(math.fsum([d**p for d in gaps]), 1 / p)
    except OverflowError:  # The root of a tiny p can lie beyond the largest float.
        return math.inf


@takes.nonzero_vectors
def cosine(x: Vector, y: Vector) -> float:
    """1 − x·y / (‖x‖ ‖y‖): 0 for the same direction, 1 at a right angle, 2 for opposites.

    >>> cosine((1, 2), (10, 20)), cosine((1, 0), (0, 3))
    (0.0, 1.0)
    """
    x, _ = in_safe_units(x, power=4)
    y, _ = in_safe_units(y, power=4)
    similarity = _dot(x, y) / math.sqrt(_dot(x, x) * _dot(y, y))
    return 1 - max(-1.0, min(similarity, 1.0))


def _dot(x: Vector, y: Vector) -> float:
    return math.fsum([a * b for a, b in zip(x, y)])


@takes.sequences
def hamming(x: Sequence[object], y: Sequence[object]) -> float:
    """Σ [xᵢ ≠ yᵢ], the number of features that differ.

    >>> hamming((1, 0, 1, 1), (1, 1, 1, 0))
    2.0
    """
    return float(sum([a != b for a, b in zip(x, y)]))


@takes.sets
def jaccard(x: Collection[Any], y: Collection[Any]) -> float:
    """1 − |X ∩ Y| / |X ∪ Y|, for sets. A 0/1 row is the set of the columns that hold a 1.

    >>> jaccard({"gold", "sea"}, {"gold"}), jaccard((1, 1, 0), (1, 0, 0))
    (0.5, 0.5)
    """
    both = len(frozenset(x).intersection(y))
    either = len(x) + len(y) - both
    return (either - both) / either if either else 0.0


@takes.mixed_rows
def gower(x: Sequence[Any], y: Sequence[Any], ranges: Sequence[float | None]) -> float:
    """The mean of min(1, |xᵢ − yᵢ| / rangeᵢ) over the columns that both rows have.

    A range of `None` marks a category, which counts [xᵢ ≠ yᵢ]. A gap is `None` or NaN, and
    rows that share no column lie at infinity.

    >>> gower((30, "red", None), (40, "blue", 7), ranges=(20, None, 5))
    0.75
    """
    terms = [
        min(1.0, abs(a - b) / spread) if spread else a != b
        for a, b, spread in zip(x, y, ranges)
        if a is not None and b is not None
    ]
    return math.fsum(terms) / len(terms) if terms else math.inf


NAMED_POWERS = {1: manhattan, 2: euclidean, math.inf: chebyshev}
