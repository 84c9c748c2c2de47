"""What a kNN may offer besides the plain vote."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from random import Random

from ..calls import Call, Label
from .building import Builder, Check, in_line, scattered

_WEIGHTS = "The weights must be 1/d, 1/d² or 1/(1 + d), for the k nearest rows only"


def _with_labels(*sets: Sequence[Label]) -> Builder:
    def build(random: Random) -> Iterator[Call]:
        for labels in sets:
            for k in (1, 3, 4, 7):
                yield scattered(random, k, rows=12, labels=labels, cell=lambda _: _far(random))
            first, second = labels[:2]
            yield from in_line([first, second, second, first], 3, [0, 20, 30, 40])
            yield from in_line([first, second, second, first], 3, [20, 21, 21, 22])
            yield from in_line([first, second, second], 3, [2, 30, 40])

    return build


def _far(random: Random) -> float:
    """Rows lie far enough apart that a small number added to each distance changes little."""
    return float(random.randint(-99, 99))


def _weighted(random: Random) -> Iterator[Call]:
    yield from _with_labels("ab", "abc")(random)
    yield from in_line("abbaaaa", 3, [20, 21, 22, 23, 24, 25, 26])
    yield from in_line("abbb", 4, [0.1, 5, 6, 7])
    yield from in_line("abba", 3, [0.20, 0.21, 0.22, 0.9])


_CLASSES = _with_labels("ab", "cab", [10, 2, 1, 33])
_TARGETS = _with_labels([1.5, -2.25, 10.0, 0.0, 7.125], [1, 2, 8, 0], [0.001, 0.004, 0.0025])

CHECKS = [
    Check(
        "Manhattan neighbours",
        "The distance that is asked for is ignored, or it is not Σ |xᵢ − yᵢ|.",
        _with_labels("abcdef", "ab"),
        "predict_manhattan",
    ),
    Check(
        "weighted votes",
        f"{_WEIGHTS}, and the class with the largest sum wins. A distance may be 0.",
        _weighted,
        "predict_weighted",
    ),
    Check(
        "probabilities",
        "A class's probability is its votes divided by k. A list needs one for every class, even "
        "with no vote, in the order of `classes_` or else of the sorted labels.",
        _CLASSES,
        "predict_proba",
    ),
    Check(
        "weighted probabilities",
        f"{_WEIGHTS}, and each class's sum is divided by the total. A distance may be 0.",
        _CLASSES,
        "predict_proba_weighted",
    ),
    Check(
        "regression",
        "The answer must be the mean of the k nearest targets, each counted once and not rounded.",
        _TARGETS,
        "regress",
    ),
    Check(
        "weighted regression",
        f"{_WEIGHTS}, and Σ wᵢyᵢ is divided by Σ wᵢ. A distance may be 0.",
        _TARGETS,
        "regress_weighted",
    ),
]
