"""Parameters, and what a user's own function returns."""

from __future__ import annotations

import math
from collections.abc import Collection, Sequence, Sized
from numbers import Integral
from typing import Any, TypeVar

from ..errors import InputError
from .cells import is_number, shown

T = TypeVar("T")
Many = TypeVar("Many", bound=Sized)

HEAVIEST = 1e200  # A weight this large leaves room in a float for sums, and for other weights.


def whole_number(name: str, value: object, least: int = 1) -> int:
    if isinstance(value, bool) or not isinstance(value, (int, Integral)) or int(value) < least:
        raise InputError(f"{name} is {shown(value)}; give a whole number from {least} up")
    return int(value)


def neighbor_count(k: int, count: int) -> int:
    if whole_number("k", k) > count:
        raise InputError(
            f"k is {k}, but there are only n = {count} rows to choose from; "
            f"lower k (n_neighbors) to {count} or less, or add rows"
        )
    return int(k)


def power(p: float) -> float:
    if not (is_number(p) and p > 0):
        raise InputError(f"p is {shown(p)}; Minkowski distance needs a number above 0")
    return p


def option(name: str, value: T, choices: Collection[object], other: str = "") -> T:
    if not any(isinstance(value, type(choice)) and value == choice for choice in choices):
        listed = ", ".join(map(repr, choices))
        if other:
            listed += f", {other}"
        raise InputError(f"{name}={shown(value)} is unknown; choose from {listed}")
    return value


def weight(what: str, value: Any, most: float = HEAVIEST) -> float:
    # NumPy would round `most` to the value's own type, in which it may overflow.
    plain = value.item() if hasattr(value, "item") and is_number(value) else value
    if not (is_number(plain) and 0 <= plain < most):
        raise InputError(f"{what} is {shown(value)}; give a number from 0 up to {most:g}")
    return float(value)


def radius(value: float) -> float:
    if not (is_number(value) and value >= 0):
        raise InputError(f"radius is {shown(value)}; give a distance from 0 up")
    return float(value)


def column_range(spread: float, column: int) -> float:
    if not (is_number(spread) and 0 <= spread < math.inf):
        raise InputError(
            f"the range of column {column} is {shown(spread)}; "
            "Gower distance needs a finite number from 0 up, or None for a category"
        )
    return spread


def distances(measured: Sequence[float]) -> Sequence[float]:
    try:
        if not any(map(math.isnan, measured)):
            return measured
    except TypeError:
        pass  # The search below names the row.
    row = next(i for i, d in enumerate(measured) if not is_number(d) or math.isnan(d))
    raise not_a_distance(measured[row], row)


def not_a_distance(value: object, row: int) -> InputError:
    return InputError(
        f"the distance to row {row} is {shown(value)}; "
        "make the distance function return a number for every pair"
    )


def voters(neighbors: Many) -> Many:
    if len(neighbors) == 0:
        raise InputError(
            "no row can vote, since no neighbour lies at a finite distance; give the new row a "
            "value to compare, or rescale data whose distances overflow"
        )
    return neighbors


def weights(given: Sequence[float], neighbors: Sized) -> Sequence[float]:
    """One weight for each neighbour, none below 0 and not all 0."""
    if len(given) != len(voters(neighbors)):
        raise InputError(f"got {len(given)} weights for {len(neighbors)} neighbours; give one each")
    if not (min(given) >= 0 and 0 < sum(given) < math.inf):
        raise InputError(f"the weights are {shown(given)}; give numbers from 0 up, and not all 0")
    return given
