"""All that was decided about a table's columns, as a record that can read more rows."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from ..errors import InputError
from .columns import KINDS, Column, Reading, read_column
from .conventions import settled
from .features import Features
from .records import unsettled_table
from .table import Dialect, Table
from .target import spellings
from .truths import truth_spellings

_QUANTITIES = ("number", "date")


class Schema(NamedTuple):
    """How the rows of a table were read. It holds none of them."""

    names: list[str]
    dialect: Dialect
    features: list[Reading]
    name_column: str | None
    target: Reading | None
    labels: dict[str, str] | None  # Each class's spelling, or None for regression.
    id_column: str | None = None  # The `name_column`, if the caller chose it.
    group_column: str | None = None
    time_column: str | None = None
    truths: Mapping[str, Sequence[str]] = {}  # The features with a false and a true, and those two.

    def read(self, records: object) -> Features:
        """The features of new rows, in a `Table` or as `as_table` takes them, matched by name."""
        wanted = [reading.name for reading in self.features]
        table = self._aligned(unsettled_table(records, needed=wanted))
        try:
            for name in wanted:
                table.index(name)
        except InputError as error:
            hint = " (--ignore leaves a column out)" if table.dialect.delimiter else ""
            raise InputError(f"{error}{hint}") from None
        table = settled(table, quantity_names(self.features), like=self)
        columns = [self._column(table, reading) for reading in self.features]
        named = self.name_column is not None and table.find(self.name_column) is not None
        return Features(table, columns, self.name_column if named else None)

    def answers(self, table: Table) -> list[Any]:
        """Each row's label or number, or `None` where it has none. A class may be a new one."""
        if self.target is None:
            return [None] * len(table)
        if self.labels is None:
            present = [r for r in self.features if table.find(r.name) is not None]
            table = settled(table, quantity_names([*present, self.target]), like=self)
            return self._column(table, self.target).values
        truths = truth_spellings(self.labels)
        column = read_column(table, self.target.name, like=self.target, truths=truths)
        labels = {**spellings(table, column), **self.labels}
        known = {label: label for label in self.labels.values()}  # Even NA, if it is a class.
        fallbacks = map(known.get, table.cells(column.name))
        return list(map(labels.get, column.values, fallbacks))

    def to_json(self) -> dict[str, object]:
        """Lists, dicts and plain values, from which `from_json` makes this schema again."""
        return {
            **self._asdict(),
            "dialect": {**self.dialect._asdict(), "missing": list(self.dialect.missing)},
            "features": [reading._asdict() for reading in self.features],
            "target": self.target._asdict() if self.target else None,
            "truths": {r.name: self.truths[r.name] for r in self.features if r.name in self.truths},
        }

    @staticmethod
    def from_json(stored: Mapping[str, Any]) -> Schema:
        with suppress(TypeError, KeyError, AttributeError):
            dialect = Dialect(**stored["dialect"])
            schema = Schema(**stored)._replace(
                dialect=dialect._replace(missing=tuple(dialect.missing)),
                features=[Reading(**reading) for reading in stored["features"]],
                target=stored["target"] and Reading(**stored["target"]),
            )
            readings = list(filter(None, [*schema.features, schema.target]))
            texts = [*schema.names, *dialect.missing, *(schema.labels or {}).values()]
            texts += [text for pair in schema.truths.values() for text in pair]
            if (
                all(r.kind in KINDS and r.name in schema.names for r in readings)
                and all(isinstance(text, str) for text in [*texts, *(r.unit for r in readings)])
                and all(len(pair) == 2 for pair in schema.truths.values())
                and schema.name_column in (None, *schema.names)
                and dialect.decimal in (None, ".", ",")
                and dialect.dates in (None, "dmy", "mdy")
            ):
                return schema
        raise InputError("the stored description of the columns is damaged; fit the model again")

    def _column(self, table: Table, reading: Reading) -> Column:
        if reading.kind not in _QUANTITIES and table.dialect.decimal != self.dialect.decimal:
            # A number that stands for a category is written as the training table wrote it.
            table = table.replace(dialect=table.dialect._replace(decimal=self.dialect.decimal))
        truths = self.truths.get(reading.name, ())
        column = read_column(table, reading.name, like=reading, truths=truths)
        return column._replace(name=reading.name)

    def _aligned(self, new: Table) -> Table:
        """Number the columns of a file without a header as before, though it lack the target."""
        if new.dialect.header or self.dialect.header:
            return new
        if len(new.names) == len(self.names) + 1 and not any(new.columns[-1]):
            return new  # Each row ends in a stray delimiter.
        others = [name for name in self.names if not self.target or name != self.target.name]
        if len(new.names) == len(others):
            return new.replace(names=others)
        # An empty last column may be a stray delimiter, and then the target may be absent.
        needed = any(reading.name == self.names[-1] for reading in self.features)
        if len(new.names) != len(self.names) or (needed and not any(new.columns[-1])):
            raise InputError(
                f"{new.source}: without a header it needs the {len(self.names)} columns of the "
                "training table, or all but the target, and the last may not be empty"
            )
        return new


def quantity_names(readings: Iterable[Reading | Column]) -> list[str]:
    """The columns of numbers and dates, which alone have a say in the conventions."""
    return [reading.name for reading in readings if reading.kind in _QUANTITIES]
