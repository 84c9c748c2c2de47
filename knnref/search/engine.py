"""What an engine is, and the two rounds in which most of them measure."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from enum import IntEnum
from itertools import repeat
from typing import ClassVar, Literal

from ..textbook.algorithm import Point
from . import bits
from .ruler import Measured, Ruler
from .scan import improve, scan, trim
from .shape import Shape, shape_of

Algorithm = Literal["auto", "textbook", "scan", "kdtree", "bitplanes"]

# The rows that an engine measures first are its *seeds*. Taking up to this many for each neighbour
# costs measuring, but they are found sooner than exactly k, and give a tighter reach.
SIFT_SEEDS = 2


class Promise(IntEnum):
    """How well an engine usually does on data of some shape."""

    GOOD = 0  # It is the first to be built.
    FAIR = 1  # It is timed against that one, if the queries go on for long enough.
    POOR = 2  # It is built only if there is no other.


class Engine:
    """An index over a fixed list of distinct points."""

    family: ClassVar[Algorithm] = "bitplanes"  # The `algorithm` that asks for it.
    renewal: ClassVar[float] = 1  # What `renewed` costs, over what the first build did.

    def __init__(self, ruler: Ruler, points: Sequence[Point], shape: Shape) -> None:
        self._points = points
        self._shape = shape
        self._size = len(points)
        self._everyone = (1 << len(points)) - 1  # The mask of all the rows.

    @classmethod
    def promise(cls, shape: Shape) -> Promise:
        return Promise.GOOD

    def renewed(self, ruler: Ruler, points: Sequence[Point]) -> Engine:
        """An index over other points, most of which this one has."""
        return type(self)(ruler, points, shape_of(points, ruler))

    def serves(self, ruler: Ruler) -> bool:
        """Are its bounds still good, now that the distance has learnt from other rows?"""
        return True

    def candidates(self, ruler: Ruler, query: Point, k: int, budget: float) -> Measured | None:
        """What `scan` would return, or `None` if it would measure over `budget` points.

        There are more than k points. Fewer may be left where the ruler `leaves_out_strangers`.
        """
        raise NotImplementedError

    def _sift(
        self,
        ruler: Ruler,
        query: Point,
        k: int,
        budget: float,
        scores: bits.Number,
        within: Callable[[float], int],  # The mask of the rows that may lie within a reach.
        strangers: int = 0,  # The mask of the rows that share no key with a sparse query.
    ) -> Measured | None:
        """Measure a few rows of the highest scores, and then any that may be as near as those."""

        def measure(rows: int, found: Measured, allowed: float) -> Measured | None:
            alike = rows & strangers
            others = rows ^ alike
            if bits.count(others) > allowed:
                return None
            found = improve(ruler, self._points, query, k, bits.members(others), found)
            if not alike or ruler.leaves_out_strangers(query):
                return found
            positions = bits.members(alike)[::-1]
            estimates = self._to_strangers(ruler, query, positions)
            return trim(ruler, [*found, *zip(estimates, positions)], k)

        everyone = self._everyone
        most = SIFT_SEEDS * (k + 1)
        seeds = bits.lowest(bits.complement(scores, everyone), everyone, k, most)
        found = measure(seeds, [], budget + most)
        if found is None:
            return None
        reachable = within(ruler.reach(found[k - 1][0])) if len(found) >= k else everyone
        return measure(reachable & (everyone ^ seeds), found, budget)

    def _to_strangers(self, ruler: Ruler, query: Point, positions: list[int]) -> Iterable[float]:
        """Rows that share nothing with the query are equally far, so one is measured for all."""
        [estimate] = ruler.measure(query, [self._points[positions[0]]])
        return repeat(estimate)


class Scan(Engine):
    """Rules nothing out. It stands for the scan wherever an engine is expected."""

    renewal = 0

    def candidates(self, ruler: Ruler, query: Point, k: int, budget: float) -> Measured | None:
        return scan(ruler, self._points, query, k)
