"""What an author may choose, such as another distance, and the labels that a kNN takes."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from string import ascii_lowercase
from typing import NamedTuple

from . import oracle
from .calls import Call, Label, Reply, classes
from .finding.tries import WORDS
from .problems.building import MANY_CLASSES, obvious
from .worker import Profile

Ask = Callable[[Mapping[str, object]], Reply]

_ANY_NUMBER = 10**6
NUMBERED = range(_ANY_NUMBER)
_MOST_OF_A_LIMIT = 10
_COUNTS = (_ANY_NUMBER, _MOST_OF_A_LIMIT, 5, 4, 3)
PAIRS = (
    (-1, 1),
    (0, 1),
    (1, 2),
)  # In this order, since the sign of a sum also gives 0 and 1 back.
# The labels to which a kNN may be limited, from the least limit on.
_LABELS: list[Sequence[Label]] = [
    (),  # Any.
    *(range(first, first + count) for count in _COUNTS for first in (0, 1)),
    *PAIRS,
    ("a", "b"),  # Any two.
]

DISTANCES = {
    "euclidean": "",
    "manhattan": "It measures Manhattan distance.",
    "chebyshev": "It measures Chebyshev distance.",
    "minkowski": "It measures Minkowski distance with p = 3.",
    "cosine": "It measures cosine distance.",
    "standardised": "It standardises the features.",
    "ranges": "It scales the features to their ranges.",
}


class Choices(NamedTuple):
    labels: Sequence[Label] = ()  # The only ones that it takes, if it does not take all.
    distance: str = "euclidean"
    weights: str = "equal"
    width: int = 0  # The number of features, if it is written for just that many.
    k: int = 0  # Its own k, if it takes none.
    needs_arrays: bool = False  # Whether lists, with which it was found, fail it later on.

    @property
    def limits_classes(self) -> bool:
        return 0 < len(self.labels) < _ANY_NUMBER

    @property
    def is_plain_vote(self) -> bool:
        return self._replace(labels=(), needs_arrays=False) == Choices()

    def without_limit(self) -> Choices:
        """For a kNN that is to be held to any number of classes."""
        if not self.limits_classes:
            return self
        return self._replace(labels=() if isinstance(self.labels[0], str) else NUMBERED)

    def relabelled(self, call: Call) -> Call:
        """With the labels that it takes. If those are too few, classes are merged."""
        if not self.labels or call.task.startswith("regress"):
            return call
        names = enumerate(classes(call.labels))
        taken = {label: self.labels[place % len(self.labels)] for place, label in names}
        return call._replace(labels=[taken[label] for label in call.labels])

    def applied(self, call: Call, keep_labels: bool = False) -> Call | None:
        """The call as this kNN takes it and should answer it, or nothing if that cannot be."""
        if not keep_labels:
            call = self.relabelled(call)
        if self.width:
            call = call.with_width(self.width)
        if self.needs_arrays:
            call = call._replace(dtype=call.dtype or "float")
        call = call._replace(k=self.k or call.k, distance=self.distance, weights=self.weights)
        return call if call.k <= len(call.points) and oracle.is_defined(call) else None

    def described(self) -> list[str]:
        sentences = [DISTANCES[self.distance]]
        if self.weights != "equal":
            sentences.append("Nearer rows count for more.")
        if self.k:
            sentences.append(f"It takes no k, and uses {self.k}.")
        if self.width:
            sentences.append(f"It is written for {self.width} features.")
        if self.labels == ("a", "b"):
            sentences.append("It takes only two classes.")
        elif self.labels == WORDS:
            sentences.append("It only prints its answers, so its labels were words to look for.")
        elif self.limits_classes and isinstance(self.labels[0], str):
            sentences.append(f"It spells out its labels, so it was given only {self.labels}.")
        elif self.limits_classes:
            between = "and" if len(self.labels) == 2 else "to"
            sentences.append(
                f"It takes only the labels {self.labels[0]} {between} {self.labels[-1]}."
            )
        return list(filter(None, sentences))

    def notes(self) -> list[str]:
        if not self.labels or self.limits_classes:
            return []
        first = ", ".join(map(str, self.labels[:3]))
        return [f"It fails on text labels, so it was given the labels {first} and so on."]


def recognise_labels(ask: Ask, profile: Profile) -> Choices:
    """The first of `_LABELS` of which it can give back both the smallest and the largest."""
    if profile.spelled_labels:
        return Choices(tuple(profile.spelled_labels))
    without_error = []
    for labels in _LABELS:
        names = list(labels[:MANY_CLASSES] or ascii_lowercase[:MANY_CLASSES])
        for turned in (names, names[::-1]):
            call = obvious(turned, profile.width)
            in_first_cluster = call.new_points[::3]
            reply = ask(call._replace(new_points=in_first_cluster).request())
            if reply.late:
                return Choices()
            if reply.answer != [turned[0]] * len(in_first_cluster):
                break
        else:
            return Choices(labels)
        if not reply.error and not Choices(labels).limits_classes:
            without_error.append(labels)
        # If it hands back text, or a large number, then its fault lies elsewhere.
        telling = names[_MOST_OF_A_LIMIT + 1 :] if labels else names
        if isinstance(reply.answer, list) and any(each in telling for each in reply.answer):
            return Choices(labels)
    return Choices(next(iter(without_error), () if profile.took_text else NUMBERED))
