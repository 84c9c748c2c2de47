"""More of everything, and data deep enough for an index to prune.

The sizes lie just above 256 and 1,024, where bytes overflow and round limits and blocks end.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from functools import partial
from random import Random

from ..calls import Call
from .building import MANY_CLASSES, Check, own_labels, scattered

_HUNDREDS = 260
_THOUSAND = 1100
_CLASSES = own_labels(MANY_CLASSES)  # Enough for nearly every wrong neighbour to show.


def _each_column(width: int, columns: Iterable[int]) -> Call:
    """Each new point is nearer to "b" because of one column, and would go to "a" without it."""
    queries = []
    for column in columns:
        query = [1.0] * width
        query[column] = 3.0
        query[column - 1] = 0.0
        queries.append(query)
    return Call([[0.0] * width, [2.0] * width], "ab", queries, 1)


def _some_columns(random: Random) -> Iterator[Call]:
    yield scattered(random, 1, rows=8, columns=12, labels=own_labels(8))
    yield from (_each_column(width, range(width)) for width in range(2, 18))


def _many_columns(random: Random) -> Iterator[Call]:
    yield _each_column(_HUNDREDS + 3, range(_HUNDREDS + 3))
    yield _each_column(_THOUSAND, (511, 783, 1023, 1099))
    yield scattered(random, 1, rows=12, columns=100, labels=own_labels(12))


def _queries(random: Random) -> Iterator[Call]:
    yield scattered(random, 1, rows=5, columns=1, queries=_THOUSAND, labels=own_labels(5))


def _neighbours(random: Random) -> Iterator[Call]:
    """The winner has the farther half of the voters and one more. Or it has over 256 of them."""
    for near, far, beyond in ((8, 9, 9), (25, 26, 30), (150, 151, 160), (40, _HUNDREDS, 0)):
        points = [[1.0]] * near + [[2.0]] * far + [[3.0]] * beyond
        for loser, winner in [("a", "b"), ("b", "a")]:
            labels = [loser] * near + [winner] * far + [loser] * beyond
            yield Call(points, labels, [[0.0]], near + far)
        yield Call([[float(row)] for row in range(len(points))], labels, [[-1.0]], near + far)
    for k in (15, 51):
        yield scattered(random, k, rows=80, queries=10)


def _rows(random: Random) -> Iterator[Call]:
    """Every row is the nearest to some new point. Then a few of very many rows are."""
    places = random.sample(range(_HUNDREDS), _HUNDREDS)
    queries = [[place + 0.25] for place in range(_HUNDREDS)]
    yield Call([[float(place)] for place in places], own_labels(_HUNDREDS), queries, 1)
    for rows, chosen in ((_THOUSAND, (0, 499, 511, 512, 999, 1000, 1024, 1099)), (4200, (4199,))):
        places = random.sample(range(rows), rows)
        labels = [f"c{row}" if row in chosen else "a" for row in range(rows)]
        queries = [[places[row] + 0.25] for row in chosen]
        yield Call([[float(place)] for place in places], labels, queries, 1)


def _search(random: Random) -> Iterator[Call]:
    def within(scale: float, _: int) -> float:
        return round(random.randint(-999, 999) * scale / 1000, 4)

    for scale, rows, columns, k in (
        (100, 120, 2, 1),
        (0.1, 120, 2, 1),
        (100, 120, 3, 5),
        (0.1, 120, 2, 5),
        (1, 200, 8, 1),
        (1, 600, 3, 1),
    ):
        cell = partial(within, scale)
        labels = _CLASSES if k == 1 else list("ab")
        queries = 40 if rows < 200 else 16
        yield scattered(
            random, k, rows=rows, columns=columns, queries=queries, labels=labels, cell=cell
        )

    def clustered(_: int) -> float:
        return random.choice((-300, 0, 40)) + random.randint(0, 99) / 10

    call = scattered(random, 1, rows=100, labels=_CLASSES, cell=clustered)
    between = [[float(random.randint(-400, 100)) for _ in range(2)] for _ in range(20)]
    yield call._replace(new_points=between)
    # Many rows share the value at which a tree splits, and some are the same row.
    call = scattered(random, 1, queries=30, cell=lambda _: random.randint(0, 700) / 100)
    grid = [[float(x), float(y)] for x in range(8) for y in range(8)]
    yield call._replace(
        points=grid + [[3.0, 9.0]] * 60, labels=(_CLASSES * 3)[:64] + _CLASSES[:1] * 60
    )


def _shells(random: Random) -> Iterator[Call]:
    """Rows in every direction and almost equally far, so that a cheap bound misleads a search."""
    for columns in (2, 3, 8):
        points = []
        for _ in range(150):
            direction = [random.gauss(0, 1) for _ in range(columns)]
            stretch = random.uniform(100, 103) / math.hypot(*direction)
            points.append([round(x * stretch, 1) for x in direction])
        queries = [[random.randint(-40, 40) / 10 for _ in range(columns)] for _ in range(12)]
        yield Call(points, (_CLASSES * 7)[:150], queries, 1)


def _in_order(_: Random) -> Iterator[Call]:
    """More rows than Python has levels of recursion: nearest first, farthest first, all alike."""
    labels = ["b", "b", *"a" * (_THOUSAND - 2)]
    points = [[float(row)] for row in range(_THOUSAND)]
    yield Call(points, labels, [[-1.0]], 3)
    yield Call(points[::-1], labels[::-1], [[-1.0]], 3)
    yield Call([*points[:3], *[[9.0]] * (_THOUSAND - 3)], labels, [[-1.0]], 3)


# For a kNN that is written for one number of features.
WIDER = Check(
    "more features",
    _some_columns,
    is_extreme=True,
    may_refuse="It fails on any other number of features.",
)

CHECKS = [
    Check("each feature", _some_columns),
    Check("search", lambda random: [*_search(random), *_shells(random)]),
    Check("many new points", _queries, is_extreme=True),
    Check("many features", _many_columns, is_extreme=True),
    Check("many neighbours", _neighbours, is_extreme=True),
    Check("many rows and classes", _rows, is_extreme=True),
    Check("rows in order", _in_order, is_extreme=True),
]
