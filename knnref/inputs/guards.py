"""The textbook's formulas, kept right where a float would overflow or underflow.

A guard restates no formula. It changes the unit of the numbers, calls the textbook, and changes
the answer back. It takes points that are already checked.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from itertools import repeat

from ..errors import InputError
from ..textbook import distances, regression
from ..textbook.distances import Vector
from ..textbook.votes import Label, Neighbor
from .floats import in_safe_units
from .rows import Sparse

Norm = Callable[[Vector, Vector], float]

# An answer whose p-th power lies within 2^±900 had no term that overflowed, and lost none that
# counts. Any other is worked out again, more slowly.
TRUSTED_EXPONENT = 900
# For a distance between these, 1/d² is a float with room to spare for sums.
LEAST_INVERTIBLE, MOST_INVERTIBLE = 1e-100, 1e100


def _in_range(formula: Norm, p: float) -> Norm:
    highest = 2.0 ** (TRUSTED_EXPONENT / max(p, 1))
    lowest = 1 / highest

    def distance(x: Vector, y: Vector) -> float:
        try:
            answer = formula(x, y)
            if lowest < answer < highest or x == y:
                return answer
        except OverflowError:
            pass
        gaps, unit = in_safe_units(distances.differences(x, y), p)
        try:
            return unit * formula(gaps, [0.0] * len(gaps))
        except OverflowError:  # The root of a tiny p can lie beyond the largest float.
            return math.inf

    return distance


euclidean = _in_range(distances.euclidean, 2)
manhattan = _in_range(distances.manhattan, 1)


def chebyshev(x: Vector, y: Vector) -> float:
    return float(distances.chebyshev(x, y))  # Packed rows may hold whole numbers.


@lru_cache(16)
def minkowski(p: float) -> Norm:
    """The distance for one p. The three that have names of their own round less that way."""
    named: dict[float, Norm] = {1: manhattan, 2: euclidean, math.inf: chebyshev}
    return named.get(p) or _in_range(partial(distances.minkowski, p=p), p)


def cosine(x: Vector | Sparse, y: Vector | Sparse) -> float:
    if isinstance(x, dict) and isinstance(y, dict):
        if x.keys().isdisjoint(y):  # Most pairs of short texts are at a right angle.
            return 1.0
        keys = list(x | y)
        zeros = repeat(0.0)
        x = list(map(x.get, keys, zeros))
        y = list(map(y.get, keys, zeros))
    assert not isinstance(x, dict) and not isinstance(y, dict)
    # A direction has no unit. The formula multiplies two sums of squares, hence the power.
    x, _ = in_safe_units(x, power=4)
    y, _ = in_safe_units(y, power=4)
    return max(0.0, min(distances.cosine(x, y), 2.0))


def invertible(neighbors: Sequence[Neighbor[Label]]) -> Sequence[Neighbor[Label]]:
    """The neighbours, in a unit where 1/d² is a float. Only the ratios of weights matter."""
    nearest = min([distance for distance, _ in neighbors])
    if nearest < 0:
        raise InputError(f"a distance of {nearest} has no weight; keep distances from 0 up")
    if nearest == 0 or LEAST_INVERTIBLE < nearest < MOST_INVERTIBLE:
        return neighbors
    return [(distance / nearest, label) for distance, label in neighbors]


def weighted_median(values: Sequence[float], weights: Sequence[float]) -> float:
    median = regression.weighted_median([(0, y) for y in values], weights)
    if math.isfinite(median):
        return median
    return 2 * weighted_median([y / 2 for y in values], weights)  # The middle two overflowed.
