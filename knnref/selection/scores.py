"""What settings are judged by. Where classes have weights, each row counts as its class does."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from operator import eq, mul
from typing import Any, Literal, Union

from .. import inputs
from ..core import ClassWeight
from ..errors import InputError
from ..inputs.formulas import mean
from ..inputs.order import sort_key
from ..scoring import rmse
from ..textbook.votes import Label

Labels = Sequence[Any]
Score = Union[Literal["accuracy", "brier", "rmse", "mae"], Callable[[Labels, Labels], float]]


class Scorer:
    """One way to score predictions of these labels."""

    def __init__(
        self, score: Score | None, labels: Labels, regression: bool, class_weight: ClassWeight
    ) -> None:
        names: tuple[Score, Score] = ("rmse", "mae") if regression else ("accuracy", "brier")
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


def class_factors(class_weight: ClassWeight, labels: Sequence[Label]) -> dict[Label, float]:
    """How much a row of each class counts.

    >>> class_factors("balanced", "aaab")
    {'a': 0.666..., 'b': 2.0}
    """
    sizes = Counter(labels)
    if class_weight == "balanced":
        return {label: len(labels) / (len(sizes) * size) for label, size in sizes.items()}
    given = class_weight if isinstance(class_weight, Mapping) else {}
    return {label: given.get(label, 1.0) for label in sizes}
