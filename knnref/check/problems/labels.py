"""Labels come back exactly as they went in."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from random import Random

from ..calls import Call, Label
from .building import Builder, Check


def _each_wins(*sets: Sequence[Label]) -> Builder:
    """Each label wins alone, and by two votes to one wherever the one stands among the three."""

    def build(_: Random) -> Iterator[Call]:
        for labels in sets:
            places = [100.0 * place for place in range(len(labels))]
            queries = [[place] for place in places]
            yield Call([[place + 1] for place in places], labels, queries, 1)
            points = [[place + step] for place in places for step in (1, 2, 3)]
            rivals = [*labels[1:], labels[0]]
            for odd in range(3):
                dealt = [
                    rival if seat == odd else label
                    for label, rival in zip(labels, rivals)
                    for seat in range(3)
                ]
                yield Call(points, dealt, queries, 3)

    return build


def _check(name: str, *sets: Sequence[Label], is_extreme: bool = True, refusal: str = "") -> Check:
    build = _each_wins(*sets)
    return Check(name, build, is_extreme=is_extreme, labels_as_given=True, may_refuse=refusal)


_WITH_GAPS = [[1, 2], [3, 7, 10], [5, 300, 1000]]

NUMBERED = _check(
    "labels with gaps", *_WITH_GAPS, refusal="It fails on integer labels that leave gaps."
)

CHECKS = [
    _check(
        "integer labels",
        *_WITH_GAPS,
        [0, 1, 2],
        is_extreme=False,
        refusal="It fails on labels that are not text.",
    ),
    _check("words as labels", ["no", "yes", "Iris-versicolor", "Iris-virginica"], is_extreme=False),
    _check(
        "the labels '' and False",
        ["", "a", "b"],
        [False, True],
        refusal="It refuses '' or False as a label.",
    ),
    _check("negative labels", [-1, 1], [-2, -1, 0, 2], refusal="It refuses negative labels."),
    _check(
        "long and look-alike labels",
        ["cat", "Cat", " cat", "cat ", "a cat, black"],
        ["1", "01", "1.0", "10", "None", "nan"],
        ["é", "e", "猫"],
        ["x" * 300 + "a", "x" * 300 + "b"],
    ),
    _check(
        "large labels",
        [2**24, 2**24 + 1, 2**40 + 1],  # More digits than a 32-bit float or integer has.
        refusal="It refuses large integers as labels.",
    ),
    _check(
        "fractional labels",
        [0.5, 1.5, 2.5],
        [0.1, 0.2, -0.7],
        refusal="It refuses fractional labels, such as 0.5.",
    ),
]
