"""The work under every validation: fit some rows, and predict others for many settings."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from copy import copy
from itertools import chain
from operator import index
from typing import Any, TypeVar, Union

from .. import inputs
from ..core import Classify, Knn, Memory, Ranking, Voters, Weights, weighting_named
from ..errors import InputError, renumbering
from ..estimators.classifier import KNeighborsClassifier
from ..estimators.regressor import KNeighborsRegressor
from ..inputs.order import sort_key
from ..metrics import Layout
from ..preprocessing import Preprocessor
from ..textbook.votes import probabilities
from .folds import make_folds
from .scores import Score, Scorer, brier_loss

T = TypeVar("T")
Model = Union[KNeighborsClassifier[Any], KNeighborsRegressor[Any]]
Progress = Callable[[int, int], object]  # Told how much is done, and of how much.
Ask = Callable[[Knn[object], Ranking[object], int], T]  # A question about the row of that index.
Line = tuple[list[Any], list[float]]  # For each setting, a prediction and maybe its Brier loss.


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
        score: Score | None = None,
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

    def held_out(self, folds: Sequence[Sequence[int]] | None, k: int, ask: Ask[T]) -> list[T]:
        """Put a question to each row's k neighbours outside its fold, or among all the others."""
        if folds is None:
            return self._leave_one_out(k, ask)
        answers: dict[int, T] = {}
        for fold in folds:
            training = sorted(set(range(len(self.rows))).difference(fold))
            answers.update(zip(fold, self.predict(training, fold, k, ask)))
        return [answers[row] for row in range(len(self.rows))]

    def predict(
        self, training: Sequence[int], held_out: Sequence[int], k: int, ask: Ask[T]
    ) -> list[T]:
        known, new = [self.rows[row] for row in training], [self.rows[row] for row in held_out]
        if self.preprocessor is not None:
            steps = copy(self.preprocessor)
            known, new = steps.fit_transform(known), steps.transform(new)
        with renumbering(training):
            knn = self._fitted(known, [self.labels[row] for row in training], k)
        with renumbering(held_out):
            return self._search(knn, knn.read(new), held_out, ask)

    def sweep(self, ks: list[int], knn: Knn[object], ranking: Ranking[object], row: int) -> Line:
        """A row's prediction under each weighting and, within each, each k."""
        answers, losses, decider = [], [], knn.decider
        for weighting in self._weightings:
            voters = Voters(ranking, knn.k, knn.ties, weighting)
            answers += decider.decide(voters, ks, knn.memory)
            if self.scorer.name == "brier" and isinstance(decider, Classify):
                truth = self.labels[row]
                losses += [brier_loss(truth, s) for s in decider.scores(voters, ks, knn.memory)]
        return answers, losses

    def scores(self, table: list[Line]) -> list[float]:
        """The score of each setting."""
        answers, losses = zip(*table)
        if self.scorer.name == "brier":
            return list(map(self.scorer.mean, zip(*losses)))
        return list(map(self.scorer.score, zip(*answers)))

    def probabilities(
        self, folds: Sequence[Sequence[int]] | None, weights: Weights, k: int
    ) -> list[dict[Any, float]]:
        """Each class's share of the vote on each row, while it is held out."""
        decider, weighting = self._blank.decider, weighting_named(weights)
        if not isinstance(decider, Classify):
            return []
        nothing = dict.fromkeys(sorted(set(self.labels), key=sort_key), 0.0)

        def shares(knn: Knn[object], ranking: Ranking[object], row: int) -> dict[object, float]:
            (scores,) = decider.scores(Voters(ranking, k, knn.ties, weighting), [k], knn.memory)
            return {**nothing, **probabilities(scores)}

        self.progress = None
        return self.held_out(folds, k, shares)

    def _leave_one_out(self, k: int, ask: Ask[T]) -> list[T]:
        balanced = getattr(self._blank.decider, "class_weight", None) == "balanced"
        if self.preprocessor or balanced or self._blank.memory.metric.learns:
            raise InputError(
                "leave-one-out takes rows as given, but a preprocessor, Gower's ranges and "
                "balanced class weights would learn from the row left out; use a number of folds"
            )
        knn, rows = self._fitted(self.rows, self.labels, k), range(len(self.rows))
        return self._search(knn, list(knn.memory.points.values()), rows, ask, without=rows)

    def _fitted(self, rows: list[object], labels: list[object], k: int) -> Knn[object]:
        blank = self._blank
        memory: Memory[object] = Memory(blank.memory.metric, blank.memory.algorithm)
        knn = Knn(memory, k, blank.decider, blank.ties)
        knn.add(rows, labels)
        return knn

    def _search(
        self,
        knn: Knn[object],
        queries: list[object],
        rows: Sequence[int],
        ask: Ask[T],
        without: Sequence[int] | None = None,
    ) -> list[T]:
        turns = iter(rows)

        def answer(ranking: Ranking[object]) -> T:
            self.done += 1
            if self.progress and (self.done % 100 == 0 or self.done == len(self.rows)):
                self.progress(self.done, len(self.rows))
            return ask(knn, ranking, next(turns))

        return knn.search(queries, answer, any(self._weightings), without)
