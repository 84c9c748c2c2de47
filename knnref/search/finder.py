"""The search layer's front door: the nearest rows, exactly as the textbook ranks them."""

from __future__ import annotations

import math
from _thread import allocate_lock
from bisect import bisect_right
from collections.abc import Sequence
from itertools import compress, count
from operator import eq
from typing import Any

from ..textbook.algorithm import sort_by_distance
from .metric import Metric
from .planner import Engine, Planner
from .ruler import Measured, Ruler, exact_ruler, ruler_for
from .scan import scan, trim


class Finder:
    """Holds the rows. Identical rows are searched as one point, under the first of them.

    Any number of threads may search at once, but not while rows are being added.
    """

    def __init__(self, metric: Metric, algorithm: str) -> None:
        self.rows: list[Any] = []
        self.copies: dict[int, list[int]] = {}  # For the first of some identical rows, them all.
        self._metric, self._algorithm, self._ruler = metric, algorithm, ruler_for(metric)
        self._first: dict[Any, int] = {}
        self._distinct: list[int] = []  # The first row of each distinct point,
        self._points: list[Any] = []  # and that point as the ruler takes it, once it is needed.
        self._index: tuple[Engine, int] | None = None  # And how many of the points it covers.
        self._planner = Planner(algorithm, metric, self._ruler)
        self._failures = self._rest = 0
        self._lock = allocate_lock()

    def add(self, rows: Sequence[Any], metric: Metric) -> None:
        """Take more rows, and the metric as it stands with them."""
        start = len(self.rows)
        self.rows += rows
        if metric is not self._metric:
            self._metric, self._ruler = metric, ruler_for(metric)
            if self._index and not self._index[0].serves(metric):
                self._index = None
        if metric.kind == "own":
            self._distinct += range(start, len(self.rows))
            return
        known = len(self._first)
        firsts = list(map(self._first.setdefault, rows, count(start)))
        if len(self._first) - known == len(rows):
            self._distinct += firsts
            return
        self._distinct += compress(firsts, map(eq, firsts, count(start)))
        for row, first in enumerate(firsts, start):
            if first != row:
                self.copies.setdefault(first, [first]).append(row)

    def first_copy(self, row: int) -> int:
        return self._first[self.rows[row]] if self.copies else row

    def expect(self, queries: int, k: int) -> None:
        """Prepare for a batch of queries. Call it before `nearest`."""
        size = len(self._distinct)
        if self._covered() == size:
            return
        with self._lock:
            if len(self._points) < size:
                new = map(self.rows.__getitem__, self._distinct[len(self._points) :])
                embed = self._algorithm != "textbook" and self._ruler.embed
                self._points += list(map(embed, new) if embed else new)
            covered = self._covered()  # Another thread may have built the index meanwhile.
            if self._planner.engines and k < size and covered < size:
                metric, ruler = self._metric, self._ruler
                if index := self._planner.index(metric, ruler, self._points, covered, queries, k):
                    self._index = index, size

    def _covered(self) -> int:
        return self._index[1] if self._index else 0

    def nearest(self, query: Any, k: int, exact: bool = True) -> list[tuple[float, int]]:
        """The distinct points that hold the k nearest rows, and any that tie with the last.

        Each is a distance and a row, in that order. Unless `exact`, the distances may be mere
        estimates, which still rank and tie as the textbook's do.
        """
        distance, rows, distinct = self._metric.distance, self.rows, self._distinct
        if self._algorithm == "textbook":
            distances = list(exact_ruler(self._metric).measure(query, self._points))
            return self._cut(sort_by_distance(distances, distinct), k, None)
        ruler, near = self._ruler, self._candidates(query, k)
        if self.copies:
            near = self._cut([(d, distinct[position]) for d, position in near], k, ruler)
        if ruler.exact or (not exact and ruler.tells_apart(near)):
            return near
        found = sorted([(distance(query, rows[row]), row) for _, row in near])
        return self._cut(found, k, None) if len(found) > k or self.copies else found

    def _cut(self, ranked: Measured, k: int, ruler: Ruler | None) -> Measured:
        """Drop the points that lie beyond the one that holds the k-th row."""
        last = min(k, len(ranked)) - 1
        if self.copies:
            for place, (_, row) in enumerate(ranked):
                k -= len(self.copies[row]) if row in self.copies else 1
                if k <= 0:
                    last = place
                    break
        reach = ruler.reach(ranked[last][0]) if ruler else ranked[last][0]
        return ranked[: bisect_right(ranked, (reach, math.inf), last)]

    def _candidates(self, query: Any, k: int) -> Measured:
        ruler, points = self._ruler, self._points
        if ruler.embed:
            query = ruler.embed(query)
        if self._index is None or k >= self._index[1]:
            return scan(ruler, points, query, k)
        index, covered = self._index
        if self._rest > 0:
            self._rest -= 1
            return scan(ruler, points, query, k)
        near = index.candidates(
            ruler, query, k, covered / 3 if self._algorithm == "auto" else math.inf
        )
        if near is None:  # Pruning failed. The more often in a row, the longer we leave it be.
            self._failures += 1
            self._rest = min(2 ** min(self._failures, 7) // 4, 32)
            return scan(ruler, points, query, k)
        self._failures = 0
        if covered < len(points):
            return trim(ruler, near + scan(ruler, points[covered:], query, k, covered), k)
        return near
