"""What settings are judged by. Where classes have weights, each row counts as its class does."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from operator import mul

from ..core import ClassWeight
from ..textbook.votes import Label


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
