"""Who votes, and who wins."""

from __future__ import annotations

from collections.abc import Iterator
from random import Random

from ..calls import Call
from .building import Check, in_line, own_labels, scattered

GENERAL = (
    "One of the steps is wrong. For this call, print your distances, your k nearest rows and your "
    "count of their labels, and see which is the first to differ from the table."
)


def _nearest(random: Random) -> Iterator[Call]:
    for columns in (2, 3, 5):
        yield scattered(random, 1, rows=12, columns=columns, labels=own_labels(12))
    for k in (3, 5, 7, 9):
        yield scattered(random, k, queries=20)
    yield from in_line("abbaa", 3)
    yield from in_line("aabbbaa", 5, [1, 2, 70, 80, 90, 91, 92])
    yield from in_line("aabbbbbbbb", 3)
    yield from in_line("abbbbbbbbb", 3)


def _features(random: Random) -> Iterator[Call]:
    for spreads in ((1, 30), (30, 1, 5)):
        call = scattered(random, 1, rows=12, columns=len(spreads), labels=own_labels(12))
        points, new_points = (
            [[round(x * spread, 1) for x, spread in zip(row, spreads)] for row in rows]
            for rows in (call.points, call.new_points)
        )
        yield call._replace(points=points, new_points=new_points)
    call = scattered(random, 1, labels=own_labels(20))
    yield call._replace(new_points=[[x * 5, y * 5] for x, y in call.new_points])
    # The nearest row lies far from all the others.
    yield Call([*call.points, [500.0, 400.0]], [*call.labels, "far"], [[450.0, 300.0]], 1)


def _pluralities(random: Random) -> Iterator[Call]:
    for labels, k in (("abccdaa", 5), ("bcdaa", 5), ("aabcdbb", 5), ("bbaccaabb", 7)):
        yield from in_line(labels, k)
    for k, labels in ((3, "abc"), (5, "abc"), (7, "abcd"), (9, "abcde")):
        yield scattered(random, k, queries=16, labels=labels)


def _even_k(random: Random) -> Iterator[Call]:
    for labels, k in (("aabb", 2), ("baacbb", 4), ("bcaabb", 4), ("baaab", 4)):
        yield from in_line(labels, k)
    for k in (2, 4, 6, 10):
        yield scattered(random, k, queries=16, labels="abc")


def _edges(random: Random) -> Iterator[Call]:
    yield scattered(random, 1, rows=6, columns=1, labels=own_labels(6))
    yield scattered(random, 3, rows=7, queries=1)
    for size in (2, 3, 4):  # Rows, columns and new points in equal numbers hide a transposition.
        yield scattered(random, 1, rows=size, columns=size, queries=size, labels=own_labels(size))
    for labels in ("abb", "aabbb"):
        yield from in_line(labels, len(labels))
    yield from in_line("abba", 3)
    yield scattered(random, 3, rows=4, queries=2, labels="a")
    yield scattered(random, 1, rows=1, queries=2, labels="a")
    yield Call([[3.0, 0.0], [0.0, 0.0], [-2.0, 0.0]], "abc", [[0.5, 0.0], [-0.5, 9.0]], 1)
    yield Call([[3.0, 1.0], [1.0, 1.0], [-2.0, 1.0]], "abc", [[0.0, 0.0]], 1)


def _exact_matches(random: Random) -> Iterator[Call]:
    yield from in_line("abb", 1, [0, 1, 2])
    yield from in_line("abba", 3, [0, 1, 2, 3])
    yield from in_line("ababb", 3, [0, 1, 2, 3, 4])
    for k in (1, 3):
        call = scattered(random, k, columns=3)
        yield call._replace(new_points=call.points)


def _duplicates(random: Random) -> Iterator[Call]:
    yield from in_line("baabb", 3, [1, 2, 2, 3, 4])
    yield from in_line("baabb", 3, [1, 2, -2, 3, 4])
    for labels in ("baabb", "ababb", "aabbb"):
        for distances in ([1, 1, 1, 2, 3], [0, 0, 0, 2, 3], [1, -1, 1, 2, 3]):
            yield from in_line(labels, 3, distances)
    call = scattered(random, 1, queries=4, labels=own_labels(20))
    yield call._replace(new_points=[call.new_points[i] for i in (0, 0, 1, 2, 1, 3, 0)])


def _ties(random: Random) -> Iterator[Call]:
    yield from in_line("cabc", 1, [5, 1, -1, 6])
    yield from in_line("aaaa", 2, [1, 1, -1, -1])
    yield from in_line("aaabbcc", 4, [1, 2, 3, 4, -4, 5, 6])
    for k in (1, 3, 5):
        yield scattered(random, k, labels="abcde", cell=lambda _: float(random.randint(0, 3)))


def _draws(random: Random) -> Iterator[Call]:
    for labels, k in (("bcbad", 2), ("bccbcad", 4), ("bcdbae", 3), ("ab", 2), ("abba", 4)):
        yield from in_line(labels, k)
    yield from in_line("bcbaaaa", 2)
    yield from in_line("ab", 2, [1, -1])
    for k in (2, 3, 4):
        yield scattered(random, k, labels="abcdef")


CHECKS = [
    Check("the k nearest", GENERAL, _nearest),
    Check(
        "features as given",
        "The features are scaled, clipped or filtered on the way in. kNN measures them as they "
        "are given, and scaling is a separate step.",
        _features,
    ),
    Check(
        "edge cases",
        "An edge case is not handled: one row, feature, class or new point, a row or column of "
        "zeros, a square table, or k equal to the number of rows.",
        _edges,
    ),
    Check(
        "pluralities",
        "The vote works for two classes only. The class with the most votes wins, even with less "
        "than half of them.",
        _pluralities,
    ),
    Check("even k", "An even k is changed or refused. It is as valid as an odd one.", _even_k),
    Check(
        "exact matches",
        "A row at distance 0 gets special treatment. In an unweighted vote it is a neighbour like "
        "any other, with one vote.",
        _exact_matches,
    ),
    Check(
        "duplicates",
        "Equal rows, new points or distances are merged or mixed up, as a dict, a set or "
        "`list.index` would do. Each row has its own vote.",
        _duplicates,
    ),
    Check(
        "draws",
        "A drawn vote is mishandled. Any of the drawn classes may win, or k may grow or shrink "
        "until one class leads, as long as that comes to an end.",
        _draws,
        ties=True,
    ),
    Check(
        "ties",
        "Rows that tie for the k-th place are mishandled. Any of them may vote, or all of them.",
        _ties,
        ties=True,
    ),
]
