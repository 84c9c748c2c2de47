"""Similarity search: the nearest rows, with no labels and no vote."""

from __future__ import annotations

from ..textbook.algorithm import Distance
from .base import Estimator, Rows


class NearestNeighbors(Estimator):
    """Finds the rows most like a new one.

    >>> NearestNeighbors(n_neighbors=2).fit([[0], [5], [9]]).kneighbors([[8]])
    ([[1.0, 3.0]], [[2, 1]])
    """

    def __init__(
        self,
        n_neighbors: int = 5,
        *,
        metric: str | Distance = "minkowski",
        p: float = 2,
        algorithm: str = "auto",
        n_jobs: int | None = None,
    ) -> None:
        super().__init__(
            n_neighbors=n_neighbors, metric=metric, p=p, algorithm=algorithm, n_jobs=n_jobs
        )

    def fit(self, X: Rows, y: object = None) -> NearestNeighbors:
        """Check and copy the rows, in place of any earlier ones. `y` is ignored."""
        self._fit(X, None)
        return self

    def partial_fit(self, X: Rows, y: object = None) -> NearestNeighbors:
        """Add rows to those that the model has."""
        self._add(X, None)
        return self
