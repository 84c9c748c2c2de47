"""Classification: the neighbours vote for a class."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, TypeVar

from ..core import Classify, ClassWeight, Ties, Weights
from ..core.scores import accuracy
from ..metrics import MetricName
from ..search import Algorithm
from ..textbook.algorithm import Distance
from ..textbook.votes import Label
from .base import Estimator, Rows

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from .explanation import Explanation

NewLabel = TypeVar("NewLabel")


class KNeighborsClassifier(Estimator[Label]):
    """Predicts the class that the k nearest rows vote for.

    >>> model = KNeighborsClassifier(3).fit([[1], [2], [6], [7]], ["low", "low", "high", "high"])
    >>> model.predict([[3], [5]])
    ['low', 'high']
    """

    def __init__(
        self: KNeighborsClassifier[Any],
        n_neighbors: int = 5,
        *,
        weights: Weights = "uniform",
        metric: MetricName | Distance = "minkowski",
        p: float = 2,
        ties: Ties = "share",
        algorithm: Algorithm = "auto",
        class_weight: ClassWeight = None,
        n_jobs: int | None = None,
        max_rows: int | None = None,
    ) -> None:
        self.n_neighbors, self.weights, self.ties = n_neighbors, weights, ties
        self.metric, self.p, self.algorithm = metric, p, algorithm
        self.n_jobs, self.max_rows = n_jobs, max_rows
        self.class_weight = (
            dict(class_weight) if isinstance(class_weight, Mapping) else class_weight
        )
        self._use(self.blank())

    def _decider(self) -> Classify[Label]:
        return Classify(self.class_weight)

    def fit(
        self, X: Rows, y: Iterable[NewLabel], sample_weight: Iterable[float] | None = None
    ) -> KNeighborsClassifier[NewLabel]:
        """Check and copy the rows and their labels, in place of any earlier ones."""
        self._fit(X, y, sample_weight)
        return self  # type: ignore[return-value]  # Its labels have just changed type.

    def partial_fit(
        self, X: Rows, y: Iterable[Label], sample_weight: Iterable[float] | None = None
    ) -> KNeighborsClassifier[Label]:
        """Add rows to those that the model has. They may bring new classes."""
        self.knn_.add(X, y, sample_weight)
        return self

    @property
    def classes_(self) -> list[Label]:
        """The classes, sorted. The columns of `predict_proba` are in this order."""
        return list(self.knn_.memory.class_sizes())

    def predict(self, X: Rows, *, executor: Executor | None = None) -> list[Label]:
        """The predicted class of each row."""
        knn = self.knn_
        return self._spread(knn.predict, knn.read(X), executor)

    def predict_proba(self, X: Rows, *, executor: Executor | None = None) -> list[list[float]]:
        """For each row, each class's share of the vote."""
        return self.predict_with_proba(X, executor=executor)[1]

    def predict_with_proba(
        self, X: Rows, *, executor: Executor | None = None
    ) -> tuple[list[Label], list[list[float]]]:
        """What `predict` and `predict_proba` return, from one search."""
        knn = self.knn_
        votes = self._spread(knn.vote, knn.read(X), executor)
        zeros = dict.fromkeys(knn.memory.class_sizes(), 0.0)  # For the classes that get no vote.
        winners = [winner for winner, _ in votes]
        return winners, [list((zeros | shares).values()) for _, shares in votes]

    def explain(self, x: object) -> Explanation[Label]:
        """Why the model predicts what it does for the single row `x`. Print it for a table."""
        from .explanation import explain, read_one

        return explain(self.knn_, read_one(self.knn_, x))

    def score(self, X: Rows, y: Iterable[Label]) -> float:
        """The accuracy of `predict(X)`."""
        return accuracy(y, self.predict(X))
