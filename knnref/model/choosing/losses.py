"""The squared error of each held-out row's vote, for many ks at once, from running totals.

A table has some hundred thousand votes to compare. So these are in plain floats, and share no tie:
they only rank settings, and `core.sweeps` gives every answer and every reported score.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import accumulate, repeat
from operator import add, itemgetter, mul, truediv

Rows = Sequence[int]

_TINY = 1e-9  # Added to each distance, so that exact matches outvote all the others.


def vote_weights(distances: Sequence[float], power: float) -> list[float]:
    if not power:
        return [1.0] * len(distances)
    return list(map(math.pow, map(add, distances, repeat(_TINY)), repeat(-power)))


def running_means(
    values: Sequence[float], neighbors: Rows, weights: Sequence[float], ks: Sequence[int]
) -> list[float]:
    """For each k, the weighted mean of the values of the first k neighbours.

    >>> running_means([10, 20, 60], neighbors=[2, 0, 1], weights=[1, 1, 2], ks=[1, 3])
    [60.0, 27.5]
    """
    at_ks = itemgetter(*ks, 0)  # The 0 makes it a tuple, even for one k.
    sums = at_ks([0.0, *accumulate(map(mul, weights, map(values.__getitem__, neighbors)))])
    totals = at_ks([1.0, *accumulate(weights)])
    return list(map(truediv, sums, totals))[:-1]


def running_briers(
    truth: int, classes: Rows, neighbors: Rows, weights: Sequence[float], ks: Sequence[int]
) -> list[float]:
    """For each k, the Brier loss of the first k neighbours' vote.

    >>> running_briers(0, classes=[0, 1], neighbors=[0, 1], weights=[3, 1], ks=[1, 2])
    [0.0, 0.125]
    """
    voted = [classes[row] for row in neighbors]
    if voted.count(truth) == len(voted):
        return [0.0] * len(ks)
    scores = dict.fromkeys([truth, *voted], 0.0)
    total = squares = 0.0
    losses = []
    for start, k in zip([0, *ks], ks):
        for c, weight in zip(voted[start:k], weights[start:k]):
            score = scores[c]
            squares += weight * (score + score + weight)
            scores[c] = score + weight
            total += weight
        losses.append(squares / (total * total) - 2 * scores[truth] / total + 1)
    return losses
