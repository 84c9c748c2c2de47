"""Regression: the neighbours' values are averaged."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from .. import checks
from ..scoring import r_squared
from ..textbook.algorithm import Distance
from ..textbook.regression import weighted_mean, weighted_median
from .base import Rows
from .crowds import LARGEST_TERM, Crowd, Run, Tally, Total, median_of_runs
from .voting import Neighbors, VotingEstimator, Weights

if TYPE_CHECKING:
    from concurrent.futures import Executor

AGGREGATES = {"mean": weighted_mean, "median": weighted_median}


class KNeighborsRegressor(VotingEstimator[float]):
    """Predicts the mean or the median of the k nearest rows' targets.

    >>> KNeighborsRegressor(2).fit([[1], [2], [9]], [10, 20, 90]).predict([[0]])
    [15.0]
    """

    aggregate: str

    def __init__(
        self,
        n_neighbors: int = 5,
        *,
        weights: Weights = "uniform",
        metric: str | Distance = "minkowski",
        p: float = 2,
        ties: str = "share",
        algorithm: str = "auto",
        aggregate: str = "mean",
        n_jobs: int | None = None,
    ) -> None:
        super().__init__(
            n_neighbors=n_neighbors,
            weights=weights,
            metric=metric,
            p=p,
            ties=ties,
            algorithm=algorithm,
            aggregate=aggregate,
            n_jobs=n_jobs,
        )

    def _check_params(self) -> None:
        super()._check_params()
        checks.option("aggregate", self.aggregate, AGGREGATES)

    def fit(self, X: Rows, y: Iterable[float]) -> KNeighborsRegressor:
        """Check and copy the rows and their targets, in place of any earlier ones."""
        self._fit(X, y)
        return self

    def partial_fit(self, X: Rows, y: Iterable[float]) -> KNeighborsRegressor:
        """Add rows to those that the model has."""
        self._add(X, y)
        return self

    def _read_labels(self, y: Any, count: int) -> list[Any]:
        return checks.targets(y, count)

    def predict(self, X: Rows, *, executor: Executor | None = None) -> list[float]:
        """The predicted value for each row."""
        return self._answer("_predict", X, self.n_neighbors, executor)

    def score(self, X: Rows, y: Iterable[float]) -> float:
        """The R² of `predict(X)`."""
        return r_squared(y, self.predict(X))

    def _decide(self, neighbors: Neighbors, weights: Sequence[float]) -> float:
        if self._crowds and any(isinstance(label, list) for _, label in neighbors):
            return median_of_runs(neighbors, weights)
        return AGGREGATES[self.aggregate](neighbors, weights)

    def _crowd_type(self, labels: list[Any]) -> type[Crowd]:
        if self.aggregate == "median":
            return Run
        return Total if max(map(abs, labels)) < LARGEST_TERM else Tally
