"""Regression: the neighbours' values are averaged."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from .. import checks
from ..scoring import r_squared
from ..textbook.algorithm import Distance
from ..textbook.regression import median, weighted_mean, weighted_median
from .base import Found, Rows
from .voting import Neighbors, Ranking, VotingEstimator, Weights

if TYPE_CHECKING:
    from concurrent.futures import Executor

AGGREGATES = {"mean": weighted_mean, "median": weighted_median}
MANY_VALUES = 64  # Identical rows with more distinct targets than this vote as their mean.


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
        self._medians: dict[int, tuple[int, float]] = {}

    def _check_params(self) -> None:
        super()._check_params()
        checks.option("aggregate", self.aggregate, AGGREGATES)

    def fit(self, X: Rows, y: Iterable[float]) -> KNeighborsRegressor:
        """Check and copy the rows and their targets, in place of any earlier ones."""
        self._fit(X, y, whole=True)
        return self

    def partial_fit(self, X: Rows, y: Iterable[float]) -> KNeighborsRegressor:
        """Add rows to those that the model has."""
        self._fit(X, y, whole=False)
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
        return AGGREGATES[self.aggregate](neighbors, weights)

    def _rank_copies(self, found: Found, without: int | None) -> Ranking:
        if self.aggregate == "mean" or len(found) > 1 or without is not None:
            return super()._rank_copies(found, without)
        # Identical rows that vote alone weigh alike, so their median need be found only once.
        ((distance, first),) = found
        rows = self._finder.copies[first]
        if self._medians.get(first, (0,))[0] != len(rows):
            self._medians[first] = len(rows), median([(0, self._labels[row]) for row in rows])
        return Ranking([(distance, self._medians[first][1])], [len(rows)])

    def _summarise(self, counts: Counter[Any]) -> list[tuple[Any, int]]:
        if self.aggregate == "median" or len(counts) <= MANY_VALUES:
            return sorted(counts.items())
        mean = weighted_mean([(0, value) for value in counts], list(counts.values()))
        return [(mean, sum(counts.values()))]

    def _less_one(self, tally: list[tuple[Any, int]], label: Any) -> list[tuple[Any, int]]:
        if len(tally) > 1:
            return super()._less_one(tally, label)
        ((mean, count),) = tally
        return [(mean + (mean - label) / (count - 1), count - 1)]
