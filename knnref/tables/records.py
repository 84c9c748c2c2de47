"""From records in memory to a `Table`, whose cells are then read exactly as a file's are."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping
from itertools import chain
from typing import Any

from ..errors import InputError
from ..inputs.cells import PLAIN_NUMBERS, is_gap, is_number
from ..inputs.frames import category_columns, column_cells, named_columns
from .conventions import settled
from .layout import header_names
from .table import Dialect, Like, Table, name_key, quote, suggest

_SOURCE = "the records"


def as_table(
    records: object,
    dialect: Dialect | None = None,
    like: Like | None = None,
    needed: Collection[str] | None = None,
) -> Table:
    """A table from dicts, a dict of columns, or a pandas, polars or Arrow frame.

    A cell is text, or a value that is read as its text would be. A table that it is `like` settles
    what the cells leave open. Columns that are not `needed` may hold anything, or be absent.

    >>> as_table([{"x": 1.5, "colour": "red"}, {"x": None, "colour": "blue"}]).columns
    [['1.5', ''], ['red', 'blue']]
    """
    return settled(unsettled_table(records, dialect, needed), like=like)


def unsettled_table(
    records: object, dialect: Dialect | None = None, needed: Collection[str] | None = None
) -> Table:
    """The table of `as_table`, before its cells have had a say in its conventions."""
    dialect = dialect or Dialect()
    if isinstance(records, Table):
        given = {key: value for key, value in dialect._asdict().items() if value}
        merged = records.dialect._replace(**{**given, "encoding": records.dialect.encoding})
        inferred = [name for name in records.inferred if name not in given]
        return records.replace(dialect=merged, inferred=inferred)
    keys = None if needed is None else set(map(name_key, needed))

    def is_needed(name: object) -> bool:
        return keys is None or name_key(str(name)) in keys

    header, columns = columns_of(records, is_needed)
    if len(set(map(len, columns))) > 1:
        raise InputError(f"{_SOURCE}: the columns differ in length; give each a cell for every row")
    names = header_names(header)
    texts = []
    numerals = {}
    for name, cells in zip(names, columns):
        kinds = set(map(type, cells))
        if kinds <= PLAIN_NUMBERS:  # The quick way.
            texts.append([str(cell) if cell == cell else "" for cell in cells])
            numerals[name] = [True] * len(cells)
        elif kinds == {str}:
            texts.append(list(map(str.strip, cells)))
        else:
            if is_needed(name):
                _refuse_collections(name, cells, kinds)
            texts.append(list(map(_text, cells)))
            numerals[name] = list(map(_is_numeral, cells))
    unnamed = [name for name, cell in zip(names, header) if not cell.strip()]
    rows = list(range(len(texts[0])))
    dialect = dialect._replace(delimiter=None, header=1)
    table = Table(_SOURCE, names, texts, rows, dialect, (), unnamed)
    table.numerals = numerals
    table.categorical = {names[column] for column in category_columns(records)}
    return table


def columns_of(
    records: object, is_needed: Callable[[object], bool] = lambda name: True
) -> tuple[list[str], list[list[Any]]]:
    """The names of the columns, and their cells as the caller gave them."""
    pairs = named_columns(records)
    if pairs is None:
        pairs = _transposed(records, is_needed)
    if not pairs:
        raise InputError(f"{_SOURCE}: there are none; pass one or more")
    given = [cells for _, cells in pairs]
    # As from pandas' to_dict, a column may map each row's label to its cell.
    labels = dict.fromkeys(chain.from_iterable(c for c in given if isinstance(c, Mapping)))
    columns = []
    for cells in given:
        if isinstance(cells, Mapping):
            columns.append(list(map(cells.get, labels)))
        elif isinstance(cells, str) or not isinstance(cells, Iterable):
            raise InputError(f"{_SOURCE}: this is one record; pass a list of them, as [record]")
        else:
            columns.append(column_cells(cells))
    return [str(key) for key, _ in pairs], columns


def _transposed(
    records: object, is_needed: Callable[[object], bool]
) -> list[tuple[object, object]]:
    """Each key of some dicts, with its column of cells."""
    given = list(records) if isinstance(records, Iterable) else [records]
    rows = [row for row in given if isinstance(row, Mapping)]
    if len(rows) < len(given):
        raise InputError(
            "expected dicts, a DataFrame or a Table, since columns go by name; "
            "knnref.tables.read_table reads a file"
        )
    keys = dict.fromkeys(chain.from_iterable(rows))
    if None in keys:  # csv.DictReader's key for cells that have no column.
        row = next(row for row, record in enumerate(rows) if None in record)
        raise InputError(f"{_SOURCE}, row {row}: more cells than columns; check its quotes")
    return [(key, _cells(rows, key, is_needed(key))) for key in keys]


def _cells(rows: list[Mapping[object, object]], key: object, needed: bool) -> list[object]:
    for row, record in enumerate(rows):
        if needed and key not in record:
            raise InputError(
                f"{_SOURCE}, row {row}: there is no column {quote(str(key))}, not even None for "
                f"a gap; {suggest(str(key), map(str, record))}"
            )
    return [record.get(key) for record in rows]


def _refuse_collections(name: str, cells: list[object], kinds: set[type]) -> None:
    for kind in kinds:
        if issubclass(kind, Iterable) and not issubclass(kind, str):
            raise InputError(
                f"{_SOURCE}, row {list(map(type, cells)).index(kind)}, column {quote(name)}: "
                f"a {kind.__name__} is not one value; pass a number, a date, text or None"
            )


def _text(cell: Any) -> str:
    if is_gap(cell):
        return ""
    if type(cell).__name__ == "timedelta64":  # NumPy writes each in a unit of its own.
        return str(cell.astype("timedelta64[us]").item())
    return str(cell).strip()


def _is_numeral(cell: object) -> bool:
    return not isinstance(cell, str) and is_number(cell) and type(cell).__name__ != "timedelta64"
