"""Which columns of a table describe its rows, and which only name them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from ..errors import InputError
from ..tables import Column, Table, read_column
from ..tables.cells import fold
from ..tables.table import listing, quote, suggest
from .options import Listener, Options

_ID_NAME = re.compile(
    r"(?i:(^|[\W_])(id|idx|row|no|nr|number|code|key)\.?$|^id[\W_]|^(#|unnamed: 0|(row.?)?index)$)"
    r"|[a-z]I[dD]$"
)
_AXIS_NAME = re.compile(r"(?i)[xyzt]\d*|.*(?<![a-z])(age|year|day|time)s?(?![a-z]).*")
_UNIQUE, _ID, _COUNTER = "mostly unique text", "an id", "a count of the rows"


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

    def row_name(self, row: int) -> str:
        name = self.name_column and self.table.cells(self.name_column)[row]
        return name or f"line {self.table.lines[row]}"

    def rows_called(self, name: str) -> list[int]:
        """The rows with this name. "line 7" names a row too, as does "7" if nothing else does."""
        key = fold(f"line {name}" if name.isdecimal() and not self.name_column else name)
        return [
            row
            for row, line in enumerate(self.table.lines)
            if key in (f"line {line}", fold(self.row_name(row)))
        ]

    def no_row_called(self, name: str) -> InputError:
        names = map(self.row_name, range(min(len(self.table), 10_000)))
        mend = suggest(name, names) if self.name_column else "give the number of a row's line"
        return InputError(f"{self.table.source}: there is no row called {quote(name)}; {mend}")

    def written(self, row: int) -> dict[str, str]:
        """A row's features as the file has them."""
        return {name: self.table.cells(name)[row] for name in self.names}

    def read_from(self, table: Table) -> Features:
        """The same features in another table, matched by name."""
        try:
            for name in self.names:
                table.index(name)
        except InputError as error:
            raise InputError(f"{error} (--ignore leaves a column out)") from None
        columns = [read_column(table, column.name, like=column) for column in self.columns]
        renamed = [new._replace(name=old.name) for new, old in zip(columns, self.columns)]
        named = self.name_column is not None and table.find(self.name_column) is not None
        return Features(table, renamed, self.name_column if named else None)


def choose_features(
    table: Table, target: str | None, options: Options, listener: Listener
) -> Features:
    """Every column but the target, the row ids, the names and those that hold nothing."""
    asked = resolve(table, options.features)
    ignored = {target, *resolve(table, options.ignore)}
    categorical = resolve(table, options.categorical)
    if target in asked:
        raise InputError(f"the target {quote(target or '')} cannot also be a feature")
    columns = [
        read_column(table, name, text=name in categorical)
        for name in asked or table.names
        if name not in ignored
    ]
    flaws = {c.name: _flaw(c, table) for c in columns if not asked and c.name not in categorical}
    if all(flaws.get(column.name) for column in columns):  # Then a counter is the x of a series.
        flaws = {name: flaw for name, flaw in flaws.items() if flaw != _COUNTER}
    groups: dict[str, list[str]] = {}
    for name, flaw in flaws.items():
        if flaw:
            groups.setdefault(flaw, []).append(name)
    left_out = "; ".join(f"{listing([*map(quote, groups[flaw])])} as {flaw}" for flaw in groups)
    kept = [column for column in columns if not flaws.get(column.name)]
    if not kept:
        why = f": left out {left_out}; see --features" if left_out else ""
        raise InputError(f"{table.source}: there is no column to measure distances on{why}")
    if left_out:
        listener.note(f"left out {left_out} (--features)")
    if text := [quote(column.name) for column in kept if column.kind == "text"]:
        listener.note(f"read as categories: {listing(text)} (--categorical)")

    read = {target, *(column.name for column in columns)}
    naming = groups.get(_UNIQUE, []) + [
        name
        for name, cells in zip(table.names, table.columns)
        if name not in read and _holds_names(cells) and table.names.count(name) == 1
    ]
    naming += groups.get(_ID, []) + groups.get(_COUNTER, [])
    return Features(table, kept, naming[0] if naming else None)


def resolve(table: Table, names: Iterable[str]) -> list[str]:
    """The table's own spelling of each name. "a,b" lists two, and "2-4" is a range of positions."""
    found: list[str] = []
    for name in [names] if isinstance(names, str) else names:
        span = re.fullmatch(r"(\d{1,5})-(\d{1,5})", name)
        if table.find(name) is None and "," in name:
            found += resolve(table, name.split(","))
        elif (
            table.find(name) is None
            and span
            and 0 < int(span[1]) <= int(span[2]) <= len(table.names)
        ):
            found += table.names[int(span[1]) - 1 : int(span[2])]
        else:
            found.append(table.names[table.index(name)])
    return list(dict.fromkeys(found))


def align(new: Table, train: Table, target: str) -> Table:
    """Number the columns of a table without a header as `train` does, though it lack the target."""
    if new.dialect.header or train.dialect.header:
        return new
    others = [name for name in train.names if name != target]
    if len(new.names) == len(others):
        return replace(new, names=others)
    # An empty last column may be a stray delimiter, and then the target may be absent.
    doubtful = not any(new.columns[-1]) and any(train.columns[-1]) and target != train.names[-1]
    if len(new.names) != len(train.names) or doubtful:
        raise InputError(
            f"{new.source}: without a header it needs the {len(train.names)} columns of "
            f"{train.source}, or all but the target, and the last may not be empty"
        )
    return new


def _flaw(column: Column, table: Table) -> str | None:
    """Why the column should not count towards a distance."""
    values = [value for value in column.values if value is not None]
    distinct = set(values)
    if not values:
        return "empty"
    if column.kind == "text" and len(distinct) == 1 and len(values) == len(table):
        return "constant"
    if 2 * len(distinct) <= len(values):
        return None
    if column.kind == "text" and (len(distinct) > 10 or len(distinct) == len(values) > 2):
        return _UNIQUE
    if column.kind != "number" or any(value % 1 for value in distinct):
        return _ID if column.kind == "text" and _ID_NAME.search(column.name) else None
    if _ID_NAME.search(column.name):
        return _ID
    if len(distinct) < len(table) or _AXIS_NAME.fullmatch(column.name):
        return None
    span, first = max(values) - min(values) + 1, column.name == table.names[0]
    if len(values) < 20:  # Too few to tell by the numbers alone.
        unnamed = first and column.name in ("1", "column 1")
        return _COUNTER if unnamed and span == len(values) > 3 else None
    # Measurements that lay this close together would repeat.
    return _COUNTER if span <= 2 * len(values) or (first and values == sorted(values)) else None


def _holds_names(cells: Sequence[str]) -> bool:
    return cells[0][:1].isalpha() and 2 * len(set(cells)) > len(cells)
