"""How the features of a table become points, in the form that the metric takes."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import Any

from ..errors import InputError
from ..preprocessing import MOST_COORDINATES, Preprocessor
from ..tables import Column, Features, Table
from ..tables.table import quote
from ..textbook.distances import chebyshev, euclidean, gower, manhattan
from .options import Listener

Point = Sequence[Any]


class Space:
    """The training rows as points, and the steps that place other rows among them."""

    def __init__(self, features: Features, metric: str, scale: str) -> None:
        self.features, self.metric = features, metric
        self.categories = {
            column.name: {value: code for code, value in enumerate(dict.fromkeys(column.values))}
            for column in features.columns
            if column.kind in ("text", "words")
        }
        width = sum(map(len, self.categories.values()))
        if metric not in ("gower", "hamming") and width * len(features.table) > MOST_COORDINATES:
            widest = max(self.categories, key=lambda name: len(self.categories[name]))
            raise InputError(
                f"{features.table.source}: {quote(widest)} has too many categories for this many "
                "rows; --ignore it, or use --metric gower"
            )
        # Gower has its own way with scales and gaps. Hamming and Jaccard only test equality.
        self.scale = "none" if metric in ("gower", "hamming", "jaccard") else scale
        self.rows = self._rows(features)
        self.preprocessor = None if metric == "gower" else Preprocessor(self.scale).fit(self.rows)

    @cached_property
    def points(self) -> list[Any]:
        return self.place(self.features)

    def place(self, features: Features) -> list[Any]:
        """The points for the rows of any table."""
        rows = self._rows(features)
        if self.preprocessor is None:
            return rows
        with by_line(features.table):
            points = self.preprocessor.transform(rows)
        if self.metric == "cosine" and not all(map(any, points)):
            line = features.table.lines[list(map(any, points)).index(False)]
            raise InputError(
                f"{features.table.source}, line {line}: the row lies at the origin, so it has "
                "no cosine distance; choose another --metric"
            )
        return points

    def describe(self, listener: Listener) -> None:
        scaling = "" if self.scale == "none" else f", {self.scale} scaling"
        listener.note(f"{self.metric} distance{scaling} (--metric, --scale)")
        gaps = sum(row.count(None) for row in self.rows)
        if gaps and self.preprocessor:
            listener.note(
                f"gaps filled with the median or commonest value: {gaps:,} (--metric gower)"
            )

    def differences(self, x: Point, y: Point) -> dict[str, float]:
        """How far apart two points lie along each column alone, where they differ. Most first."""
        if self.metric == "gower":
            gaps = [gower([a], [b], [spread]) for a, b, spread in zip(x, y, self._ranges)]
        elif self.metric == "hamming":
            gaps = [float(a != b) for a, b in zip(x, y)]
        else:
            if self.metric == "cosine":  # Only the direction counts.
                x, y = _unit(x), _unit(y)
            norm = {"manhattan": manhattan, "chebyshev": chebyshev}.get(self.metric, euclidean)
            gaps = [norm(x[part], y[part]) for part in self._parts]
        ranked = sorted(zip(self.features.names, gaps), key=lambda pair: -pair[1])
        return {name: gap for name, gap in ranked if 0 < gap < math.inf}

    @cached_property
    def _parts(self) -> list[slice]:
        """Each column's coordinates."""
        sources = self.preprocessor.sources_ if self.preprocessor else []
        ends = list({source: end for end, source in enumerate(sources, 1)}.values())
        return list(map(slice, [0, *ends], ends))

    @cached_property
    def _ranges(self) -> list[float | None]:
        columns = ([v for v in c.values if isinstance(v, float)] for c in self.features.columns)
        return [max(numbers) - min(numbers) if numbers else None for numbers in columns]

    def _rows(self, features: Features) -> list[tuple[Any, ...]]:
        return list(zip(*(self._values(features.table, column) for column in features.columns)))

    def _values(self, table: Table, column: Column) -> list[Any]:
        if self.metric == "hamming" and column.kind == "text":  # One mismatch, so one coordinate.
            return [self.categories[column.name].get(value, -1) for value in column.values]
        if self.metric == "jaccard" and column.kind != "text":
            for row, value in enumerate(column.values):
                if value not in (0, 1, None):
                    problem = "is not 0 or 1, as Jaccard distance needs; see --ignore"
                    raise table.fault(row, table.index(column.name), problem)
            return [value or 0.0 for value in column.values]
        return column.values


@contextmanager
def by_line(table: Table, rows: Sequence[int] | None = None) -> Iterator[None]:
    """Where a batch of `rows` from the table (or all) fails at one row, name that row's line."""
    try:
        yield
    except InputError as error:
        rows = range(len(table)) if rows is None else rows
        if error.row is None and len(rows) != 1:
            raise InputError(f"{table.source}: {error}") from None
        line = table.lines[rows[error.row or 0]]
        raise InputError(f"{table.source}, line {line}: {error.cause or error}") from None


def _unit(point: Point) -> list[float]:
    length = math.hypot(*point)
    return [x / length for x in point]
