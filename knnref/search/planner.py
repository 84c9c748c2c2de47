"""When to build an index, and which engine to keep. No answer depends on it, so it reads a clock.

1. Begin by scanning. Build an index once the scans made, and those that the batch in hand would
   need, are worth its *price*, which is counted in scans.
2. Build it with the engine that usually does best on data of this shape, and time that.
3. In a stream, renew the index whenever scanning the changes has cost as much as renewing would.
4. Once the index has worked for several times as long as it took to build, hold a *contest*: build
   another engine, time both on recent queries, and keep the quicker, if it beats the scan.

A clock may be coarse, or may jump on a busy machine. So a short job is timed several times, a price
is kept within limits, and contests never end, though they grow rare: a later one undoes a mistake.
"""

from __future__ import annotations

import math
import sys
from collections import deque
from collections.abc import Collection, Sequence
from itertools import islice
from time import perf_counter as clock
from typing import get_args

from ..textbook.algorithm import Point
from .engine import Algorithm, Engine, Promise, Scan
from .index import Index
from .ruler import Measured, Ruler
from .scan import scan
from .shape import Shape, shape_of

ALGORITHMS: tuple[Algorithm, ...] = get_args(Algorithm)

# Less scanning than this does not repay loading an engine, which PyPy must also compile.
LEAST_SECONDS = 0.02 if sys.implementation.name == "pypy" else 0.002
LEAST_ROW_SECONDS = 5e-8  # No row is scanned sooner, whatever a coarse clock says.
PICKING_SECONDS = 2e-7  # An index takes so long to pick out a row, before measuring it.
LEAST_PRICE, MOST_PRICE = 2, 60  # In scans. Hardly any index is built in fewer, or takes more.
LEAST_RENEWAL = 1  # Whatever the engine, listing the points takes about a scan.
# No index is built for fewer rows than this many times its price, since scanning those takes
# little longer than asking an index would.
LEAST_ROWS = 8
# Each scan made is taken to foretell so many in all. More would suit long runs of single queries,
# and fewer a program that stops just after the build.
FORETOLD = 2

# Larger samples and more timings would give truer times, and take longer.
SCAN_SAMPLE = 64
TIMINGS = 3
CONTEST_QUERIES = 8
CONTEST_STRIDE = 40  # A contest repeats at most one in so many of the queries since the last.

# Builds' worth of searching before a contest. Fewer would find a better engine sooner, and waste
# more where there is none. The wait grows by a factor once every engine has had its turn.
PATIENCE = 8
PATIENCE_GROWTH = 8
SLOW_PACE = 0.5  # The scan is a rival only to an index that takes over this part of its time.
# Timings vary, and an index has costs that they miss. So a rival must take under this part of the
# index's time, and the index under this part of the scan's.
CLEAR_WIN = 0.85


class Planner:
    def __init__(self, algorithm: Algorithm) -> None:
        self.until_contest = math.inf  # Seconds of searching.
        self.latest: deque[tuple[Point, int]] = deque(maxlen=CONTEST_QUERIES)  # Each with its k.
        self.added = 0  # Points, since the last contest or the first index,
        self._searches = 0  # and searches of the index in that time.
        self._algorithm = algorithm
        self._scans = 0.0  # What a new index would have saved so far.
        self._scans_when_timed = 0.0
        self._row_seconds = LEAST_ROW_SECONDS
        self._price: float = LEAST_PRICE  # Of the engine in use.
        self._contests = 0

    def first_is_due(self, ruler: Ruler, points: Collection[Point], queries: int) -> bool:
        """Is it time for an index, where so many queries are about to scan the points?"""
        if self._algorithm != "auto":
            return True
        expected = FORETOLD * self._scans + queries
        self._scans += queries
        if expected < ruler.index_price or len(points) < LEAST_ROWS * ruler.index_price:
            return False
        if self._scans >= 2 * self._scans_when_timed:  # PyPy's scan grows quicker as it runs.
            self._time_scan(ruler, points)
        return expected * len(points) * self._row_seconds >= LEAST_SECONDS

    def renewal_is_due(self, index: Index, scans: float) -> bool:
        """Is it time to renew the index, where its changes are about to cost so many scans?"""
        self._scans += scans
        return self._scans >= max(self._price * index.engine.renewal, LEAST_RENEWAL)

    def engines(self, ruler: Ruler, shape: Shape) -> list[type[Engine]]:
        """Those that are worth a try, with the most promising first."""
        serving = ruler.engines() if ruler.engines else []
        allowed = [engine for engine in serving if self._algorithm in ("auto", engine.family)]
        ranked = sorted(allowed, key=lambda engine: engine.promise(shape))
        worth = [engine for engine in ranked if engine.promise(shape) != Promise.POOR]
        return worth or allowed[-1:] or [Scan]

    def build(self, ruler: Ruler, distinct: dict[int, Point], old: Index | None) -> Index:
        """An index of the points, by the engine of the old one if there is one."""
        points = list(distinct.values())
        if old:
            engine = old.engine.renewed(ruler, points)
        else:
            self._time_scan(ruler, points)
            shape = shape_of(points, ruler)
            engine, self._price = self._priced(self.engines(ruler, shape)[0], ruler, points, shape)
            self._wait(PATIENCE, self._price, points)
        self._scans = self._scans_when_timed = 0.0
        budget = math.inf  # A named engine never gives up.
        if self._algorithm == "auto":
            budget = len(points) * self._row_seconds / (self._row_seconds + PICKING_SECONDS)
        return Index(engine, points, list(distinct), budget)

    def search(self, ruler: Ruler, index: Index, query: Point, k: int) -> Measured:
        """Ask the index, and take note for the next contest."""
        self.latest.append((query, k))
        self._searches += 1
        start = clock()
        near = index.nearest(ruler, query, k)
        self.until_contest -= clock() - start
        return near

    def contest(self, ruler: Ruler, index: Index) -> Index | None:
        """The quicker of the index and the next of its rivals, or `None` if the scan will do."""
        points = index.points
        shape = shape_of(points, ruler)
        self._time_scan(ruler, points)
        latest = self.latest.copy()  # Other threads may be adding to it.
        queries = list(islice(latest, 1 + self._searches // CONTEST_STRIDE))
        scanning = len(points) * self._row_seconds * max(len(queries), 1)
        growth = self.added / len(points) / max(self._searches, 1)

        def pace(index: Index, price: float, limit: float = math.inf) -> float:
            """What a query costs in scans, or ∞ as soon as that is certain to be over the limit."""
            # Where a part g of the points is new at each query, renewing after t queries adds
            # renewal / t + g t / 2 to each. At the best t, that is √(2 × renewal × g).
            upkeep = math.sqrt(2 * price * index.engine.renewal * growth)
            return upkeep + _seconds(ruler, index, queries, limit * scanning) / scanning

        held = min([pace(index, self._price) for _ in range(TIMINGS)])
        rivals = [kind for kind in self.engines(ruler, shape) if kind is not type(index.engine)]
        stake = self._price
        if rivals:
            engine, price = self._priced(rivals[self._contests % len(rivals)], ruler, points, shape)
            rival = index.by(engine)
            stake = max(price, stake)
            pace(rival, price, limit=stake / max(len(queries), 1))  # To warm it up.
            challenge = min([pace(rival, price, limit=held) for _ in range(TIMINGS)])
            if challenge < CLEAR_WIN * held:
                index, held, self._price = rival, challenge, price

        self._contests += 1
        patience = PATIENCE * PATIENCE_GROWTH ** (self._contests // max(len(rivals), 1))
        self._wait(patience, stake, points)
        if self._algorithm == "auto" and held > SLOW_PACE:
            plain = index.by(Scan(ruler, points, shape))
            if any(held > CLEAR_WIN * pace(plain, 0) for _ in range(TIMINGS)):
                self._scans = -patience * stake  # To be made up first.
                return None
        return index

    def _wait(self, builds: float, price: float, points: Collection[Point]) -> None:
        """Hold the next contest once searching has taken as long as so many builds."""
        self.until_contest = builds * max(price * len(points) * self._row_seconds, LEAST_SECONDS)
        self.added = self._searches = 0

    def _time_scan(self, ruler: Ruler, points: Collection[Point]) -> None:
        sample = list(islice(points, 0, None, len(points) // SCAN_SAMPLE + 1))
        times = []
        for query in sample[:TIMINGS]:
            start = clock()
            scan(ruler, sample, query, 1)
            times.append(clock() - start)
        median = sorted(times)[len(times) // 2]
        self._row_seconds = max(median / len(sample), LEAST_ROW_SECONDS)
        self._scans_when_timed = self._scans

    def _priced(
        self, kind: type[Engine], ruler: Ruler, points: Sequence[Point], shape: Shape
    ) -> tuple[Engine, float]:
        """An engine, and how many scans of those points it took as long as to build."""
        start = clock()
        engine = kind(ruler, points, shape)
        scans = (clock() - start) / (len(points) * self._row_seconds)
        return engine, max(LEAST_PRICE, min(scans, MOST_PRICE))


def _seconds(ruler: Ruler, index: Index, queries: list[tuple[Point, int]], limit: float) -> float:
    """How long the index takes over the queries, or ∞ as soon as that is over the limit."""
    start = clock()
    for query, k in queries:
        index.nearest(ruler, query, k)
        if clock() - start > limit:
            return math.inf
    return clock() - start
