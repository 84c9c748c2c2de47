"""The plane of two columns: its axes, the rows that lie in it, and the colours of their labels."""

from __future__ import annotations

import math
from collections.abc import Callable, Collection, Sequence
from random import Random
from typing import NamedTuple, Optional

from ..core import Knn
from ..errors import InputError
from .axes import around, without_outliers
from .paints import Classes, Values

Position = tuple[float, float]  # x and y, in the units of two columns or in pixels.
MaybePosition = tuple[Optional[float], Optional[float]]  # Of a row, with `None` for a gap.


class PlaneModel(NamedTuple):
    """A kNN that holds the plane's rows, and the way from points in the plane to its queries."""

    knn: Knn[object]
    read: Callable[[Sequence[Position]], Sequence[object]]


class Plane:
    """A square, `size` pixels across. A row with a gap has no place in it."""

    def __init__(
        self,
        rows: Sequence[MaybePosition],
        paints: Classes | Values,
        names: Sequence[object],
        size: int,
        dates: Sequence[bool] = (False, False),  # Whether each column counts days.
    ) -> None:
        self.rows = rows
        self.paints = paints
        self.names = names
        self.size = size
        self.points = {
            row: (x, y) for row, (x, y) in enumerate(rows) if x is not None and y is not None
        }
        if not self.points:
            raise InputError("every row has a gap in one of the two columns; choose others")
        groups = [paints.of_rows[row] for row in self.points]
        self.x, self.y = [
            around(without_outliers(column, groups), size, str(name))._replace(dates=dated)
            for column, name, dated in zip(zip(*self.points.values()), names, dates)
        ]

    def grid(self, side: int) -> list[Position]:
        """The middle of each cell, line by line from the top."""
        xs, ys = self.x.middles(side), self.y.middles(side)
        return [(x, y) for y in reversed(ys) for x in xs]

    def place(self, point: Position) -> Position:
        """The pixel of a point. One that is off the scale stops at the edge."""
        return self.x.place(point[0]), self.size - self.y.place(point[1])

    def holds(self, point: Position) -> bool:
        return self.x.holds(point[0]) and self.y.holds(point[1])

    def off_the_scale(self, shown: Collection[Position]) -> list[str]:
        """Notes on the shown rows that lie beyond the axes, and on how far all the rows reach."""
        notes = []
        if count := sum([not self.holds(point) for point in shown]):
            notes.append(f"Hollow marks on the edge are off the scale: {count:,} of the rows.")
        columns = zip(*self.points.values())
        for axis, name, column, some in zip((self.x, self.y), self.names, columns, zip(*shown)):
            notes += axis.overrun(column, name, some)
        return notes + self.paints.notes

    def marks(self, most: int) -> tuple[str, list[str]]:
        """Markers for about `most` rows at most, and notes on those that are not in their place."""
        groups: dict[tuple[int, bool], list[Position]] = {}
        for row, point in self.points.items():
            key = self.paints.of_rows[row], not self.holds(point)
            groups.setdefault(key, []).append(self.place(point))
        complete = len(self.points)
        notes = []
        if complete < len(self.rows):
            notes.append(f"Not shown, for a gap: {len(self.rows) - complete:,} of the rows.")
        notes += self.off_the_scale(self.points.values())
        if complete > most:
            for key, places in groups.items():  # Rounding up keeps a rare class in sight.
                share = math.ceil(len(places) * most / complete)
                groups[key] = Random(0).sample(sorted(places), share)
            shown = sum(map(len, groups.values()))
            notes.append(f"{shown} of {complete:,} rows are shown; all vote.")
        rarest_on_top = sorted(groups, key=lambda key: (-len(groups[key]), key))
        marks = [
            self.paints.marks(paint, groups[paint, outside], hollow=outside)
            for paint, outside in rarest_on_top
        ]
        return "".join(marks), notes
