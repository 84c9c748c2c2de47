"""A kNN over named columns, which holds all that it takes to answer a new record."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from .. import inputs
from ..core import WEIGHTINGS, Classify, Decider, Knn, Mean, Memory
from ..errors import InputError
from ..tables import Features
from ..tables.table import quote
from ..textbook.votes import probabilities
from .axes import Axis
from .examples import Answer, Examples, by_line
from .options import Settings, what_counts
from .reasons import Reasons, identity, neighbor
from .spaces import space_for

if TYPE_CHECKING:
    from ..storage import Path

T = TypeVar("T")

MOST_TIED = 25  # Voters listed beyond k, where a tie lets thousands of rows vote.


class TableModel:
    """What `knnref.learn` returns. Its methods take records as `learn` does, matched by name."""

    def __init__(self, examples: Examples, settings: Settings, axes: Sequence[Axis] = ()) -> None:
        self.examples, self.schema, self.settings = examples, examples.schema, settings
        self.notes: list[str] = []  # What `learn` decided.
        self.typed: dict[str, Answer] = {}  # The classes that were not given as text.
        self.largest_k = settings.k  # Of those that `fit` considered.
        features, metric = examples.features, settings.metric
        self.space = space_for(metric)(
            features, metric, settings.scale, settings.column_weights, axes
        )
        decider: Decider[Answer] = (
            Mean() if examples.regression else Classify(settings.class_weight)
        )
        memory: Memory[Answer] = Memory(self.space.metric())
        self.knn = Knn(memory, settings.k, decider, "share", WEIGHTINGS[settings.weights])
        rows = self.space.rows(features)
        with by_line(features.table):
            self.knn.add(rows, examples.labels)

    @property
    def classes(self) -> list[Answer]:
        """The classes, in order. A regression has none."""
        labels = () if self.examples.regression else self.knn.memory.class_sizes()
        return list(map(self._own, labels))

    def predict(self, records: object, *, jobs: int | None = None) -> list[Answer]:
        """The class or the number for each record."""
        return list(map(self._own, self._ask(self.knn.predict, records, jobs)))

    def predict_proba(
        self, records: object, *, jobs: int | None = None
    ) -> list[dict[Answer, float]]:
        """Each class's share of the vote, for each record."""
        return [shares for _, shares in self.predict_with_proba(records, jobs=jobs)]

    def predict_with_proba(
        self, records: object, *, jobs: int | None = None
    ) -> list[tuple[Answer, dict[Answer, float]]]:
        """Both, from one search."""
        if self.examples.regression:
            raise InputError(
                f"{quote(self.examples.target)} is a quantity, so it has no probabilities; "
                "ask for an interval, or learn with task='classes'"
            )
        classes = list(zip(self.knn.memory.class_sizes(), self.classes))
        return [
            (self._own(winner), {own: shares.get(label, 0.0) for label, own in classes})
            for winner, shares in self._ask(self.knn.vote, records, jobs)
        ]

    def predict_interval(self, records: object, coverage: float = 0.9) -> list[tuple[float, float]]:
        """For each record, a low and a high end that hold the truth in `coverage` of cases."""
        from ..core.intervals import intervals

        if not self.examples.regression:
            raise InputError(
                f"{quote(self.examples.target)} holds classes, and an interval is for a quantity; "
                "see --task"
            )
        # The rows that calibrate the ranges also tuned the columns' weights, so their errors are
        # a little too small. Akaike's final prediction error says by how much.
        weights, rows = self.settings.column_weights, len(self.examples.labels)
        tuned = min(len(weights), rows / 2) if what_counts(weights) else 0
        margin = (math.sqrt((rows + tuned) / (rows - tuned)) - 1) / 2
        ranges = self._ask(partial(intervals, self.knn, coverage=coverage), records)
        return [(low - margin * (high - low), high + margin * (high - low)) for low, high in ranges]

    def predict_for_each(self, ks: Sequence[int], records: object) -> list[list[Answer]]:
        """For each record, what each of the ascending ks would predict, from one search."""
        own = self.knn
        knn = Knn(own.memory, ks[-1], own.decider, own.ties, own.weighting)

        def answers(queries: Sequence[object]) -> list[list[Answer]]:
            return knn.poll(queries, lambda voters: knn.decider.decide(voters, ks, knn.memory))

        return [list(map(self._own, each)) for each in self._ask(answers, records)]

    def explain(self, record: object) -> Reasons:
        """Who voted for one record, in the table's own units. Print it for a table."""
        from ..estimators.explanation import explain

        if getattr(record, "ndim", 0) == 1 and hasattr(record, "to_dict"):  # A row from pandas.
            record = record.to_dict()
        features = self.read([record] if isinstance(record, Mapping) else record)
        if len(features.table) != 1:
            raise InputError("explain takes one record, not several; pass one of them")
        (query,), k = self.queries(features), self.settings.k
        with by_line(features.table):
            vote = explain(self.knn, query, most=k + MOST_TIED)
        points = self.knn.memory.points
        voters = [
            neighbor(self.space, query, points[v.row], v.row, v.distance)._replace(
                label=self._own(v.label), share=v.share
            )
            for v in vote.voters
        ]
        shares = probabilities(vote.scores) if vote.scores else {}
        return Reasons(
            *identity(features, 0),
            k=k,
            prediction=self._own(vote.prediction),
            probabilities={self._own(label): share for label, share in shares.items()},
            voters=voters,
            notes=vote.notes(),
            target=self.examples.target,
            unlisted=k + vote.tie.rows - vote.tie.places - len(voters) if vote.tie else 0,
            column_weights=self.settings.column_weights,
        )

    def save(self, path: Path) -> None:
        """Write the model, with its training rows, to a JSON file that `knnref.load` opens."""
        from .. import storage
        from .stored import KIND, to_stored

        storage.save(path, KIND, to_stored(self))

    def read(self, records: object) -> Features:
        """The records' values, read as the training table's were."""
        if isinstance(records, Features):
            return records.only(self.examples.features.names)
        return self.schema.read(records)

    def queries(self, features: Features) -> list[object]:
        """Where these rows lie among the training rows."""
        rows = self.space.rows(features)
        with by_line(features.table):
            return self.knn.read(rows)

    def _ask(
        self, job: Callable[[Sequence[object]], list[T]], records: object, jobs: int | None = None
    ) -> list[T]:
        if type(records) is list and not records:
            return []
        features = self.read(records)
        queries = self.queries(features)
        with by_line(features.table):
            if jobs is None:
                return job(queries)
            from ..core.parallel import spread

            return spread(job, queries, self.knn.memory, inputs.whole_number("jobs", jobs))

    def _own(self, label: Answer) -> Answer:
        return self.typed.get(label, label)

    def __repr__(self) -> str:
        k, metric, weights, scale, *_ = self.settings
        return (
            f"<TableModel of {quote(self.examples.target)} from {len(self.examples.labels):,} "
            f"rows: k={k}, metric={metric!r}, weights={weights!r}, scale={scale!r}>"
        )
