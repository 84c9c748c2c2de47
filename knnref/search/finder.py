"""The search layer's front door."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import count
from typing import Any

from ..textbook.algorithm import sort_by_distance
from .metric import Metric

ALGORITHMS = ("auto", "textbook")


class Finder:
    """Finds the nearest rows. Identical rows are searched once, under the first of them."""

    def __init__(self, metric: Metric, algorithm: str) -> None:
        self.metric = metric
        self.rows: list[Any] = []
        self.copies: dict[int, list[int]] = {}
        self._first: dict[Any, int] = {}
        self._distinct: list[int] = []

    def add(self, rows: Sequence[Any], metric: Metric) -> None:
        self.metric = metric
        for row, point in zip(count(len(self.rows)), rows):
            first = row if metric.kind == "own" else self._first.setdefault(point, row)
            if first == row:
                self._distinct.append(row)
            else:
                self.copies.setdefault(first, [first]).append(row)
            self.rows.append(self.rows[first] if first != row else point)

    def first_copy(self, row: int) -> int:
        return self._first.get(self.rows[row], row) if self.copies else row

    def expect(self, queries: int, k: int) -> None:
        pass

    def nearest(self, query: Any, k: int) -> list[tuple[float, int]]:
        distances = [self.metric.distance(query, self.rows[row]) for row in self._distinct]
        ranked = sort_by_distance(distances, self._distinct)
        last = ranked[min(k, len(ranked)) - 1][0]
        return [pair for pair in ranked if pair[0] <= last]
