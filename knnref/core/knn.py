"""kNN in one straight line: read the rows, search, seat the voters, decide."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Generic, Protocol

from .. import inputs
from ..errors import InputError, row_error
from ..textbook.votes import Label, probabilities
from .classify import Classify
from .memory import Memory
from .pools import Ballot
from .ranking import TIES, Ranking, Ties, rank
from .voters import Voters, Weighting, seat


class Decider(Protocol[Label]):
    """Turns voters into an answer: `Classify`, `Mean` or `Median`."""

    def read(self, y: Iterable[Label], count: int, like: Label | None = None) -> list[Label]:
        """Check the labels of `count` rows, which are to join a row that is labelled `like`."""

    def check(self, labels: Iterable[Label]) -> None:
        """Check what can be known only once all the labels are in."""

    def pool(self, ballots: list[Ballot[Label]]) -> list[Ballot[Label]]:
        """Fewer ballots that vote as these do, so that thousands of identical rows cost little."""

    def decide(
        self, voters: Voters[Label], ks: Sequence[int], memory: Memory[Label]
    ) -> list[Label]:
        """The answer for each of the ascending ks."""


class Knn(Generic[Label]):
    """A memory of rows, and the rule by which the nearest of them answer a query.

    >>> from knnref.metrics import Euclidean
    >>> knn = Knn(Memory(Euclidean()), k=3, decider=Classify())
    >>> knn.add([[1], [2], [6], [7]], ["low", "low", "high", "high"])
    >>> knn.predict(knn.read([[3], [5]]))
    ['low', 'high']
    """

    def __init__(
        self,
        memory: Memory[Label],
        k: int,
        decider: Decider[Label],
        ties: Ties = "share",
        weighting: Weighting = None,
    ) -> None:
        self.memory = memory
        self.decider = decider
        self.weighting = weighting
        self.k = inputs.whole_number("n_neighbors", k)
        self.ties = inputs.option("ties", ties, TIES)

    def add(
        self, X: object, y: Iterable[Label], sample_weight: Iterable[float] | None = None
    ) -> None:
        """Take more rows. Nothing changes until all of them are checked."""
        memory = self.memory
        metric, points = memory.metric.take(X)
        if named := hasattr(y, "columns"):
            inputs.same_columns(y, memory.targets)
        like = next(reversed(memory.labels.values()), None)
        labels = self.decider.read(y, len(points), like)
        weights = (
            None if sample_weight is None else inputs.sample_weights(sample_weight, len(points))
        )
        memory.add(metric, points, labels, weights)
        if named:
            memory.targets = inputs.column_names(y)

    def check(self) -> None:
        """Check the labels as a whole, unless some have left, and perhaps a class with them."""
        if len(self.memory) == self.memory.added > 0:
            self.decider.check(self.memory.labels.values())

    def read(self, X: object) -> list[object]:
        """Check rows, and turn them into queries."""
        if not self.memory.points:
            raise InputError("the model has no rows; call fit first")
        return self.memory.metric.read(X)

    def predict(self, queries: Sequence[object]) -> list[Label]:
        """The answer to each query."""
        self.memory.ready(len(queries), self.k)
        answers: list[Label] = []
        try:
            for query in queries:
                # 1. Search for the rows nearest to the query.
                ranking = self.search(query, exact=self.weighting is not None)
                # 2. Seat the voters: share out a tie for the last place, and weigh each vote.
                voters = seat(ranking, self.k, self.ties, self.weighting)
                # 3. Decide: the class with most weight, or the average.
                answers += self.decider.decide(voters, [self.k], self.memory)
        except InputError as error:
            raise row_error(len(answers), str(error)) from error
        return answers

    def vote(self, queries: Sequence[object]) -> list[tuple[Label, dict[Label, float]]]:
        """For a classifier: each query's winning class, and the share of each class that voted."""
        classify = self.decider
        assert isinstance(classify, Classify)
        self.memory.ready(len(queries), self.k)
        votes: list[tuple[Label, dict[Label, float]]] = []
        try:
            for query in queries:
                ranking = self.search(query, exact=self.weighting is not None)
                voters = seat(ranking, self.k, self.ties, self.weighting)
                [scores] = classify.scores(voters, [self.k], self.memory)
                votes.append((classify.winner(scores, voters), probabilities(scores)))
        except InputError as error:
            raise row_error(len(votes), str(error)) from error
        return votes

    def search(self, query: object, exact: bool, without: int | None = None) -> Ranking[Label]:
        """The rows that may have one of the k places, leaving out the row `without`.

        Equal votes depend on the neighbours' order alone, and so need no `exact` distances.
        """
        return rank(self.memory, query, self.k, self.ties, self.decider.pool, exact, without)

    def with_k(self, k: int) -> Knn[Label]:
        """The same rows and rule, with another k."""
        return Knn(self.memory, k, self.decider, self.ties, self.weighting)
