"""A training table with every decision made, ready to validate or to fit."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any, Union

from ..errors import InputError
from ..estimators.classifier import KNeighborsClassifier
from ..estimators.regressor import KNeighborsRegressor
from ..selection import Validation, choose_k
from ..tables import Features, Schema, Table, describe
from ..tables.table import listing, quote
from .options import Listener, Options
from .space import Space, by_line

FOLDS = 5

Model = Union[KNeighborsClassifier[Any], KNeighborsRegressor]
Tables = Union[Table, Iterable[Table]]  # One table, or its chunks.


def described(
    table: Table, target: str | None, options: Options, listener: Listener
) -> tuple[Schema, Features, list[Any]]:
    columns = options.features, options.ignore, options.categorical, options.numeric
    return describe(table, target, *columns, options.task, listener.note)


class Problem:
    """The rows that have a target, their labels and their features.

    If they must be `complete`, rows with a gap are skipped too.
    """

    def __init__(
        self,
        table: Table,
        target: str,
        options: Options,
        listener: Listener,
        complete: bool = False,
    ) -> None:
        self.options, self.listener = options, listener
        self.schema, features, labels = described(table, target, options, listener)
        self.regression, table = self.schema.labels is None, features.table
        rows = self.answered(table, labels)
        if complete:
            whole = [
                row for row in rows if all(c.values[row] is not None for c in features.columns)
            ]
            if not whole:
                raise InputError(f"{table.source}: every row has a gap in these columns")
            if len(whole) < len(rows):
                listener.note(
                    f"{table.source}: rows with a gap, skipped: {len(rows) - len(whole):,}"
                )
            rows = whole
        self.features = features if len(rows) == len(table) else features.take(rows)
        self.table, self.labels = self.features.table, [labels[row] for row in rows]
        self.space = Space(self.features, options.metric or "euclidean", options.scale)
        self.space.describe(listener)
        if options.k is not None and options.k > len(self.table):
            raise InputError(
                f"{table.source}: k is {options.k}, but only {len(self.table)} rows have a "
                "target; lower -k"
            )

    def answered(self, table: Table, labels: list[Any]) -> list[int]:
        """The rows that have a label."""
        rows = [row for row, label in enumerate(labels) if label is not None]
        if skipped := len(table) - len(rows):
            self.listener.note(f"{table.source}: rows with no target, skipped: {skipped:,}")
        return rows

    def model(self, k: int = 1) -> Model:
        """An unfitted estimator."""
        kind = KNeighborsRegressor if self.regression else KNeighborsClassifier
        options = self.options
        return kind(k, weights=options.weights, metric=self.space.metric, n_jobs=options.jobs)

    def validate(
        self, ks: Iterable[int] | None = None, rows: Sequence[int] | None = None
    ) -> Validation[Any]:
        """Cross-validate each k (1 to 25) on these rows (all)."""
        rows = range(len(self.table)) if rows is None else rows
        if len(rows) < 2:
            raise InputError(f"{self.table.source}: validation needs two rows with a target")
        if self.space.metric == "cosine":
            self.space.place(self.features)  # Finds a row with no direction, by its line.
        with by_line(self.table, rows):
            return choose_k(
                self.model(),
                [self.space.rows[row] for row in rows],
                [self.labels[row] for row in rows],
                ks,
                folds=min(FOLDS, len(rows)),
                seed=self.options.seed,
                preprocessor=self.space.preprocessor,
                progress=self.listener.progress,
            )

    def fit(self) -> Model:
        """An estimator fitted on every row, with the given k or the one that validates best."""
        k = self.options.k
        if k is None:
            k = self.validate().k if len(self.table) > 1 else 1
            self.listener.note(f"k = {k}, chosen by cross-validation (-k)")
        return self.model(k).fit(self.space.points, self.labels)

    def read(self, new: Tables) -> Iterator[Features]:
        """The features of new rows. The first chunk is read at once, to show a fault early."""
        chunks = self._read([new] if isinstance(new, Table) else new)
        first = next(chunks, None)
        return chain([first] if first else [], chunks)

    def _read(self, tables: Iterable[Table]) -> Iterator[Features]:
        told = set(self.table.notes)
        for table in tables:
            features = self.schema.read(table)
            notes = {note: note for note in table.notes}
            for column in features.columns:
                known = self.space.categories.get(column.name)
                if known and (unseen := set(column.values).difference(known, [None])):
                    notes[column.name] = (
                        f"{table.source}: no training row has {quote(column.name)} of "
                        + listing([quote(value) for value in sorted(unseen)])
                    )
            for subject in [subject for subject in notes if subject not in told]:
                self.listener.note(notes[subject])
            told.update(notes)
            yield features
