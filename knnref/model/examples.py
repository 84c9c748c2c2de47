"""The rows of a table that have an answer, read and ready to learn from."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from ..errors import InputError
from ..tables import Features, Schema, Table, describe
from .options import DEFAULTS, SILENT, Listener, Options

Answer = Any  # A class as the table spells it, or a float.


class Examples(NamedTuple):
    schema: Schema
    features: Features
    labels: list[Answer]

    @property
    def regression(self) -> bool:
        return self.schema.labels is None

    @property
    def target(self) -> str:
        return self.schema.target.name if self.schema.target else ""

    def rows(self) -> list[tuple[object, ...]]:
        """Each row's values. The columns go by name, so their order in the table has no say."""
        columns = self.features.only(sorted(self.features.names)).columns
        return list(zip(*[column.values for column in columns]))

    def take(self, rows: Sequence[int]) -> Examples:
        """These rows alone."""
        return Examples(self.schema, self.features.take(rows), [self.labels[row] for row in rows])

    def only(self, names: Sequence[str]) -> Examples:
        """These columns alone."""
        features = self.features.only(names)
        schema = self.schema._replace(features=[column.reading for column in features.columns])
        return Examples(schema, features, self.labels)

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
    columns = options.features, options.ignore, options.categorical, options.numeric
    examples = Examples(*describe(table, target, *columns, options.task, listener.note))
    return examples if target is None else examples.answered(listener)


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
