"""How good are some predictions? Each function takes the true values first."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable

from . import inputs
from .errors import InputError
from .inputs.floats import whole_numbers
from .inputs.guards import euclidean
from .inputs.order import sort_key
from .textbook.votes import Label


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


def _pairs(actual: Iterable[Label], predicted: Iterable[Label]) -> Counter[tuple[Label, Label]]:
    guesses = inputs.some(inputs.column(predicted))
    return Counter(zip(inputs.labels(actual, len(guesses)), inputs.labels(guesses, len(guesses))))


def _numbers(
    actual: Iterable[float], predicted: Iterable[float]
) -> tuple[list[float], list[float]]:
    guesses = inputs.some(inputs.column(predicted))
    return inputs.targets(actual, len(guesses)), inputs.targets(guesses, len(guesses))
