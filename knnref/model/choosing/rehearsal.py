"""A sample of the table on which to try settings: who is held out, and who their neighbours are."""

from __future__ import annotations

import math
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Collection, Sequence
from functools import cache
from typing import NamedTuple

from ...core.classify import class_factors
from ...core.folds import deal, evenly, periods
from ...metrics.vocabulary import Vocabulary
from ...preprocessing import learn_scaling
from ...search.column_sums import (
    MOST_BINS,
    CategoryLanes,
    ColumnLanes,
    ColumnSums,
    NumberLanes,
    TextLanes,
)
from ...search.rough import RoughCosines
from ...tables import Column
from ..adjusting import learn_trend
from ..axes import learn_numbers
from ..binning import by_size, by_value
from ..cautions import tamed
from ..examples import Examples, by_line
from ..options import Settings
from ..table_knn import TableKnn

POWERS = {"manhattan": 1, "euclidean": 2}  # The distances that are sums over columns.

_ROWS = (2000, 20_000)  # The sample's least and most, if the table has them.
_CELLS = 200_000  # Between those, it has so many. More would cost time and change few choices.
_HELD_OUT = 1000  # Rows that score a setting. Likewise.
_BINS_IN_ALL = 600  # Shared among the columns of numbers. More are finer, and slower to prepare.
_ROWS_A_BIN = 6  # At least. Finer bins would seldom change a neighbour.
_FEWEST_BINS = 24
_WIDE = 200  # Among more columns, the errors of a few coarse bins cancel out.
_WIDE_BINS = 8
_TREND_BINS = 64  # Likewise shared.
_NARROW = 5  # Columns. Among more, the others blur a distance as much as the bins do.
_PROBES = 20  # Rows that show whether bins are too coarse, by this one of their neighbours:
_PROBED_NEIGHBOR = 3
_FAR = 1e50  # Stands for the distance between two rows that cannot be compared.


class Found(NamedTuple):
    """The neighbours of some held-out rows, nearest first."""

    neighbors: list[list[int]]
    distances: list[Sequence[float]]
    unit: float  # What 1 stands for among them.
    power: int  # They are Manhattan distances at 1, and the squares of Euclidean ones at 2.
    farthest: float  # The distance between two rows that share nothing.


class Rehearsal:
    def __init__(self, examples: Examples, settings: Settings, seed: int) -> None:
        # 1. Draw a sample, and put it in an order in which what a row may not see is one run.
        rows = min(max(_CELLS // len(examples.features.columns), _ROWS[0]), _ROWS[1])
        drawn = examples.sample(rows, seed)
        sample, groups, self._keys = _arranged(drawn)
        self.has_copies = len(set(groups)) < len(set(drawn.groups or range(len(groups))))

        # 2. Tame any wild target, and give a quantity the deviation 1.
        self.wild: set[int] = set()
        if sample.regression:
            tame = tamed(sample.labels)
            self.wild = {row for row, y in enumerate(sample.labels) if y != tame[row]}
            sample = sample._replace(labels=learn_scaling(tame, "standard").encode(tame)[0])
        self.examples = sample
        self.columns = {column.name: column for column in sample.features.columns}
        self.factors = class_factors(settings.class_weight, sample.labels)

        # 3. Choose the rows to hold out.
        classes = None if sample.regression else sample.labels
        everyone = range(len(groups))
        self.splits = deal(everyone, groups, sample.times, classes)
        self.splits = self.splits or deal(everyone, everyone, sample.times, classes)
        self.is_uneven = bool(settings.class_weight or sample.groups or sample.times)
        self._split_of = self._enough_rows()
        most = _HELD_OUT // 2 if len(self.columns) > _WIDE else _HELD_OUT
        self.held_out = self.fairly(most, list(self._split_of))
        self.most_neighbors = min(len(groups) - len(self.hidden(row)) for row in self.held_out)

        # All else is worked out when it is first needed, and kept.
        bins = _bins_for(sample)
        self._sums: ColumnSums | None = None
        self._number_lanes = cache(self._make_number_lanes)
        self._category_lanes = cache(
            lambda n: CategoryLanes(by_value(self.columns[n].values).codes)
        )
        self._text_lanes = cache(self._make_text_lanes)
        self._trend_lanes = cache(self._make_trend_lanes)
        self._binned = cache(lambda name: by_size(self.columns[name].values, bins))
        self.trends = cache(self._fit_trends)
        self.axis = cache(lambda name, scale: learn_numbers(self.columns[name].values, scale))

    def _enough_rows(self) -> dict[int, int]:
        """Held-out rows and their splits. Each split takes a trend, so use no more than needed."""
        split_of: dict[int, int] = {}
        for number, split in enumerate(self.splits):
            if self.is_uneven or len(split_of) < _HELD_OUT:
                split_of.update(dict.fromkeys(split.held_out, number))
        return split_of

    def fairly(self, most: int, rows: Sequence[int]) -> dict[int, float]:
        """About so many of the rows, and how much each stands for. A heavier class gets more."""
        if len(set(self.factors.values())) == 1:
            return dict.fromkeys(evenly(most, rows), 1.0)
        labels = self.examples.labels
        sizes = Counter(labels[row] for row in rows)
        total = math.fsum([self.factors[c] * size for c, size in sizes.items()]) or 1
        importance = {}
        for c in sorted(sizes):
            share = self.factors[c] * sizes[c] / total
            members = [row for row in rows if labels[row] == c]
            taken = members if len(rows) <= most else evenly(math.ceil(most * share) or 1, members)
            importance.update(dict.fromkeys(taken, share / len(taken)))
        return {row: importance[row] for row in rows if row in importance}

    def hidden(self, row: int) -> range:
        """The rows that this one may not see."""
        keys = self._keys
        end = len(keys) if self.examples.times else bisect_right(keys, keys[row])
        return range(bisect_left(keys, keys[row]), end)

    def trend_for(self, row: int, names: tuple[str, ...]) -> list[list[float]]:
        """Every row's values under a trend that was fitted without this held-out row."""
        return self.trends(names)[self._split_of[row]]

    def search(
        self,
        settings: Settings,
        rows: Collection[int],
        k: int,
        texts: Collection[str] = (),  # The columns to read as free text, and not as categories.
        trend_names: tuple[str, ...] = (),
    ) -> Found:
        """The k nearest that each of the rows may see."""
        is_plain = not (texts or settings.trend_weight)
        if is_plain and (settings.metric not in POWERS or self._bins_blur(settings, list(rows))):
            return self.search_exactly(settings, rows, k)
        return self._search_roughly(settings, rows, k, texts, trend_names)

    def _bins_blur(self, settings: Settings, rows: list[int]) -> bool:
        """Whether one of a few columns so rules that most rows' nearest lie in their own bin."""
        if len(settings.column_weights) > _NARROW:
            return False
        rows = evenly(_PROBES, rows)
        near = self._search_roughly(settings, rows, _PROBED_NEIGHBOR, (), ()).neighbors
        for name in settings.column_weights:
            column = self.columns[name]
            if not column.holds_text and len(set(column.values)) > len(self._binned(name).values):
                codes = self._binned(name).codes
                shared = [codes[row] == codes[others[-1]] for row, others in zip(rows, near)]
                if 2 * sum(shared) > len(shared):
                    return True
        return False

    def _search_roughly(
        self,
        settings: Settings,
        rows: Collection[int],
        k: int,
        texts: Collection[str],
        trend_names: tuple[str, ...],
    ) -> Found:
        weights = settings.column_weights
        p = POWERS.get(settings.metric, 1)
        terms: list[tuple[ColumnLanes, float]] = []
        for name in sorted(weights):
            factor = weights[name] if p == 1 else weights[name] * weights[name]
            if name in texts:
                terms.append((self._text_lanes(name), factor))
            elif self.columns[name].holds_text:  # Two categories differ in two 0/1 coordinates.
                terms.append((self._category_lanes(name), 2 * factor))
            else:
                terms.append((self._number_lanes(name, settings.scale, p), factor))
        neighbors = []
        distances: list[Sequence[float]] = []
        part = unit = None
        for row in rows:
            own = self._split_of[row] if settings.trend_weight else -1
            if self._sums is None or own != part:
                part = own
                gs = self._trend_lanes(trend_names, part, p) if settings.trend_weight else []
                factor = math.prod([settings.trend_weight] * p)
                self._sums = ColumnSums(terms + [(g, factor) for g in gs], like=self._sums)
                unit = unit or self._sums.unit
            near, others = self._sums.nearest(row, k, self.hidden(row))
            neighbors.append(others)
            change = self._sums.unit / unit if unit else 1
            distances.append(near if change == 1 else [d * change for d in near])
        assert self._sums and unit
        return Found(neighbors, distances, unit, p, self._sums.farthest * self._sums.unit / unit)

    def search_exactly(self, settings: Settings, rows: Collection[int], k: int) -> Found:
        examples = self.examples.only(list(settings.column_weights))
        plain = settings._replace(k=1, trend_weight=0.0, adjustment=0.0)
        memory = TableKnn(examples, plain).core.memory
        neighbors = []
        distances: list[Sequence[float]] = []
        memory.ready(len(rows), k)
        for row in rows:
            hidden = self.hidden(row)
            asked = k + 1
            while True:  # Ask for more, until enough of them may be seen.
                with by_line(examples.features.table, [row]):
                    [hits] = memory.nearest([memory.points[row]], min(asked, len(memory)))
                hits = [hit for hit in hits if hit[1] not in hidden][:k]
                if len(hits) == k or asked >= len(memory):
                    break
                asked *= 4
            neighbors.append([other for _, other in hits])
            distances.append([min(distance, _FAR) for distance, _ in hits])
        unit = max([d for each in distances for d in each if d < _FAR], default=0) or 1.0
        scaled: list[Sequence[float]] = [[d / unit for d in each] for each in distances]
        return Found(neighbors, scaled, unit, 1, farthest=1.0)

    def _make_number_lanes(self, name: str, scale: str, p: int) -> ColumnLanes:
        codes, means = self._binned(name)
        return NumberLanes(codes, self.axis(name, scale).encode(means), p)

    def _make_text_lanes(self, name: str) -> ColumnLanes:
        texts = [value or "" for value in self.columns[name].values]
        vectors = list(map(cache(Vocabulary(texts).vector), texts))
        return TextLanes(RoughCosines(vectors), len(vectors))

    def _fit_trends(self, names: tuple[str, ...]) -> list[list[list[float]]]:
        columns = [self.columns[name] for name in names]
        trends = []
        for split in self.splits[: len(set(self._split_of.values()))]:
            known = [_taken(column, split.training) for column in columns]
            labels = [self.examples.labels[row] for row in split.training]
            trend = learn_trend(known, labels, self.examples.regression)
            trends.append([[g * trend.unit for g in each] for each in trend.at(columns)])
        return trends

    def _make_trend_lanes(self, names: tuple[str, ...], part: int, p: int) -> list[ColumnLanes]:
        gs = self.trends(names)[part]
        return [NumberLanes(*by_size(g, max(_TREND_BINS // len(gs), _FEWEST_BINS)), p) for g in gs]


def _arranged(sample: Examples) -> tuple[Examples, list[int], list[int]]:
    """The rows by period, or else by group; each one's group; and the key that they ascend by."""
    numbers: dict[int, int] = {}
    groups = [numbers.setdefault(group, len(numbers)) for group in sample.together()]
    keys = periods(sample.times) if sample.times else groups
    if len(set(keys)) == 1:  # So few periods are left that rows must see their own.
        sample = sample._replace(times=None)
        keys = groups
    order = sorted(range(len(keys)), key=keys.__getitem__)
    if order != list(range(len(order))):
        sample = sample.take(order)
    return sample, [groups[row] for row in order], sorted(keys)


def _bins_for(sample: Examples) -> int:
    numbers = sum(not column.holds_text for column in sample.features.columns) or 1
    if numbers > _WIDE:
        return _WIDE_BINS
    affordable = min(_BINS_IN_ALL // numbers, len(sample.labels) // _ROWS_A_BIN, MOST_BINS)
    return max(affordable, _FEWEST_BINS)


def _taken(column: Column, rows: Sequence[int]) -> Column:
    return column._replace(values=list(map(column.values.__getitem__, rows)))
