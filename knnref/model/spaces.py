"""How the features of a table become points, in the form that each kind of metric takes."""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, cast

from .. import inputs
from ..errors import InputError
from ..metrics import (
    METRICS,
    AnyMetric,
    Category,
    Cosine,
    Gower,
    GreatCircle,
    Hamming,
    Jaccard,
    Levenshtein,
    Minkowski,
    Mixed,
    Vectors,
    metric_named,
)
from ..metrics.directions import unit_vector
from ..metrics.records import MOST_ONE_HOT
from ..preprocessing import one_hot
from ..tables import Column, Features
from ..tables.table import name_key
from ..textbook.distances import gower
from .axes import Axis, Categories, Numbers, learn_axis
from .examples import by_line


class Space:
    """Rows as the tuples of their values, which is all that a metric of one's own can expect."""

    scaled = False  # Whether the columns' scales and weights have a say.
    fills_gaps = False  # Among numbers, with the median.
    reads_words = False

    def __init__(
        self,
        training: Features,
        metric: str,
        scale: str,
        weights: Mapping[str, float],
        axes: Sequence[Axis] = (),  # Learnt from the training rows, unless they are given.
    ) -> None:
        self.training, self.name = training, metric
        self.weights = [weights.get(name, 1.0) for name in training.names]
        self.axes = list(axes) or [learn_axis(column, scale) for column in training.columns]

    def metric(self) -> AnyMetric:
        return metric_named(self.name)

    def rows(self, features: Features) -> list[Any]:
        """The rows of any table, for the metric to read."""
        return list(zip(*map(_cells, features.columns)))

    def along(self, x: Any, y: Any) -> Sequence[float]:
        """How far apart two points lie along each column alone."""
        return [float(a != b) for a, b in zip(x, y)]

    def differences(self, x: Any, y: Any) -> dict[str, float]:
        """The columns in which two points differ, and by how much. The largest comes first."""
        ranked = sorted(zip(self.training.names, self.along(x, y)), key=lambda pair: -pair[1])
        return {name: gap for name, gap in ranked if 0 < gap < math.inf}


class _Coordinates(Space):
    """One coordinate a column: a number on its axis, or the code of a category."""

    fills_gaps = True

    def rows(self, features: Features) -> list[Any]:
        return list(zip(*self._encoded(features)))

    def _encoded(self, features: Features) -> list[list[float]]:
        return [
            axis.encode(column.values, weight)
            if isinstance(axis, Numbers)
            else axis.encode(column.values)
            for axis, column, weight in zip(self.axes, features.columns, self.weights)
        ]


class _Scaled(_Coordinates):
    """Two categories are as far apart as their 0/1 coordinates would be, at one comparison."""

    scaled = True

    @cached_property
    def _mixed(self) -> Mixed:
        p, pairs = cast(Minkowski, super().metric()).p, list(zip(self.axes, self.weights))
        costs = [
            Category(weight * 2 ** (1 / p), len(axis.names))
            if isinstance(axis, Categories)
            else None
            for axis, weight in pairs
        ]
        offsets = [axis.offset() * weight for axis, weight in pairs if isinstance(axis, Numbers)]
        return Mixed(p, costs).replace(offset=math.fsum(offsets))

    def metric(self) -> AnyMetric:
        mixed = self._mixed
        return mixed if any(mixed.columns) else super().metric().replace(offset=mixed.offset)

    def along(self, x: Any, y: Any) -> Sequence[float]:
        return self._mixed.differences(x, y)


class _OneHot(_Coordinates):
    """For any other distance between vectors, each category has a 0/1 coordinate of its own."""

    scaled = True

    @cached_property
    def _widths(self) -> list[int]:
        return [len(axis.names) if isinstance(axis, Categories) else 1 for axis in self.axes]

    def rows(self, features: Features) -> list[Any]:
        columns = []
        for axis, cells, weight in zip(self.axes, self._encoded(features), self.weights):
            if isinstance(axis, Numbers):
                columns.append(cells)
            else:
                columns += one_hot(cells, range(len(axis.names)), weight)
        return list(zip(*columns))

    def along(self, x: Any, y: Any) -> Sequence[float]:
        gaps = (abs(a - b) for a, b in zip(x, y))
        return [max([next(gaps) for _ in range(width)]) for width in self._widths]


class _Directions(_OneHot):
    """Where categories are many, a row is a mapping that leaves out its zeros."""

    def rows(self, features: Features) -> list[Any]:
        rows: list[Any]
        if max(self._widths) <= MOST_ONE_HOT:
            rows = super().rows(features)
            directed = list(map(any, rows))
        else:
            rows = [dict(self._items(row)) for row in zip(*self._encoded(features))]
            directed = [any(row.values()) for row in rows]
        if not all(directed):
            with by_line(features.table, [directed.index(False)]):
                raise InputError(
                    "the row lies at the origin, so it has no cosine distance; "
                    "choose another --metric"
                )
        return rows

    def _items(self, row: Sequence[float]) -> Iterator[tuple[int, float]]:
        start = 0
        for axis, cell, weight, width in zip(self.axes, row, self.weights, self._widths):
            if isinstance(axis, Numbers):
                yield start, cell
            elif cell >= 0:
                yield start + int(cell), weight
            start += width

    def along(self, x: Any, y: Any) -> Sequence[float]:
        if isinstance(x, Mapping):
            x, y = ([row.get(n, 0.0) for n in range(sum(self._widths))] for row in (x, y))
        return super().along(unit_vector(x), unit_vector(y))


class _Records(Space):
    """Gower has its own way with scales and with gaps among numbers."""

    @cached_property
    def _ranges(self) -> list[float | None]:
        columns = ([v for v in c.values if isinstance(v, float)] for c in self.training.columns)
        return [max(numbers) - min(numbers) if numbers else None for numbers in columns]

    def along(self, x: Any, y: Any) -> Sequence[float]:
        return [gower([a], [b], [spread]) for a, b, spread in zip(x, y, self._ranges)]


class _Sets(Space):
    """A row is the set of its ticks, categories and words, each with its column's index."""

    reads_words = True

    @cached_property
    def _bands(self) -> dict[str, Numbers]:
        """Beside free text, a number is one more word: its band, half a deviation wide."""
        columns = self.training.columns
        if all(column.kind != "words" for column in columns):
            return {}
        axes = {column.name: learn_axis(column, "blend") for column in columns}
        return {name: axis for name, axis in axes.items() if isinstance(axis, Numbers)}

    def rows(self, features: Features) -> list[Any]:
        table = features.table
        rows: list[set[str]] = [set() for _ in table.lines]
        for index, (name, kind, values, _) in enumerate(features.columns):
            if name in self._bands:
                kind, values = "text", [x // 1 for x in self._bands[name].encode(values, 2)]
            for row, value in enumerate(values):
                if kind == "words":
                    rows[row].update([f"{index} {w}" for w in re.findall(r"\w+", value or "")])
                elif kind == "text" or value == 1:
                    rows[row].add(f"{index} {value or ''}")
                elif value:
                    problem = "is not 0 or 1, as Jaccard distance needs; see --ignore"
                    raise table.fault(row, table.index(name), problem)
        return rows

    def along(self, x: Any, y: Any) -> Sequence[float]:
        unshared = Counter(int(item.partition(" ")[0]) for item in x ^ y)
        return [float(unshared[index]) for index in range(len(self.axes))]


class _Places(Space):
    def rows(self, features: Features) -> list[Any]:
        north = [c for c in features.columns if "lat" in name_key(c.name)]
        east = [c for c in features.columns if c not in north]
        if len(north) != 1 or len(east) != 1 or {north[0].kind, east[0].kind} != {"number"}:
            raise InputError(
                f"{features.table.source}: {self.name} distance needs two columns of degrees, "
                "of which one has 'lat' in its name; pass them as --features"
            )
        return list(zip(north[0].values, east[0].values))

    def along(self, x: Any, y: Any) -> Sequence[float]:
        distance = self.metric().distance
        gaps = [distance(x, (y[0], x[1])), distance(x, (x[0], y[1]))]
        return gaps if "lat" in name_key(self.training.names[0]) else gaps[::-1]


class _Strings(Space):
    reads_words = True

    def rows(self, features: Features) -> list[Any]:
        column, *others = features.columns
        if others or column.kind not in ("text", "words"):
            raise InputError(
                f"{features.table.source}: {self.name} distance needs one column of text; "
                "pass it as --features"
            )
        return _cells(column)

    def along(self, x: Any, y: Any) -> Sequence[float]:
        return [self.metric().distance(x, y)]


# The first that a metric descends from.
_SPACES: dict[type[AnyMetric], type[Space]] = {
    Minkowski: _Scaled,
    Cosine: _Directions,
    GreatCircle: _Places,
    Vectors: _OneHot,
    Hamming: _Coordinates,
    Gower: _Records,
    Jaccard: _Sets,
    Levenshtein: _Strings,
}


def space_for(metric: str) -> type[Space]:
    kind = METRICS[inputs.option("metric", metric, METRICS)]
    return next((_SPACES[base] for base in _SPACES if issubclass(kind, base)), Space)


def _cells(column: Column) -> list[Any]:
    """The column's values, where a gap in text is a category of its own."""
    is_text = column.kind in ("text", "words")
    return [value or "" for value in column.values] if is_text else column.values
