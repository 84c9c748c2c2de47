"""A range around each of a table model's numbers. `core.intervals` has the method."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import cached_property
from itertools import repeat

from ..core.folds import Split, at_most, out_of_fold
from ..core.intervals import (
    MOST_HELD_OUT,
    Miss,
    calibration_of,
    left_out_misses,
    lowest_end,
    miss_of,
    spreads,
)
from ..errors import InputError
from ..tables import Column, Features
from ..tables.table import quote
from .examples import by_line
from .options import what_counts
from .table_knn import TableKnn

_RARE = 0.05  # Where a smaller share of training rows has a gap, their errors do not cover one.
_BLANKED = 500  # Held-out rows that show what a gap in one column costs.
_UNSEEN = "\0"  # No category is spelt so.


class Ranges:
    def __init__(self, knn: TableKnn) -> None:
        knn.require_target()
        examples = knn.examples
        if not examples.regression:
            raise InputError(
                f"{quote(examples.target)} holds classes, and an interval is for a quantity; "
                "see --task"
            )
        self._knn = knn
        self._parts: dict[int, TableKnn] = {}
        self._blanked: dict[str, list[Miss]] = {}
        self._unknown = [_unknown_in(column) for column in examples.features.columns]
        rows = len(examples.labels)
        self._margin = 0.0
        if knn.trend.terms or examples.times or len(set(examples.together())) < rows:
            self._calibration = calibration_of(self._misses(MOST_HELD_OUT, examples.features))
        else:
            self._calibration = calibration_of(left_out_misses(knn.core))
            # Those rows also tuned the columns' weights, so their errors are a little too small.
            # Akaike's final prediction error says by how much.
            weights = knn.settings.column_weights
            tuned = min(len(weights), rows / 2) if what_counts(weights) else 0
            self._margin = (math.sqrt((rows + tuned) / (rows - tuned)) - 1) / 2

    def around(self, features: Features, coverage: float) -> list[tuple[float, float]]:
        knn = self._knn
        predictions = knn.predict(features)
        with by_line(features.table):
            deviations = spreads(knn.core, knn.queries(features))
            halves = [self._calibration.half_width(spread, coverage) for spread in deviations]
        lowest = lowest_end(knn.bounds)
        least, most = knn.bounds
        ranges = []
        extras = self._ignorance(features, coverage)
        for y, half, spread, extra in zip(predictions, halves, deviations, extras):
            # What is not known widens the range, but only as far as the training targets go.
            wide = half + extra * (spread + self._calibration.floor)
            low = min(y - half, max(y - wide, least))
            high = max(y + half, min(y + wide, most))
            margin = self._margin * (high - low)
            ranges.append((max(low - margin, lowest), high + margin))
        return ranges

    def _ignorance(self, features: Features, coverage: float) -> list[float]:
        """For each row, what its gaps and unseen categories add to the error, in spreads."""
        extras = [0.0] * len(features.table)
        columns = features.only(self._knn.examples.features.names).columns
        for column, is_unknown in zip(columns, self._unknown):
            unknown = [row for row, value in enumerate(column.values) if is_unknown(value)]
            extra = self._cost_of_a_gap(column, coverage) if unknown else 0.0
            for row in unknown:
                extras[row] += extra
        return extras

    def _cost_of_a_gap(self, blank: Column, coverage: float) -> float:
        """Blank the column in held-out rows, and see how much wider their ranges have to be."""
        if blank.name not in self._blanked:
            features = self._knn.examples.features
            gaps = [_UNSEEN if blank.holds_text else None] * len(features.table)
            columns = [
                c._replace(values=gaps) if c.name == blank.name else c for c in features.columns
            ]
            self._blanked[blank.name] = self._misses(_BLANKED, features._replace(columns=columns))
        floor = self._calibration.floor
        errors = sorted(abs(error) / (s + floor) for error, s in self._blanked[blank.name])
        if not errors:
            return math.inf
        needed = errors[min(int(coverage * (len(errors) + 1)), len(errors) - 1)]
        return max(needed - self._calibration.half_width(0.0, coverage) / floor, 0.0)

    @cached_property
    def _splits(self) -> list[Split]:
        """No more than it takes to hold out enough rows, unless each is a period of its own."""
        examples = self._knn.examples
        splits = examples.splits(seed=0)
        needed = math.ceil(len(splits) * MOST_HELD_OUT / len(examples.labels))
        return splits if examples.times else splits[:needed]

    def _misses(self, most: int, features: Features) -> list[Miss]:
        """How models of the other rows do on some held-out rows, which have these features."""
        examples = self._knn.examples
        splits = at_most(most, self._splits)

        def misses(split: Split) -> list[Miss | None]:
            number = splits.index(split)
            if number not in self._parts:
                self._parts[number] = TableKnn(examples.take(split.training), self._knn.settings)
            part = self._parts[number]
            queries, shifts = part.place(features.take(split.held_out))
            part.core.memory.ready(2 * len(queries), part.core.k)
            truths = [examples.labels[row] for row in split.held_out]
            return [
                miss_of(part.core, query, truth - shift)
                for query, truth, shift in zip(queries, truths, shifts or repeat(0.0))
            ]

        return list(filter(None, out_of_fold(splits, misses).values()))


def _unknown_in(column: Column) -> Callable[[object], bool]:
    """The test for a value whose cost the training rows' own errors do not show."""
    if column.kind == "text":
        seen = set(column.values)
        return lambda value: value not in seen
    gaps_are_rare = column.values.count(None) < _RARE * len(column.values)
    return lambda value: value is None and gaps_are_rare and column.kind != "words"
