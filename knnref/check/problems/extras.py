"""What a kNN may offer besides the plain vote."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from random import Random

from ..calls import Call, Label
from .building import Builder, Check, in_line, scattered


def _with_labels(*sets: Sequence[Label]) -> Builder:
    def build(random: Random) -> Iterator[Call]:
        for labels in sets:
            for k in (1, 3, 4, 7):
                yield scattered(random, k, rows=12, labels=labels, cell=lambda _: _far(random))
            first, second = labels[:2]
            yield from in_line([first, second, second, first], 3, [0, 20, 30, 40])
            yield from in_line([first, second, second, first], 3, [20, 21, 21, 22])
            yield from in_line([first, second, second, first], 3, [2, 30, 40, 50])

    return build


def _far(random: Random) -> float:
    """Rows lie far enough apart that a small number added to each distance changes little."""
    return float(random.randint(-99, 99))


def _weighted(random: Random) -> Iterator[Call]:
    yield from _with_labels("ab", "abc")(random)
    yield from in_line("abbaaaa", 3, [20, 21, 22, 23, 24, 25, 26])
    yield from in_line("abbba", 4, [0.1, 5, 6, 7, 8])
    yield from in_line("abba", 3, [0.20, 0.21, 0.22, 0.9])


_CLASSES = _with_labels("ab", "cab", [10, 2, 1, 33])
_TARGETS = _with_labels([1.5, -2.25, 10.0, 0.0, 7.125], [1, 2, 8, 0], [0.001, 0.004, 0.0025])

CHECKS = [
    Check("Manhattan neighbours", _with_labels("abcdef", "ab"), "predict_manhattan"),
    Check("weighted votes", _weighted, "predict_weighted"),
    Check("probabilities", _CLASSES, "predict_proba"),
    Check("weighted probabilities", _CLASSES, "predict_proba_weighted"),
    Check("regression", _TARGETS, "regress"),
    Check("weighted regression", _TARGETS, "regress_weighted"),
]
