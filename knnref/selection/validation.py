"""Score every k and every weighting on held-out rows, with one neighbour search for each row."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Generic, Union

from .. import inputs
from ..core import Weights
from ..core.scores import Scoring
from ..errors import InputError
from ..preprocessing import Preprocessor
from ..textbook.votes import Label
from .trial import Model, Progress, Trial

Folds = Union[int, str, Sequence[Sequence[int]]]

LARGEST_DEFAULT_K = 25
LEAVE_ONE_OUT = "loo"


@dataclass(frozen=True)
class Validation(Generic[Label]):
    """The best setting and how each fared. The best of many scores flatters a little."""

    k: int
    weights: Weights
    score: float
    baseline: float  # The score of always answering the commonest class, or the mean.
    scores: dict[Weights, dict[int, float]]  # By weighting, then by k.
    predictions: list[Label]  # Each row's prediction while held out, under the best setting.
    _shares: Callable[[], list[dict[Label, float]]] = field(default=list, repr=False, compare=False)

    @cached_property
    def probabilities(self) -> list[dict[Label, float]]:
        """For a classifier, each class's share of each held-out vote. It takes a second search."""
        return self._shares()


def choose_k(
    model: Model,
    X: Iterable[object],
    y: Iterable[Label],
    ks: Iterable[int] | None = None,
    *,
    weights: Iterable[Weights] | Weights | None = None,
    score: Scoring | None = None,
    folds: Folds = 5,
    seed: int = 0,
    preprocessor: Preprocessor | None = None,
    progress: Progress | None = None,
) -> Validation[Label]:
    """Validate each k in `ks` (1 to 25) under each of `weights` (the model's own).

    `score` is "accuracy" or "brier" for a classifier, and "rmse" or "mae" for a regressor; the
    first of each is the default. Under a `class_weight`, each row counts as its class does. It may
    also be a function of (actual, predicted), of which higher is better.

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
    trial = Trial(model, X, y, weights, preprocessor, progress, score)
    size = len(trial.rows)
    if isinstance(folds, str):
        inputs.option("folds", folds, [LEAVE_ONE_OUT], "a number of folds")
        held_out = None
        chosen = checked_ks(ks, size - 1)
    else:
        held_out = trial.folds(folds, seed)
        chosen = checked_ks(ks, size - max(map(len, held_out)))
    table = trial.held_out(held_out, chosen)

    settings = [(weighting, k) for weighting in trial.weights for k in chosen]
    scores = trial.scores(table)
    best = scores.index(trial.scorer.best_of(scores))
    by_weighting: dict[Weights, dict[int, float]] = {}
    for (weighting, k), each in zip(settings, scores):
        by_weighting.setdefault(weighting, {})[k] = each
    return Validation(
        k=settings[best][1],
        weights=settings[best][0],
        score=scores[best],
        baseline=trial.scorer.baseline(),
        scores=by_weighting,
        predictions=[predictions[best] for predictions, _ in table],
        _shares=partial(trial.probabilities, held_out, *settings[best]),
    )


def cross_validate(
    model: Model,
    X: Iterable[object],
    y: Iterable[Label],
    *,
    score: Scoring | None = None,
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
        score=score,
        folds=folds,
        seed=seed,
        preprocessor=preprocessor,
        progress=progress,
    )


def training_scores(
    model: Model,
    X: Iterable[object],
    y: Iterable[object],
    ks: Iterable[int] | None = None,
    *,
    preprocessor: Preprocessor | None = None,
    progress: Progress | None = None,
) -> dict[int, float]:
    """For each k, the score on the very rows that were fitted. It flatters a small k."""
    trial = Trial(model, X, y, None, preprocessor, progress)
    chosen = checked_ks(ks, len(trial.rows))
    return dict(zip(chosen, trial.scores(trial.training(chosen))))


def checked_ks(ks: Iterable[int] | None, rows: int) -> list[int]:
    """The ks in ascending order, by default 1 to 25, for so many training rows."""
    if ks is None:
        ks = range(1, max(1, min(LARGEST_DEFAULT_K, rows)) + 1)
    if not isinstance(ks, Iterable):
        raise InputError(f"ks is {ks!r}; give a list or a range of values of k")
    chosen = sorted({inputs.whole_number("k", k) for k in ks})
    if not chosen:
        raise InputError("ks is empty; give at least one value of k")
    if chosen[-1] > rows:
        raise InputError(
            f"k is {chosen[-1]}, but validation leaves only n = {rows} training rows; "
            "lower k, or add rows"
        )
    return chosen
