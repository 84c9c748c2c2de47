"""Regression: the neighbours' values are averaged."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, overload

from .. import inputs
from ..core import AGGREGATES, Aggregate, Decider, Knn, Ties, Weights
from ..core.scores import r_squared
from ..metrics import MetricName
from ..search import Algorithm
from ..textbook.algorithm import Distance
from .base import Estimator, Rows

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from typing_extensions import TypeVar

    from .explanation import Explanation

    Prediction = TypeVar("Prediction", default=float)  # A list of floats, for several targets.
else:
    from typing import TypeVar

    Prediction = TypeVar("Prediction")

SampleWeight = Iterable[float]


class KNeighborsRegressor(Estimator[Prediction]):
    """Predicts the mean or the median of the k nearest rows' targets, one or several.

    >>> KNeighborsRegressor(2).fit([[1], [2], [9]], [10, 20, 90]).predict([[0]])
    [15.0]
    >>> KNeighborsRegressor(2).fit([[1], [2]], [[1, 10], [3, 30]]).predict([[0]])
    [[2.0, 20.0]]
    """

    def __init__(
        self,
        n_neighbors: int = 5,
        *,
        weights: Weights = "uniform",
        metric: MetricName | Distance = "minkowski",
        p: float = 2,
        ties: Ties = "share",
        algorithm: Algorithm = "auto",
        aggregate: Aggregate = "mean",
        n_jobs: int | None = None,
        max_rows: int | None = None,
    ) -> None:
        self.n_neighbors, self.weights, self.ties = n_neighbors, weights, ties
        self.metric, self.p, self.algorithm = metric, p, algorithm
        self.aggregate, self.n_jobs, self.max_rows = aggregate, n_jobs, max_rows
        self._use(self.blank())

    def _decider(self) -> Decider[Prediction]:
        return AGGREGATES[inputs.option("aggregate", self.aggregate, AGGREGATES)]

    @overload
    def fit(
        self, X: Rows, y: Iterable[float], sample_weight: SampleWeight | None = ...
    ) -> KNeighborsRegressor[float]: ...

    @overload
    def fit(
        self, X: Rows, y: Iterable[Iterable[float]], sample_weight: SampleWeight | None = ...
    ) -> KNeighborsRegressor[list[float]]: ...

    def fit(
        self, X: Rows, y: Iterable[object], sample_weight: SampleWeight | None = None
    ) -> KNeighborsRegressor[Any]:
        """Check and copy the rows and their targets, in place of any earlier ones."""
        self._fit(X, y, sample_weight)
        return self

    def partial_fit(
        self, X: Rows, y: Iterable[Prediction], sample_weight: SampleWeight | None = None
    ) -> KNeighborsRegressor[Prediction]:
        """Add rows to those that the model has."""
        self.knn_.add(X, y, sample_weight)
        return self

    def predict(self, X: Rows, *, executor: Executor | None = None) -> list[Prediction]:
        """The predicted value for each row, or a list of them for several targets."""
        knn = self.knn_
        return self._spread(knn.predict, knn.read(X), executor)

    def predict_interval(self, X: Rows, coverage: float = 0.9) -> list[tuple[float, float]]:
        """For each row, a low and a high value that hold the truth for this share of new rows."""
        from ..core.intervals import intervals

        knn: Knn[Any] = self.knn_
        return intervals(knn, knn.read(X), coverage)

    def explain(self, x: object) -> Explanation[Prediction]:
        """Why the model predicts what it does for the single row `x`. Print it for a table."""
        from .explanation import explain, read_one

        return explain(self.knn_, read_one(self.knn_, x))

    def score(self, X: Rows, y: Iterable[Prediction]) -> float:
        """The R² of `predict(X)`, or its mean over several targets."""
        inputs.same_columns(y, self.knn_.memory.targets)
        return r_squared(y, self.predict(X))
