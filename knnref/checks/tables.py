"""Rows in any container, as the tuples or sets that a distance takes."""

from __future__ import annotations

import math
from collections.abc import (
    Iterable,
    Iterator,
    Mapping,
    MutableSequence,
    MutableSet,
    Sequence,
    Set,
)
from itertools import chain, compress
from typing import Any

from ..errors import InputError
from .cells import PLAIN_NUMBERS, as_cell, as_number, is_number, shown

Point = tuple[float, ...]

_PLAIN_ROWS = {list, tuple}
_PLAIN_CELLS = {float, str, type(None)}
_FLOAT = {float}


def rows(X: Any) -> list[Any]:
    """The rows of a list, generator, array or DataFrame."""
    if type(X) is list:
        return X
    if hasattr(X, "itertuples"):  # pandas and polars would iterate over columns.
        return list(X.itertuples(index=False, name=None))
    if hasattr(X, "iter_rows"):
        return list(X.iter_rows())
    if hasattr(X, "toarray"):
        raise InputError("got a sparse matrix; pass X.toarray(), or sets with metric='jaccard'")
    if isinstance(X, (str, bytes, Mapping, Set)) or not isinstance(X, Iterable):
        raise InputError(f"expected a list of rows, not {type(X).__name__}; pass [row, row, ...]")
    return list(X)


def column_names(X: Any) -> list[Any] | None:
    """The names of a DataFrame's columns."""
    if isinstance(X, (list, tuple)):  # Perhaps of single rows of a DataFrame.
        return list(X[0].index) if X and hasattr(X[0], "iloc") else None
    return list(X.columns) if hasattr(X, "columns") else None


def category_columns(X: Any) -> list[int]:
    """The columns that a DataFrame marks as categories, whatever they hold."""
    return [i for i, kind in enumerate(getattr(X, "dtypes", ())) if str(kind) == "category"]


def same_columns(X: Any, fitted: list[Any] | None) -> None:
    """Named columns must be the ones that were fitted, in the same order."""
    if fitted is not None and column_names(X) not in (None, fitted):
        raise InputError(
            f"the columns are {column_names(X)}, but the training rows had {fitted}; "
            "select the same columns in the same order"
        )


def grid(X: Any, width: int | None = None) -> list[tuple[Any, ...]]:
    """Rows as tuples, all of one width."""
    given = X.tolist() if getattr(X, "ndim", 0) == 2 and hasattr(X, "tolist") else rows(X)
    if not _PLAIN_ROWS.issuperset(map(type, given)):
        for index, row in enumerate(given):
            _is_row(row, index)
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


def _is_row(row: object, index: int) -> None:
    if isinstance(row, (Mapping, Set)):
        raise InputError(
            f"row {index} is a {type(row).__name__}, whose columns have no fixed order; "
            "pass a list of its values, or compare sets with metric='jaccard'"
        )
    if isinstance(row, (str, bytes)) or not isinstance(row, Iterable):
        raise InputError(
            f"row {index} is the single value {shown(row)}, so this is one flat row where rows "
            "are expected; write [row] for one row, or [[x] for x in values] for one column"
        )


def vectors(X: Any, width: int | None = None) -> list[Point]:
    """Rows of finite numbers, as tuples of floats."""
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


def mixed(X: Any, width: int | None = None) -> list[tuple[Any, ...]]:
    """Rows of floats, categories and gaps, with every gap as `None`."""
    table = grid(X, width)
    return [_mixed_row(row, index) for index, row in enumerate(table)]


def _mixed_row(row: Sequence[Any], index: int) -> tuple[Any, ...]:
    if _PLAIN_CELLS.issuperset(map(type, row)) and math.isfinite(
        sum([cell for cell in row if type(cell) is float])
    ):
        return tuple(row)
    return tuple([as_cell(cell, index, column) for column, cell in enumerate(row)])


def holds_numbers(cells: Sequence[Any], column: int, expected: bool | None = None) -> bool | None:
    """Does this column of mixed rows hold numbers, or categories? `None` if it has only gaps."""
    kinds = set(map(type, cells)) - {type(None)}
    if not kinds:
        return expected
    if expected is None:
        expected = 2 * list(map(type, cells)).count(float) >= len(cells) - cells.count(None)
    if kinds != _FLOAT if expected else float in kinds:
        row = next(
            i for i, x in enumerate(cells) if x is not None and (type(x) is float) != expected
        )
        raise InputError(
            f"row {row}, column {column} is {shown(cells[row])}, but the column holds "
            f"{'numbers' if expected else 'categories'}; correct it, write None for a gap, "
            "or write all the column's categories as text"
        )
    return expected


def sets(X: Any, width: int | None = None) -> list[frozenset[Any]]:
    """Sets, or 0/1 rows as the sets of the columns that hold a 1."""
    given = rows(X)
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


def objects(X: Any) -> list[Any]:
    """Points for the user's own distance: anything, with mutable containers copied."""
    from copy import copy

    def kept(row: Any) -> Any:
        if isinstance(row, Iterator):
            return tuple(row)
        mutable = isinstance(row, (MutableSequence, MutableSet, dict)) or hasattr(row, "__array__")
        return copy(row) if mutable else row

    return list(map(kept, rows(X)))


def some(table: list[Any]) -> list[Any]:
    if len(table) == 0:
        raise InputError("there are no rows; give at least one")
    return table


def directions(table: Sequence[Sequence[float]]) -> Sequence[Sequence[float]]:
    if not all(map(any, table)):
        row = list(map(any, table)).index(False)
        problem = (
            "is all zeros, so it has no direction and no cosine distance; "
            "drop the row, or use another distance"
        )
        error = InputError(f"row {row} {problem}")
        error.row, error.cause = row, f"it {problem}"
        raise error
    return table
