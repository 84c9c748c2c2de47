"""Who has one of the k places, and how much say. `textbook.ties` is the definition.

When m rows tie for the last s places, each of them has s/m of a vote. To keep thirds exact, a sure
row counts m times here and a tied row s times. All weights are whole numbers, so no sum rounds.
"""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from functools import partial
from itertools import compress
from operator import mul
from typing import Generic, Literal, TypeVar, Union

from .. import inputs
from ..errors import InputError
from ..inputs.floats import whole_numbers
from ..inputs.formulas import checked, inverse_distance, inverse_square
from ..textbook.votes import Label, Neighbor
from .ranking import Ranking, Ties

# What users pass, and what it becomes: a function of all the neighbours, or `None` for equal votes.
Weights = Union[Literal["uniform", "distance", "inverse_square"], Callable[[float], float]]
Weighting = Union[Callable[[Sequence[Neighbor[object]]], Sequence[float]], None]
WEIGHTINGS: dict[str, Weighting] = {
    "uniform": None,
    "distance": inverse_distance,
    "inverse_square": inverse_square,
}

Total = TypeVar("Total", int, float)


def weighting_named(weights: Weights) -> Weighting:
    """The weighting for a name, for one of knnref's functions, or for a function of a distance."""
    if not callable(weights):
        return WEIGHTINGS[
            inputs.option("weights", weights, WEIGHTINGS, "a function of one distance")
        ]
    for weighting in filter(None, WEIGHTINGS.values()):
        if checked(weights) is weighting:  # type: ignore[comparison-overlap]
            return weighting
    return partial(_one_by_one, weights)


def _one_by_one(
    weight: Callable[[float], float], neighbors: Sequence[Neighbor[object]]
) -> Sequence[float]:
    try:
        return [inputs.weight(f"the weight at distance {d}", weight(d)) for d, _ in neighbors]
    except ZeroDivisionError as error:
        raise InputError(
            "the weights function divides by zero; use weights='distance' or 'inverse_square', "
            "which let exact matches vote alone"
        ) from error


class Voters(Generic[Label]):
    """The neighbours who have a place at some k or a smaller one.

    Before any tie is shared, a voter's say is `weights[i] / unit`. That is the weight that the
    weighting gives to its distance, times its count: its rows, or their sample weight.
    """

    __slots__ = (
        "by_distance",
        "distances",
        "equal",
        "labels",
        "running",
        "ties",
        "unit",
        "weights",
    )

    weights: list[int]
    unit: int
    equal: bool  # Each is one row, with one vote.
    by_distance: Sequence[float]  # What the weighting gave to each, if there is one.

    def __init__(self, ranking: Ranking[Label], ties: Ties) -> None:
        self.distances = ranking.distances
        self.labels = ranking.labels
        self.running = ranking.running
        self.ties = ties

    def places(self, k: int) -> tuple[int, int, int, int]:
        """The tie rule, as (sure, end, places, tied).

        The first `sure` voters have a place each. Those from there to `end` stand for `tied` rows,
        which share the `places` that are left.
        """
        distances = self.distances
        running = self.running
        if k >= running[-1]:
            return len(distances), len(distances), 1, 1
        if self.ties == "first":
            return k, k, 1, 1
        last = distances[bisect_left(running, k) - 1]
        sure = bisect_left(distances, last)
        end = bisect_right(distances, last)
        places = k - running[sure]
        tied = running[end] - running[sure]
        return (sure, end, places, tied) if places < tied else (end, end, 1, 1)

    def seated(self, k: int) -> list[int]:
        """The weights of those who vote for k places."""
        sure, end, places, tied = self.places(k)
        weights = self.weights
        return [w * tied for w in weights[:sure]] + [w * places for w in weights[sure:end]]


def seat(ranking: Ranking[Label], k: int, ties: Ties, weighting: Weighting) -> Voters[Label]:
    """Keep the rows that have one of the k places, or a share of one, and weigh each."""
    voters = Voters(ranking, ties)
    counts = ranking.counts
    if k < ranking.running[-1]:
        _, end, _, _ = voters.places(k)
        voters.distances = ranking.distances[:end]
        voters.labels = ranking.labels[:end]
        counts = counts and counts[:end]
    voters.equal = not (counts or weighting)
    voters.by_distance = ()
    voters.weights, voters.unit = whole_numbers(counts) if counts else ([1] * len(voters.labels), 1)
    if weighting and any(voters.weights):
        # A row with a sample weight of 0 has no say, not even as an exact match.
        counted = compress(zip(voters.distances, voters.labels), voters.weights)
        given = iter(weighting(list(counted)))
        voters.by_distance = [next(given) if count else 0.0 for count in voters.weights]
        numerators, unit = whole_numbers(voters.by_distance)
        voters.weights = list(map(mul, numerators, voters.weights))
        voters.unit *= unit
    return voters


def some_weight(total: Total) -> Total:
    if not total:
        raise InputError(
            "every neighbour has weight 0; raise k, a sample weight or a class_weight, "
            "or give a wider weights function"
        )
    return total
