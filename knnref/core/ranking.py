"""The neighbours of one query, with their labels, before any of them is given a place."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import accumulate, repeat
from typing import Generic, Literal, get_args

from .. import inputs
from ..inputs.floats import Exact
from ..metrics import AnyMetric
from ..search import TIE_MARGIN, Hit
from ..textbook.votes import Label
from .memory import Memory
from .pools import FEW, Pool

Ties = Literal["share", "first"]
TIES: tuple[Ties, ...] = get_args(Ties)

# 32 roundings. Against exact fractions, that joined every split tie on several tables, and no more.
ROUNDING = 32 * 2.0**-53
_NEARLY = 1 + TIE_MARGIN


def join_ties(hits: list[Hit], metric: AnyMetric, query: object) -> None:
    """Give one distance to hits whose distances differ by no more than rounding explains.

    >>> from knnref.metrics import Euclidean
    >>> hits = [(5.3 - 5.2, 0), (5.2 - 5.1, 1)]
    >>> join_ties(hits, Euclidean(), (5.2,))
    >>> hits
    [(0.09999999999999964, 0), (0.09999999999999964, 1)]
    """
    magnitude, level = metric.magnitude(query), -math.inf
    for place, (distance, row) in enumerate(hits):
        if level < distance <= min(level * _NEARLY, level + ROUNDING * (magnitude + distance)):
            hits[place] = level, row
        else:
            level = distance


class Ranking(Generic[Label]):
    """The rows that may have one of k places, nearest first, leaving out the row `without`.

    One entry may stand for many identical rows.
    """

    __slots__ = ("distances", "hits", "labels", "masses", "running")

    hits: list[Hit]  # What the search found.
    distances: Sequence[float]
    labels: Sequence[Label]
    running: Sequence[int]  # How many rows come before each entry, and after the last.
    masses: Sequence[Exact] | None  # Each entry's rows or sample weight, unless all are 1.

    def __init__(
        self,
        memory: Memory[Label],
        query: object,
        k: int,
        ties: Ties,
        pool: Pool[Label],
        exact: bool = True,
        without: int | None = None,
    ) -> None:
        k += without is not None
        hits = memory.finder.nearest(query, k, exact)
        if hits[-1][0] == math.inf:
            hits = inputs.voters([hit for hit in hits if hit[0] < math.inf])
        self.hits, copies = hits, memory.finder.copies
        if ties == "first":
            hits = memory.rows_of(hits, k)
        else:
            level = -math.inf
            for distance, _ in hits:
                if distance <= level * _NEARLY and distance != level:  # Seldom, so look first.
                    join_ties(hits, memory.metric, query)
                    break
                level = distance
            if copies and not copies.keys().isdisjoint([row for _, row in hits]):
                self._rank_groups(memory, pool, without)
                return
        if without is not None:
            hits = inputs.voters([hit for hit in hits if hit[1] != without])
        self.distances, rows = zip(*hits)
        self.labels = [*map(memory.labels.__getitem__, rows)]
        self.running = range(len(rows) + 1)
        self.masses = [*map(memory.weights.get, rows, repeat(1))] if memory.weights else None

    def _rank_groups(self, memory: Memory[Label], pool: Pool[Label], without: int | None) -> None:
        copies, labels, weights = memory.finder.copies, memory.labels, memory.weights
        entries: list[tuple[float, Label, Exact, int]] = []  # Distance, label, mass and rows.
        for distance, first in self.hits:
            rows = copies.get(first, (first,))
            if len(rows) <= FEW:
                for row in rows:
                    if row != without:
                        entries.append((distance, labels[row], weights.get(row, 1), 1))
                continue
            ballots, count = memory.pooled(first, pool), len(rows)
            if without is not None and without in rows:
                ballots, count = pool([*ballots, memory.ballot(without, sign=-1)]), count - 1
            for label, mass in ballots or [(labels[first], 0)]:
                entries.append((distance, label, mass, count))
                count = 0  # The first entry stands for all the rows.
        self.distances, self.labels, masses, counts = zip(*inputs.voters(entries))
        self.running = [0, *accumulate(counts)]
        self.masses = None if masses.count(1) == len(masses) == self.running[-1] else masses
