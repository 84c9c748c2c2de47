"""How good are some predictions? Each function takes the true values first."""

from __future__ import annotations

import math
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from operator import eq, mul
from typing import Any, Literal, Union

from .. import inputs
from ..errors import InputError
from ..inputs.floats import whole_numbers
from ..inputs.formulas import mean
from ..inputs.guards import euclidean
from ..inputs.order import sort_key
from ..textbook.votes import Label
from .classify import ClassWeight, class_factors

Labels = Sequence[Any]
Scoring = Union[Literal["accuracy", "brier", "rmse", "mae"], Callable[[Labels, Labels], float]]


def accuracy(actual: Iterable[Label], predicted: Iterable[Label]) -> float:
    """The share of predictions that are right.

    >>> accuracy(["a", "a", "b", "b"], ["a", "b", "b", "b"])
    0.75
    """
    pairs = _pairs(actual, predicted)
    return sum(count for (truth, guess), count in pairs.items() if truth == guess) / sum(
        pairs.values()
    )


def confusion_matrix(
    actual: Iterable[Label], predicted: Iterable[Label]
) -> dict[Label, dict[Label, int]]:
    """`matrix[a][b]` counts the rows of class a that were predicted as b. Classes are sorted.

    >>> confusion_matrix(["a", "a", "b"], ["a", "b", "b"])
    {'a': {'a': 1, 'b': 1}, 'b': {'a': 0, 'b': 1}}
    """
    pairs = _pairs(actual, predicted)
    classes = sorted({label for pair in pairs for label in pair}, key=sort_key)
    return {truth: {guess: pairs[truth, guess] for guess in classes} for truth in classes}


def rmse(actual: Iterable[float], predicted: Iterable[float]) -> float:
    """The root of the mean squared error.

    >>> rmse([1, 2, 3, 4], [1, 2, 3, 8])
    2.0
    """
    truths, guesses = _numbers(actual, predicted)
    return euclidean(truths, guesses) / math.sqrt(len(truths))


def r_squared(actual: Iterable[object], predicted: Iterable[object]) -> float:
    """1 − (RMSE / the baseline's RMSE)². If all true values are equal: 1 when right, else 0.

    For rows of several targets, it is the mean of each target's.

    >>> r_squared([0, 4], [1, 3])
    0.75
    """
    given = inputs.some(inputs.as_rows(predicted))
    truths, guesses = (_by_target(y, len(given)) for y in (actual, given))
    if len(truths) != len(guesses):
        raise InputError(f"got {len(truths)} targets a row, but {len(guesses)} predictions")
    scores = []
    for truth, guess in zip(truths, guesses):
        error, spread = rmse(truth, guess), baseline(truth, regression=True)
        scores.append(1 - (error / spread) * (error / spread) if spread else float(error == 0))
    return sum(scores) / len(scores)


def _by_target(y: Iterable[object], count: int) -> list[tuple[float, ...]]:
    rows = inputs.several_targets(y, count)
    return list(zip(*[row if isinstance(row, tuple) else (row,) for row in rows]))


def baseline(actual: Iterable[object], regression: bool = False) -> float:
    """The score to beat: the accuracy of the commonest class, or the RMSE of the mean.

    >>> baseline(["a", "a", "a", "b"]), baseline([1, 1, 5, 5], regression=True)
    (0.75, 2.0)
    """
    given = inputs.some(inputs.column(actual))
    if not regression:
        return max(Counter(inputs.labels(given, len(given))).values()) / len(given)
    values = inputs.targets(given, len(given))
    whole, denominator = whole_numbers(values)
    return rmse(values, [sum(whole) / (len(whole) * denominator)] * len(values))


def error_of(actual: Labels, predicted: Labels, regression: bool) -> float:
    """The RMSE of a regression, or else the share of predictions that are wrong."""
    return rmse(actual, predicted) if regression else 1 - accuracy(actual, predicted)


def recall(actual: Labels, predicted: Labels) -> dict[Any, float]:
    """Of each class's rows, the share that was found.

    >>> recall("aabb", "abbb"), precision("aabb", "abbb")
    ({'a': 0.5, 'b': 1.0}, {'a': 1.0, 'b': 0.666...})
    """
    pairs = _pairs(actual, predicted)
    sizes = Counter(actual)
    return {label: pairs[label, label] / sizes[label] for label in sorted(sizes, key=sort_key)}


def precision(actual: Labels, predicted: Labels) -> dict[Any, float]:
    """Of the predictions of each class, the share that was right."""
    return recall(predicted, actual)


def auc(actual: Labels, shares: Sequence[Mapping[Any, float]]) -> float | None:
    """The chance that a row of a class gets a higher share for it than another row does.

    That is the area under the ROC curve. With more than two classes, it is the mean of each's.

    >>> auc("aab", [{"a": 1.0}, {"a": 0.5, "b": 0.5}, {"a": 0.5, "b": 0.5}])
    0.75
    """
    sizes = Counter(actual)
    if len(sizes) < 2:
        return None
    own: dict[Any, list[float]] = {label: [] for label in sizes}
    others: dict[Any, list[float]] = {label: [] for label in sizes}  # Without their many zeros.
    for truth, each in zip(actual, shares):
        own[truth].append(each.get(truth, 0.0))
        for label, share in each.items():
            if share and label != truth and label in others:
                others[label].append(share)
    areas = []
    for label, size in sizes.items():
        rivals = sorted(others[label])
        zeros = len(actual) - size - len(rivals)
        halves = 0  # Two for each row of another class with a lower share, and one for a level one.
        for share in own[label]:
            halves += bisect_left(rivals, share) + bisect_right(rivals, share)
            halves += 2 * zeros if share else zeros
        areas.append(halves / (2 * size * (len(actual) - size)))
    return math.fsum(areas) / len(areas)


def brier(actual: Labels, shares: Sequence[Mapping[Any, float]]) -> float:
    """The mean `brier_loss`, from 0 for certain and right to 2 for certain and wrong."""
    return math.fsum(map(brier_loss, actual, shares)) / len(actual)


def _pairs(actual: Iterable[Label], predicted: Iterable[Label]) -> Counter[tuple[Label, Label]]:
    guesses = inputs.some(inputs.column(predicted))
    return Counter(zip(inputs.labels(actual, len(guesses)), inputs.labels(guesses, len(guesses))))


def _numbers(
    actual: Iterable[float], predicted: Iterable[float]
) -> tuple[list[float], list[float]]:
    guesses = inputs.some(inputs.column(predicted))
    return inputs.targets(actual, len(guesses)), inputs.targets(guesses, len(guesses))


class Scorer:
    """One way to judge settings. Where classes have weights, each row counts as its class does."""

    def __init__(
        self, score: Scoring | None, labels: Labels, regression: bool, class_weight: ClassWeight
    ) -> None:
        names: tuple[Scoring, Scoring] = ("rmse", "mae") if regression else ("accuracy", "brier")
        self.name = names[0] if score is None else score
        if not callable(score):
            inputs.option("score", self.name, names, "a function of (actual, predicted)")
        self.best_of = max if callable(score) or self.name == "accuracy" else min
        self._labels, self._regression = labels, regression
        factors = class_factors(class_weight, labels)
        self._counts = None if class_weight is None else [factors[label] for label in labels]
        self._sizes = {label: factors[label] * size for label, size in Counter(labels).items()}

    def mean(self, values: Iterable[float]) -> float:
        """The mean of a value for each row."""
        if self._counts is None:
            return math.fsum(values) / len(self._labels)
        return math.fsum(map(mul, self._counts, values)) / (math.fsum(self._counts) or 1)

    def score(self, predicted: Labels) -> float:
        if callable(self.name):
            score = float(self.name(list(self._labels), list(predicted)))
            if math.isnan(score):
                raise InputError("the score function gave NaN; make it give a number")
            return score
        if self.name == "mae":
            return self.mean([abs(a - b) for a, b in zip(self._labels, predicted)])
        if self.name == "rmse":
            return rmse(self._labels, predicted)
        return self.mean(map(eq, self._labels, predicted))

    def baseline(self) -> float:
        """The score of always giving the mean, the weightiest class, or the classes' shares."""
        labels, sizes = self._labels, self._sizes
        if self.name == "brier":
            losses = {label: brier_loss(label, sizes) for label in sizes}
            return self.mean(map(losses.__getitem__, labels))
        if self._regression:
            return self.score([mean([(0, label) for label in labels])] * len(labels))
        return self.score([max(sorted(sizes, key=sort_key), key=sizes.__getitem__)] * len(labels))


def brier_loss(truth: Label, scores: Mapping[Label, float]) -> float:
    """Σ (p − 1 for the true class, or else p)², where the ps are the classes' shares of the scores.

    >>> brier_loss("a", {"a": 3, "b": 1}), brier_loss("c", {"a": 3})
    (0.125, 2.0)
    """
    total = sum(scores.values()) or 1
    shares = [score / total for score in scores.values()]
    return sum(map(mul, shares, shares)) - 2 * scores.get(truth, 0) / total + 1
