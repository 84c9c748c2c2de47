"""kNN in one straight line: read the rows, search, seat the voters, decide."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Generic, Protocol, TypeVar, Union

from .. import inputs
from ..errors import InputError, row_error
from ..textbook.votes import Label, probabilities
from .classify import Classify
from .memory import Memory
from .pools import Ballot
from .ranking import TIES, Ranking, Ties
from .voters import Voters, Weighting

T = TypeVar("T")
LeftOut = Union[Sequence[int], None]  # For leave-one-out: the row that each query may not see.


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
        self.memory, self.decider, self.weighting = memory, decider, weighting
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

    def predict(self, queries: Sequence[object], without: LeftOut = None) -> list[Label]:
        decide, ks, memory = self.decider.decide, [self.k], self.memory
        return self.poll(queries, lambda voters: decide(voters, ks, memory)[0], without)

    def vote(
        self, queries: Sequence[object], without: LeftOut = None
    ) -> list[tuple[Label, dict[Label, float]]]:
        """For a classifier: each query's winning class, and the share of each class that voted."""
        classify, ks, memory = self.decider, [self.k], self.memory
        assert isinstance(classify, Classify)

        def outcome(voters: Voters[Label]) -> tuple[Label, dict[Label, float]]:
            (scores,) = classify.scores(voters, ks, memory)
            return classify.winner(scores, voters), probabilities(scores)

        return self.poll(queries, outcome, without)

    def poll(
        self, queries: Sequence[object], ask: Callable[[Voters[Label]], T], without: LeftOut = None
    ) -> list[T]:
        """Seat the voters of each query, and put a question to them."""
        k, ties, weighting = self.k, self.ties, self.weighting
        # Equal votes depend on the neighbours' order alone, and so need no exact distances.
        exact = weighting is not None
        return self.search(
            queries, lambda near: ask(Voters(near, k, ties, weighting)), exact, without
        )

    def search(
        self,
        queries: Sequence[object],
        ask: Callable[[Ranking[Label]], T],
        exact: bool = True,
        without: LeftOut = None,
    ) -> list[T]:
        """Rank the neighbours of each query, and put a question to them."""
        memory, k, ties, pool = self.memory, self.k, self.ties, self.decider.pool
        memory.ready(len(queries), k + (without is not None))
        answers: list[T] = []
        try:
            for query in queries:
                row = None if without is None else without[len(answers)]
                answers.append(ask(Ranking(memory, query, k, ties, pool, exact, row)))
        except InputError as error:
            raise row_error(len(answers), str(error)) from error
        return answers
