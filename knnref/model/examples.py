"""The rows of a table that have an answer, read and ready to learn from."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from operator import attrgetter
from typing import Any, NamedTuple

from ..core.folds import Split, deal, draws, shuffled, together
from ..errors import InputError
from ..tables import Column, Features, Schema, Table, describe
from ..tables.grouping import group_numbers, time_numbers
from ..tables.table import quote
from .options import DEFAULTS, SILENT, Listener, Options

Answer = Any  # A class as the table spells it, or a float.

_FEW_COLUMNS = 3  # Such as a title, a maker and a price, where the title is what a row is.
_FEWEST_PARTS = 3  # Groups or periods: one to score, one to choose settings on, one to learn from.


class Examples(NamedTuple):
    schema: Schema
    features: Features
    labels: list[Answer]
    groups: list[int] | None = None  # A number for each row's value in the group column.
    times: list[int] | None = None  # Each row's place in time.
    find_copies: bool = True  # Whether copies of a row belong together too.

    @property
    def regression(self) -> bool:
        return self.schema.target is not None and self.schema.labels is None

    @property
    def target(self) -> str:
        return self.schema.target.name if self.schema.target else ""

    def rows(self) -> list[tuple[object, ...]]:
        """Each row's values. The columns go by name, so their order in the table has no say."""
        columns = self.features.only(sorted(self.features.names)).columns
        return list(zip(*[column.values for column in columns]))

    def together(self) -> Sequence[int]:
        """A number for each row, which it shares with the rows that belong with it."""
        groups = together(self.rows(), self.labels, self.groups, self.find_copies)
        return groups if len(set(groups)) > 1 else range(len(groups))

    def splits(self, seed: int) -> list[Split]:
        """The rows to hold out in turn, each time with the rows that a model may learn from."""
        stratify = not self.regression
        order = shuffled(self.rows(), self.labels, seed, stratify)
        return deal(order, self.together(), self.times, self.labels if stratify else None)

    def sample(self, most: int, seed: int) -> Examples:
        """Up to so many rows in a random order, with the columns by name.

        Nothing in it depends on the order in which the table has its rows or its columns.
        """
        columns = sorted(self.features.columns, key=attrgetter("name"))
        # Texts come last, so that one which proves useless has not changed the order.
        contents = [_without_gaps(c) for c in sorted(columns, key=lambda c: c.kind == "words")]
        keys = list(zip(self.labels, *contents, *filter(None, [self.groups, self.times])))
        order = sorted(range(len(keys)), key=keys.__getitem__)
        draw = draws(seed)
        order.sort(key=lambda row: draw())
        return self.with_columns(columns).take(order[:most])

    def take(self, rows: Sequence[int]) -> Examples:
        """These rows alone."""
        return self._replace(
            features=self.features.take(rows),
            labels=[self.labels[row] for row in rows],
            groups=self.groups and [self.groups[row] for row in rows],
            times=self.times and [self.times[row] for row in rows],
        )

    def only(self, names: Sequence[str]) -> Examples:
        """These columns alone."""
        return self.with_columns(self.features.only(names).columns)

    def with_columns(self, columns: list[Column]) -> Examples:
        schema = self.schema._replace(features=[column.reading for column in columns])
        return self._replace(schema=schema, features=self.features._replace(columns=columns))

    def answered(self, listener: Listener) -> Examples:
        """The rows that have a label."""
        rows = [row for row, label in enumerate(self.labels) if label is not None]
        if skipped := len(self.labels) - len(rows):
            listener.note(
                f"{self.features.table.source}: rows with no target, skipped: {skipped:,}"
            )
        return self.take(rows) if skipped else self


def prepare(
    table: Table, target: str | None, options: Options = DEFAULTS, listener: Listener = SILENT
) -> Examples:
    """Decide how to read the table, and read it. With no target, every row stays."""
    listener.stage("making sense of the columns")
    schema, features, labels = describe(
        table,
        target,
        options.features,
        options.ignore,
        options.categorical,
        options.numeric,
        options.task,
        listener.note,
        text=options.text,
        try_text=options.metric in (None, "manhattan") if target is None else tries_text(options),
        id=options.id,
        group=options.group,
        time=options.time,
    )
    examples = Examples(schema, features, labels)
    if target is None:
        return _without_names(examples, options, listener)
    return _with_groups_and_times(examples.answered(listener), options, listener)


def _without_names(examples: Examples, options: Options, listener: Listener) -> Examples:
    """With no target to judge by, names beside many other columns are taken only to name rows."""
    features = examples.features
    name = features.name_column
    is_asked = options.features or options.text
    if name not in features.names or len(features.columns) <= _FEW_COLUMNS or is_asked:
        return examples
    listener.note(f"left out {quote(name)} as the rows' names (--text)")
    return examples.only([other for other in features.names if other != name])


def tries_text(options: Options) -> bool:
    """Whether held-out rows are to decide which texts count, and how much."""
    is_open = options.k is None and options.column_weights is None
    return is_open and options.metric in (None, "manhattan")


def _with_groups_and_times(examples: Examples, options: Options, listener: Listener) -> Examples:
    table = examples.features.table
    group = examples.schema.group_column
    time = examples.schema.time_column
    singly = options.group is not None and group is None
    examples = examples._replace(find_copies=not (options.keep_copies or singly))
    if group is not None:
        groups = group_numbers(table, group, named=options.group is not None)
        count = len(set(groups))
        if count < _FEWEST_PARTS:
            raise InputError(
                f"{table.source}: {quote(group)} puts the rows in {count} group(s), too few for "
                f"folds; name a column with {_FEWEST_PARTS} values or more in --group"
            )
        listener.note(f"{quote(group)} has {count:,} groups, each held out whole (--group)")
        examples = examples._replace(groups=groups)
    if time is not None:
        times = time_numbers(table, time)
        rows = range(len(times))
        if len(deal(rows, examples.groups or rows, times)) < _FEWEST_PARTS - 1:
            what = "periods" if group is None else "periods that bring a new group"
            raise InputError(
                f"{table.source}: {quote(time)} has too few {what} for folds, which need "
                f"{_FEWEST_PARTS}; name a finer column in --time, or drop it"
            )
        listener.note(f"held-out rows see only rows with an earlier {quote(time)} (--time)")
        examples = examples._replace(times=times)
    return examples


def _without_gaps(column: Column) -> list[Any]:
    if None not in column.values:
        return column.values
    lowest = "" if column.holds_text else -math.inf
    return [lowest if value is None else value for value in column.values]


@contextmanager
def by_line(table: Table, rows: Sequence[int] | None = None) -> Iterator[None]:
    """Where a batch of `rows` from the table (or all) fails at one row, name that row's line."""
    try:
        yield
    except InputError as error:
        rows = range(len(table)) if rows is None else rows
        if error.row is None and len(rows) != 1:
            raise InputError(f"{table.source}: {error}") from None
        row = rows[error.row or 0]
        placed = InputError(f"{table.source}, {table.place(row)}: {error.cause or error}")
        placed.row, placed.cause = row, error.cause or str(error)
        raise placed from None
