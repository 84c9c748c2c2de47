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
from .shape import SAMPLE, Shape, shape_of

ALGORITHMS: tuple[Algorithm, ...] = get_args(Algorithm)

PATIENCE = 6  # Past savings must be this many times an index's cost,
FORESIGHT = 1.2  # or the savings on the batch in hand this many times.
LEAST_WORK = 20_000  # Rows times queries. Before that, not even planning pays.
READING = 40  # Nanoseconds to read a number. Time spent on that makes an index a smaller risk too.
HANDICAP = 1
if sys.implementation.name == "pypy":
    # Its scan is faster than the estimates say, and it must compile an engine before that is fast.
    LEAST_WORK, HANDICAP = 2_000_000, 4


class Offer(NamedTuple):
    engine: type[Engine]
    build: float
    query: float


class Planner:
    def __init__(self, algorithm: Algorithm, ruler: Ruler) -> None:
        self._algorithm, self._forced = algorithm, algorithm != "auto"
        self._serving = ruler.engines
        self._asked = self._served = 0  # Queries in all, and before the last index was built.
        self._missed = 0.0  # What an index over all the points would have saved so far.
        self._size, self._shape = 0, Shape(0, 0, [])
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
        if not self._size / 1.2 <= size <= self._size * 1.2:
            self._shape = shape = shape_of(sample(SAMPLE), ruler)
            if not self._size and ruler.p and not shape.in_bytes:
                self._missed = size * shape.width * READING * (2 if ruler.embed else 1)
            self._size, self._offers = size, {}
        if k not in self._offers:
            offers = [Offer(e, *e.costs(ruler, self._shape, size, k)) for e in self.engines]
            self._offers[k] = sorted(offers, key=lambda offer: offer.query)
        engine, build, query = self._offers[k][0]
        scanning = stale * ruler.row_cost(self._shape.width)
        saving = queries * scanning
        if stale >= size:
            saving -= queries * query * HANDICAP
            due = self._forced or self._missed / PATIENCE + saving / FORESIGHT > build * HANDICAP
        elif due := self._missed + saving > build * engine.renewal * HANDICAP:
            # Only the changes since the last index cost time. If they keep coming, scanning them
            # and renewing the index add √(2 × renewal × growth) to each query, at best.
            growth = scanning / (self._asked - self._served)
            self._offers[k].sort(
                key=lambda o: o.query + math.sqrt(2 * o.build * o.engine.renewal * growth)
            )
        self._missed = 0.0 if due else self._missed + max(saving, 0)
        return due

    def build(self, ruler: Ruler, points: list[Point], k: int, old: Engine | None) -> Engine:
        self._served, engine = self._asked, self._offers[k][0].engine
        make = old.renewed if old and type(old) is engine else engine
        return make(ruler, points, self._shape)
