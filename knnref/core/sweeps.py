"""Many ks and weightings from one search: the k nearest rows hold every smaller k's nearest."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Generic

from ..errors import InputError, row_error
from ..textbook.votes import Label
from .classify import Classify
from .knn import Knn
from .ranking import Ranking
from .voters import Voters, Weighting, seat


class Sweep(Generic[Label]):
    """One query's neighbours. Its lists go by weighting and, within each, by k."""

    __slots__ = ("index", "knn", "ks", "ranking", "weightings")

    def __init__(
        self,
        knn: Knn[Label],
        ranking: Ranking[Label],
        ks: Sequence[int],
        weightings: Sequence[Weighting],
        index: int,  # Of the query in its batch, by which an error names it.
    ) -> None:
        self.knn = knn
        self.ranking = ranking
        self.ks = ks
        self.weightings = weightings
        self.index = index

    def at(self, k: int) -> Sweep[Label]:
        """The same neighbours, for one of the ks alone."""
        return Sweep(self.knn, self.ranking, [k], self.weightings, self.index)

    def voters(self, weighting: Weighting) -> Voters[Label]:
        return seat(self.ranking, self.ks[-1], self.knn.ties, weighting)

    def answers(self) -> list[Label]:
        """The prediction under each setting."""
        decide = self.knn.decider.decide
        answers: list[Label] = []
        try:
            for weighting in self.weightings:
                answers += decide(self.voters(weighting), self.ks, self.knn.memory)
        except InputError as error:
            raise row_error(self.index, str(error)) from error
        return answers

    def votes(self) -> list[tuple[Label, dict[Label, float]]]:
        """For a classifier: the winning class under each setting, and each class's score."""
        try:
            return [(Classify.winner(scores, voters), scores) for voters, scores in self._scored()]
        except InputError as error:
            raise row_error(self.index, str(error)) from error

    def scores(self) -> list[dict[Label, float]]:
        """The scores alone. They may all be 0, which leaves no winner."""
        return [scores for _, scores in self._scored()]

    def _scored(self) -> Iterator[tuple[Voters[Label], dict[Label, float]]]:
        classify = self.knn.decider
        assert isinstance(classify, Classify)
        for voters in map(self.voters, self.weightings):
            for scores in classify.scores(voters, self.ks, self.knn.memory):
                yield voters, scores


def sweep(
    knn: Knn[Label],
    queries: Sequence[object],
    ks: Sequence[int],
    weightings: Sequence[Weighting],
    without: Sequence[int] | None = None,
    exact: bool = False,
) -> Iterator[Sweep[Label]]:
    """Search once for each query, for the last of the ascending `ks`.

    For leave-one-out, `without` has the row that each query may not see. Where all votes are equal,
    the distances may be estimates, unless they must be `exact`.
    """
    widest = knn if knn.k == ks[-1] else knn.with_k(ks[-1])
    exact = exact or any(weightings)
    knn.memory.ready(len(queries), widest.k + (without is not None))
    for index, query in enumerate(queries):
        try:
            ranking = widest.search(query, exact, None if without is None else without[index])
        except InputError as error:
            raise row_error(index, str(error)) from error
        yield Sweep(knn, ranking, ks, weightings, index)
