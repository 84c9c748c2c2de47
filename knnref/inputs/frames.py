"""The frames of pandas, polars and Arrow, and NumPy's structured arrays.

Each is recognised by a method that it has, so none of those libraries is ever imported.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, TypeVar

T = TypeVar("T")


def frame_rows(X: object) -> list[object] | None:
    """The rows of a frame, or `None` for anything else. Iterating would give its columns."""
    if hasattr(X, "itertuples"):  # pandas
        return list(X.itertuples(index=False, name=None))
    if hasattr(X, "iter_rows"):  # polars
        return list(X.iter_rows())
    if hasattr(X, "column_names") and hasattr(X, "columns"):  # Arrow
        return list(zip(*[column.to_pylist() for column in X.columns]))
    if hasattr(X, "tolist") and field_names(X):  # NumPy
        return list(X.tolist())
    return None


def named_columns(X: object) -> list[tuple[object, object]] | None:
    """Each name and its column, in a frame or a dict of columns, or `None` for anything else."""
    if hasattr(X, "to_pydict"):  # Arrow
        return list(X.to_pydict().items())
    if hasattr(X, "get_columns"):  # polars
        return [(series.name, series.to_list()) for series in X.get_columns()]
    if hasattr(X, "items"):  # pandas, or a dict
        return list(X.items())
    return None


def field_names(X: object) -> list[object] | None:
    """The names of a structured array's columns."""
    names = getattr(getattr(X, "dtype", None), "names", None)
    return list(names) if names else None


def column_names(X: object) -> list[object] | None:
    """The names of a frame's columns."""
    if isinstance(X, (list, tuple)):  # Perhaps of single rows from pandas.
        return list(X[0].index) if X and hasattr(X[0], "iloc") else None
    if hasattr(X, "columns"):  # In Arrow these are the cells, and in the others the names.
        return list(getattr(X, "column_names", X.columns))
    return field_names(X)


def column_cells(column: Iterable[T]) -> list[T]:
    """A column's cells. Iterating over Arrow's would give its own scalars, even for a gap."""
    return list(column.to_pylist() if hasattr(column, "to_pylist") else column)


def category_columns(X: object) -> dict[int, list[object] | None]:
    """The columns that are declared as categories, each with its order if it has one."""
    columns: Iterable[Any] = ()
    if hasattr(X, "column_names") and hasattr(X, "columns"):  # Arrow
        columns = X.columns
    elif hasattr(X, "get_columns"):  # polars
        columns = X.get_columns()
    elif hasattr(X, "items"):  # pandas, or a dict
        columns = (column for _, column in X.items())
    orders: dict[int, list[object] | None] = {}
    for index, column in enumerate(columns):
        kind: Any = getattr(column, "dtype", getattr(column, "type", None))
        name = type(kind).__name__
        if name == "CategoricalDtype":  # pandas
            orders[index] = kind.categories.tolist() if kind.ordered else None
        elif name in ("Categorical", "Enum"):  # polars
            orders[index] = kind.categories.to_list() if name == "Enum" else None
        elif name == "DictionaryType":  # Arrow, where each chunk has a dictionary of its own.
            whole = column.combine_chunks() if hasattr(column, "chunks") else column
            orders[index] = whole.dictionary.to_pylist() if kind.ordered else None
    return orders
