"""Classification: the neighbours vote for a class."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from .. import checks
from ..errors import InputError
from ..order import sort_key
from ..scoring import accuracy
from ..textbook.algorithm import Distance
from ..textbook.votes import Label, arg_max, probabilities, weighted_scores
from .base import Rows
from .schema import Schema
from .voting import Neighbors, VotingEstimator, Weights

if TYPE_CHECKING:
    from concurrent.futures import Executor

Fitted = TypeVar("Fitted")


class KNeighborsClassifier(VotingEstimator[Label]):
    """Predicts the class that the k nearest rows vote for.

    >>> model = KNeighborsClassifier(3).fit([[1], [2], [6], [7]], ["low", "low", "high", "high"])
    >>> model.predict([[3], [5]])
    ['low', 'high']
    """

    class_weight: Mapping[Any, float] | str | None

    def __init__(
        self: KNeighborsClassifier[Any],
        n_neighbors: int = 5,
        *,
        weights: Weights = "uniform",
        metric: str | Distance = "minkowski",
        p: float = 2,
        ties: str = "share",
        algorithm: str = "auto",
        class_weight: Mapping[Any, float] | str | None = None,
        n_jobs: int | None = None,
    ) -> None:
        super().__init__(
            n_neighbors=n_neighbors,
            weights=weights,
            metric=metric,
            p=p,
            ties=ties,
            algorithm=algorithm,
            class_weight=dict(class_weight) if isinstance(class_weight, Mapping) else class_weight,
            n_jobs=n_jobs,
        )
        self._class_sizes: Counter[Label] = Counter()
        self._classes: list[Label] = []

    def _check_params(self) -> None:
        super()._check_params()
        if isinstance(self.class_weight, Mapping):
            for label, weight in self.class_weight.items():
                checks.weight(f"the class_weight of {label!r}", weight)
        else:
            checks.option("class_weight", self.class_weight, (None, "balanced"), "a dict")

    def fit(self, X: Rows, y: Iterable[Fitted]) -> KNeighborsClassifier[Fitted]:
        """Check and copy the rows and their labels, in place of any earlier ones."""
        self._fit(X, y)
        return self  # type: ignore[return-value]  # Its labels have just changed type.

    def partial_fit(self, X: Rows, y: Iterable[Label]) -> KNeighborsClassifier[Label]:
        """Add rows to those that the model has. They may bring new classes."""
        self._add(X, y)
        return self

    def _read_labels(self, y: Any, count: int) -> list[Any]:
        return checks.labels(y, count)

    def _check_labels(self, labels: list[Any]) -> None:
        if not isinstance(self.class_weight, Mapping):
            return
        weighted, classes = self.class_weight, set(labels)
        # A fold may lack a rare class. A misspelt one also leaves a real class without a weight.
        unknown = [label for label in weighted if label not in classes]
        if unknown and not classes.issubset(weighted):
            raise InputError(
                f"class_weight names {unknown[0]!r}, which labels no row; "
                "correct it, or give a weight for every class"
            )

    def _store(self, schema: Schema, points: list[Any], labels: list[Any]) -> None:
        super()._store(schema, points, labels)
        self._class_sizes.update(labels)

    @property
    def classes_(self) -> list[Label]:
        """The classes, sorted. The columns of `predict_proba` are in this order."""
        if len(self._classes) < len(self._class_sizes):
            self._classes = sorted(self._class_sizes, key=sort_key)
        return list(self._classes)

    def predict(self, X: Rows, *, executor: Executor | None = None) -> list[Label]:
        """The predicted class of each row."""
        return self._answer("_predict", X, self.n_neighbors, executor)

    def predict_proba(self, X: Rows, *, executor: Executor | None = None) -> list[list[float]]:
        """For each row, each class's share of the vote."""
        return self.predict_with_proba(X, executor=executor)[1]

    def predict_with_proba(
        self, X: Rows, *, executor: Executor | None = None
    ) -> tuple[list[Label], list[list[float]]]:
        """What `predict` and `predict_proba` return, from one search."""
        votes = self._answer("_votes", X, self.n_neighbors, executor)
        none = dict.fromkeys(self.classes_, 0.0)
        return [winner for winner, _ in votes], [[*{**none, **p}.values()] for _, p in votes]

    def score(self, X: Rows, y: Iterable[Label]) -> float:
        """The accuracy of `predict(X)`."""
        return accuracy(y, self.predict(X))

    def _votes(self, queries: Sequence[Any], k: int) -> list[tuple[Label, dict[Label, float]]]:
        def vote(neighbors: Neighbors, weights: Sequence[float]) -> Any:
            scores = self._class_scores(neighbors, weights)
            return arg_max(scores, neighbors), probabilities(scores)

        return self._poll(vote, queries, k)

    def _decide(self, neighbors: Neighbors, weights: Sequence[float]) -> Label:
        return arg_max(self._class_scores(neighbors, weights), neighbors)

    def _class_scores(self, neighbors: Neighbors, weights: Sequence[float]) -> dict[Label, float]:
        scores: dict[Label, float] = weighted_scores(neighbors, weights)
        if self.class_weight is None:
            return scores
        scores = {c: self._class_weighted(c, score) for c, score in scores.items()}
        if not any(scores.values()):
            raise InputError("every voter's class_weight is 0; raise one of them, or raise k")
        return scores

    def _class_weighted(self, c: Label, score: float) -> float:
        if isinstance(self.class_weight, Mapping):
            return score * float(self.class_weight.get(c, 1))
        return score * len(self._labels) / (len(self._class_sizes) * self._class_sizes[c])
