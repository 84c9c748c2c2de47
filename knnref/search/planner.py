"""Which engine suits the data, and when building it is worth while.

An index is an investment. `"auto"` keeps count of the time that one would have saved so far,
and will save on the batch in hand, and builds it once that is well over its cost. So a program
that stops right after has lost little. The times are estimates made from the sizes, never read
from a clock, so a run can be repeated.
"""

from __future__ import annotations

import math
import sys
from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple, get_args

from ..textbook.algorithm import Point
from .engine import Algorithm, Engine
from .ruler import Ruler
from .shape import SHAPE_SAMPLE, Shape, shape_of

ALGORITHMS: tuple[Algorithm, ...] = get_args(Algorithm)

PATIENCE = 6  # Past savings must be this many times an index's cost,
FORESIGHT = 1.2  # or the savings on the batch in hand this many times.
LEAST_WORK = 20_000  # Rows times queries. Before that, not even planning pays.
READING = 40  # Nanoseconds to read a number. Time spent on that makes an index a smaller risk too.
DRIFT = 1.2  # Look at the data again once its size has changed by this factor.
HANDICAP = 1  # How many times its estimate an engine takes, beside the scan.
if sys.implementation.name == "pypy":
    # Its scan is faster than the estimates say, and it must compile an engine before that is fast.
    LEAST_WORK = 2_000_000
    HANDICAP = 4


class Offer(NamedTuple):
    engine: type[Engine]
    build: float
    query: float

    def query_in_stream(self, growth: float) -> float:
        """A query's cost at best, if scanning the changes takes `growth` longer with each query.

        Scanning them, and renewing the index at the best interval, add √(2 × renewal × growth).
        """
        return self.query + math.sqrt(2 * self.build * self.engine.renewal * growth)


class Planner:
    def __init__(self, algorithm: Algorithm, ruler: Ruler) -> None:
        self._algorithm = algorithm
        self._forced = algorithm != "auto"
        self._serving = ruler.engines
        self._asked = 0  # Queries in all.
        self._asked_at_build = 0  # Queries before the last index was built.
        self._missed = 0.0  # What an index over all the points would have saved so far.
        self._size = 0  # Of the data, when its shape was last judged.
        self._shape = Shape(0, 0, [])
        self._offers: dict[int, list[Offer]] = {}  # For each k, with the best first.

    @cached_property
    def engines(self) -> list[type[Engine]]:
        serving = self._serving() if self._serving else ()
        return [engine for engine in serving if self._algorithm in ("auto", engine.family)]

    def is_due(
        self,
        ruler: Ruler,
        sample: Callable[[int], list[Point]],
        size: int,
        stale: int,
        queries: int,
        k: int,
    ) -> bool:
        """Is it time for a new index of `size` points? `stale` came or went since the last one."""
        self._asked += queries
        if (not self._forced and self._asked * size < LEAST_WORK) or not self.engines:
            return False
        if not self._size / DRIFT <= size <= self._size * DRIFT:
            self._survey(ruler, sample(SHAPE_SAMPLE), size)
        if k not in self._offers:
            offers = [Offer(e, *e.costs(ruler, self._shape, size, k)) for e in self.engines]
            self._offers[k] = sorted(offers, key=lambda offer: offer.query)
        engine, build, query = self._offers[k][0]
        scanning = stale * ruler.row_cost(self._shape.width)
        saving = queries * scanning
        if stale >= size:  # There is no index yet, or it has none of these points.
            saving -= queries * query * HANDICAP
            due = self._forced or self._missed / PATIENCE + saving / FORESIGHT > build * HANDICAP
        else:
            due = self._missed + saving > build * engine.renewal * HANDICAP
            if due:
                growth = scanning / (self._asked - self._asked_at_build)
                self._offers[k].sort(key=lambda offer: offer.query_in_stream(growth))
        self._missed = 0.0 if due else self._missed + max(saving, 0)
        return due

    def _survey(self, ruler: Ruler, sample: list[Point], size: int) -> None:
        """Judge the shape of the data anew, and forget the offers that were made for the old."""
        self._shape = shape_of(sample, ruler)
        if not self._size and ruler.p and not self._shape.in_bytes:
            passes = 2 if ruler.embed else 1
            self._missed = size * self._shape.width * READING * passes
        self._size = size
        self._offers = {}

    def build(self, ruler: Ruler, points: list[Point], k: int, old: Engine | None) -> Engine:
        self._asked_at_build = self._asked
        engine = self._offers[k][0].engine
        if old and type(old) is engine:
            return old.renewed(ruler, points, self._shape)
        return engine(ruler, points, self._shape)
