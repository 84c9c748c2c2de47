"""Similarity search: the nearest rows, with no labels and no vote."""

from __future__ import annotations

from collections.abc import Iterable

from ..core import Classify
from ..metrics import MetricName
from ..search import Algorithm
from ..textbook.algorithm import Distance
from .base import Estimator, Rows


class _Unlabelled(Classify[None]):
    def read(self, y: Iterable[None], count: int, like: None = None) -> list[None]:
        return [None] * count


class NearestNeighbors(Estimator[None]):
    """Finds the rows most like a new one.

    >>> NearestNeighbors(n_neighbors=2).fit([[0], [5], [9]]).kneighbors([[8]])
    ([[1.0, 3.0]], [[2, 1]])
    """

    def __init__(
        self,
        n_neighbors: int = 5,
        *,
        metric: MetricName | Distance = "minkowski",
        p: float = 2,
        algorithm: Algorithm = "auto",
        n_jobs: int | None = None,
        max_rows: int | None = None,
    ) -> None:
        self.n_neighbors, self.metric, self.p = n_neighbors, metric, p
        self.algorithm, self.n_jobs, self.max_rows = algorithm, n_jobs, max_rows
        self._use(self.blank())

    def _decider(self) -> _Unlabelled:
        return _Unlabelled()

    def fit(self, X: Rows, y: object = None) -> NearestNeighbors:
        """Check and copy the rows, in place of any earlier ones. `y` is ignored."""
        self._fit(X, (), None)
        return self

    def partial_fit(self, X: Rows, y: object = None) -> NearestNeighbors:
        """Add rows to those that the model has."""
        self.knn_.add(X, ())
        return self
