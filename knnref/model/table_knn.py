"""A kNN over the columns of a table. It takes features that are already read.

Where the trend adjusts a neighbour's value to y + g(query) − g(neighbour), the core holds and
averages y − g(neighbour), and g(query) is added to that average.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cached_property
from operator import sub
from typing import TypeVar

from .. import inputs
from ..core import WEIGHTINGS, Classify, Decider, Knn, Mean, Memory, sweep
from ..errors import InputError
from ..tables import Column, Features
from ..tables.table import quote
from .adjusting import NO_TREND, Trend, trend_of
from .axes import AS_IT_IS, Axis, learn_axis
from .examples import Answer, Examples, by_line
from .options import Settings
from .spaces import space_for

T = TypeVar("T")

TREND = "(trend)"  # Its name as a column of the distance.


class TableKnn:
    def __init__(
        self,
        examples: Examples,
        settings: Settings,
        axes: Sequence[Axis] = (),  # These three follow from the examples, unless they are given.
        trend: Trend | None = None,
        trend_values: list[list[float]] | None = None,  # Each g, for each row.
    ) -> None:
        self.examples = examples
        self.settings = settings
        features = examples.features
        self.axes = list(axes) or [learn_axis(c, settings.scale) for c in features.columns]
        uses_trend = settings.trend_weight or settings.adjustment
        self.trend = trend or (trend_of(examples) if uses_trend else NO_TREND)

        self.trend_values = trend_values or self.trend.at(features.columns)
        measured, shifts = self._with_trend(features, self.trend_values)
        extra = len(measured.columns) - len(features.columns)
        weights = [settings.column_weights.get(name, 1.0) for name in features.names]
        self.space = space_for(settings.metric, features.columns)(
            measured.columns,
            settings.metric,
            weights + [settings.trend_weight] * extra,
            self.axes + [AS_IT_IS] * extra,
        )
        decider: Decider[Answer] = (
            Mean() if examples.regression else Classify(settings.class_weight)
        )
        memory: Memory[Answer] = Memory(self.space.metric())
        k = min(settings.k, len(examples.labels))  # A fold has fewer rows than the whole.
        self.core = Knn(memory, k, decider, "share", WEIGHTINGS[settings.weights])
        self._remember(measured, shifts, examples.labels)

    def extend(self, more: Examples, everyone: Examples) -> None:
        """Take `more` rows, which bring no new category. They are the last of `everyone`."""
        gs = self.trend.at(more.features.columns)
        self._remember(*self._with_trend(more.features, gs), more.labels)
        self.trend_values = [old + new for old, new in zip(self.trend_values, gs)]
        self.examples = everyone
        vars(self).pop("bounds", None)

    @property
    def classes(self) -> list[Answer]:
        has_classes = self.examples.schema.labels is not None
        return list(self.core.memory.class_sizes()) if has_classes else []

    @cached_property
    def bounds(self) -> tuple[float, float]:
        """The lowest and the highest target. No adjustment takes an answer beyond them."""
        return min(self.examples.labels), max(self.examples.labels)

    def place(self, features: Features) -> tuple[list[object], list[float]]:
        """Where these rows lie among the training rows, and what any adjustment adds to each."""
        features = features.only(self.examples.features.names)
        measured, shifts = self._with_trend(features, self.trend.at(features.columns))
        rows = self.space.rows(measured)
        with by_line(features.table):
            return self.core.read(rows), shifts

    def queries(self, features: Features) -> list[object]:
        return self.place(features)[0]

    def shifted(self, average: float, shift: float) -> float:
        low, high = self.bounds
        return min(max(average + shift, low), high)

    def predict(self, features: Features, jobs: int | None = None) -> list[Answer]:
        self.require_target()
        queries, shifts = self.place(features)
        answers = self._ask(self.core.predict, queries, features, jobs)
        return list(map(self.shifted, answers, shifts)) if shifts else answers

    def vote(
        self, features: Features, jobs: int | None = None
    ) -> list[tuple[Answer, dict[Answer, float]]]:
        """Each row's class, and the share of each class that voted."""
        self.require_target()
        if self.examples.regression:
            raise InputError(
                f"{quote(self.examples.target)} is a quantity, so it has no probabilities; "
                "ask for an interval, or learn with task='classes'"
            )
        return self._ask(self.core.vote, self.queries(features), features, jobs)

    def predict_for_each(self, ks: Sequence[int], features: Features) -> list[list[Answer]]:
        """For each row, what each of the ascending ks would predict."""
        return [answers for answers, _ in self.outcomes(ks, features)]

    def outcomes(
        self, ks: Sequence[int], features: Features, scored: bool = False
    ) -> list[tuple[list[Answer], dict[Answer, float]]]:
        """The same, and if `scored`, each class's score at the model's own k, which is in `ks`."""
        queries, shifts = self.place(features)
        outcomes = []
        with by_line(features.table):
            for each in sweep(self.core, queries, ks, [self.core.weighting]):
                answers = each.answers()
                if shifts:
                    answers = [self.shifted(answer, shifts[each.index]) for answer in answers]
                outcomes.append((answers, each.at(self.core.k).scores()[0] if scored else {}))
        return outcomes

    def require_target(self) -> None:
        if self.examples.schema.target is None:
            raise InputError(
                "this model was learnt with no target, so it only finds neighbours; "
                "learn one with a target to predict"
            )

    def _with_trend(
        self, features: Features, gs: list[list[float]]
    ) -> tuple[Features, list[float]]:
        """The features with any columns of the trend, and the trend's part in each row's target."""
        if not gs:
            return features, []
        size = self.settings.adjustment * self.trend.unit
        shifts = [size * g for g in gs[0]] if size else []
        columns = [Column(TREND, "number", g) for g in gs if self.settings.trend_weight]
        return features._replace(columns=features.columns + columns), shifts

    def _remember(self, measured: Features, shifts: list[float], labels: list[Answer]) -> None:
        rows = self.space.rows(measured)
        with by_line(measured.table):
            self.core.add(rows, list(map(sub, labels, shifts)) if shifts else labels)

    def _ask(
        self,
        job: Callable[[Sequence[object]], list[T]],
        queries: Sequence[object],
        features: Features,
        jobs: int | None,
    ) -> list[T]:
        with by_line(features.table):
            if jobs is None:
                return job(queries)
            from ..core.parallel import spread

            return spread(job, queries, self.core.memory, inputs.whole_number("jobs", jobs))
