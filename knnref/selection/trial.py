"""The work under every validation: fit some rows, and predict others for many settings."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import copy
from itertools import chain
from operator import eq, index
from typing import Any

from .. import checks
from ..errors import InputError, renumbering, row_error
from ..estimators.regressor import KNeighborsRegressor
from ..estimators.voting import VotingEstimator, Weights
from ..preprocessing import Preprocessor
from ..scoring import rmse
from .folds import make_folds
from .sweep import sweep

Progress = Callable[[int, int], object]  # Told how much is done, and of how much.


class Trial:
    """Checked rows and settings, from which to fit any part and predict any other."""

    def __init__(
        self,
        model: VotingEstimator[Any],
        X: Iterable[Any],
        y: Iterable[Any],
        weights: Iterable[Weights] | Weights | None,
        preprocessor: Preprocessor | None,
        progress: Progress | None,
    ) -> None:
        if not isinstance(model, VotingEstimator):
            raise InputError(f"cannot validate {model!r}; pass a knnref classifier or regressor")
        if not (preprocessor is None or isinstance(preprocessor, Preprocessor)):
            raise InputError(f"preprocessor is {preprocessor!r}; pass knnref.Preprocessor(...)")
        if not (progress is None or callable(progress)):
            raise InputError(f"progress is {progress!r}; pass a function of (done, total)")
        weights = model.weights if weights is None else weights
        single = isinstance(weights, str) or callable(weights)
        self.weightings: list[Any] = [weights] if single else list(weights)  # type: ignore[arg-type]
        for weighting in self.weightings or [None]:
            type(model)(weights=weighting)
        self.model = type(model)(**{**model.get_params(), "n_neighbors": 1})
        self.regression = isinstance(model, KNeighborsRegressor)
        self.progress, self.done = progress, 0
        # Check the whole table first, so that a message counts rows as the caller does.
        if preprocessor is not None:
            self.rows = checks.some(checks.mixed(X))
            width = len(self.rows[0])
            preprocessor = preprocessor.for_columns(range(width), X, width)
            for column, cells in enumerate(zip(*self.rows)):
                if column not in preprocessor.categorical:
                    checks.holds_numbers(cells, column)
        elif self.model._schema.metric.kind in ("jaccard", "own"):
            self.rows = checks.objects(X)
            self.model._schema.learn(self.rows)
        else:
            _, self.rows = self.model._schema.learn(X)
        self.preprocessor = preprocessor
        self.labels = self.model._read_labels(y, len(self.rows))
        self.model._check_labels(self.labels)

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
    ) -> Iterator[list[Any]]:
        known, new = [self.rows[row] for row in training], [self.rows[row] for row in held_out]
        if self.preprocessor is not None:
            steps = copy(self.preprocessor)
            known, new = steps.fit_transform(known), steps.transform(new)
        with renumbering(training):
            self._fit(known, [self.labels[row] for row in training])
        with renumbering(held_out):
            queries = self.model._schema.read(new)
        return self._sweep(queries, held_out, ks, leave_out=False)

    def leave_one_out(self, ks: list[int]) -> Iterator[list[Any]]:
        balanced = getattr(self.model, "class_weight", None) == "balanced"
        if self.preprocessor or balanced or self.model._schema.metric.kind == "gower":
            raise InputError(
                "leave-one-out takes rows as given, but a preprocessor, Gower's ranges and "
                "balanced class weights would learn from the row left out; use a number of folds"
            )
        self._fit(self.rows, self.labels)
        return self._sweep(self.model._finder.rows, range(len(self.rows)), ks, leave_out=True)

    def _fit(self, rows: list[Any], labels: list[Any]) -> None:
        self.model = type(self.model)(**self.model.get_params())
        self.model._add(rows, labels)

    def _sweep(
        self, queries: Sequence[Any], rows: Sequence[int], ks: list[int], leave_out: bool
    ) -> Iterator[list[Any]]:
        model, most = self.model, ks[-1]
        exact = self.weightings != ["uniform"]
        for row, found in zip(rows, model._search(queries, most + leave_out, exact)):
            try:
                ranking = model._rank(found, most, without=row if leave_out else None)
                predictions = sweep(model, ranking, ks, self.weightings)
            except InputError as error:
                raise row_error(row, str(error)) from error
            self.done += 1
            if self.progress and (self.done % 100 == 0 or self.done == len(self.rows)):
                self.progress(self.done, len(self.rows))
            yield predictions

    def scores(self, table: list[list[Any]]) -> list[float]:
        """The score of each column of a table that has a line of predictions for each row."""
        if self.regression:
            return [rmse(self.labels, column) for column in zip(*table)]
        return [sum(map(eq, self.labels, column)) / len(table) for column in zip(*table)]
