"""Who votes, and with what weight. The vote itself is the textbook's.

When m rows tie for the last s places, `ties="share"` gives each of them s/m of a vote. To keep
thirds exact, every voter gets a whole multiplicity instead: m for a sure row, s for a tied one.
"""

from __future__ import annotations

import math
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar, Union

from .. import checks
from ..errors import InputError, row_error
from ..textbook.votes import Label, Neighbor, inverse_distance, inverse_square
from .base import Estimator, Found
from .crowds import FEW, Crowd, Tally
from .schema import Schema

if TYPE_CHECKING:
    from .explanation import Explanation

T = TypeVar("T")
Weights = Union[str, Callable[[float], float]]
Neighbors = list[Neighbor[Any]]

WEIGHTS: dict[str, Callable[[Neighbors], Sequence[float]]] = {
    "uniform": lambda neighbors: [1] * len(neighbors),
    "distance": inverse_distance,
    "inverse_square": inverse_square,
}
TIES = ("share", "first")


def weigh(neighbors: Neighbors, weights: Weights) -> Sequence[float]:
    """The weight of one whole vote from each neighbour."""
    if isinstance(weights, str):
        return WEIGHTS[weights](neighbors)
    for own in WEIGHTS.values():  # knnref's own functions take all the neighbours at once.
        if own is weights:  # type: ignore[comparison-overlap]
            return own(neighbors)
    try:
        given = [checks.weight(f"the weight at distance {d}", weights(d)) for d, _ in neighbors]
    except ZeroDivisionError as error:
        raise InputError(
            "the weights function divides by zero; use weights='distance' or 'inverse_square', "
            "which let exact matches vote alone"
        ) from error
    if not any(given):
        raise InputError("every neighbour has weight 0; give a wider weights function")
    return given


class Ranking(NamedTuple):
    """Neighbours at a finite distance, nearest first. Each stands for a count of like rows."""

    neighbors: Neighbors
    counts: list[int]

    def last_places(self, ks: Sequence[int]) -> list[tuple[int, int, int, int]]:
        """For each k: where the neighbours at the k-th distance start and end in the list, how
        many places are left for them, and how many rows they stand for."""
        running = [0, *accumulate(self.counts)]
        distances = [distance for distance, _ in self.neighbors]
        places = []
        for k in ks:
            k = min(k, running[-1])
            last = distances[bisect_left(running, k) - 1]
            start, end = bisect_left(distances, last), bisect_right(distances, last)
            places.append((start, end, k - running[start], running[end] - running[start]))
        return places

    def voters(self, k: int, ties: str) -> tuple[Neighbors, list[int]]:
        """Those who vote for k places, and the multiplicity of each."""
        neighbors, counts = self
        if ties == "first":
            return neighbors[:k], counts[:k]
        if len(counts) == k == sum(counts):
            return neighbors, counts
        ((start, end, places, tied),) = self.last_places([k])
        if places == tied:
            return neighbors[:end], counts[:end]
        sure = [count * tied for count in counts[:start]]
        return neighbors[:end], sure + [count * places for count in counts[start:end]]


class VotingEstimator(Estimator, Generic[Label]):
    """The part that the classifier and the regressor share."""

    weights: Weights
    ties: str

    def __init__(self, **params: Any) -> None:
        super().__init__(**params)
        self._crowds: dict[int, Crowd] = {}  # By the first of their rows, once they have voted.

    def _check_params(self) -> None:
        super()._check_params()
        if not callable(self.weights):
            checks.option("weights", self.weights, WEIGHTS, "a function of one distance")
        checks.option("ties", self.ties, TIES)

    def _decide(self, neighbors: Neighbors, weights: Sequence[float]) -> Label:
        raise NotImplementedError

    def _predict(self, queries: Sequence[Any], k: int) -> list[Label]:
        return self._poll(self._decide, queries, k)

    def _poll(self, vote: Callable[..., T], queries: Sequence[Any], k: int) -> list[T]:
        """Hand each query's voters and their weights to `vote`."""
        results: list[T] = []
        labels, copies, weights = self._labels, self._finder.copies, self.weights
        # Equal votes depend on the neighbours' order alone.
        for found in self._search(queries, k, exact=weights != "uniform"):
            try:
                if len(found) == k and not copies and found[-1][0] < math.inf:  # The usual case.
                    neighbors = [(distance, labels[row]) for distance, row in found]
                    results.append(vote(neighbors, weigh(neighbors, weights)))
                else:
                    results.append(vote(*self._ballot(self._rank(found, k), k, weights)))
            except InputError as error:
                raise row_error(len(results), str(error)) from error
        return results

    def _ballot(self, ranking: Ranking, k: int, weights: Weights) -> tuple[Neighbors, list[Any]]:
        """The voters and their weights, as the textbook's votes take them."""
        neighbors, multiplicities = ranking.voters(k, self.ties)
        if weights == "uniform":
            return neighbors, multiplicities
        given = weigh(neighbors, weights)
        # 3·w would round, and could split a true draw. So it is cast as 2·w and w, which cannot.
        parts = [
            (neighbor, weight * (1 << bit))
            for neighbor, weight, times in zip(neighbors, given, multiplicities)
            for bit in range(times.bit_length())
            if times >> bit & 1
        ]
        return [neighbor for neighbor, _ in parts], [weight for _, weight in parts]

    def _rank(self, found: Found, k: int, without: int | None = None) -> Ranking:
        """Put labels to the rows that were found, leaving out the row `without`."""
        labels, copies = self._labels, self._finder.copies
        if found[-1][0] == math.inf:
            found = [pair for pair in found if pair[0] < math.inf]
        if self.ties == "first":
            found = self._first_rows(found, k + 1)
        elif copies and not copies.keys().isdisjoint([row for _, row in found]):
            return self._rank_copies(found, without)
        neighbors = checks.voters([(d, labels[row]) for d, row in found if row != without])
        return Ranking(neighbors, [1] * len(neighbors))

    def _rank_copies(self, found: Found, without: int | None) -> Ranking:
        labels, copies = self._labels, self._finder.copies
        neighbors, counts = [], []
        for distance, first in found:
            rows = copies.get(first) or [first]
            if len(rows) <= FEW:
                ballots = [(labels[row], 1) for row in rows if row != without]
            elif without is not None and self._finder.first_copy(without) == first:
                ballots = self._crowd(first).ballots([labels[without]])
            else:
                ballots = self._crowd(first).ballots(())
            for label, count in ballots:
                neighbors.append((distance, label))
                counts.append(count)
        return Ranking(checks.voters(neighbors), counts)

    def _crowd(self, first: int) -> Crowd:
        if first not in self._crowds:
            labels = list(map(self._labels.__getitem__, self._finder.copies[first]))
            self._crowds[first] = self._crowd_type(labels)(labels)
        return self._crowds[first]

    def _crowd_type(self, labels: list[Any]) -> type[Crowd]:
        return Tally

    def _store(self, schema: Schema, points: list[Any], labels: list[Any]) -> None:
        start = len(self._labels)
        super()._store(schema, points, labels)
        for row, label in enumerate(labels, start) if self._crowds else ():
            crowd = self._crowds.pop(first := self._finder.first_copy(row), None)
            if crowd is not None and type(crowd) is self._crowd_type([label]):
                crowd.add(label)
                self._crowds[first] = crowd

    def explain(self, x: Any) -> Explanation[Label]:
        """Why the model predicts what it does for the single row `x`. Print it for a table."""
        from .explanation import explain

        k = self.n_neighbors
        self._check_ready(k)
        (found,) = self._search(_read_one(self._schema, x), k)
        neighbors, weights = self._ballot(self._rank(found, k), k, self.weights)
        within = [pair for pair in found if pair[0] <= neighbors[-1][0]]
        rows = self._first_rows(within, len(self._labels))
        return explain(
            rows=[(distance, row, self._labels[row]) for distance, row in rows],
            k=k,
            share=self.ties == "share",
            weights=self.weights,
            prediction=self._decide(neighbors, weights),
            scores=self._class_scores(neighbors, weights),
        )

    def _class_scores(self, neighbors: Neighbors, weights: Sequence[float]) -> dict[Label, float]:
        return {}


def _read_one(schema: Schema, x: Any) -> list[Any]:
    if hasattr(x, "columns") and len(x) == 1:
        return schema.read(x)
    nested = isinstance(x, list) and x and isinstance(x[0], (list, tuple, set, frozenset))
    if schema.metric.kind != "own" and (nested or getattr(x, "ndim", 1) > 1):
        raise InputError("explain takes one row, not a list of rows; pass one of them")
    return schema.read([x])
