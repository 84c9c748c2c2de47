"""More of everything, and data deep enough for an index to prune.

The sizes lie just above 256 and 1,024, where bytes overflow and round limits and blocks end.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from random import Random

from ..calls import Call
from .building import Check, own_labels, scattered

_HUNDREDS = 260
_THOUSAND = 1100
# A shrunk call that still has more than this is put down to its size. Lower numbers would blame
# size for more faults, some of which have another cause.
_FEW_VOTERS = 10
_FEW_ROWS = 250
_FEW_OTHER_ROWS = 6


def _columns(random: Random) -> Iterator[Call]:
    """Each new point is nearer to "b" because of one column, and would go to "a" without it."""
    yield scattered(random, 1, rows=8, columns=12, labels=own_labels(8))
    for width in (*range(2, 18), _HUNDREDS + 3, _THOUSAND):
        columns = range(width) if width < _THOUSAND else (511, 783, 1023, 1099)
        queries = [[1.0] * width for _ in columns]
        for query, column in zip(queries, columns):
            query[column] = 3.0
            query[column - 1] = 0.0
        yield Call([[0.0] * width, [2.0] * width], "ab", queries, 1)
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
    for scale, rows, columns, k in (
        (100, 120, 2, 1),
        (0.1, 120, 2, 1),
        (100, 120, 3, 5),
        (0.1, 120, 2, 5),
        (1, 200, 8, 1),
        (1, 600, 3, 1),
    ):

        def cell(_: int, scale: float = scale) -> float:
            return round(random.randint(-999, 999) * scale / 1000, 4)

        labels = own_labels(rows) if k == 1 else list("ab")
        queries = 40 if rows < 200 else 16
        yield scattered(
            random, k, rows=rows, columns=columns, queries=queries, labels=labels, cell=cell
        )

    def clustered(_: int) -> float:
        return random.choice((-300, 0, 40)) + random.randint(0, 99) / 10

    call = scattered(random, 1, rows=100, labels=own_labels(100), cell=clustered)
    between = [[float(random.randint(-400, 100)) for _ in range(2)] for _ in range(20)]
    yield call._replace(new_points=between)
    # Many rows share the value at which a tree splits, and some are the same row.
    call = scattered(random, 1, queries=30, cell=lambda _: random.randint(0, 700) / 100)
    grid = [[float(x), float(y)] for x in range(8) for y in range(8)]
    yield call._replace(points=grid + [[3.0, 9.0]] * 60, labels=[*own_labels(64), *"a" * 60])


def _shells(random: Random) -> Iterator[Call]:
    """Rows in every direction and almost equally far, so that a cheap bound misleads a search."""
    for columns in (2, 3, 8):
        points = []
        for _ in range(150):
            direction = [random.gauss(0, 1) for _ in range(columns)]
            stretch = random.uniform(100, 103) / math.hypot(*direction)
            points.append([round(x * stretch, 1) for x in direction])
        queries = [[random.randint(-40, 40) / 10 for _ in range(columns)] for _ in range(12)]
        yield Call(points, own_labels(150), queries, 1)


def _in_order(_: Random) -> Iterator[Call]:
    """More rows than Python has levels of recursion: nearest first, farthest first, all alike."""
    labels = ["b", "b", *"a" * (_THOUSAND - 2)]
    points = [[float(row)] for row in range(_THOUSAND)]
    yield Call(points, labels, [[-1.0]], 3)
    yield Call(points[::-1], labels[::-1], [[-1.0]], 3)
    yield Call([*points[:3], *[[9.0]] * (_THOUSAND - 3)], labels, [[-1.0]], 3)


_SEARCH = Check(
    "search",
    "The search misses a nearer row. It may pass over a branch or a cell only if it has k rows "
    "that are nearer than any there can be. Compare squares only with squares.",
    lambda random: [*_search(random), *_shells(random)],
)
_QUERIES = Check("many new points", "Some new points of a large batch are lost or mixed.", _queries)
_COLUMNS = Check(
    "many features",
    "Some features are left out, as by a fixed limit or a block that is not finished, or rows "
    "and columns are swapped when there are more columns.",
    _columns,
)
_NEIGHBOURS = Check(
    "many neighbours",
    "A large k is capped, a search stops before it has k rows, or the count of votes overflows.",
    _neighbours,
)
_ROWS = Check(
    "many rows and classes",
    "Some rows or classes are left out or mixed up, as by a sample, a fixed limit, a slip "
    "between blocks, or an index that overflows a small integer.",
    _rows,
)
_IN_ORDER = Check(
    "rows in order",
    "Rows that are sorted or alike make a recursion as deep as the table is long. Split at the "
    "median, and stop at a group of identical rows.",
    _in_order,
)
CHECKS = [_SEARCH, _QUERIES, _COLUMNS, _NEIGHBOURS, _ROWS, _IN_ORDER]


def cause_by_size(call: Call) -> str:
    """If the smallest call to get a wrong answer is still large, what is large tells the cause."""
    if call.k > _FEW_VOTERS:
        return _NEIGHBOURS.cause
    if len(call.points) > _FEW_ROWS:
        return _ROWS.cause
    if len(call.points) - call.k > _FEW_OTHER_ROWS:
        return _SEARCH.cause
    return ""
