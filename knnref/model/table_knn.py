"""A kNN over the columns of a table. It takes features that are already read."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from .. import inputs
from ..core import WEIGHTINGS, Classify, Decider, Knn, Mean, Memory, sweep
from ..errors import InputError
from ..tables import Features
from ..tables.table import quote
from ..textbook.votes import probabilities
from .axes import Axis
from .examples import Answer, Examples, by_line
from .options import Settings, what_counts
from .reasons import Reasons, identity, neighbor
from .spaces import space_for

T = TypeVar("T")

MOST_TIED = 25  # Voters listed beyond k, where a tie lets thousands of rows vote.


class TableKnn:
    def __init__(self, examples: Examples, settings: Settings, axes: Sequence[Axis] = ()) -> None:
        self.examples = examples
        self.schema = examples.schema
        self.settings = settings
        self.largest_k = settings.k  # Of those that `fit` considered.
        features = examples.features
        self.space = space_for(settings.metric)(
            features, settings.metric, settings.scale, settings.column_weights, axes
        )
        decider: Decider[Answer] = (
            Mean() if examples.regression else Classify(settings.class_weight)
        )
        memory: Memory[Answer] = Memory(self.space.metric())
        self.core = Knn(memory, settings.k, decider, "share", WEIGHTINGS[settings.weights])
        rows = self.space.rows(features)
        with by_line(features.table):
            self.core.add(rows, examples.labels)

    @property
    def classes(self) -> list[Answer]:
        return [] if self.examples.regression else list(self.core.memory.class_sizes())

    def queries(self, features: Features) -> list[object]:
        """Where these rows lie among the training rows."""
        features = features.only(self.examples.features.names)
        rows = self.space.rows(features)
        with by_line(features.table):
            return self.core.read(rows)

    def predict(self, features: Features, jobs: int | None = None) -> list[Answer]:
        return self._ask(self.core.predict, features, jobs)

    def vote(
        self, features: Features, jobs: int | None = None
    ) -> list[tuple[Answer, dict[Answer, float]]]:
        """Each row's class, and the share of each class that voted."""
        if self.examples.regression:
            raise InputError(
                f"{quote(self.examples.target)} is a quantity, so it has no probabilities; "
                "ask for an interval, or learn with task='classes'"
            )
        return self._ask(self.core.vote, features, jobs)

    def predict_for_each(self, ks: Sequence[int], features: Features) -> list[list[Answer]]:
        """For each row, what each of the ascending ks would predict."""
        queries = self.queries(features)
        with by_line(features.table):
            return [each.answers() for each in sweep(self.core, queries, ks, [self.core.weighting])]

    def intervals(self, features: Features, coverage: float) -> list[tuple[float, float]]:
        from ..core.intervals import intervals

        if not self.examples.regression:
            raise InputError(
                f"{quote(self.examples.target)} holds classes, and an interval is for a quantity; "
                "see --task"
            )
        # The rows that calibrate the ranges also tuned the columns' weights, so their errors are
        # a little too small. Akaike's final prediction error says by how much.
        weights = self.settings.column_weights
        rows = len(self.examples.labels)
        tuned = min(len(weights), rows / 2) if what_counts(weights) else 0
        margin = (math.sqrt((rows + tuned) / (rows - tuned)) - 1) / 2
        ranges = self._ask(partial(intervals, self.core, coverage=coverage), features)
        return [(low - margin * (high - low), high + margin * (high - low)) for low, high in ranges]

    def explain(self, features: Features) -> Reasons:
        """Who voted for the single row of `features`."""
        from ..estimators.explanation import explain

        k = self.settings.k
        [query] = self.queries(features)
        with by_line(features.table):
            why = explain(self.core, query, most=k + MOST_TIED)
        points = self.core.memory.points
        voters = []
        for voter in why.voters:
            near = neighbor(self.space, query, points[voter.row], voter.row, voter.distance)
            voters.append(near._replace(label=voter.label, share=voter.share))
        return Reasons(
            *identity(features.only(self.examples.features.names), 0),
            k=k,
            prediction=why.prediction,
            probabilities=probabilities(why.scores) if why.scores else {},
            voters=voters,
            notes=why.notes(),
            target=self.examples.target,
            unlisted=k + why.tie.rows - why.tie.places - len(voters) if why.tie else 0,
            column_weights=self.settings.column_weights,
        )

    def _ask(
        self,
        job: Callable[[Sequence[object]], list[T]],
        features: Features,
        jobs: int | None = None,
    ) -> list[T]:
        queries = self.queries(features)
        with by_line(features.table):
            if jobs is None:
                return job(queries)
            from ..core.parallel import spread

            return spread(job, queries, self.core.memory, inputs.whole_number("jobs", jobs))
