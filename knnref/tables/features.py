"""Which columns of a table describe its rows, and which only name them."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from ..errors import InputError
from .cells import fold
from .columns import Column, is_postcode, read_column, refuse_gap_codes
from .table import Table, listing, name_key, quote, suggest

_INDEX_NAME = r"(?i)unnamed: \d+(\.\d+)?|\.\.\.1|__index_level_\d+__"  # pandas, readr and Arrow.
_ID_NAME = (
    r"(?!NO$)(?i:(^|[\W_])(id|idx|row|no|nr)\.?$|^id[\W_]|^(#|(row.?)?index|row.?names?|level_0)$|"
    r"(account|case|code|customer|invoice|order|patient|phone|record|row|sample|serial|user)"
    r".?(id|number)$)|[a-z]I[dD]$"
)
# A capital X is no axis: R gives that name to row names that it reads back.
_AXIS_NAME = r"(?!X$)(?i:[xyzt]\d*|.*(?<![a-z])(age|year|month|week|day|time|rank)s?(?![a-z]).*)"
_FEWEST_COUNTED = 20  # Fewer whole numbers could follow one another by chance.
_MOST_RARE_CATEGORIES = 10  # More keeps the categories of a small table, but also its names.
_MOST_SUGGESTED = 10_000  # Rows among which to look for a misspelt name. More would be slow.

_UNIQUE = "mostly unique text"
_ID = "an id"
_INDEX = "an index"
_COUNTER = "a row count"
_NAMING = (_UNIQUE, _ID, _INDEX, _COUNTER)  # The columns that can name the rows, best first.
_NOTED = {
    "text": "read as categories: {} (--categorical)",
    "words": "compared by their words: {} (--categorical)",
    "tick": "read as ticks, where a gap is 0: {} (--numeric, --categorical)",
}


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
        remedy = suggest(name, names) if self.name_column else "give the number of a row's line"
        return InputError(f"{self.table.source}: there is no row called {quote(name)}; {remedy}")


def choose_features(
    table: Table,
    target: str | None,
    asked: Sequence[str],
    ignored: Collection[str],
    categorical: Collection[str],
    numeric: Collection[str],
    note: Callable[[str], None],
) -> Features:
    """The columns `asked` for, or all but those that clearly name the rows or hold nothing."""
    if target in asked:
        raise InputError(f"the target {quote(target or '')} cannot also be a feature")
    names = [name for name in asked or table.names if name != target and name not in ignored]
    columns: dict[str, Column] = {}
    flaws: dict[str, str] = {}
    for name in names:
        stated = name in categorical or name in numeric
        is_index = name in table.unnamed or re.fullmatch(_INDEX_NAME, name)
        if is_index and not (asked or stated):
            flaws[name] = _INDEX if any(table.cells(name)) else "empty"
            continue
        column = read_column(table, name, text=name in categorical, quantity=name in numeric)
        flaw = None if stated else _flaw(column)
        columns[name] = column._replace(kind="words") if flaw == _UNIQUE else column
        if flaw and not asked:
            flaws[name] = flaw
    if len(flaws) == len(names):  # Then free text is what there is, or a count is a series' x.
        prose = [n for n in flaws if flaws[n] == _UNIQUE and _has_phrases(table.cells(n))]
        for name in prose or [name for name in flaws if flaws[name] == _COUNTER]:
            del flaws[name]

    left_out = "; ".join(
        f"{listing([quote(name) for name in flaws if flaws[name] == flaw])} as {flaw}"
        for flaw in dict.fromkeys(flaws.values())
    )
    kept = [columns[name] for name in names if name not in flaws]
    if not kept:
        why = f": left out {left_out}; see --features" if left_out else ""
        raise InputError(f"{table.source}: there is no column to measure distances on{why}")
    for column in kept:
        if column.name not in numeric:
            refuse_gap_codes(table, column)
    if left_out:
        note(f"left out {left_out} (--features)")
    for kind, message in _NOTED.items():
        if found := [quote(c.name) for c in kept if c.kind == kind]:
            note(message.format(listing(found)))
    if codes := [quote(c.name) for c in kept if c.kind == "text" and is_postcode(c.name)]:
        note(f"read as postcodes: {listing(codes)} (--numeric)")

    for name, cells in zip(table.names, table.columns):
        if name != target and name not in names and table.names.count(name) == 1:
            flaws[name] = _UNIQUE if _holds_names(cells) else ""
    return Features(table, kept, _name_column(flaws))


def _name_column(flaws: dict[str, str]) -> str | None:
    """Of the columns that are no features, the one that names the rows best."""

    def preference(name: str) -> tuple[int, bool, str]:
        return _NAMING.index(flaws[name]), "name" not in name_key(name), name

    return min((name for name in flaws if flaws[name] in _NAMING), key=preference, default=None)


def _flaw(column: Column) -> str | None:
    """The clear evidence, if there is any, that the column does not describe its rows."""
    rows = len(column.values)
    distinct = set(column.values)
    if distinct == {None}:
        return "empty"
    if column.kind == "text" and len(distinct) == 1:
        return "constant"
    distinct.discard(None)
    if 2 * len(distinct) <= rows:
        return None
    all_differ = len(distinct) == rows
    many = len(distinct) > _MOST_RARE_CATEGORIES
    if column.kind == "text" and (many or (all_differ and rows > 2)):
        return _ID if re.search(_ID_NAME, column.name) else _UNIQUE
    whole = column.kind == "number" and not any(value % 1 for value in distinct)
    if (whole or column.kind == "text") and re.search(_ID_NAME, column.name):
        return _ID
    consecutive = whole and all_differ and max(distinct) - min(distinct) + 1 == rows
    if consecutive and rows >= _FEWEST_COUNTED and not re.fullmatch(_AXIS_NAME, column.name):
        return _COUNTER
    return None


def _has_phrases(cells: Sequence[str]) -> bool:
    """Whether most of the filled cells have several words."""
    return 2 * sum(" " in cell for cell in cells) > sum(map(bool, cells))


def _holds_names(cells: Sequence[str]) -> bool:
    """Whether most of the cells differ, and start with a letter."""
    return 2 * sum(cell[:1].isalpha() for cell in set(cells)) > len(cells)
