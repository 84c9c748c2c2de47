"""From neighbours to a number: their labels are now values, and we take a typical one."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import accumulate

from .votes import Neighbor


def mean(neighbors: Sequence[Neighbor[float]]) -> float:
    """f(x) = Σ yᵢ / k.

    >>> mean([(1, 10), (2, 20), (3, 90)])
    40.0
    """
    return sum(y for _, y in neighbors) / len(neighbors)


def median(neighbors: Sequence[Neighbor[float]]) -> float:
    """The middle value, or the midpoint of the middle two.

    >>> median([(1, 10), (2, 20), (3, 90)])
    20.0
    """
    return weighted_median(neighbors, [1] * len(neighbors))


def weighted_mean(neighbors: Sequence[Neighbor[float]], weights: Sequence[float]) -> float:
    """f(x) = Σ wᵢ yᵢ / Σ wᵢ.

    >>> weighted_mean([(1, 10), (3, 50)], weights=[3, 1])
    20.0
    """
    return sum(w * y for w, (_, y) in zip(weights, neighbors)) / sum(weights)


def weighted_median(neighbors: Sequence[Neighbor[float]], weights: Sequence[float]) -> float:
    """The value with at most half the weight on either side, or the midpoint of two such.

    >>> weighted_median([(1, 10), (2, 20), (3, 90)], weights=[2, 1, 1])
    15.0
    """
    ascending = sorted(zip([y for _, y in neighbors], weights))
    running, total = list(accumulate([w for _, w in ascending])), sum(weights)
    low = next(y for (y, _), so_far in zip(ascending, running) if 2 * so_far >= total)
    high = next(y for (y, _), so_far in zip(ascending, running) if 2 * so_far > total)
    return (low + high) / 2
