"""Two ways to keep arithmetic on floats from overflowing or rounding."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Union, cast

if TYPE_CHECKING:
    from fractions import Fraction

Exact = Union[float, "Fraction"]

# Floats span 2^±1022. The rest is room to add many terms, and for the digits of small ones.
SAFE_EXPONENT = 960
# Up to this power, values of an ordinary length are safe, which one quick call can tell.
LOW_POWER = 4
SHORTEST_ORDINARY, LONGEST_ORDINARY = 1e-60, 1e60


def in_safe_units(values: Sequence[float], power: float) -> tuple[Sequence[float], float]:
    """The values and 1, unless `value ** power` would overflow or underflow.

    Then they are divided by a unit, which is returned in place of the 1.

    >>> in_safe_units([3.0, 4.0], power=2)
    ([3.0, 4.0], 1.0)
    >>> in_safe_units([45.0, 90.0], power=200)
    ([0.5, 1.0], 90.0)
    """
    if power <= LOW_POWER and SHORTEST_ORDINARY < math.hypot(*values) < LONGEST_ORDINARY:
        return values, 1.0
    largest = max(map(abs, values))
    if largest == math.inf:  # A difference has overflowed, and nothing else matters.
        return [largest], 1.0
    if largest == 0 or abs(math.log2(largest)) * power < SAFE_EXPONENT:
        return values, 1.0
    unit = largest
    if power <= LOW_POWER:
        # A power of two divides exactly, and so keeps every tie. It leaves values of up to 2,
        # which only a low power can take.
        _, exponent = math.frexp(largest)
        unit = math.ldexp(0.5, exponent)
    return [value / unit for value in values], unit


def whole_numbers(values: Iterable[Exact]) -> tuple[list[int], int]:
    """The values as exact fractions: their numerators, and the denominator that they share.

    >>> whole_numbers([0.5, 0.25, 3])
    ([2, 1, 12], 4)
    """
    values = list(values)
    if {int}.issuperset(map(type, values)):
        return cast("list[int]", values), 1
    ratios = [value.as_integer_ratio() for value in values]
    common = math.lcm(*[denominator for _, denominator in ratios])
    return [numerator * (common // denominator) for numerator, denominator in ratios], common
