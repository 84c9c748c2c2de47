"""Rows in any container, as the tuples or sets that a distance takes."""

from __future__ import annotations

import math
from collections.abc import (
    Hashable,
    Iterable,
    Iterator,
    Mapping,
    MutableSequence,
    MutableSet,
    Sequence,
    Set,
)
from itertools import chain, compress
from typing import Any, NoReturn, TypeVar

from ..errors import InputError
from ..textbook.distances import Vector
from .cells import PLAIN_NUMBERS, as_cell, as_number, is_gap, is_number, shown
from .frames import column_names, field_names, frame_rows

FloatRow = tuple[float, ...]
Sparse = dict[Hashable, float]
MixedRow = tuple[Any, ...]  # Numbers, categories and gaps.
T = TypeVar("T")
V = TypeVar("V", bound=Vector)

_PLAIN_ROWS = {list, tuple}
_PLAIN_CELLS = {float, str, type(None)}
_FLOAT = {float}
_NUMBER_TYPES = {float, int}


def as_rows(X: object) -> list[Any]:
    """The rows of a list, generator, array, DataFrame or Arrow table."""
    if type(X) is list:
        return X
    if (rows := frame_rows(X)) is not None:
        return rows
    if hasattr(X, "toarray"):
        raise InputError("got a sparse matrix; pass X.toarray(), or sets with metric='jaccard'")
    if isinstance(X, (str, bytes, Mapping, Set)) or not isinstance(X, Iterable):
        raise InputError(f"expected a list of rows, not {type(X).__name__}; pass [row, row, ...]")
    return list(X)


def same_columns(X: object, fitted: list[object] | None) -> None:
    """Named columns must be the ones that were fitted, in the same order."""
    if fitted is not None and column_names(X) not in (None, fitted):
        raise InputError(
            f"the columns are {column_names(X)}, but the training rows had {fitted}; "
            "select the same columns in the same order"
        )


def grid(X: object, width: int | None = None) -> list[MixedRow]:
    """Rows as tuples, all of one width."""
    given = X.tolist() if getattr(X, "ndim", 0) == 2 and hasattr(X, "tolist") else as_rows(X)
    if not _PLAIN_ROWS.issuperset(map(type, given)):
        given = [_as_row(row, index) for index, row in enumerate(given)]
    table = list(map(tuple, given))
    if table:
        expected = len(table[0]) if width is None else width
        if set(map(len, table)) != {expected}:
            index = next(i for i, row in enumerate(table) if len(row) != expected)
            raise InputError(
                f"row {index} has {len(table[index])} columns, but "
                f"{'row 0 has' if width is None else 'the training rows have'} {expected}; "
                "give every row the same columns"
            )
        if not expected:
            raise InputError("row 0 has no columns; give each row at least one")
    return table


def _as_row(row: object, index: int) -> Iterable[object]:
    if hasattr(row, "tolist") and field_names(row):
        return tuple(row.tolist())
    if isinstance(row, (Mapping, Set)):
        raise InputError(
            f"row {index} is a {type(row).__name__}, whose columns have no fixed order; "
            "pass a list of its values, or compare sets with metric='jaccard' "
            "and mappings with metric='cosine'"
        )
    if isinstance(row, bytes):
        raise InputError(
            f"row {index} is {shown(row)}, which may be text; if each of its bytes is a number, "
            "such as a pixel, pass bytearray(row)"
        )
    if isinstance(row, str) or not isinstance(row, Iterable):
        raise InputError(
            f"row {index} is the single value {shown(row)}, so this is one flat row where rows "
            "are expected; write [row] for one row, or [[x] for x in values] for one column"
        )
    return row


def vectors(X: object, width: int | None = None) -> list[FloatRow]:
    """Rows of finite numbers, as tuples of floats."""
    if type(X) is list and len(X) == 1 and type(X[0]) in _PLAIN_ROWS:  # A single query.
        row = X[0]
        right_width = row and len(row) == width
        if right_width and _FLOAT.issuperset(map(type, row)) and math.isfinite(sum(row)):
            return [tuple(row)]
    table = grid(X, width)
    kinds = set(map(type, chain.from_iterable(table)))
    try:
        if kinds <= PLAIN_NUMBERS and math.isfinite(sum(map(sum, table))):
            return table if kinds == _FLOAT else [tuple(map(float, row)) for row in table]
    except OverflowError:
        pass  # The pass below names the cell.
    return [
        tuple([as_number(cell, index, column) for column, cell in enumerate(row)])
        for index, row in enumerate(table)
    ]


def mixed(X: object, width: int | None = None) -> list[MixedRow]:
    """Rows of numbers, categories and gaps, with every gap as `None`."""
    table = grid(X, width)
    return [_mixed_row(row, index) for index, row in enumerate(table)]


def _mixed_row(row: Sequence[object], index: int) -> MixedRow:
    if _PLAIN_CELLS.issuperset(map(type, row)):
        total = sum([cell for cell in row if type(cell) is float])
        if math.isfinite(total):  # Then no cell is NaN or infinite.
            return tuple(row)
    return tuple([as_cell(cell, index, column) for column, cell in enumerate(row)])


def holds_numbers(
    cells: Sequence[object], column: int, expected: bool | None = None
) -> bool | None:
    """Does this column of mixed rows hold numbers, or categories? `None` if it has only gaps."""
    kinds = set(map(type, cells)) - {type(None)}
    if not kinds:
        return expected
    if expected is None:  # The majority decides, so that an error names the odd cell out.
        numbers = 0
        if kinds & _NUMBER_TYPES:
            numbers = sum(map(_NUMBER_TYPES.__contains__, map(type, cells)))
        filled = len(cells) - cells.count(None)
        expected = 2 * numbers >= filled
    wrong_kinds = kinds - _NUMBER_TYPES if expected else kinds & _NUMBER_TYPES
    if wrong_kinds:
        row = next(i for i, cell in enumerate(cells) if type(cell) in wrong_kinds)
        raise InputError(
            f"row {row}, column {column} is {shown(cells[row])}, but the column holds "
            f"{'numbers' if expected else 'categories'}; correct it, write None for a gap, "
            "or write all the column's categories as text"
        )
    return expected


def sets(X: object, width: int | None = None) -> list[frozenset[object]]:
    """Sets, or 0/1 rows as the sets of the columns that hold a 1."""
    given = as_rows(X)
    is_set = [isinstance(row, Set) for row in given]
    if all(is_set):
        return list(map(frozenset, given))
    if any(is_set):
        raise InputError(
            f"row {is_set.index(True)} is a set and row {is_set.index(False)} is not; "
            "give Jaccard distance either sets or 0/1 rows"
        )
    table = grid(given, width)
    for index, row in enumerate(table):
        if PLAIN_NUMBERS.issuperset(map(type, row)) and {0, 1}.issuperset(row):
            continue
        for column, cell in enumerate(row):
            if not is_number(cell) or cell not in (0, 1):
                raise InputError(
                    f"row {index}, column {column} is {shown(cell)}, but Jaccard distance "
                    "takes 0/1 rows; to compare collections of items, pass set(row)"
                )
    columns = list(range(len(table[0])))
    return [frozenset(compress(columns, row)) for row in table]


def objects(X: object) -> list[object]:
    """Points for the user's own distance: anything, with mutable containers copied."""
    from copy import copy

    def kept(row: object) -> object:
        if isinstance(row, Iterator):
            return tuple(row)
        mutable = isinstance(row, (MutableSequence, MutableSet, dict)) or hasattr(row, "__array__")
        return copy(row) if mutable else row

    return list(map(kept, as_rows(X)))


def some(table: list[T]) -> list[T]:
    if len(table) == 0:
        raise InputError("there are no rows; give at least one")
    return table


def directions(X: object) -> Sequence[Vector | Sparse]:
    """Vectors, or else mappings, that are not all zeros."""
    given = as_rows(X)
    return mappings(given) if given and isinstance(given[0], Mapping) else not_zeros(vectors(given))


def not_zeros(table: list[V]) -> list[V]:
    if not all(map(any, table)):
        _no_direction(list(map(any, table)).index(False), "is all zeros")
    return table


def _no_direction(row: int, cause: str) -> NoReturn:
    problem = (
        f"{cause}, so it has no direction and no cosine distance; "
        "drop the row, or use another distance"
    )
    error = InputError(f"row {row} {problem}")
    error.row = row
    error.cause = f"it {problem}"
    raise error


def mappings(X: object) -> list[Sparse]:
    """Rows that each map some keys to finite numbers, as dicts of the floats that are not 0."""
    table: list[Sparse] = []
    for index, row in enumerate(as_rows(X)):
        if not isinstance(row, Mapping):
            raise InputError(
                f"row {index} is {shown(row)}, but the other rows are mappings; "
                "make every row one, such as Counter(text.split())"
            )
        for key, weight in row.items():
            if not _is_finite(weight):
                raise InputError(
                    f"row {index} gives {shown(key)} the weight {shown(weight)}, which is not a "
                    "finite number; correct it, or leave the key out"
                )
        table.append({key: weight for key in row if (weight := float(row[key]))})
        if not table[-1]:
            _no_direction(index, "has no weight in it")
    return table


def _is_finite(weight: float) -> bool:
    try:
        return is_number(weight) and math.isfinite(weight)
    except OverflowError:  # A whole number beyond the range of floats.
        return False


def places(X: object) -> list[FloatRow]:
    """Latitudes and longitudes in degrees, with one spelling for each pole and meridian."""
    table = vectors(X)
    names = [str(name).lower() for name in column_names(X) or ()]
    if table and len(table[0]) != 2:
        raise InputError(f"row 0 has {len(table[0])} columns; give a latitude and a longitude")
    if len(names) == 2 and "lat" in names[1] and "lat" not in names[0]:
        raise InputError(f"the columns are {column_names(X)}; put the latitude first")
    for row, (latitude, longitude) in enumerate(table):
        if not (-90 < latitude < 90 and -180 < longitude <= 180):
            if abs(latitude) > 90 or abs(longitude) > 360:
                raise InputError(
                    f"row {row} is {table[row]}, which is no place; give the latitude "
                    "(-90 to 90) and then the longitude (-360 to 360), in degrees"
                )
            east = 0.0 if abs(latitude) == 90 else math.remainder(longitude, 360)
            if east == -180:
                east = 180.0
            table[row] = latitude, east
    return table


def sequences(X: object, width: int | None = None) -> list[MixedRow]:
    """Rows of one length that hold any values but gaps. A word is a row of its letters."""
    spelt = [tuple(row) if isinstance(row, (str, bytes)) else row for row in as_rows(X)]
    table = grid(spelt, width)
    for index, row in enumerate(table):
        if not {str, int}.issuperset(map(type, row)):
            for column in compress(range(len(row)), map(is_gap, row)):
                as_number(row[column], index, column)  # It refuses a gap, and gives the remedies.
    return table


def strings(X: object) -> list[str]:
    """Rows that are each one string."""
    given = as_rows(X)
    for row, text in enumerate(given):
        if not isinstance(text, str):
            raise InputError(
                f"row {row} is {shown(text)}, but edit distance compares strings; "
                "pass a list of them, such as ['kitten', 'sitting']"
            )
    return list(map(str.__str__, given))  # Plain strings, in place of any subclass.
