"""An engine at work: it knows positions in a fixed list, while rows have numbers and may leave."""

from __future__ import annotations

from ..textbook.algorithm import Point
from .engine import Engine
from .ruler import Measured, Ruler
from .scan import scan

# After an engine gives up, the scan takes up to so many queries. A longer pause wastes less on an
# engine that keeps failing, but is slower to notice that the queries suit it again.
LONGEST_PAUSE = 32
# Where too many of the points found were removed, the next search asks for this many times as many.
# Larger steps mean fewer searches, but more rows that are measured for nothing.
REMOVED_GROWTH = 3


class Index:
    """An engine, the points that it was built on, and the row that each of them stands for."""

    def __init__(self, engine: Engine, points: list[Point], rows: list[int], budget: float):
        self.engine = engine
        self.points = points
        self.rows = rows
        self.removed: set[int] = set()
        self._budget = budget  # To measure more points than this, the scan is quicker.
        self._backoff = 1  # It doubles each time that the engine gives up, until it succeeds.
        self._pause = 0  # How many more queries go straight to the scan.

    def by(self, engine: Engine) -> Index:
        """The same rows, under another engine that was built on these points."""
        other = Index(engine, self.points, self.rows, self._budget)
        other.removed = self.removed
        return other

    def nearest(self, ruler: Ruler, query: Point, k: int) -> Measured:
        """The estimate and the row of each point that could be among the k nearest."""
        rows = self.rows
        removed = self.removed
        if not removed:
            return [(d, rows[position]) for d, position in self._candidates(ruler, query, k)]
        # Ask for extra points: twice as many as are likely to have been removed, and one more.
        asked = k + 2 * k * len(removed) // len(rows) + 1
        while True:
            near = [(d, rows[position]) for d, position in self._candidates(ruler, query, asked)]
            kept = [hit for hit in near if hit[1] not in removed]
            if asked >= len(rows) or len(near) < asked:  # There are no more to be had.
                return kept
            if len(kept) >= k and kept[k - 1][0] <= near[asked - 1][0]:  # None can be missing.
                return kept
            asked *= REMOVED_GROWTH

    def _candidates(self, ruler: Ruler, query: Point, k: int) -> Measured:
        if self._pause > 0:
            self._pause -= 1
        elif k < len(self.points):
            near = self.engine.candidates(ruler, query, k, self._budget)
            if near is not None:
                self._backoff = 1
                return near
            self._pause = self._backoff // 2  # 0, 1, 2, 4, ... for failures in a row.
            self._backoff = 2 * min(self._backoff, LONGEST_PAUSE)
        return scan(ruler, self.points, query, k)
