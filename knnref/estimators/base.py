"""What every estimator is: its parameters, its rows, and a way to find the nearest of them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import repeat
from typing import TYPE_CHECKING, Any, Literal, TypeVar, overload

from .. import checks
from ..errors import InputError
from ..search import ALGORITHMS, Finder
from ..textbook.algorithm import Distance
from .schema import Schema, metric_named

if TYPE_CHECKING:
    from concurrent.futures import Executor

Model = TypeVar("Model", bound="Estimator")
Rows = Iterable[Any]
Found = list[tuple[float, int]]  # Distances and rows, nearest first.

PICKLE_FORMAT = 1


class Estimator:
    """The part that `NearestNeighbors`, the classifier and the regressor share."""

    n_neighbors: int
    metric: str | Distance
    p: float
    algorithm: str
    n_jobs: int | None

    # Parameters

    def __init__(self, **params: Any) -> None:
        vars(self).update(params)
        self._param_names = tuple(params)
        self._check_params()
        self._schema = Schema(metric_named(self.metric, self.p))
        self._finder = Finder(self._schema.metric, self.algorithm)
        self._labels: list[Any] = []

    def _check_params(self) -> None:
        checks.whole_number("n_neighbors", self.n_neighbors)
        checks.option("algorithm", self.algorithm, ALGORITHMS)
        if self.n_jobs not in (None, -1):
            checks.whole_number("n_jobs (-1 means every core)", self.n_jobs)

    def get_params(self) -> dict[str, Any]:
        """The parameters, by name. `type(model)(**model.get_params())` is an unfitted copy."""
        return {name: getattr(self, name) for name in self._param_names}

    def set_params(self: Model, **params: Any) -> Model:
        """Change parameters. The model keeps its rows, and answers as if fitted anew."""
        for name in params:
            checks.option("parameter", name, self._param_names)
        changed = type(self)(**{**self.get_params(), **params})
        if self._finder.rows:
            changed._fit(self._rows_as_given(), self._labels)
            changed._schema = changed._schema._replace(names=self._schema.names)
        vars(self).update(vars(changed))
        return self

    def _rows_as_given(self) -> list[Any]:
        if self._schema.metric.kind == "jaccard" and self._schema.width:
            columns = range(self._schema.width)
            return [[column in row for column in columns] for row in self._finder.rows]
        return self._finder.rows

    if not TYPE_CHECKING:  # A type checker would take it to allow any attribute.

        def __setattr__(self, name, value):
            if name in vars(self).get("_param_names", ()):
                self.set_params(**{name: value})
            else:
                super().__setattr__(name, value)

    def __repr__(self) -> str:
        defaults = type(self)().get_params()
        changed = [f"{k}={v!r}" for k, v in self.get_params().items() if v != defaults[k]]
        return f"{type(self).__name__}({', '.join(changed)})"

    # Fitting

    def _fit(self, X: Rows, y: Any) -> None:
        """Replace the rows. A fresh model takes them first, so a refusal leaves this one be."""
        fresh = type(self)(**self.get_params())
        fresh._add(X, y)
        checks.neighbor_count(self.n_neighbors, len(fresh._finder.rows))
        fresh._check_labels(fresh._labels)
        vars(self).update(vars(fresh))

    def _add(self, X: Rows, y: Any) -> None:
        """Take more rows. Nothing changes until all of them are checked."""
        schema, points = self._schema.learn(X)
        self._store(schema, points, self._read_labels(y, len(points)))

    def _read_labels(self, y: Any, count: int) -> list[Any]:
        return []

    def _check_labels(self, labels: list[Any]) -> None:
        """Check what can be known only once all the labels are in."""

    def _store(self, schema: Schema, points: list[Any], labels: list[Any]) -> None:
        self._schema = schema
        self._labels += labels
        self._finder.add(points, schema.metric)

    def __getstate__(self) -> dict[str, Any]:
        return {
            "format": PICKLE_FORMAT,
            "params": self.get_params(),
            "rows": self._finder.rows,
            "labels": self._labels,
            "width": self._schema.width,
            "names": self._schema.names,
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        if state["format"] != PICKLE_FORMAT:
            raise InputError("a later release of knnref saved this model; upgrade to open it")
        vars(self).update(vars(type(self)(**state["params"])))
        if state["rows"]:
            schema = self._schema._replace(width=state["width"], names=state["names"])
            self._store(schema.with_ranges(state["rows"]), state["rows"], state["labels"])

    # Searching

    def _check_ready(self, k: int) -> None:
        if not self._finder.rows:
            raise InputError("the model has no rows; call fit first")
        if k > len(self._finder.rows):
            checks.neighbor_count(k, len(self._finder.rows))

    def _answer(self, method: str, X: Rows, k: int, executor: Executor | None) -> list[Any]:
        """Check the rows, and call a method that takes them with k, here or in workers."""
        self._check_ready(k)
        return self._spread(method, self._schema.read(X), k, executor)

    def _spread(
        self, method: str, work: Sequence[Any], k: int, executor: Executor | None
    ) -> list[Any]:
        if executor is None and self.n_jobs is None:
            answers: list[Any] = getattr(self, method)(work, k)
            return answers
        from .parallel import spread

        size = len(self._finder.rows)
        return spread(self, method, work, k, size, self.n_jobs, executor)

    def _search(self, queries: Sequence[Any], k: int, exact: bool = True) -> Iterator[Found]:
        self._finder.expect(len(queries), k)
        return map(self._finder.nearest, queries, repeat(k), repeat(exact))

    def _first_rows(self, found: Found, k: int) -> Found:
        """Exactly k rows, copies included, by distance and then by index."""
        copies = self._finder.copies
        if copies:
            found = sorted(
                [(d, row) for d, first in found for row in copies.get(first, [first])[:k]]
            )
        return found[:k]

    def _nearest_rows(self, queries: Sequence[Any], k: int) -> list[Found]:
        return [self._first_rows(found, k) for found in self._search(queries, k)]

    def _nearest_others(self, rows: Sequence[int], k: int) -> list[Found]:
        found = self._nearest_rows([self._finder.rows[row] for row in rows], k + 1)
        return [[pair for pair in near if pair[1] != row][:k] for row, near in zip(rows, found)]

    @overload
    def kneighbors(
        self,
        X: Rows | None = ...,
        n_neighbors: int | None = ...,
        return_distance: Literal[True] = ...,
        *,
        executor: Executor | None = ...,
    ) -> tuple[list[list[float]], list[list[int]]]: ...

    @overload
    def kneighbors(
        self,
        X: Rows | None = ...,
        n_neighbors: int | None = ...,
        *,
        return_distance: Literal[False],
        executor: Executor | None = ...,
    ) -> list[list[int]]: ...

    def kneighbors(
        self,
        X: Rows | None = None,
        n_neighbors: int | None = None,
        return_distance: bool = True,
        *,
        executor: Executor | None = None,
    ) -> tuple[list[list[float]], list[list[int]]] | list[list[int]]:
        """The distances and indices of the k nearest training rows, by distance and then index.

        Without `X`, the neighbours of each training row among the others.
        """
        k = self.n_neighbors if n_neighbors is None else checks.whole_number("k", n_neighbors)
        if X is None:
            self._check_ready(k)
            checks.neighbor_count(k, len(self._finder.rows) - 1)
            found = self._spread("_nearest_others", range(len(self._finder.rows)), k, executor)
        else:
            found = self._answer("_nearest_rows", X, k, executor)
        indices = [[row for _, row in near] for near in found]
        return ([[d for d, _ in near] for near in found], indices) if return_distance else indices
