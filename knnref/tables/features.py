"""The columns of a table that distances are measured on, and the names of its rows."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from ..errors import InputError
from .cells import fold
from .columns import Column
from .table import Table, listing, quote, suggest

_MOST_SUGGESTED = 10_000  # Rows among which to look for a misspelt name. More would be slow.


class Features(NamedTuple):
    """The columns of `table` that distances are measured on."""

    table: Table
    columns: list[Column]
    name_column: str | None  # A column that tells the rows apart, if there is one.

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    def take(self, rows: Sequence[int]) -> Features:
        """These rows alone."""
        columns = [c._replace(values=[c.values[row] for row in rows]) for c in self.columns]
        return Features(self.table.take(rows), columns, self.name_column)

    def only(self, names: Sequence[str]) -> Features:
        """These columns alone."""
        by_name = dict(zip(self.names, self.columns))
        return self._replace(columns=[by_name[name] for name in names])

    def written(self, row: int) -> dict[str, str]:
        """A row's features as the file has them."""
        return {name: self.table.cells(name)[row] for name in self.names}

    def row_name(self, row: int) -> str:
        name = self.table.cells(self.name_column)[row] if self.name_column else ""
        return name or self.table.place(row)

    def rows_called(self, name: str) -> list[int]:
        """The rows with this name; or else the one on this line; or else those with these words."""
        key = fold(name)
        rows = range(len(self.table))
        names = [fold(self.row_name(row)) for row in rows]
        if key in names:
            return [row for row in rows if names[row] == key]
        if re.fullmatch(r"(line |row )?\d+", key):
            places = (key, f"line {key}", f"row {key}")
            return [row for row in rows if self.table.place(row) in places]
        words = set(re.findall(r"\w+", key)) if self.name_column else set()
        return [row for row in rows if words and words.issubset(re.findall(r"\w+", names[row]))]

    def row_called(self, name: str) -> int:
        """The one row that `rows_called` finds."""
        rows = self.rows_called(name)
        if len(rows) > 1:
            found = listing([f"{quote(self.row_name(n))} ({self.table.place(n)})" for n in rows])
            raise InputError(
                f"{self.table.source}: {quote(name)} fits several rows; name one of {found}"
            )
        if not rows:
            raise self.no_row_called(name)
        return rows[0]

    def no_row_called(self, name: str) -> InputError:
        names = map(self.row_name, range(min(len(self.table), _MOST_SUGGESTED)))
        remedy = "give the number of the line that a row starts on"
        if self.name_column and not name.isdecimal():
            remedy = suggest(name, names)
        return InputError(f"{self.table.source}: there is no row called {quote(name)}; {remedy}")
