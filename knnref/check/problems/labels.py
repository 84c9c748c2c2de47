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


_UNCHANGED = (
    "Labels are converted or cut short, and must come back unchanged. Or they are compared by `is` "
    "and not by `==`, which a pasted call may not show."
)
_FALSY = "A label such as 0 or '' is taken for no label, as in `if label:` or `label or other`."
_WITH_GAPS = [[1, 2], [3, 7, 10], [5, 300, 1000]]

NUMBERED = Check(
    "labels with gaps",
    "A label's place among the classes is returned or used in place of the label itself.",
    _each_wins(*_WITH_GAPS),
    labels_as_given=True,
    may_refuse="It fails on integer labels other than 0, 1, 2 and so on.",
)

CHECKS = [
    Check(name, cause, _each_wins(*sets), labels_as_given=True)
    for name, cause, sets in (
        ("integer labels", _UNCHANGED, _WITH_GAPS),
        ("the labels 0 and ''", _FALSY, [[0, 1, 2], ["", "a", "b"], [False, True]]),
        (
            "negative labels",
            "A negative label is used as an index, or taken to mean that there is no label.",
            [[-1, 1], [-2, -1, 0, 2]],
        ),
        (
            "long and look-alike labels",
            _UNCHANGED,
            [
                ["no", "yes", "Iris-versicolor", "Iris-virginica"],
                ["cat", "Cat", " cat", "cat ", "a cat, black"],
                ["1", "01", "1.0", "10", "None", "nan"],
                ["é", "e", "猫"],
                [2**24, 2**24 + 1, 2**40 + 1],  # More digits than a 32-bit float or integer has.
                ["x" * 300 + "a", "x" * 300 + "b"],
            ],
        ),
    )
] + [
    Check(
        "fractional labels",
        "Labels are rounded, averaged or made into integers. They must come back unchanged.",
        _each_wins([0.5, 1.5, 2.5], [0.1, 0.2, -0.7]),
        labels_as_given=True,
        may_refuse="It refuses fractional labels, such as 0.5.",
    )
]
