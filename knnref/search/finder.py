"""The search layer's front door: the nearest rows, exactly as the textbook ranks them.

An engine indexes a fixed list of points. Points added since are scanned, and points removed since
are dropped from what the engine finds, until a new index is worth building.
"""

from __future__ import annotations

import math
from _thread import allocate_lock
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from itertools import compress, islice
from operator import eq

from ..textbook.algorithm import Point, sort_by_distance
from .engine import Algorithm, Engine
from .planner import Planner
from .ruler import Measured, Ruler
from .scan import scan, trim

Hit = tuple[float, int]  # A distance, and the first of the identical rows that lie at it.

TIE_MARGIN = 1e-9  # Distances that are taken as a tie differ by at most this part of themselves.
# Planning takes as long as scanning 30 rows, so where a scan is small it waits for several queries.
SMALL, BETWEEN_PLANS = 300, 8


class Index:
    """An engine, the points that it was built on, and the row that each of them stands for."""

    def __init__(self, engine: Engine, points: list[Point], rows: list[int], may_fail: bool):
        self.engine, self.points, self.rows = engine, points, rows
        self.removed: set[int] = set()
        self._in_place = all(map(eq, rows, range(len(rows))))  # Each position is its row.
        self._budget = len(points) / 3 if may_fail else math.inf
        self._failures = self._rest = 0

    def nearest(self, ruler: Ruler, query: Point, k: int) -> Measured:
        """The estimate and the row of each point that could be among the k nearest."""
        rows, removed = self.rows, self.removed
        if not removed:
            near = self._candidates(ruler, query, k)
            return near if self._in_place else [(d, rows[position]) for d, position in near]
        asked = k + 1 + 2 * k * len(removed) // len(rows)
        while True:
            near = [(d, rows[position]) for d, position in self._candidates(ruler, query, asked)]
            kept = [hit for hit in near if hit[1] not in removed]
            if asked >= len(rows) or (len(kept) >= k and kept[k - 1][0] <= near[asked - 1][0]):
                return kept
            asked *= 3

    def _candidates(self, ruler: Ruler, query: Point, k: int) -> Measured:
        if self._rest > 0:
            self._rest -= 1
        elif k < len(self.points):
            near = self.engine.candidates(ruler, query, k, self._budget)
            if near is not None:
                self._failures = 0
                return near
            self._failures += 1  # The more often in a row, the longer we leave the engine be.
            self._rest = min(2 ** min(self._failures, 7) // 4, 32)
        return scan(ruler, self.points, query, k)


class Finder:
    """Searches `points`, by row number. Identical rows are one point, under the first of them.

    Any number of threads may search at once, but not while rows are being added or removed.
    """

    def __init__(
        self, points: Mapping[int, Point], ruler: Ruler, algorithm: Algorithm, gather: bool = True
    ) -> None:
        self.copies: dict[int, dict[int, None]] = {}  # For the first of identical rows, them all.
        self._points, self._algorithm, self._gather = points, algorithm, gather
        self._first: dict[Point, int] = {}
        # The index, and the points that it lacks, by row and as the ruler takes them.
        self._parts: tuple[Index | None, dict[int, Point]] = None, {}
        self._planner = Planner(algorithm, ruler)
        self.retune(ruler)
        self._lock = allocate_lock()
        self._unplanned = 0  # Queries that the planner has yet to hear of.
        self._usual_count = 0  # Of points within a radius.
        self.add(list(points), list(points.values()))

    def retune(self, ruler: Ruler) -> None:
        """Measure with this ruler from now on. It embeds points as any earlier one did."""
        plain = self._algorithm == "textbook" and (ruler.engines or not ruler.exact)
        self._ruler = Ruler(ruler.distance) if plain else ruler
        index, _ = self._parts
        if index and not index.engine.serves(ruler):
            self._parts = None, self._distinct()

    def add(self, rows: Sequence[int], points: Sequence[Point]) -> None:
        """Take note of rows that have just joined the points."""
        if self._gather:
            known = len(self._first)
            firsts = list(map(self._first.setdefault, points, rows))
            if len(self._first) - known < len(rows):
                for row, first in zip(rows, firsts):
                    if row != first:
                        self.copies.setdefault(first, {first: None})[row] = None
                new = list(map(eq, rows, firsts))
                rows, points = list(compress(rows, new)), list(compress(points, new))
        embed = self._ruler.embed
        self._parts[1].update(zip(rows, map(embed, points) if embed else points))

    def remove(self, row: int, point: Point) -> None:
        """Take note of a row that has just left the points."""
        first = self._first[point] if self._gather else row
        others = self.copies.pop(first, {row: None})
        del others[row]
        heir = next(iter(others), None)
        if len(others) > 1 and heir is not None:
            self.copies[heir] = others
        if row != first:
            return
        index, loose = self._parts
        if row in loose:
            del loose[row]
        elif index:
            index.removed.add(row)
            if 2 * len(index.removed) > len(index.rows):
                self._parts = None, self._distinct()
        if self._gather:
            del self._first[point]
        if heir is not None:
            self.add([heir], [point])

    def rows_at(self, point: Point) -> int:
        """How many identical rows there are at a point that has some."""
        return self.count([(0, self._first[point])])

    def _distinct(self) -> dict[int, Point]:
        index, loose = self._parts
        if index is None:
            return loose
        points = dict(zip(index.rows, index.points))
        for row in index.removed:
            del points[row]
        points.update(loose)
        return points

    def expect(self, queries: int, k: int) -> None:
        """Prepare for a batch of queries, by building an index if one will pay."""
        index, loose = self._parts
        if not (self._ruler.engines and (loose or (index and index.removed))):
            return
        queries = self._unplanned = self._unplanned + queries
        if queries < BETWEEN_PLANS and len(loose) < SMALL and (index or self._algorithm == "auto"):
            return
        self._unplanned = 0
        with self._lock:
            index, loose = self._parts  # Another thread may have built an index meanwhile.
            stale = len(loose) + (len(index.removed) if index else 0)
            size = len(self._first)
            if k < size and self._planner.is_due(
                self._ruler, self._sample, size, stale, queries, k
            ):
                distinct = self._distinct()
                points = list(distinct.values())
                old = index.engine if index else None
                engine = self._planner.build(self._ruler, points, k, old)
                self._parts = Index(engine, points, list(distinct), self._algorithm == "auto"), {}

    def _sample(self, count: int) -> list[Point]:
        points = self._distinct().values()
        return list(islice(points, 0, None, len(points) // count + 1))

    def nearest(self, query: Point, k: int, exact: bool = True) -> list[Hit]:
        """The distinct points that hold the k nearest rows, and any that may tie with the last.

        Unless `exact`, the distances may be mere estimates, which still rank and tie as the
        textbook's do.
        """
        ruler, (index, loose) = self._ruler, self._parts
        if self._algorithm == "textbook":
            rows = sorted(loose)
            distances = list(ruler.measure(query, [loose[row] for row in rows]))
            return self._cut(sort_by_distance(distances, rows), k)
        embedded = ruler.embed(query) if ruler.embed else query
        near = index.nearest(ruler, embedded, k) if index else []
        if loose:
            reach = ruler.reach(near[k - 1][0]) if len(near) >= k else math.inf
            if more := scan(ruler, loose.values(), embedded, k, loose, reach):
                near = trim(ruler, near + more, k) if near else more
        if self.copies:
            near = self._cut(near, k, ruler)
        if not (ruler.exact or (not exact and ruler.tells_apart(near))):
            distance, points = ruler.distance, self._points
            near = sorted([(distance(query, points[row]), row) for _, row in near])
        return self._cut(near, k) if len(near) > k or self.copies else near

    def within(self, query: Point, radius: float) -> list[Hit]:
        """The distinct points at `radius` or nearer: ask for more neighbours until one is not."""
        measures_all = self._ruler.exact and self._parts[0] is None
        k = len(self._points) if measures_all else 8 + self._usual_count * 3 // 2
        while (hits := self.nearest(query, k))[-1][0] <= radius and k < len(self._points):
            k *= 4
        del hits[bisect_right(hits, (radius, math.inf)) :]
        self._usual_count = (self._usual_count + self.count(hits)) // 2
        return hits

    def count(self, hits: Sequence[Hit]) -> int:
        """How many rows the hits stand for."""
        return sum([len(self.copies[row]) if row in self.copies else 1 for _, row in hits])

    def _cut(self, ranked: Measured, k: int, ruler: Ruler | None = None) -> Measured:
        """Drop the points that cannot tie with the one that holds the k-th row."""
        last = min(k, len(ranked)) - 1
        if self.copies:
            for place, (_, row) in enumerate(ranked):
                k -= len(self.copies[row]) if row in self.copies else 1
                if k <= 0:
                    last = place
                    break
        d = ranked[last][0]
        reach = ruler.reach(d) if ruler else d * (1 + math.copysign(2 * TIE_MARGIN, d))
        return ranked[: bisect_right(ranked, (reach, math.inf), last)]
