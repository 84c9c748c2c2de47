"""The algorithm: a new point takes the most frequent class among the k points nearest to it."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import Any

from .distances import euclidean
from .votes import Label, Neighbor, majority_vote

Point = Any  # Whatever the distance takes: usually a row of numbers, but also a set or a word.
Distance = Callable[[Point, Point], float]


def predict(
    # 1. Load the classified points.
    points: Sequence[Point],
    labels: Sequence[Label],
    new_points: Sequence[Point],
    # 2. Fix k, the number of neighbours that vote.
    k: int,
    distance: Distance = euclidean,
) -> list[Label]:
    """The predicted class of each new point.

    >>> predict([(0, 0), (0, 1), (5, 5)], ["low", "low", "high"], [(1, 1), (4, 5)], k=1)
    ['low', 'high']
    """
    predictions = []
    # 3. Take each new point in turn.
    for new_point in new_points:
        # 4. Measure its distance to every classified point.
        distances = [distance(new_point, point) for point in points]
        # 5. Sort, nearest first, and keep the top k rows.
        neighbors = top_k(sort_by_distance(distances, labels), k)
        # 6. Find their most frequent class by majority vote.
        winner = majority_vote(neighbors)
        # 7. Assign that class to the new point.
        predictions.append(winner)
    # 8. Return the predicted classes.
    return predictions


def sort_by_distance(distances: Sequence[float], labels: Sequence[Label]) -> list[Neighbor[Label]]:
    """Pairs of distance and label, nearest first. Of two rows that tie, the earlier comes first.

    >>> sort_by_distance([2, 1, 1], ["far", "early", "a late tie"])
    [(1, 'early'), (1, 'a late tie'), (2, 'far')]
    """
    return sorted(zip(distances, labels), key=lambda neighbor: neighbor[0])


def top_k(ranked: Sequence[Neighbor[Label]], k: int) -> list[Neighbor[Label]]:
    """The first k rows, who will vote. A row at infinity is nobody's neighbour.

    >>> top_k([(1, "a"), (2, "b"), (3, "c")], k=2)
    [(1, 'a'), (2, 'b')]
    """
    return [(distance, label) for distance, label in ranked[:k] if distance < math.inf]


def nearest_neighbors(
    points: Sequence[Point],
    labels: Sequence[Label],
    new_point: Point,
    k: int,
    distance: Distance = euclidean,
) -> list[Neighbor[Label]]:
    """neighborsₖ(x): steps 4 and 5 for one new point, to hand to any vote or regression.

    >>> nearest_neighbors([(1,), (9,), (4,)], ["a", "b", "c"], (2,), k=2)
    [(1.0, 'a'), (2.0, 'c')]
    """
    distances = [distance(new_point, point) for point in points]
    return top_k(sort_by_distance(distances, labels), k)
