"""The neighbours of one query, with their labels, before any of them is given a place."""

from __future__ import annotations

import math
from collections.abc import Collection, Sequence
from itertools import accumulate, repeat
from typing import Generic, Literal, get_args

from .. import inputs
from ..inputs.floats import Exact
from ..metrics import AnyMetric
from ..search import REST, TIE_MARGIN, Hit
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
    """The rows that may have one of k places, nearest first.

    One entry may stand for many rows at one distance.
    """

    __slots__ = ("counts", "distances", "hits", "labels", "running")

    def __init__(
        self,
        hits: list[Hit],  # What the search found.
        distances: Sequence[float],
        labels: Sequence[Label],
        running: Sequence[int],  # How many rows come before each entry, and after the last.
        counts: Sequence[Exact] | None,  # Each entry's rows or sample weight, unless all are 1.
    ) -> None:
        self.hits = hits
        self.distances = distances
        self.labels = labels
        self.running = running
        self.counts = counts


def rank(
    memory: Memory[Label],
    query: object,
    k: int,
    ties: Ties,
    pool: Pool[Label],
    exact: bool = True,
    without: int | None = None,
) -> Ranking[Label]:
    """Search the memory for the k nearest rows, leaving out the row `without`."""
    k += without is not None
    found = memory.finder.nearest(query, k, exact)
    if found[-1][0] == math.inf:
        found = inputs.voters([hit for hit in found if hit[0] < math.inf])
    hits = found
    if ties == "first":
        hits = memory.rows_of(hits, k)
    else:
        if _nearly_tied(hits):
            join_ties(hits, memory.metric, query)
        copies = memory.finder.copies
        has_copies = copies and not copies.keys().isdisjoint([row for _, row in hits])
        if has_copies or hits[-1][1] == REST:
            return _rank_groups(memory, hits, pool, without)
    if without is not None:
        hits = inputs.voters([hit for hit in hits if hit[1] != without])
    # A tie may hold every row, and `zip(*hits)` would make an iterator for each.
    distances = [distance for distance, _ in hits]
    rows = [row for _, row in hits]
    labels = [*map(memory.labels.__getitem__, rows)]
    counts = [*map(memory.weights.get, rows, repeat(1))] if memory.weights else None
    return Ranking(found, distances, labels, range(len(rows) + 1), counts)


def _nearly_tied(hits: list[Hit]) -> bool:
    """Are two distances close, but not equal? They seldom are, and this is the quicker test."""
    previous = -math.inf
    for distance, _ in hits:
        if distance <= previous * _NEARLY and distance != previous:
            return True
        previous = distance
    return False


def _rank_groups(
    memory: Memory[Label], hits: list[Hit], pool: Pool[Label], without: int | None
) -> Ranking[Label]:
    """Where a hit stands for a few rows, give each an entry. Pool the ballots of many."""
    copies = memory.finder.copies
    entries: list[tuple[float, Label, Exact, int]] = []  # Distance, label, count and rows.
    left_out = set() if without is None else {without}
    for distance, first in hits:
        rows: Collection[int] = copies.get(first, (first,))
        if first == REST:
            rows = memory.points
            left_out |= memory.finder.before_the_rest(hits)
        if len(rows) <= FEW + len(left_out):
            for row in rows:
                if row not in left_out:
                    entries.append((distance, memory.labels[row], memory.weights.get(row, 1), 1))
            continue
        ballots = memory.pooled(first, pool)
        withdrawn = [memory.ballot(row, sign=-1) for row in left_out if row in rows]
        if withdrawn:
            ballots = pool(ballots + withdrawn)
        size = len(rows) - len(withdrawn)
        for label, count in ballots or [(memory.labels[next(iter(rows))], 0)]:
            entries.append((distance, label, count, size))
            size = 0  # The first entry stands for all the rows.
    distances, labels, counts, sizes = zip(*inputs.voters(entries))
    running = [0, *accumulate(sizes)]
    all_single = counts.count(1) == len(counts) == running[-1]
    return Ranking(hits, distances, labels, running, None if all_single else counts)
