"""Check a distance function against its formula, on pairs of points from the simplest on."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import cache
from itertools import product
from random import Random
from typing import Any, NamedTuple

from .calls import Coordinates, Reply

Pair = dict[str, Any]  # The arguments x and y, and for Minkowski p.

_TOLERANCE = 1e-6  # Relative. It is what 32-bit floats keep, as for probabilities.
_BETWEEN_POINTS = ("euclidean", "manhattan", "chebyshev", "minkowski", "cosine")
_EARTH = 6371.0088  # The mean radius in km.


class Definition(NamedTuple):
    """One usual meaning of a distance's name. A function is right if it keeps to any one."""

    pairs: Callable[[Random], Iterator[Pair]]
    formula: Callable[..., float]
    relative: float = _TOLERANCE
    absolute: float = 0.0


class Miss(NamedTuple):
    passed: int  # How many pairs went well before this one.
    request: Pair
    reply: Reply
    expected: float

    @property
    def is_extreme(self) -> bool:
        return _is_extreme(self.request)


def _is_extreme(pair: Pair) -> bool:
    cells = [*pair["x"], *pair["y"]]
    return any(not isinstance(x, str) and x and not 1e-6 < abs(x) < 1e6 for x in cells)


_ORDINARY: list[tuple[Coordinates, Coordinates]] = [
    ([0, 0], [3, 4]),
    ([4, 1], [1, 5]),
    ([2], [7]),
    ([1, 2], [1, 2]),
    ([1, -2, 3], [-4, 6, 3]),
    ([0.5, 0.25], [0.125, 0.75]),
    ([0, 255], [255, 0]),
    ([1.0] * 300, [2.0] * 299 + [9.0]),
]
_EXTREME = [
    ([3e-9, 0.0], [0.0, 4e-9]),
    ([3e20], [-4e20]),
    ([1_700_000_001.0, 2.0], [1_700_000_004.0, 6.0]),
]


def _vectors(random: Random) -> Iterator[Pair]:
    yield from ({"x": x, "y": y} for x, y in _ORDINARY)
    for width in (*range(1, 9), *[2] * 12):
        x, y = ([random.randint(-99, 99) / 10 for _ in range(width)] for _ in "xy")
        yield from ({"x": x, "y": y}, {"x": x, "y": x})
    yield from ({"x": x, "y": y} for x, y in _EXTREME)


def _with_powers(random: Random) -> Iterator[Pair]:
    return ({**pair, "p": p} for pair in _vectors(random) for p in (3, 1, 2, 1.5, 4))


def _directions(random: Random) -> Iterator[Pair]:
    for x, y in (([1, 0], [0, 1]), ([1, 2], [2, 4]), ([1, 2], [-1, -2]), ([3, 4], [4, 3])):
        yield {"x": x, "y": y}
    # Tiny vectors are left out, since many add a little to the length in case it is 0.
    yield from (p for p in _vectors(random) if min(math.hypot(*p["x"]), math.hypot(*p["y"])) > 0.5)


def _rows_of(*values: int) -> Callable[[Random], Iterator[Pair]]:
    def pairs(random: Random) -> Iterator[Pair]:
        for width in (*range(1, 8), *range(3, 12)):
            x, y = ([1, *random.choices(values, k=width)] for _ in "xy")
            yield from ({"x": x, "y": y}, {"x": x, "y": x}, {"x": [*x, 1], "y": [0, *y]})

    return pairs


def _members(random: Random) -> Iterator[Pair]:
    for pair in _rows_of(0, 1)(random):
        yield {name: [i + 2 for i, cell in enumerate(row) if cell] for name, row in pair.items()}


def _words(random: Random) -> Iterator[Pair]:
    for x, y in (("a", "b"), ("ab", "b"), ("", "ab"), ("ab", ""), ("ab", "ba"), ("a", "A")):
        yield {"x": x, "y": y}
    for length in range(1, 12):
        x, y = ("".join(random.choices("abc", k=n)) for n in (length, random.randint(1, 9)))
        yield from ({"x": x, "y": y}, {"x": x, "y": x})


def _places(random: Random) -> Iterator[Pair]:
    for x, y in (([0, 0], [0, 90]), ([60, 0], [60, 90]), ([0, 179], [0, -179]), ([5, 5], [5, 5])):
        yield {"x": x, "y": y}
    for _ in range(12):
        yield {name: [random.randint(-90, 90), random.randint(-180, 180)] for name in "xy"}


def _differences(x: Coordinates, y: Coordinates) -> list[float]:
    return [float(abs(Fraction(a) - Fraction(b))) for a, b in zip(x, y)]


def _minkowski(x: Coordinates, y: Coordinates, p: float) -> float:
    return math.pow(math.fsum(d**p for d in _differences(x, y)), 1 / p)


def _cosine(x: Coordinates, y: Coordinates) -> float:
    return 1 - math.fsum(a * b for a, b in zip(x, y)) / math.hypot(*x) / math.hypot(*y)


def _hamming(x: Coordinates, y: Coordinates) -> float:
    return sum(a != b for a, b in zip(x, y))


def _jaccard_of_rows(x: Coordinates, y: Coordinates) -> float:
    return _hamming(x, y) / sum(map(max, x, y))


def _jaccard_of_members(x: Coordinates, y: Coordinates) -> float:
    return len({*x} ^ {*y}) / len({*x} | {*y})


def _levenshtein(x: str, y: str) -> float:
    @cache
    def edits(i: int, j: int) -> int:
        if not i or not j:
            return i + j
        swap = edits(i - 1, j - 1) + (x[i - 1] != y[j - 1])
        return min(swap, edits(i - 1, j) + 1, edits(i, j - 1) + 1)

    return edits(len(x), len(y))


def _great_circle(x: Coordinates, y: Coordinates) -> float:
    def in_space(place: Coordinates) -> Coordinates:
        north, east = map(math.radians, place)
        return math.cos(north) * math.cos(east), math.cos(north) * math.sin(east), math.sin(north)

    return 2 * _EARTH * math.asin(min(1, math.dist(in_space(x), in_space(y)) / 2))


# Each distance in words, and its definitions.
FORMULAS: dict[str, tuple[str, Sequence[Definition]]] = {
    "euclidean": ("√ Σ (xᵢ − yᵢ)²", [Definition(_vectors, lambda x, y: _minkowski(x, y, 2))]),
    "manhattan": ("Σ |xᵢ − yᵢ|", [Definition(_vectors, lambda x, y: _minkowski(x, y, 1))]),
    "chebyshev": ("max |xᵢ − yᵢ|", [Definition(_vectors, lambda x, y: max(_differences(x, y)))]),
    "minkowski": ("(Σ |xᵢ − yᵢ|ᵖ)^(1/p)", [Definition(_with_powers, _minkowski)]),
    "cosine": ("1 − x·y / (‖x‖ ‖y‖)", [Definition(_directions, _cosine, absolute=_TOLERANCE)]),
    "hamming": (
        "the number, or the share, of the places at which x and y differ",
        [
            Definition(_rows_of(0, 1, 2, 5), _hamming),
            Definition(_rows_of(0, 1, 2, 5), lambda x, y: _hamming(x, y) / len(x)),
        ],
    ),
    "jaccard": (
        "1 − |X ∩ Y| / |X ∪ Y|, for rows of 0 and 1 or for lists of members",
        [
            Definition(_rows_of(0, 1), _jaccard_of_rows, absolute=_TOLERANCE),
            Definition(_members, _jaccard_of_members, absolute=_TOLERANCE),
        ],
    ),
    "levenshtein": (
        "the fewest insertions, deletions and substitutions that turn x into y",
        [Definition(_words, _levenshtein)],
    ),
    "great_circle": (
        "the km along the globe between two pairs of latitude and longitude, in degrees",
        # The radii in use differ by 0.11%, and the arc cosine formula is off by up to a metre.
        [Definition(_places, _great_circle, relative=2e-3, absolute=1e-3)],
    ),
}


def miss(name: str, ask: Callable[[Pair], Reply], seed: int) -> Miss | None:
    """Nothing if a definition holds throughout, or else where the one that held longest fails."""
    misses = []
    for definition in FORMULAS[name][1]:
        for passed, pair in enumerate(definition.pairs(Random(seed))):
            request, right = {"task": name, **pair}, definition.formula(**pair)
            reply = ask(request)
            slack = max(definition.relative * right, definition.absolute)
            got = reply.answer if isinstance(reply.answer, (int, float)) else math.nan
            if reply.error or reply.changed or not right - slack <= got <= right + slack:
                misses.append(Miss(passed, request, reply, right))
                break
        else:
            return None
    return max(misses, key=lambda found: found.passed)


def keeps_order(name: str, ask: Callable[[Pair], Reply], seed: int) -> bool:
    """Whether it grows with the formula, as its square does, and so finds the same neighbours.

    A distance between points need do so only in the plane, which may be all that its author uses.
    """
    definition = FORMULAS[name][1][0]
    pairs = list(definition.pairs(Random(seed)))
    if name in _BETWEEN_POINTS:
        pairs = [pair for pair in pairs if len(pair["x"]) == 2 and not _is_extreme(pair)]
    values = []
    for pair in pairs:
        got = ask({"task": name, **pair}).answer
        if not isinstance(got, (int, float)):
            return False
        values.append((pair.get("p"), definition.formula(**pair), got))
    return all(
        got < other_got
        for (p, right, got), (other_p, other_right, other_got) in product(values, repeat=2)
        if p == other_p and right + definition.absolute < other_right * (1 - definition.relative)
    )
