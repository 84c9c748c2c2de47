"""From neighbours to a class: score each class, and take the arg max."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import TypeVar

Label = TypeVar("Label")
Neighbor = tuple[float, Label]  # A row's distance from the new point, and its label.


def score(c: Label, neighbors: Sequence[Neighbor[Label]]) -> int:
    """score(c, N) = Σ [class(y) = c] over the neighbours y in N.

    >>> score("yes", [(1, "no"), (2, "yes"), (3, "yes")])
    2
    """
    return sum(label == c for _, label in neighbors)


def arg_max(scores: Mapping[Label, float], neighbors: Sequence[Neighbor[Label]]) -> Label:
    """The class with the highest score.

    The sources leave a draw open. Here it goes to the drawn class with the nearest voter, and
    after that to the label that sorts first.

    >>> arg_max({"fig": 1, "pear": 1}, [(1, "pear"), (7, "fig")])
    'pear'
    """
    best = max(scores.values())
    _, winner = min((distance, c) for distance, c in neighbors if scores[c] == best)
    return winner


def majority_vote(neighbors: Sequence[Neighbor[Label]]) -> Label:
    """c(x) = arg max score(c, N) over the classes c.

    >>> majority_vote([(1, "no"), (2, "yes"), (3, "yes")])
    'yes'
    """
    scores = Counter(label for _, label in neighbors)  # score(c, N) for each class c.
    return arg_max(scores, neighbors)


def inverse_distance(neighbors: Sequence[Neighbor[Label]]) -> list[float]:
    """w = 1/d for each neighbour. If some match the new point exactly, they alone count.

    >>> inverse_distance([(2, "a"), (4, "b")]), inverse_distance([(0, "a"), (4, "b")])
    ([0.5, 0.25], [1.0, 0.0])
    """
    distances = [distance for distance, _ in neighbors]
    if 0 in distances:
        return [float(d == 0) for d in distances]
    return [1 / d for d in distances]


def inverse_square(neighbors: Sequence[Neighbor[Label]]) -> list[float]:
    """w = 1/d² for each neighbour, the chapter's similarity weight.

    >>> inverse_square([(2, "a"), (4, "b")])
    [0.25, 0.0625]
    """
    return [w * w for w in inverse_distance(neighbors)]


def weighted_scores(
    neighbors: Sequence[Neighbor[Label]], weights: Sequence[float]
) -> dict[Label, float]:
    """score(c, N) = Σ w(y) · [class(y) = c], for each class c among the neighbours.

    >>> weighted_scores([(1, "no"), (2, "yes"), (4, "yes")], weights=[1, 0.5, 0.25])
    {'no': 1.0, 'yes': 0.75}
    """
    received: dict[Label, list[float]] = {}
    for (_, label), weight in zip(neighbors, weights):
        received.setdefault(label, []).append(weight)
    return {c: math.fsum(received[c]) for c in received}


def weighted_vote(neighbors: Sequence[Neighbor[Label]], weights: Sequence[float]) -> Label:
    """The arg max of the weighted scores: one near voice can outweigh two far ones.

    >>> neighbors = [(1, "no"), (2, "yes"), (3, "yes")]
    >>> weighted_vote(neighbors, inverse_square(neighbors))
    'no'
    """
    return arg_max(weighted_scores(neighbors, weights), neighbors)


def probabilities(scores: Mapping[Label, float]) -> dict[Label, float]:
    """p(c | x) = score(c, N) / Σ score(c′, N): each class's share of the vote.

    >>> probabilities({"no": 1, "yes": 3})
    {'no': 0.25, 'yes': 0.75}
    """
    total = math.fsum(scores.values())
    return {c: scores[c] / total for c in scores}
