"""How the features of a table become points, in the form that each kind of metric takes."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any, cast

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
from .axes import Axis, Categories, Numbers, Texts
from .examples import by_line

if TYPE_CHECKING:
    from ..metrics.texts import WithTexts
    from ..metrics.vocabulary import Vocabulary


class Space:
    """Rows as the tuples of their values, which is all that a metric of one's own can expect."""

    scaled = False  # Whether the columns' scales and weights have a say.
    fills_gaps = False  # Among numbers, with the median.
    reads_words = False

    def __init__(
        self,
        training: Sequence[Column],
        metric: str,
        weights: Sequence[float],
        axes: Sequence[Axis],
    ) -> None:
        self.training = training
        self.name = metric
        self.weights = weights
        self.axes = axes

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
        gaps: dict[str, float] = {}
        for column, gap in zip(self.training, self.along(x, y)):
            if 0 < gap < math.inf:  # Several columns share a name if they are one trend's.
                gaps[column.name] = gaps.get(column.name, 0.0) + gap
        return dict(sorted(gaps.items(), key=lambda pair: -pair[1]))

    def shared(self, name: str, one: str, other: str) -> list[str]:
        """What two texts of a column have in common, for a person to read."""
        from ..metrics.words import words

        return sorted(set(words(one)).intersection(words(other)))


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
            if not isinstance(axis, Texts)
        ]


class _Scaled(_Coordinates):
    """Two categories are as far apart as their 0/1 coordinates would be, at one comparison."""

    scaled = True

    def _costs(self, p: float) -> tuple[list[Category | None], float]:
        """What `Mixed` must know of the numbers and categories, and the length of their offset."""
        costs: list[Category | None] = []
        offsets = []
        for axis, weight in zip(self.axes, self.weights):
            if isinstance(axis, Categories):
                costs.append(Category(weight * 2 ** (1 / p), len(axis.names)))
            elif isinstance(axis, Numbers):
                costs.append(None)
                offsets.append(axis.offset() * weight)
        return costs, math.fsum(offsets)

    @cached_property
    def _mixed(self) -> Mixed:
        p = cast(Minkowski, super().metric()).p
        costs, offset = self._costs(p)
        return Mixed(p, costs).replace(offset=offset)

    def metric(self) -> AnyMetric:
        mixed = self._mixed
        return mixed if any(mixed.columns) else super().metric().replace(offset=mixed.offset)

    def along(self, x: Any, y: Any) -> Sequence[float]:
        return self._mixed.differences(x, y)


class _Summed(_Scaled):
    """Manhattan distance, where a column of free text adds its cosine distance."""

    reads_words = True

    @cached_property
    def _vocabularies(self) -> dict[str, Vocabulary]:
        from ..metrics.vocabulary import Vocabulary

        return {
            column.name: Vocabulary(_cells(column)[: axis.counted])
            for column, axis in zip(self.training, self.axes)
            if isinstance(axis, Texts)
        }

    @cached_property
    def _with_texts(self) -> WithTexts:
        from ..metrics.texts import WithTexts

        costs, offset = self._costs(1)
        weights = [w for axis, w in zip(self.axes, self.weights) if isinstance(axis, Texts)]
        return WithTexts(costs, weights).replace(offset=offset)

    def metric(self) -> AnyMetric:
        return self._with_texts

    def rows(self, features: Features) -> list[Any]:
        vectors = [
            map(cache(self._vocabularies[column.name].vector), _cells(column))
            for column, axis in zip(features.columns, self.axes)
            if isinstance(axis, Texts)
        ]
        return list(zip(*self._encoded(features), *vectors))

    def along(self, x: Any, y: Any) -> Sequence[float]:
        gaps = self._with_texts.differences(x, y)  # The texts come last.
        places = sorted(range(len(gaps)), key=lambda place: isinstance(self.axes[place], Texts))
        return [gap for _, gap in sorted(zip(places, gaps))]

    def shared(self, name: str, one: str, other: str) -> list[str]:
        from ..metrics.words import shared_words

        return shared_words(self._vocabularies[name], one, other)


class _OneHot(_Coordinates):
    """For any other distance between vectors, each category has a 0/1 coordinate of its own."""

    scaled = True

    @cached_property
    def _widths(self) -> list[int]:
        return [len(axis.names) if isinstance(axis, Categories) else 1 for axis in self.axes]

    def rows(self, features: Features) -> list[Any]:
        columns = []
        for axis, cells, weight in zip(self.axes, self._encoded(features), self.weights):
            if isinstance(axis, Categories):
                columns += one_hot(cells, range(len(axis.names)), weight)
            else:
                columns.append(cells)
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
        columns = ([v for v in c.values if isinstance(v, float)] for c in self.training)
        return [max(numbers) - min(numbers) if numbers else None for numbers in columns]

    def along(self, x: Any, y: Any) -> Sequence[float]:
        return [gower([a], [b], [spread]) for a, b, spread in zip(x, y, self._ranges)]


class _Sets(Space):
    """A row is the set of its ticks, categories and words, each with its column's index."""

    reads_words = True

    def rows(self, features: Features) -> list[Any]:
        from ..metrics.words import words

        table = features.table
        rows: list[set[str]] = [set() for _ in table.lines]
        for index, (name, kind, values, _) in enumerate(features.columns):
            for row, value in enumerate(values):
                if kind == "words":
                    rows[row].update([f"{index} {w}" for w in words(value or "")])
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
        return gaps if "lat" in name_key(self.training[0].name) else gaps[::-1]


class _Strings(Space):
    reads_words = True

    def rows(self, features: Features) -> list[Any]:
        column, *others = features.columns
        if others or not column.holds_text:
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


def space_for(metric: str, columns: Sequence[Column] = ()) -> type[Space]:
    kind = METRICS[inputs.option("metric", metric, METRICS)]
    texts = [column.kind == "words" for column in columns]
    if any(texts) and (metric == "manhattan" or (metric == "cosine" and all(texts))):
        return _Summed
    return next((_SPACES[base] for base in _SPACES if issubclass(kind, base)), Space)


def _cells(column: Column) -> list[Any]:
    """The column's values, where a gap in text is a category of its own."""
    return [value or "" for value in column.values] if column.holds_text else column.values
