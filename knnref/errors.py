"""The one exception that knnref raises for bad input."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager


class InputError(ValueError):
    """The input cannot give an answer. The message names the place, the cause and the remedy."""

    row: int | None = None  # Set when one row of a batch, by this index, has no answer.
    cause: str = ""  # The message without that row, for a caller that numbers rows its own way.
    with_flags: str = ""  # The message for the command line, where it was reworded for Python.


def row_error(row: int, cause: str) -> InputError:
    error = InputError(f"row {row}: {cause}")
    error.row, error.cause = row, cause
    return error


@contextmanager
def renumbering(rows: Sequence[int]) -> Iterator[None]:
    """While working on these `rows` of a larger table, name a failing row as that table does."""
    try:
        yield
    except InputError as error:
        if error.row is None:
            raise
        raise row_error(rows[error.row], error.cause) from error
