"""The frames of pandas, polars and Arrow, and NumPy's structured arrays.

Each is recognised by a method that it has, so none of those libraries is ever imported.
"""

from __future__ import annotations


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


def category_columns(X: object) -> dict[int, list[object] | None]:
    """The columns that pandas marks as categories, each with its order if it has one."""
    kinds = getattr(X, "dtypes", ()) if hasattr(X, "columns") else ()
    return {
        column: kind.categories.tolist() if kind.ordered else None
        for column, kind in enumerate(kinds)
        if str(kind) == "category"
    }
