"""A table's trend as a model keeps it. `trend.py` has the method."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from operator import add
from typing import NamedTuple

from ..preprocessing import learn_scaling
from ..tables import Column
from .cautions import tamed
from .examples import Answer, Examples
from .trend import Levels, Term, fit_terms

MOST_CLASSES = 8  # Each class takes a fit, and a column of the distance.
MOST_COLUMNS = 150  # A fit to more, as to the pixels of images, would take most of the time.
_MOST_CELLS = 300_000  # A larger table is fitted by a sample, which gives much the same terms.
_FEWEST_ROWS = 2000


class Trend(NamedTuple):
    """A quantity has one g, and so have two classes. More classes have one each."""

    terms: dict[str, list[Term]]  # For each column, by name, its term in each g.
    unit: float  # What a height of 1 stands for: the deviation of a quantity.

    def at(self, columns: Sequence[Column]) -> list[list[float]]:
        """Each g's value for each row. If no column explains anything, there is no g."""
        by_name = {column.name: column.values for column in columns}
        totals: list[list[float]] = []
        for name in sorted(self.terms):
            parts = [term.at(by_name[name]) for term in self.terms[name]]
            totals = [list(map(add, *pair)) for pair in zip(totals, parts)] if totals else parts
        return totals

    def within(self, columns: Sequence[Column]) -> Trend:
        """The same, without the categories that these columns no longer hold."""
        terms = dict(self.terms)
        for column in columns:
            if column.holds_text and column.name in terms:
                held = {value or "" for value in column.values}
                terms[column.name] = [
                    Levels({name: h for name, h in term.heights.items() if name in held})
                    for term in terms[column.name]
                    if isinstance(term, Levels)
                ]
        return self._replace(terms=terms)


NO_TREND = Trend({}, 1.0)


def trend_of(examples: Examples) -> Trend:
    rows = max(_MOST_CELLS // len(examples.features.columns), _FEWEST_ROWS)
    if len(examples.labels) > rows:
        examples = examples.sample(rows, seed=0)
    columns = examples.features.only(sorted(examples.features.names)).columns
    return learn_trend(columns, examples.labels, examples.regression)


def learn_trend(columns: Sequence[Column], labels: Sequence[Answer], regression: bool) -> Trend:
    """Free text has a term only if it repeats, as a category does."""
    usable = [column for column in columns if column.kind != "words" or repeats(column)]
    if regression:
        values = tamed(labels)
        scaling = learn_scaling(values, "standard")
        targets = scaling.encode(values)
        unit = scaling.spread * scaling.unit
    else:
        sizes = Counter(labels)
        classes = [max(sizes)] if len(sizes) == 2 else sorted(sizes)  # One mirrors the other.
        targets = [[(y == c) - sizes[c] / len(labels) for y in labels] for c in classes]
        unit = 1.0
    return Trend(fit_terms(usable, targets) if len(labels) > 1 else {}, unit)


def repeats(column: Column) -> bool:
    return 2 * len(set(column.values)) <= len(column.values)
