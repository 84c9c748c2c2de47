"""Numbers as they come in practice. The plain formula in 64-bit floats gets all of them right."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from random import Random

from ..calls import Call
from .building import Builder, Check, in_line, own_labels, scattered

_NOW = 1_700_000_000  # Seconds from 1970 to November 2023.
_SECONDS_A_YEAR = 31_536_000


def _drawn(*cells: Callable[[Random, int], float], columns: int = 2) -> Builder:
    """Problems whose values come from each of these functions of the column's number."""

    def build(random: Random) -> Iterator[Call]:
        for cell in cells:
            draw = partial(cell, random)
            yield scattered(random, 1, rows=12, columns=columns, labels=own_labels(12), cell=draw)
            yield scattered(random, 3, rows=12, columns=columns, queries=8, cell=draw)

    return build


def _scaled(*exponents: int) -> list[Callable[[Random, int], float]]:
    def at(exponent: int) -> Callable[[Random, int], float]:
        return lambda random, _: float(f"{random.randint(-99, 99)}e{exponent}")

    return list(map(at, exponents))


def _integers(random: Random) -> Iterator[Call]:
    yield from _drawn(lambda random, _: random.randint(-3, 3), columns=4)(random)
    yield Call([[2, 2], [2, 1], [3, 0]], "abc", [[0, 0]], 1)
    yield Call([[-1], [-2], [-999], [0]], "abcd", [[-1], [-2], [-998], [1]], 1)
    yield Call([[0], [1], [2]], "abc", [[0.9], [1.8], [0.2]], 1)
    yield Call([[0.1], [0.9], [2.6]], "abc", [[1], [0], [2]], 1)
    yield Call([[0, 0], [0.9, 0.9], [2, 2]], "abc", [[0.4, 0.4], [1.4, 1.4]], 1)


def _timestamps(random: Random) -> Iterator[Call]:
    def beside_readings(random: Random, column: int) -> float:
        return random.randint(0, 99) / 10 + (0 if column else _NOW)

    yield from _drawn(
        lambda random, _: _NOW + random.randint(0, 60),
        beside_readings,
        lambda random, _: _NOW * 1000 + random.randint(0, 60),
    )(random)
    # Libraries change to a quicker, rougher formula for wide tables.
    yield from _drawn(beside_readings, columns=20)(random)


def _close(random: Random) -> Iterator[Call]:
    yield from _drawn(
        lambda random, _: round(1 + random.randint(0, 99) * 1e-5, 5),
        lambda random, _: round(1 + random.randint(0, 99) * 1e-12, 12),
    )(random)
    for step in (1e-2, 2e-5):
        distances = [round(1000 + step * place, 5) for place in range(5)]
        yield from in_line("abbbb", 1, distances)
        yield from in_line("baabb", 3, distances)


def _shares(random: Random) -> Iterator[Call]:
    """Features as scaling leaves them, where the third decimal place may decide."""
    yield from _drawn(lambda random, _: random.randint(0, 999) / 1000)(random)
    yield from in_line("abbb", 1, [0.101, 0.104, 0.2, 0.3])


_PIXELS = _drawn(lambda random, _: random.choice((0, 255, random.randint(0, 255))), columns=16)


def _bytes(random: Random) -> Iterator[Call]:
    for call in [Call([[1, 0], [16, 0]], "ab", [[0, 0]], 1), *_PIXELS(random)]:
        yield call._replace(dtype="uint8")


_LARGE_INTEGERS = _drawn(
    lambda random, _: random.randint(0, 999) * 1000,
    lambda random, _: (_NOW + random.randint(0, 30) * _SECONDS_A_YEAR) * 1000,
)

BYTES = Check("8-bit pixels", _bytes, is_extreme=True, may_refuse="It refuses arrays of uint8.")

CHECKS = [
    Check("integers", _integers),
    Check("values from 0 to 1", _shares),
    Check("pixels", _PIXELS),
    Check("timestamps", _timestamps, is_extreme=True),
    Check("large integers", _LARGE_INTEGERS, is_extreme=True),
    Check("very large values", _drawn(*_scaled(3, 9, 20, 100)), is_extreme=True),
    Check("very small values", _drawn(*_scaled(-2, -5, -12, -30, -100)), is_extreme=True),
    Check("very close values", _close, is_extreme=True),
]
