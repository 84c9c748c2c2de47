"""Which engine suits the data, and when building it is worth while.

An index is an investment. `"auto"` keeps count of the time that one would have saved so far,
and will save on the batch in hand, and builds it once that is several times its cost. So a
program that stops right after has lost little. The times are estimates made from the sizes,
never read from a clock, so a run can be repeated.
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Sequence
from typing import ClassVar, Literal, Protocol, get_args

from .ruler import Measured, Point, Ruler
from .shape import SAMPLE, Shape, shape_of

Algorithm = Literal["auto", "textbook", "scan", "kdtree", "bitplanes"]
ALGORITHMS: tuple[Algorithm, ...] = get_args(Algorithm)

PATIENCE = 6  # Past savings must be this many times an index's cost,
FORESIGHT = 2  # or the savings on the batch in hand this many times.
LEAST_WORK = 20_000  # Rows times queries. Before that, not even planning pays.
HANDICAP = 1
if sys.implementation.name == "pypy":
    # Its scan is faster than the estimates say, and it must compile an engine before that is fast.
    LEAST_WORK, HANDICAP = 2_000_000, 4


class Engine(Protocol):
    """An index over a fixed list of distinct points."""

    family: ClassVar[Algorithm]  # The `algorithm` that asks for it.

    def __init__(self, ruler: Ruler, points: Sequence[Point], shape: Shape) -> None: ...

    @staticmethod
    def costs(ruler: Ruler, shape: Shape, rows: int, k: int) -> tuple[float, float]:
        """Rough nanoseconds to build the index and warm it up, and to answer one query."""

    def serves(self, ruler: Ruler) -> bool:
        """Are its bounds still good, now that the distance has learnt from other rows?"""

    def candidates(self, ruler: Ruler, query: Point, k: int, budget: float) -> Measured | None:
        """What `scan` would return, or `None` if it would measure over `budget` points.

        There are more than k points.
        """


class Planner:
    def __init__(self, algorithm: Algorithm, ruler: Ruler) -> None:
        self._forced = algorithm != "auto"
        self.engines = [e for e in ruler.engines if algorithm in ("auto", e.family)]
        self._asked = 0
        self._missed = 0.0  # What an index over all the points would have saved so far.
        self._size, self._shape = 0, Shape(0, 0, [])
        self._offers: dict[int, tuple[float, float, type[Engine]]] = {}  # The best for each k.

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
        if not self._forced and self._asked * size < LEAST_WORK:
            return False
        if not self._size / 1.2 <= size <= self._size * 1.2:
            self._size, self._offers = size, {}
            self._shape = shape_of(sample(SAMPLE), vectors=bool(ruler.p))
        if k not in self._offers:
            offers = [(*e.costs(ruler, self._shape, size, k), e) for e in self.engines]
            self._offers[k] = min(offers, key=lambda offer: offer[1])
        build, query, _ = self._offers[k]
        saving = queries * stale * ruler.row_cost(self._shape.width)
        if stale < size:  # An index has proved its worth, and only the changes since cost time.
            due = self._missed + saving > build * HANDICAP
        else:
            saving -= queries * query * HANDICAP
            due = self._forced or self._missed / PATIENCE + saving / FORESIGHT > build * HANDICAP
        self._missed = 0.0 if due else self._missed + max(saving, 0)
        return due

    def build(self, ruler: Ruler, points: list[Point], k: int) -> Engine:
        return self._offers[k][2](ruler, points, self._shape)
