"""Score every k and every weighting on held-out rows, with one neighbour search for each row."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass
from operator import eq
from typing import Any, Generic, Union

from .. import checks
from ..errors import InputError, renumbering, row_error
from ..estimators.regressor import KNeighborsRegressor
from ..estimators.voting import VotingEstimator, Weights
from ..preprocessing import Preprocessor
from ..scoring import baseline, rmse
from ..textbook.votes import Label
from .folds import make_folds
from .sweep import sweep

Progress = Callable[[int, int], object]  # Told how much is done, and of how much.
Folds = Union[int, str, Sequence[Sequence[int]]]

LARGEST_DEFAULT_K = 25
LEAVE_ONE_OUT = "loo"


@dataclass(frozen=True)
class Validation(Generic[Label]):
    """The best setting and how each fared. A score is an accuracy, or for a regressor an RMSE."""

    k: int
    weights: Weights
    score: float
    baseline: float  # The score of always answering the commonest class, or the mean.
    scores: dict[Weights, dict[int, float]]  # By weighting, then by k.
    predictions: list[Label]  # Each row's prediction while held out, under the best setting.


def choose_k(
    model: VotingEstimator[Any],
    X: Iterable[Any],
    y: Iterable[Label],
    ks: Iterable[int] | None = None,
    *,
    weights: Iterable[Weights] | Weights | None = None,
    folds: Folds = 5,
    seed: int = 0,
    preprocessor: Preprocessor | None = None,
    progress: Progress | None = None,
) -> Validation[Label]:
    """Validate each k in `ks` (1 to 25) under each of `weights` (the model's own).

    `folds` is a number of seeded folds, stratified for a classifier; "loo" for leave-one-out;
    or your own lists of the rows to hold out. The preprocessor is fitted anew on each fold's
    training rows. Of settings that score alike, the earliest weighting and then the smallest k
    wins. `model` and `preprocessor` only lend their parameters, and are not changed.

    >>> from knnref import KNeighborsClassifier
    >>> X, y = [[0], [1], [2], [3], [10], [11], [12], [13]], list("aabaBBBB")
    >>> best = choose_k(KNeighborsClassifier(), X, y, ks=[1, 3], folds="loo")
    >>> best.k, best.scores
    (3, {'uniform': {1: 0.75, 3: 0.875}})
    """
    trial = _Trial(model, X, y, weights, preprocessor, progress)
    size = len(trial.rows)
    if isinstance(folds, str):
        checks.option("folds", folds, [LEAVE_ONE_OUT], "a number of folds")
        chosen = _ks(ks, size - 1)
        table = list(trial.leave_one_out(chosen))
    else:
        held_out = trial.folds(folds, seed)
        chosen = _ks(ks, size - max(map(len, held_out)))
        table = [[]] * size
        for fold in held_out:
            training = sorted(set(range(size)).difference(fold))
            for row, predictions in zip(fold, trial.predict(training, fold, chosen)):
                table[row] = predictions

    settings = [(weighting, k) for weighting in trial.weightings for k in chosen]
    scores = trial.scores(table)
    best = scores.index(min(scores) if trial.regression else max(scores))
    by_weighting: dict[Weights, dict[int, float]] = {}
    for (weighting, k), score in zip(settings, scores):
        by_weighting.setdefault(weighting, {})[k] = score
    return Validation(
        k=settings[best][1],
        weights=settings[best][0],
        score=scores[best],
        baseline=baseline(trial.labels, trial.regression),
        scores=by_weighting,
        predictions=[predictions[best] for predictions in table],
    )


def cross_validate(
    model: VotingEstimator[Any],
    X: Iterable[Any],
    y: Iterable[Label],
    *,
    folds: Folds = 5,
    seed: int = 0,
    preprocessor: Preprocessor | None = None,
    progress: Progress | None = None,
) -> Validation[Label]:
    """Validate the model with its own k and weighting."""
    return choose_k(
        model,
        X,
        y,
        [model.n_neighbors],
        folds=folds,
        seed=seed,
        preprocessor=preprocessor,
        progress=progress,
    )


def training_scores(
    model: VotingEstimator[Any],
    X: Iterable[Any],
    y: Iterable[Any],
    ks: Iterable[int] | None = None,
    *,
    preprocessor: Preprocessor | None = None,
    progress: Progress | None = None,
) -> dict[int, float]:
    """For each k, the score on the very rows that were fitted. It flatters a small k."""
    trial = _Trial(model, X, y, None, preprocessor, progress)
    everyone, chosen = range(len(trial.rows)), _ks(ks, len(trial.rows))
    return dict(zip(chosen, trial.scores(list(trial.predict(everyone, everyone, chosen)))))


def _ks(ks: Iterable[int] | None, rows: int) -> list[int]:
    if ks is None:
        ks = range(1, max(1, min(LARGEST_DEFAULT_K, rows)) + 1)
    chosen = sorted({checks.whole_number("k", k) for k in ks})
    if not chosen:
        raise InputError("ks is empty; give at least one value of k")
    if chosen[-1] > rows:
        raise InputError(
            f"k is {chosen[-1]}, but validation leaves only n = {rows} training rows; "
            "lower k, or add rows"
        )
    return chosen


class _Trial:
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
        weights = model.weights if weights is None else weights
        single = isinstance(weights, str) or callable(weights)
        self.weightings: list[Any] = [weights] if single else list(weights)  # type: ignore[arg-type]
        for weighting in self.weightings or [None]:
            type(model)(weights=weighting)
        self.model = type(model)(**{**model.get_params(), "n_neighbors": 1})
        self.regression = isinstance(model, KNeighborsRegressor)
        self.progress, self.done = progress, 0
        # Check the whole table first, so that a message counts rows as the caller does.
        self.rows, names = checks.rows(X), checks.column_names(X)
        if preprocessor is not None:
            self.rows = checks.some(checks.mixed(self.rows))
            for index, cells in enumerate(zip(*self.rows)):
                if not preprocessor.categorical:
                    checks.holds_numbers(cells, index)
            columns = range(len(self.rows[0]))
            preprocessor = preprocessor.for_columns(columns, names or columns)
        elif self.model._schema.metric.kind in ("jaccard", "own"):
            self.model._schema.learn(self.rows)
        else:
            _, self.rows = self.model._schema.learn(self.rows)
        self.preprocessor = preprocessor
        self.labels = self.model._read_labels(y, len(self.rows))
        self.model._check_labels(self.labels)

    def folds(self, folds: int | Sequence[Sequence[int]], seed: int) -> Sequence[Sequence[int]]:
        if not isinstance(folds, Sequence):
            return make_folds(
                self.rows, self.labels, folds, seed=seed, stratify=not self.regression
            )
        if sorted(row for fold in folds for row in fold) != list(range(len(self.rows))):
            raise InputError("the folds must hold each row's index once; see make_folds")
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
        self.model._fit(rows, labels, whole=False)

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
