"""Recognise what an author chose, such as another distance, so that it is not taken for a fault."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from itertools import product
from random import Random
from string import ascii_lowercase
from typing import NamedTuple

from . import oracle
from .calls import Call, Label, Reply, classes
from .finding.tries import FIXED_KS, WORDS
from .judge import judge
from .oracle import RowOrder
from .problems.building import MANY_CLASSES, in_line, obvious, own_labels, scattered
from .worker import Profile

Ask = Callable[[Mapping[str, object]], Reply]
Probes = Callable[[], Sequence[Call]]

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
_WIDE = 5  # Features in a probe: more than the tables of most courses have.

_DISTANCES = {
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
        sentences = [_DISTANCES[self.distance]]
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


def recognise(ask: Ask, profile: Profile, known: Choices) -> tuple[Choices, bool]:
    """The choices under which its answers to a few probes are right, and whether any are."""
    replies: dict[str, Reply] = {}

    def fits(choices: Choices, probes: Probes) -> bool:
        for call, rankings in _prepared(probes, choices, profile.task):
            request = call._replace(k=profile.own_k or call.k).request()
            if any(reply.late for reply in replies.values()):
                return False
            if repr(request) not in replies:
                replies[repr(request)] = ask(request)
            if judge(call, replies[repr(request)], rankings):
                return False
        return True

    if profile.own_k:  # Then its search cannot be seen apart from its vote.
        votes = (
            each._replace(weights=weights)
            for weights, each in product(("equal", "inverse"), _searches(profile, known))
        )
        probes = (_probes_of_k, _nearest_probes, _vote_probes)
        found = (each for each in votes if all(fits(each, some) for some in probes))
        return _first(found, otherwise=known._replace(k=profile.own_k))
    searches = (each for each in _searches(profile, known) if fits(each, _nearest_probes))
    # If none fits, it is still given the number of features that it needed to answer at all.
    needed = 0 if profile.width == Profile().width else profile.width
    search, _ = _first(searches, otherwise=known._replace(width=needed))
    weightings = ["equal", "inverse"]
    if profile.speaks_of_weights and profile.task == "predict":
        weightings.append("falling")
    votes = (search._replace(weights=weights) for weights in weightings)
    return _first((each for each in votes if fits(each, _vote_probes)), otherwise=search)


def _first(fitting: Iterator[Choices], otherwise: Choices) -> tuple[Choices, bool]:
    return next(((each, True) for each in fitting), (otherwise, False))


def _searches(profile: Profile, known: Choices) -> Iterator[Choices]:
    distances = list(_DISTANCES)
    if profile.means_euclidean:
        distances.remove("manhattan")  # That is then √ in the wrong place, and no choice.
    widths = dict.fromkeys([0, profile.width, 4, 3, 2])
    # k = 1 comes first. A larger one leaves draws, in which another distance could hide.
    for ks in (FIXED_KS[:1], FIXED_KS[1:]) if profile.own_k else ([0],):
        for width, distance, k in product(widths, distances, ks):
            yield known._replace(width=width, distance=distance, k=k)


def _prepared(probes: Probes, choices: Choices, task: str) -> Iterator[tuple[Call, list[RowOrder]]]:
    for place, call in enumerate(probes()):
        if task == "regress":
            call = Choices(NUMBERED).relabelled(call).for_task(task)
        if fitted := choices.applied(call):
            yield fitted, _rankings(probes, place, choices.distance, choices.width)


@cache
def _rankings(probes: Probes, place: int, distance: str, width: int) -> list[RowOrder]:
    """They are the costly part, and are the same whatever the labels, k and the weights are."""
    call = probes()[place]._replace(distance=distance)
    return oracle.rankings(call.with_width(width) if width else call)


@cache
def _nearest_probes() -> list[Call]:
    random = Random(0)
    return [
        scattered(random, 1, rows=16, columns=columns, queries=30, labels=own_labels(16))
        for columns in (_WIDE, 2)
    ]


@cache
def _vote_probes() -> list[Call]:
    random = Random(0)
    return [
        *in_line("abbaa", 3, [1, 30, 40, 50, 60]),
        *in_line("abbbbaa", 5, [20, 21, 22, 23, 24, 25, 26]),
        *(scattered(random, k, rows=16, queries=20, labels="abc") for k in (3, 7)),
    ]


@cache
def _probes_of_k() -> list[Call]:
    return [scattered(Random(0), 1, rows=40, columns=_WIDE, queries=40)]
