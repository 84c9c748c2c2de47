"""The search layer's front door: the nearest rows, exactly as the textbook ranks them.

An engine indexes a fixed list of points. Points added since are scanned, and points removed since
are dropped from what the engine finds, until a new index is worth building.
"""

from __future__ import annotations

import math
import sys
from _thread import allocate_lock
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from itertools import compress
from operator import eq

from ..textbook.algorithm import Point, sort_by_distance
from .engine import Algorithm
from .index import Index
from .planner import Planner
from .ruler import Measured, Ruler
from .scan import scan, trim

Hit = tuple[float, int]  # A distance, and the first of the identical rows that lie at it.
# Rows that share nothing with the query may be most of the table, and all tie. So the last hit may
# have this in place of a row, and then it stands for every row that the other hits do not.
REST = sys.maxsize

TIE_MARGIN = 1e-9  # Distances that are taken as a tie differ by at most this part of themselves.
# Planning takes a little time too, so where a scan is small it waits for several queries.
SMALL_SCAN = 300  # Rows.
BETWEEN_PLANS = 8  # Queries.
# Where one search finds too few, the next asks for this many times as many. Larger steps mean
# fewer searches, but more rows that are measured for nothing.
RADIUS_GROWTH = 4
# A search within a radius first asks for this many points more than 1½ times the usual count.
RADIUS_SPARE = 8


class Finder:
    """Searches `points`, by row number. Identical rows are one point, under the first of them.

    Any number of threads may search at once, but not while rows are being added or removed.
    """

    def __init__(
        self, points: Mapping[int, Point], ruler: Ruler, algorithm: Algorithm, gather: bool = True
    ) -> None:
        self.copies: dict[int, dict[int, None]] = {}  # For the first of identical rows, them all.
        self._points = points
        self._algorithm = algorithm
        self._gather = gather
        self._first: dict[Point, int] = {}
        # The index, and the points that it lacks, by row and as the ruler takes them. They are
        # replaced as one pair, so that no thread sees a new index beside the old one's leftovers.
        self._parts: tuple[Index | None, dict[int, Point]] = None, {}
        self._planner = Planner(algorithm)
        self.retune(ruler)
        self._lock = allocate_lock()
        self._unplanned = 0  # Queries that the planner has yet to hear of.
        self._usual_count = 0  # Of points within a radius.
        self.add(list(points), list(points.values()))

    def retune(self, ruler: Ruler) -> None:
        """Measure with this ruler from now on. It embeds points as any earlier one did."""
        # The textbook measures with the distance itself. An exact ruler with no engines is that.
        plain = self._algorithm == "textbook" and (ruler.engines or not ruler.exact)
        self._ruler = Ruler(ruler.distance) if plain else ruler
        self._planner.latest.clear()  # The new ruler might refuse them.
        index, _ = self._parts
        if index and not index.engine.serves(ruler):
            self._parts = None, self._distinct()

    def add(self, rows: Sequence[int], points: Sequence[Point]) -> None:
        """Take note of rows that have just joined the points."""
        if self._gather:
            known = len(self._first)
            firsts = list(map(self._first.setdefault, points, rows))
            if len(self._first) - known < len(rows):  # Some of them are copies.
                for row, first in zip(rows, firsts):
                    if row != first:
                        self.copies.setdefault(first, {first: None})[row] = None
                new = list(map(eq, rows, firsts))
                rows = list(compress(rows, new))
                points = list(compress(points, new))
        self._planner.added += len(rows)
        embed = self._ruler.embed
        _, unindexed = self._parts
        unindexed.update(zip(rows, map(embed, points) if embed else points))

    def remove(self, row: int, point: Point) -> None:
        """Take note of a row that has just left the points."""
        first = self._first[point] if self._gather else row
        others = self.copies.pop(first, {row: None})
        del others[row]
        next_first = next(iter(others), None)
        if len(others) > 1 and next_first is not None:
            self.copies[next_first] = others
        if row != first:
            return
        index, unindexed = self._parts
        if row in unindexed:
            del unindexed[row]
        elif index:
            index.removed.add(row)
            if 2 * len(index.removed) > len(index.rows):  # Most of the index is dead weight.
                self._parts = None, self._distinct()
        if self._gather:
            del self._first[point]
        if next_first is not None:
            self.add([next_first], [point])

    def rows_at(self, point: Point) -> int:
        """How many identical rows there are at a point that has some."""
        return self.count([(0, self._first[point])])

    def _distinct(self) -> dict[int, Point]:
        index, unindexed = self._parts
        if index is None:
            return unindexed
        points = dict(zip(index.rows, index.points))
        for row in index.removed:
            del points[row]
        points.update(unindexed)
        return points

    def expect(self, queries: int, k: int) -> None:
        """Prepare for a batch of queries, by building an index if one will pay."""
        index, unindexed = self._parts
        has_changed = unindexed or (index and index.removed)
        if self._algorithm == "scan" or not (self._ruler.engines and has_changed):
            return
        self._unplanned += queries
        queries = self._unplanned
        can_wait = index or self._algorithm == "auto"  # A named engine is built at once.
        if can_wait and queries < BETWEEN_PLANS and len(unindexed) < SMALL_SCAN:
            return
        self._unplanned = 0
        with self._lock:
            index, unindexed = self._parts  # Another thread may have built an index meanwhile.
            size = len(self._first)
            if k >= size:
                return
            planner = self._planner
            # Where most of the points are new, the old index says little about the next.
            old = index if 2 * len(unindexed) <= size else None
            stale = max(len(unindexed), len(index.removed) if index else 0)
            if old:
                is_due = planner.renewal_is_due(old, queries * stale / size)
            else:
                is_due = planner.first_is_due(self._ruler, unindexed.values(), queries)
            if is_due:
                self._parts = planner.build(self._ruler, self._distinct(), old), {}

    def _search_index(self, index: Index, query: Point, k: int) -> Measured:
        planner = self._planner
        near = planner.search(self._ruler, index, query, k)
        if planner.until_contest < 0:
            with self._lock:
                latest, unindexed = self._parts
                if latest and planner.until_contest < 0:  # Or another thread has just held it.
                    winner = planner.contest(self._ruler, latest)
                    self._parts = winner, unindexed if winner else self._distinct()
        return near

    def nearest(self, query: Point, k: int, exact: bool = True) -> list[Hit]:
        """The distinct points that hold the k nearest rows, and any that may tie with the last.

        Unless `exact`, the distances may be mere estimates, which still rank and tie as the
        textbook's do.
        """
        ruler = self._ruler
        index, unindexed = self._parts
        if self._algorithm == "textbook":
            rows = sorted(unindexed)
            distances = list(ruler.measure(query, [unindexed[row] for row in rows]))
            return self._cut(sort_by_distance(distances, rows), k)
        embedded = ruler.embed(query) if ruler.embed else query
        near = self._search_index(index, embedded, k) if index else []
        if unindexed:
            reach = ruler.reach(near[k - 1][0]) if len(near) >= k else math.inf
            more = scan(ruler, unindexed.values(), embedded, k, unindexed, reach)
            if more:
                near = trim(ruler, near + more, k) if near else more
        unrelated = ruler.unrelated
        if unrelated > 0 and ruler.leaves_out_strangers(embedded):
            near = [hit for hit in near if hit[0] != unrelated]
            if self.count(near) < len(self._points):
                near = self._cut([*near, (unrelated, REST)], k, ruler)
        if self.copies:
            near = self._cut(near, k, ruler)
        estimates_will_do = ruler.exact or (not exact and ruler.tells_apart(near))
        if not estimates_will_do:
            distance = ruler.distance
            points = self._points
            near = [(d if d == unrelated else distance(query, points[row]), row) for d, row in near]
        near.sort()  # An index orders a tie by position, which need not be the order of the rows.
        return self._cut(near, k) if len(near) > k or self.copies else near

    def within(self, query: Point, radius: float) -> list[Hit]:
        """The distinct points at `radius` or nearer: ask for more neighbours until one is not."""
        measures_all = self._ruler.exact and self._parts[0] is None
        k = len(self._points) if measures_all else RADIUS_SPARE + self._usual_count * 3 // 2
        hits = self.nearest(query, k)
        while hits[-1][0] <= radius and k < len(self._points):
            k *= RADIUS_GROWTH
            hits = self.nearest(query, k)
        inside = bisect_right(hits, (radius, math.inf))
        del hits[inside:]
        self._usual_count = (self._usual_count + self.count(hits)) // 2
        return hits

    def count(self, hits: Sequence[Hit]) -> int:
        """How many rows the hits stand for."""
        if hits and hits[-1][1] == REST:
            return len(self._points)
        return sum([len(self.copies[row]) if row in self.copies else 1 for _, row in hits])

    def before_the_rest(self, hits: Sequence[Hit]) -> set[int]:
        """The rows that all but the last of the hits stand for."""
        return {row for _, first in hits[:-1] for row in self.copies.get(first, [first])}

    def _cut(self, ranked: Measured, k: int, ruler: Ruler | None = None) -> Measured:
        """Drop the points that cannot tie with the one that holds the k-th row.

        With a ruler they come with its estimates, and otherwise with the textbook's distances.
        """
        last = min(k, len(ranked)) - 1
        if self.copies:
            for place, (_, row) in enumerate(ranked):
                k -= len(self.copies[row]) if row in self.copies else 1
                if k <= 0:
                    last = place
                    break
        d = ranked[last][0]
        # A user's own distance may be negative, and the reach must still lie above it.
        reach = ruler.reach(d) if ruler else d * (1 + math.copysign(2 * TIE_MARGIN, d))
        return ranked[: bisect_right(ranked, (reach, math.inf), last)]
