"""The search layer's front door: the nearest rows, exactly as the textbook ranks them."""

from __future__ import annotations

import math
from _thread import allocate_lock
from collections.abc import Sequence
from itertools import compress, count
from operator import eq
from typing import Any

from ..textbook.algorithm import sort_by_distance
from .metric import Metric
from .planner import Engine, engine_for, scan_cost
from .ruler import Measured, exact_ruler, ruler_for
from .scan import scan, trim

PATIENCE = 6  # Past savings must be this many times an index's cost,
FORESIGHT = 2  # or the savings on the batch in hand this many times.
SMALLEST_INDEX = 64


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
        self._plan: tuple[int, type[Engine] | None, int] = (0, None, 0)
        self._missed = 0.0  # What an index over all the points would have saved so far.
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
        if self._index and self._index[1] == size:
            return
        with self._lock:
            if len(self._points) < size:
                new = map(self.rows.__getitem__, self._distinct[len(self._points) :])
                embed = self._algorithm != "textbook" and self._ruler.embed
                self._points += list(map(embed, new) if embed else new)
            if k < size and (size >= SMALLEST_INDEX or self._algorithm != "auto"):
                self._consider_building(queries, k, size)

    def _consider_building(self, queries: int, k: int, size: int) -> None:
        points, ruler = self._points, self._ruler
        if size >= 2 * self._plan[0]:
            sample = points[:: size // 32 + 1]
            width = 1 if self._metric.kind == "own" else sum(map(len, sample)) // len(sample)
            self._plan = size, engine_for(self._algorithm, self._metric, ruler, points), width
        _, engine, width = self._plan
        if engine is None:
            return
        build, query = engine.costs(ruler, size, width, k)
        if self._index:  # Only the points added since are being scanned.
            saving = queries * (size - self._index[1]) * scan_cost(ruler, width)
            worth = self._missed + saving > build
        else:
            saving = queries * (size * scan_cost(ruler, width) - query)
            worth = (
                self._algorithm != "auto" or self._missed / PATIENCE + saving / FORESIGHT > build
            )
        if worth:
            self._index = engine(self._metric, ruler, points[:size]), size
            self._missed, self._failures, self._rest = 0.0, 0, 0
        else:
            self._missed += max(saving, 0)

    def nearest(self, query: Any, k: int) -> list[tuple[float, int]]:
        """The k nearest distinct points and any that tie with the last, by distance and row."""
        distance, rows, distinct = self._metric.distance, self.rows, self._distinct
        if self._algorithm == "textbook":
            found = sort_by_distance([distance(query, x) for x in self._points], distinct)
        else:
            try:
                near = self._candidates(query, k)
            except OverflowError:  # An estimate of a power can, where the textbook rescales.
                if self._ruler.exact:
                    raise
                near = scan(exact_ruler(self._metric), self._points, query, k)
            if self._ruler.exact:
                return [(d, distinct[position]) for d, position in near]
            found = sorted([(distance(query, rows[distinct[i]]), distinct[i]) for _, i in near])
        end = k
        while end < len(found) and found[end][0] == found[k - 1][0]:
            end += 1
        return found[:end]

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
