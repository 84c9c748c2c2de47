"""What kind of rows a model holds, and which distance compares them."""

from __future__ import annotations

import math
from collections.abc import Iterator, Set
from typing import Any, NamedTuple

from .. import checks
from ..checks.takes import column_range, unchecked
from ..errors import InputError
from ..search import Metric
from ..textbook import distances
from ..textbook.algorithm import Distance

DISTANCES: dict[str, Any] = {
    "minkowski": distances.minkowski,
    "euclidean": distances.euclidean,
    "manhattan": distances.manhattan,
    "chebyshev": distances.chebyshev,
    "cosine": distances.cosine,
    "hamming": distances.hamming,
    "jaccard": distances.jaccard,
    "gower": distances.gower,
}
_POWERS = {"manhattan": 1, "euclidean": 2, "chebyshev": math.inf}


def metric_named(metric: str | Distance, p: float) -> Metric:
    """The metric that the parameters name. One of knnref's own functions counts as its name."""
    checks.power(p)
    name = next((name for name, function in DISTANCES.items() if function is metric), metric)
    if callable(name):
        return Metric(name, "own")
    formula = unchecked(DISTANCES[checks.option("metric", name, DISTANCES, "a function")])
    if name != "minkowski" and name not in _POWERS:
        return Metric(formula, name)
    p = float(_POWERS.get(name, p))
    if p in distances.NAMED_POWERS:
        return Metric(unchecked(distances.NAMED_POWERS[p]), "minkowski", p)
    return Metric(lambda x, y: formula(x, y, p), "minkowski", p)


class Schema(NamedTuple):
    """What the training rows have settled so far. It is replaced, never changed."""

    metric: Metric
    width: int | None = None  # 0 for sets and for a user's own objects.
    names: list[Any] | None = None
    numeric: tuple[bool | None, ...] = ()  # For Gower: which columns hold numbers,
    spans: tuple[tuple[float, float], ...] = ()  # and the lowest and highest of each.

    def read(self, X: Any) -> list[Any]:
        """Check rows against the schema, and copy them into the form that the distance takes."""
        if self.names is not None:
            checks.same_columns(X, self.names)
        kind = self.metric.kind
        if kind == "own":
            return checks.objects(X)
        if kind == "jaccard":
            return self._read_sets(checks.rows(X))
        if kind == "gower":
            table = checks.mixed(X, self.width)
            for column, (cells, numeric) in enumerate(zip(zip(*table), self.numeric)):
                checks.holds_numbers(cells, column, numeric)
            return table
        vectors = checks.vectors(X, self.width)
        if kind == "cosine":
            checks.directions(vectors)
        return vectors

    def _read_sets(self, given: list[Any]) -> list[frozenset[Any]]:
        if given and self.width is not None and isinstance(given[0], Set) != (self.width == 0):
            raise InputError(
                f"row 0 is {'a set' if self.width else 'not a set'}, unlike the training rows; "
                f"pass a list of {'0/1 rows' if self.width else 'sets'}"
            )
        return checks.sets(given, self.width)

    def learn(self, X: Any) -> tuple[Schema, list[Any]]:
        """Read training rows, and return them with the schema that takes them into account."""
        checks.same_columns(X, self.names)
        names, kind = checks.column_names(X), self.metric.kind
        if kind == "jaccard":  # Sets forget the width of the 0/1 rows that they came from.
            X = [tuple(row) if isinstance(row, Iterator) else row for row in checks.rows(X)]
        points = checks.some(self.read(X))
        schema = self
        if self.width is None:
            first = X[0] if kind == "jaccard" else points[0]
            has_columns = kind != "own" and not isinstance(first, Set)
            schema = self._replace(width=len(first) if has_columns else 0, names=names)
        schema = schema.with_ranges(points)
        for column in checks.category_columns(X) if kind == "gower" else ():
            if schema.numeric[column]:
                raise InputError(
                    f"column {column} is a category of numbers, which Gower distance would "
                    "subtract; convert it with astype(str), or with astype(float) if that is meant"
                )
        return schema, points

    def with_ranges(self, points: list[Any]) -> Schema:
        """For Gower distance, widen each column's range to cover the points."""
        if self.metric.kind != "gower":
            return self
        numeric, spans = [], []
        for column, cells in enumerate(zip(*points)):
            numeric.append(
                checks.holds_numbers(cells, column, self.numeric[column] if self.numeric else None)
            )
            low, high = self.spans[column] if self.spans else (math.inf, -math.inf)
            numbers = [cell for cell in cells if type(cell) is float]
            spans.append((min([low, *numbers]), max([high, *numbers])))
        ranges = tuple(
            column_range(high - low, column) if low <= high else None
            for column, (low, high) in enumerate(spans)
        )
        gower = unchecked(distances.gower)
        metric = Metric(lambda x, y: gower(x, y, ranges), "gower", ranges=ranges)
        return self._replace(metric=metric, numeric=tuple(numeric), spans=tuple(spans))
