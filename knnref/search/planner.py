"""Which engine suits the data, and when building it is worth while.

An index is an investment. `"auto"` keeps count of the time that one would have saved so far,
and will save on the batch in hand, and builds it once that is several times its cost. So a
program that stops right after has lost little. The times are estimates made from the sizes,
never read from a clock, so a run can be repeated.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any, Protocol

from .bitplanes import BitPlanes
from .columns import spreads
from .kdtree import LEAF, KDTree
from .metric import Metric
from .mismatch import GowerPlanes, HammingPlanes
from .overlap import Overlap
from .ruler import Measured, Ruler

ALGORITHMS = ("auto", "textbook", "scan", "kdtree", "bitplanes")
TREE_FEATURES = 4  # A tree fades when it must cut more features than this.


class Engine(Protocol):
    """An index over a fixed list of distinct points."""

    def __init__(self, metric: Metric, ruler: Ruler, points: Sequence[Any]) -> None: ...

    @staticmethod
    def costs(ruler: Ruler, rows: int, width: int, k: int) -> tuple[float, float]:
        """Rough nanoseconds to build the index, and to answer one query."""

    def serves(self, metric: Metric) -> bool:
        """Are its bounds still good, now that new rows may have changed Gower's ranges?"""

    def candidates(self, ruler: Ruler, query: Any, k: int, budget: float) -> Measured | None:
        """What `scan` would return, or `None` if it would measure over `budget` points.

        There are more than k points.
        """


def engine_for(
    algorithm: str, metric: Metric, ruler: Ruler, points: Sequence[Any]
) -> type[Engine] | None:
    """The engine to use, or `None` for the scan, which also stands in where one cannot serve."""
    if algorithm in ("scan", "textbook"):
        return None
    if ruler.p is None:
        others: dict[str, type[Engine]]
        others = {"hamming": HammingPlanes, "gower": GowerPlanes, "jaccard": Overlap}
        return None if algorithm == "kdtree" else others.get(metric.kind)
    if algorithm == "auto":
        return KDTree if _few_features_count(points) else BitPlanes
    return KDTree if algorithm == "kdtree" else BitPlanes


def _few_features_count(points: Sequence[Any]) -> bool:
    """Would a tree reach its leaves by cutting only a few features, the widest ones?"""
    if len(points[0]) <= TREE_FEATURES:
        return True
    widths = sorted(spreads(points), reverse=True)
    for _ in range(max(8, int(math.log2(len(points) / LEAF)) + 2)):
        widest = max(widths)
        if widths.index(widest) >= TREE_FEATURES or not widest:
            return False
        widths[widths.index(widest)] /= 2
    return True


def scan_cost(ruler: Ruler, width: int) -> float:
    """Rough nanoseconds to scan one row."""
    return ruler.cost[0] + ruler.cost[1] * width
