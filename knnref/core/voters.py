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
Seat = tuple[int, int, int, int]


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
    """The neighbours who have a place at this k or a smaller one.

    Before any tie is shared, a voter's say is `weights[i] / unit`. That is its *voice*, which the
    weighting gives to its distance, times its *mass*, which is its rows or their sample weight.
    """

    __slots__ = ("_running", "_ties", "distances", "equal", "labels", "unit", "voices", "weights")

    def __init__(self, ranking: Ranking[Label], k: int, ties: Ties, weighting: Weighting) -> None:
        distances, labels, masses = ranking.distances, ranking.labels, ranking.masses
        self.distances, self._running, self._ties = distances, ranking.running, ties
        if k < self._running[-1] and (end := self.seat(k)[1]) < len(labels):
            distances, labels, masses = distances[:end], labels[:end], masses and masses[:end]
        self.distances, self.labels = distances, labels
        self.equal = not (masses or weighting)  # Each is one row, with one vote.
        self.voices: Sequence[float] | None = None
        self.weights, self.unit = whole_numbers(masses) if masses else ([1] * len(labels), 1)
        if weighting and any(self.weights):
            # A row with a sample weight of 0 has no say, not even as an exact match.
            given = iter(weighting(list(compress(zip(distances, labels), self.weights))))
            self.voices = [next(given) if mass else 0.0 for mass in self.weights]
            voices, unit = whole_numbers(self.voices)
            self.weights, self.unit = list(map(mul, voices, self.weights)), unit * self.unit

    def seat(self, k: int) -> Seat:
        """The tie rule, as (sure, end, places, tied).

        The first `sure` voters have a place each. Those from there to `end` stand for `tied` rows,
        which share the `places` that are left.
        """
        distances, running = self.distances, self._running
        if k >= running[-1]:
            return len(distances), len(distances), 1, 1
        if self._ties == "first":
            return k, k, 1, 1
        last = distances[bisect_left(running, k) - 1]
        sure, end = bisect_left(distances, last), bisect_right(distances, last)
        places, tied = k - running[sure], running[end] - running[sure]
        return (sure, end, places, tied) if places < tied else (end, end, 1, 1)

    def seated(self, k: int) -> list[int]:
        """The weights of those who vote for k places."""
        sure, end, places, tied = self.seat(k)
        weights = self.weights
        return [w * tied for w in weights[:sure]] + [w * places for w in weights[sure:end]]


def some_weight(total: Total) -> Total:
    if not total:
        raise InputError(
            "every neighbour has weight 0; raise k, a sample weight or a class_weight, "
            "or give a wider weights function"
        )
    return total
