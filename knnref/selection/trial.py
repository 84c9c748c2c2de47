"""The work under every validation: fit some rows, and predict others for many settings."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from copy import copy
from itertools import chain
from operator import index
from typing import Any, TypeVar, Union

from .. import inputs
from ..core import Knn, Memory, Sweep, Weighting, Weights, sweep, weighting_named
from ..core.folds import Split, make_folds, out_of_fold
from ..core.scores import Scorer, Scoring, brier_loss
from ..errors import InputError, renumbering
from ..estimators.classifier import KNeighborsClassifier
from ..estimators.regressor import KNeighborsRegressor
from ..inputs.order import sort_key
from ..metrics import Layout
from ..preprocessing import Preprocessor
from ..textbook.votes import probabilities

T = TypeVar("T")
Model = Union[KNeighborsClassifier[Any], KNeighborsRegressor[Any]]
Progress = Callable[[int, int], object]  # Told how much is done, and of how much.
Ask = Callable[[Sweep[object], int], T]  # A question about the row of that index.
Outcome = tuple[list[Any], list[float]]  # For each setting, a prediction and maybe its Brier loss.

_ROWS_A_REPORT = 100  # Between two calls of `progress`.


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
        score: Scoring | None = None,
    ) -> None:
        if not isinstance(model, (KNeighborsClassifier, KNeighborsRegressor)):
            raise InputError(f"cannot validate {model!r}; pass a knnref classifier or regressor")
        if not (preprocessor is None or isinstance(preprocessor, Preprocessor)):
            raise InputError(f"preprocessor is {preprocessor!r}; pass knnref.Preprocessor(...)")
        if not (progress is None or callable(progress)):
            raise InputError(f"progress is {progress!r}; pass a function of (done, total)")
        weights = model.weights if weights is None else weights
        single = isinstance(weights, str) or callable(weights)
        self.weights: list[Any] = [weights] if single else list(weights)  # type: ignore[arg-type]
        if not self.weights:
            raise InputError("weights is empty; give at least one weighting")
        self.weightings = list(map(weighting_named, self.weights))
        self._blank = blank = model.blank()
        self.regression = isinstance(model, KNeighborsRegressor)
        self.progress = progress
        self._done = 0
        # Check the whole table first, so that a message counts rows as the caller does.
        if preprocessor is not None:
            self.rows: list[Any] = inputs.some(inputs.mixed(X))
            width = len(self.rows[0])
            preprocessor = preprocessor.for_columns(range(width), X, width)
            for column, cells in enumerate(zip(*self.rows)):
                if column not in preprocessor.categorical:
                    inputs.holds_numbers(cells, column)
        else:
            metric, points = blank.memory.metric.take(X)
            self.rows = list(map(metric.write, points))
            layout = Layout(orders=metric.layout.orders)  # Plain rows no longer show them.
            blank.memory.metric = blank.memory.metric.replace(layout=layout)
        self.preprocessor = preprocessor
        self.labels: list[Any] = blank.decider.read(y, len(self.rows))
        if self.regression and isinstance(self.labels[0], tuple):
            raise InputError("validation scores a single target; give y as a flat list of numbers")
        blank.decider.check(self.labels)
        class_weight = getattr(blank.decider, "class_weight", None)
        self.scorer = Scorer(score, self.labels, self.regression, class_weight)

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

    def held_out(self, folds: Sequence[Sequence[int]] | None, ks: Sequence[int]) -> list[Outcome]:
        """What each row gets from its neighbours outside its fold, or among all the others."""
        return self._held_out(folds, ks, self.weightings, self._outcome)

    def training(self, ks: Sequence[int]) -> list[Outcome]:
        """What each row gets from a model of all the rows, itself among them."""
        rows = range(len(self.rows))
        return self._predict(Split(rows, rows), ks, self.weightings, self._outcome)

    def scores(self, outcomes: list[Outcome]) -> list[float]:
        """The score of each setting."""
        answers, losses = zip(*outcomes)
        if self.scorer.name == "brier":
            return list(map(self.scorer.mean, zip(*losses)))
        return list(map(self.scorer.score, zip(*answers)))

    def probabilities(
        self, folds: Sequence[Sequence[int]] | None, weights: Weights, k: int
    ) -> list[dict[Any, float]]:
        """Each class's share of the vote on each row, while it is held out."""
        if self.regression:
            return []
        nothing = dict.fromkeys(sorted(set(self.labels), key=sort_key), 0.0)

        def shares(each: Sweep[object], row: int) -> dict[object, float]:
            [scores] = each.scores()
            return {**nothing, **probabilities(scores)}

        return self._held_out(folds, [k], [weighting_named(weights)], shares)

    def _outcome(self, each: Sweep[object], row: int) -> Outcome:
        self._done += 1
        total = len(self.rows)
        if self.progress and (self._done % _ROWS_A_REPORT == 0 or self._done == total):
            self.progress(self._done, total)
        answers = each.answers()
        if self.scorer.name != "brier":
            return answers, []
        return answers, [brier_loss(self.labels[row], scores) for scores in each.scores()]

    def _held_out(
        self,
        folds: Sequence[Sequence[int]] | None,
        ks: Sequence[int],
        weightings: list[Weighting],
        ask: Ask[T],
    ) -> list[T]:
        rows = range(len(self.rows))
        if folds is not None:
            splits = (Split(sorted(set(rows).difference(fold)), fold) for fold in folds)
            answers = out_of_fold(splits, lambda split: self._predict(split, ks, weightings, ask))
            return list(answers.values())
        balanced = getattr(self._blank.decider, "class_weight", None) == "balanced"
        if self.preprocessor or balanced or self._blank.memory.metric.learns:
            raise InputError(
                "leave-one-out takes rows as given, but a preprocessor, Gower's ranges and "
                "balanced class weights would learn from the row left out; use a number of folds"
            )
        knn = self._fitted(self.rows, self.labels)
        queries = list(knn.memory.points.values())
        return list(map(ask, sweep(knn, queries, ks, weightings, without=rows), rows))

    def _predict(
        self, split: Split, ks: Sequence[int], weightings: list[Weighting], ask: Ask[T]
    ) -> list[T]:
        known = [self.rows[row] for row in split.training]
        new = [self.rows[row] for row in split.held_out]
        if self.preprocessor is not None:
            steps = copy(self.preprocessor)
            known = steps.fit_transform(known)
            new = steps.transform(new)
        with renumbering(split.training):
            knn = self._fitted(known, [self.labels[row] for row in split.training])
        with renumbering(split.held_out):
            return list(map(ask, sweep(knn, knn.read(new), ks, weightings), split.held_out))

    def _fitted(self, rows: list[object], labels: list[object]) -> Knn[object]:
        blank = self._blank
        memory: Memory[object] = Memory(blank.memory.metric, blank.memory.algorithm)
        knn = Knn(memory, blank.k, blank.decider, blank.ties)
        knn.add(rows, labels)
        return knn
