"""The voters decide on a class: the one with most weight, or in a draw the textbook's choice."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import accumulate, compress
from typing import Any, Generic, Literal, Union

from .. import inputs
from ..errors import InputError
from ..inputs.order import sort_key
from ..textbook.votes import Label
from .memory import Memory
from .pools import Ballot, tally
from .voters import Voters, some_weight

ClassWeight = Union[Mapping[Any, float], Literal["balanced"], None]


class Classify(Generic[Label]):
    def __init__(self, class_weight: ClassWeight = None) -> None:
        if isinstance(class_weight, Mapping):
            class_weight = {
                c: inputs.weight(f"the class_weight of {c!r}", w) for c, w in class_weight.items()
            }
        else:
            inputs.option("class_weight", class_weight, (None, "balanced"), "a dict")
        self.class_weight = class_weight

    def read(self, y: Iterable[Label], count: int, like: Label | None = None) -> list[Label]:
        return inputs.labels(y, count)

    def check(self, labels: Iterable[Label]) -> None:
        """A fold may lack a rare class. A misspelt one also leaves a real class unweighted."""
        if isinstance(self.class_weight, Mapping):
            classes = set(labels)
            unknown = [c for c in self.class_weight if c not in classes]
            if unknown and not classes.issubset(self.class_weight):
                raise InputError(
                    f"class_weight names {unknown[0]!r}, which labels no row; "
                    "correct it, or give a weight for every class"
                )

    @staticmethod
    def pool(ballots: list[Ballot[Label]]) -> list[Ballot[Label]]:
        return tally(ballots)

    def decide(
        self, voters: Voters[Label], ks: Sequence[int], memory: Memory[Label]
    ) -> list[Label]:
        """The winning class for each k. Two common cases need no scores."""
        labels = voters.labels
        if self.class_weight is None and voters.unit == 1:
            if voters.equal and len({*voters.distances}) == len(labels) == ks[-1]:
                leaders = _leaders(labels)
                return [leaders[k - 1] for k in ks]
            if len(ks) > 1 and _first_keeps_a_majority(voters):
                return [labels[0]] * len(ks)
        return [self.winner(scores, voters) for scores in self.scores(voters, ks, memory)]

    def scores(
        self, voters: Voters[Label], ks: Sequence[int], memory: Memory[Label]
    ) -> Iterator[dict[Label, float]]:
        """For each of the ascending ks, each class's score, times the number of tied rows."""
        labels = voters.labels
        weights = voters.weights
        unit = voters.unit
        totals: dict[Label, int] = {}
        counted = 0
        for k in ks:
            sure, end, places, tied = voters.places(k)
            for c, weight in zip(labels[counted:sure], weights[counted:sure]):
                totals[c] = totals[c] + weight if c in totals else weight
            counted = sure
            whole = totals
            if sure < end:
                whole = {c: total * tied for c, total in totals.items()}
                for c, weight in zip(labels[sure:end], weights[sure:end]):
                    whole[c] = whole.get(c, 0) + weight * places
            scores: dict[Label, float] = (
                {**whole} if unit == 1 else {c: total / unit for c, total in whole.items()}
            )
            if self.class_weight is not None:
                scores = class_weighted(
                    scores, self.class_weight, memory.class_sizes(), len(memory)
                )
            yield scores

    @staticmethod
    def winner(scores: dict[Label, float], voters: Voters[Label]) -> Label:
        """As in the textbook, a draw goes to the nearest voter, and then to the first class."""
        leader = max(scores, key=scores.__getitem__)
        best = some_weight(scores[leader])
        if [*scores.values()].count(best) == 1:
            return leader
        neighbors = compress(zip(voters.distances, voters.labels), voters.weights)
        drawn = [neighbor for neighbor in neighbors if scores.get(neighbor[1]) == best]
        nearest, _ = drawn[0]
        return min([label for distance, label in drawn if distance == nearest], key=sort_key)


def class_weighted(
    scores: Mapping[Label, float], class_weight: ClassWeight, sizes: Mapping[Label, int], rows: int
) -> dict[Label, float]:
    """Each class's score times its weight, where `sizes` has its share of all the `rows`."""
    if class_weight == "balanced":
        return {c: score * rows / (len(sizes) * sizes[c]) for c, score in scores.items()}
    given = class_weight if isinstance(class_weight, Mapping) else {}
    return {c: score * given.get(c, 1) for c, score in scores.items()}


def class_factors(class_weight: ClassWeight, labels: Sequence[Label]) -> dict[Label, float]:
    """How much a row of each class counts.

    >>> class_factors("balanced", "aaab")
    {'a': 0.666..., 'b': 2.0}
    """
    sizes = Counter(labels)
    return class_weighted(dict.fromkeys(sizes, 1.0), class_weight, sizes, len(labels))


def _first_keeps_a_majority(voters: Voters[Label]) -> bool:
    first = voters.labels[0]
    lead = [w if c == first else -w for c, w in zip(voters.labels, voters.weights)]
    return min(accumulate(lead)) > 0


def _leaders(labels: Sequence[Label]) -> list[Label]:
    """Who leads after each of some equal votes, no two of them from one distance.

    >>> _leaders("abbac")  # Level at two votes each, "a" has the nearest voter.
    ['a', 'a', 'b', 'a', 'a']
    """
    counts: dict[Label, int] = {}
    leader = labels[0]
    most = 0
    leaders = []
    for c in labels:
        count = counts[c] = counts[c] + 1 if c in counts else 1
        if count > most or (count == most > 1 and labels.index(c) < labels.index(leader)):
            leader, most = c, count
        leaders.append(leader)
    return leaders
