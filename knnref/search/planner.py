"""Which engine suits the data, and when building it is worth while.

An index is an investment. `"auto"` keeps count of the time that one would have saved so far,
and will save on the batch in hand, and builds it once that is several times its cost. So a
program that stops right after has lost little. The times are estimates made from the sizes,
never read from a clock, so a run can be repeated.
"""

from __future__ import annotations

import sys
from collections.abc import Sequence
from typing import Any, Protocol

from .bitplanes import BitPlanes, ManhattanPlanes
from .kdtree import KDTree
from .metric import Metric
from .mismatch import GowerPlanes, HammingPlanes
from .overlap import Overlap
from .ruler import Measured, Ruler
from .shape import Shape, shape_of

ALGORITHMS = ("auto", "textbook", "scan", "kdtree", "bitplanes")

PATIENCE = 6  # Past savings must be this many times an index's cost,
FORESIGHT = 2  # or the savings on the batch in hand this many times.
LEAST_WORK = 20_000  # Rows times queries. Before that, not even planning pays.
HANDICAP = 1
if sys.implementation.name == "pypy":
    # Its scan is faster than the estimates say, and it must compile an engine before that is fast.
    LEAST_WORK, HANDICAP = 2_000_000, 4


class Engine(Protocol):
    """An index over a fixed list of distinct points."""

    def __init__(
        self, metric: Metric, ruler: Ruler, points: Sequence[Any], shape: Shape
    ) -> None: ...

    @staticmethod
    def costs(ruler: Ruler, shape: Shape, rows: int, k: int) -> tuple[float, float]:
        """Rough nanoseconds to build the index and warm it up, and to answer one query."""

    def serves(self, metric: Metric) -> bool:
        """Are its bounds still good, now that new rows may have changed Gower's ranges?"""

    def candidates(self, ruler: Ruler, query: Any, k: int, budget: float) -> Measured | None:
        """What `scan` would return, or `None` if it would measure over `budget` points.

        There are more than k points.
        """


def engines_for(algorithm: str, metric: Metric, ruler: Ruler) -> list[type[Engine]]:
    """The engines that may be used. Where there is none, the scan stands in."""
    trees: list[type[Engine]] = []
    planes: list[type[Engine]] = []
    if ruler.p:
        trees, planes = [KDTree], [ManhattanPlanes if ruler.p == 1 else BitPlanes]
    elif metric.kind in _OTHER_PLANES:
        planes = [_OTHER_PLANES[metric.kind]]
    return {"auto": trees + planes, "kdtree": trees, "bitplanes": planes}.get(algorithm, [])


_OTHER_PLANES: dict[str, type[Engine]] = {
    "hamming": HammingPlanes,
    "gower": GowerPlanes,
    "jaccard": Overlap,
}


class Planner:
    def __init__(self, algorithm: str, metric: Metric, ruler: Ruler) -> None:
        self.engines, self._forced = engines_for(algorithm, metric, ruler), algorithm != "auto"
        self._asked = 0
        self._missed = 0.0  # What an index over all the points would have saved so far.
        self._plan: tuple[int, int, Shape, float, float, type[Engine]] | None = None

    def index(
        self, metric: Metric, ruler: Ruler, points: list[Any], covered: int, queries: int, k: int
    ) -> Engine | None:
        """A new index, if it is time for one. The present one, if any, has `covered` points."""
        size = len(points)
        self._asked += queries
        if not self._forced and self._asked * size < LEAST_WORK:
            return None
        if self._plan is None or size > 1.2 * self._plan[0] or k != self._plan[1]:
            shape = shape_of(points, vectors=bool(ruler.p))
            offers = [(*engine.costs(ruler, shape, size, k), engine) for engine in self.engines]
            build, query, engine = min(offers, key=lambda offer: offer[1])
            self._plan = size, k, shape, build * HANDICAP, query * HANDICAP, engine
        _, _, shape, build, query, engine = self._plan
        saving = queries * (size - covered) * ruler.row_cost(shape.width)
        if covered:  # The index has proved its worth, and only the points added since are scanned.
            due = self._missed + saving > build
        else:
            saving -= queries * query
            due = self._forced or self._missed / PATIENCE + saving / FORESIGHT > build
        self._missed = 0.0 if due else self._missed + max(saving, 0)
        return engine(metric, ruler, points[:], shape) if due else None
