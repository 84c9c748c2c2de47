"""The vote at k = n, where every row has a place.

That needs no search, no ranking and no rule for the last place, so it is one pass over the rows.
`sweep` gives the same answers, but ranks and seats all n rows for each of a page's cells.
"""

from __future__ import annotations

import math
from collections import Counter
from functools import cached_property
from itertools import accumulate, compress, repeat
from operator import mul
from statistics import mean
from typing import Any

from ..core import Knn
from ..core.ranking import join_ties
from ..metrics import Manhattan
from ..textbook.votes import Neighbor, arg_max
from .plane import Position

Vote = tuple[Any, dict[Any, float]]  # The winning class, and each class's score.

# Weighted scores that agree to this many decimals are drawn. More would let rounding decide.
DECIMALS = 11


class Everyone:
    """The rows of a Euclidean or Manhattan plane. It answers with equal votes, and then by 1/d²."""

    def __init__(self, knn: Knn[Any]) -> None:
        memory = knn.memory
        rows = sorted(memory.labels, key=memory.labels.__getitem__)  # So a class is one slice.
        self.points: list[Any] = [memory.points[row] for row in rows]
        self.labels = [memory.labels[row] for row in rows]
        sizes = Counter(self.labels)
        ends = list(accumulate(sizes.values()))
        self.sizes: dict[Any, float] = dict(sizes)
        self.slices = {c: slice(end - sizes[c], end) for c, end in zip(sizes, ends)}
        self.metric = memory.metric

    @cached_property
    def mean(self) -> float:
        return float(mean(self.labels))

    def means(self, query: Any) -> list[float]:
        weights, matched = _inverse_squares(self._distances(query))
        if matched:  # An exact mean, so that a training row's error is exactly 0.
            return [self.mean, mean(compress(self.labels, weights))]
        return [self.mean, sum(map(mul, weights, self.labels)) / sum(weights)]

    def votes(self, query: Any) -> tuple[list[Vote], list[Neighbor[Any]]]:
        """The two votes; and if either is drawn, each class's nearest row, which settles it."""
        distances = self._distances(query)
        weights, _ = _inverse_squares(distances)
        weighted = {c: round(sum(weights[rows]), DECIMALS) for c, rows in self.slices.items()}
        votes = []
        nearest: list[Neighbor[Any]] = []
        for scores in self.sizes, weighted:
            winner = max(scores, key=scores.__getitem__)
            if list(scores.values()).count(scores[winner]) > 1:
                nearest = self._nearest(query, distances)
                winner = arg_max(scores, nearest)
            votes.append((winner, scores))
        return votes, nearest

    def _nearest(self, query: Position, distances: list[float]) -> list[Neighbor[Any]]:
        hits = sorted([(min(distances[rows]), rows.start) for rows in self.slices.values()])
        join_ties(hits, self.metric, query)
        return [(distance, self.labels[row]) for distance, row in hits]

    def _distances(self, query: Position) -> list[float]:
        if isinstance(self.metric, Manhattan):  # Written out for two columns, it is far quicker.
            x, y = query
            return [abs(x - a) + abs(y - b) for a, b in self.points]
        return list(map(math.dist, repeat(query), self.points))


def _inverse_squares(distances: list[float]) -> tuple[list[float], bool]:
    """1/d² as a share of the nearest row's, so that none overflows; and whether some row matches.

    >>> _inverse_squares([2, 4]), _inverse_squares([0, 4])  # Exact matches vote alone.
    (([1.0, 0.25], False), ([1.0, 0.0], True))
    """
    least = min(distances)
    if least == 0:
        return [float(distance == 0) for distance in distances], True
    ratios = [least / distance for distance in distances]
    return list(map(mul, ratios, ratios)), False
