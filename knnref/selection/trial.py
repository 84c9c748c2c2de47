"""The work under every validation: fit some rows, and predict others for many settings."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from copy import copy
from itertools import chain
from operator import eq, index
from typing import Any, Union

from .. import checks
from ..core import Knn, Memory, Ranking, Voters, Weights, weighting_named
from ..errors import InputError, renumbering
from ..estimators.classifier import KNeighborsClassifier
from ..estimators.regressor import KNeighborsRegressor
from ..preprocessing import Preprocessor
from ..scoring import rmse
from .folds import make_folds

Model = Union[KNeighborsClassifier[Any], KNeighborsRegressor[Any]]
Progress = Callable[[int, int], object]  # Told how much is done, and of how much.


class Trial:
    """Checked rows and settings, from which to fit any part and predict any other."""

    def __init__(
        self,
        model: Model,
        X: Iterable[object],
        y: Iterable[object],
        weights: Iterable[Weights] | Weights | None,
        preprocessor: Preprocessor | None,
        progress: Progress | None,
    ) -> None:
        if not isinstance(model, (KNeighborsClassifier, KNeighborsRegressor)):
            raise InputError(f"cannot validate {model!r}; pass a knnref classifier or regressor")
        if not (preprocessor is None or isinstance(preprocessor, Preprocessor)):
            raise InputError(f"preprocessor is {preprocessor!r}; pass knnref.Preprocessor(...)")
        if not (progress is None or callable(progress)):
            raise InputError(f"progress is {progress!r}; pass a function of (done, total)")
        weights = model.weights if weights is None else weights
        single = isinstance(weights, str) or callable(weights)
        self.weightings: list[Any] = [weights] if single else list(weights)  # type: ignore[arg-type]
        if not self.weightings:
            raise InputError("weights is empty; give at least one weighting")
        self._weightings = list(map(weighting_named, self.weightings))
        self._blank = blank = model.blank()
        self.regression = isinstance(model, KNeighborsRegressor)
        self.progress, self.done = progress, 0
        # Check the whole table first, so that a message counts rows as the caller does.
        if preprocessor is not None:
            self.rows: list[Any] = checks.some(checks.mixed(X))
            width = len(self.rows[0])
            preprocessor = preprocessor.for_columns(range(width), X, width)
            for column, cells in enumerate(zip(*self.rows)):
                if column not in preprocessor.categorical:
                    checks.holds_numbers(cells, column)
        else:
            metric, points = blank.memory.metric.take(X)
            self.rows = list(map(metric.write, points))
            blank.memory.metric = blank.memory.metric.replace(layout=metric.layout)
        self.preprocessor = preprocessor
        self.labels: list[Any] = (checks.targets if self.regression else checks.labels)(
            y, len(self.rows)
        )
        blank.decider.check(self.labels)

    def folds(self, folds: int | Sequence[Sequence[int]], seed: int) -> Sequence[Sequence[int]]:
        if not isinstance(folds, Sequence):
            return make_folds(
                self.rows, self.labels, folds, seed=seed, stratify=not self.regression
            )
        try:
            whole = sorted(map(index, chain(*folds))) == list(range(len(self.rows)))
        except TypeError:
            whole = False
        if not whole:
            raise InputError("the folds must be lists that hold each row's index once in all")
        return folds

    def predict(
        self, training: Sequence[int], held_out: Sequence[int], ks: list[int]
    ) -> list[list[object]]:
        """For each held-out row, its prediction under each weighting and, within each, each k."""
        known, new = [self.rows[row] for row in training], [self.rows[row] for row in held_out]
        if self.preprocessor is not None:
            steps = copy(self.preprocessor)
            known, new = steps.fit_transform(known), steps.transform(new)
        with renumbering(training):
            knn = self._fitted(known, [self.labels[row] for row in training], ks[-1])
        with renumbering(held_out):
            return self._sweep(knn, knn.read(new), ks)

    def leave_one_out(self, ks: list[int]) -> list[list[object]]:
        balanced = getattr(self._blank.decider, "class_weight", None) == "balanced"
        if self.preprocessor or balanced or self._blank.memory.metric.learns:
            raise InputError(
                "leave-one-out takes rows as given, but a preprocessor, Gower's ranges and "
                "balanced class weights would learn from the row left out; use a number of folds"
            )
        knn = self._fitted(self.rows, self.labels, ks[-1])
        return self._sweep(knn, list(knn.memory.points.values()), ks, range(len(self.rows)))

    def _fitted(self, rows: list[object], labels: list[object], k: int) -> Knn[object]:
        blank = self._blank
        memory: Memory[object] = Memory(blank.memory.metric, blank.memory.algorithm)
        knn = Knn(memory, k, blank.decider, blank.ties)
        knn.add(rows, labels)
        return knn

    def _sweep(
        self,
        knn: Knn[object],
        queries: list[object],
        ks: list[int],
        without: Sequence[int] | None = None,
    ) -> list[list[object]]:
        def predictions(ranking: Ranking[object]) -> list[object]:
            answers = []
            for weighting in self._weightings:
                voters = Voters(ranking, knn.k, knn.ties, weighting)
                answers += knn.decider.decide(voters, ks, knn.memory)
            self.done += 1
            if self.progress and (self.done % 100 == 0 or self.done == len(self.rows)):
                self.progress(self.done, len(self.rows))
            return answers

        return knn.search(queries, predictions, any(self._weightings), without)

    def scores(self, table: list[list[Any]]) -> list[float]:
        """The score of each column of a table that has a line of predictions for each row."""
        if self.regression:
            return [rmse(self.labels, column) for column in zip(*table)]
        return [sum(map(eq, self.labels, column)) / len(table) for column in zip(*table)]
