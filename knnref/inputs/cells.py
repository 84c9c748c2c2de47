"""What one value is: a number, a category or a gap."""

from __future__ import annotations

import math
from numbers import Number, Real
from typing import Any, TypeVar

from ..errors import InputError

T = TypeVar("T")
PLAIN_NUMBERS = {float, int, bool}
EXACT_WHOLES = 2**53  # From here on, floats skip some whole numbers.
BEYOND_FLOATS = 2**1024 - 2**970  # The least whole number that rounds to more than any float.
LONGEST_SHOWN = 40  # Characters of a value in a message: enough to find it, on one line.
MOST_BITS_SHOWN = 1000  # Python is slow to write out a far longer integer, or refuses to.


def is_gap(cell: object) -> bool:
    """Is this `None`, NaN, or pandas' NA or NaT?"""
    try:
        return cell is None or bool(cell != cell)
    except TypeError:  # NA has no truth value.
        return True
    except ValueError:  # An array has many.
        return False


def is_number(cell: object) -> bool:
    if type(cell) in PLAIN_NUMBERS or isinstance(cell, Real):
        return True
    # Neither Decimal nor NumPy's bool registers as Real.
    return type(cell).__name__ in ("bool", "bool_") or (
        isinstance(cell, Number) and not isinstance(cell, complex)
    )


def as_number(cell: Any, row: int, column: int | None) -> float:
    if is_gap(cell):
        problem = "a gap; drop the row"
        if column is not None:
            problem += ", fill it with Preprocessor, or use metric='gower'"
    elif not is_number(cell):
        problem = "not a number; convert it"
        if column is not None:
            problem += ", encode it with Preprocessor, or use metric='gower'"
    elif (abs(cell) < BEYOND_FLOATS) if type(cell) is int else math.isfinite(cell):
        return float(cell)
    else:
        problem = "beyond the range of floats; rescale it or drop the row"
    place = f"the target of row {row}" if column is None else f"row {row}, column {column}"
    raise InputError(f"{place} is {shown(cell)}, which is {problem}")


def as_cell(cell: Any, row: int, column: int) -> object:
    """A gap as `None`, a category as it is, and a number as a float if that loses no digits."""
    if type(cell) is str:
        return cell
    if is_gap(cell):
        return None
    if is_number(cell):
        number = as_number(cell, row, column)
        long = abs(number) >= EXACT_WHOLES and not isinstance(cell, float) and cell == int(cell)
        return int(cell) if long else number
    kind = type(cell).__name__.lower()
    if hasattr(cell, "toordinal") or "timedelta" in kind or kind == "datetime64":
        raise InputError(
            f"row {row}, column {column} is {shown(cell)}; turn a date or a duration into a "
            "number, such as days, or into text if it is only a category"
        )
    return hashable(cell, f"row {row}, column {column}")


def hashable(value: T, place: str) -> T:
    try:
        hash(value)
    except TypeError:
        raise InputError(
            f"{place} is {shown(value)}, which is not hashable; "
            "use one value, such as a number, text or a tuple"
        ) from None
    return value


def shown(value: object) -> str:
    if isinstance(value, int) and value.bit_length() > MOST_BITS_SHOWN:
        return f"a {value.bit_length()}-bit integer"
    text = repr(value)
    return text if len(text) <= LONGEST_SHOWN else text[: LONGEST_SHOWN - 3] + "..."
