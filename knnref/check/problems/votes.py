"""Who votes, and who wins."""

from __future__ import annotations

from collections.abc import Iterator
from random import Random

from ..calls import Call
from .building import Check, in_line, own_labels, scattered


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


def _small_tables(random: Random) -> Iterator[Call]:
    yield scattered(random, 3, rows=7, queries=1)
    for size in (2, 3, 4):  # Rows, columns and new points in equal numbers hide a transposition.
        yield scattered(random, 1, rows=size, columns=size, queries=size, labels=own_labels(size))
    yield from in_line("abba", 3)
    yield Call([[3.0, 0.0], [0.0, 0.0], [-2.0, 0.0]], "abc", [[0.5, 0.0], [-0.5, 9.0]], 1)
    yield Call([[3.0, 1.0], [1.0, 1.0], [-2.0, 1.0]], "abc", [[0.0, 0.0]], 1)


def _all_rows(_: Random) -> Iterator[Call]:
    for labels in ("abb", "aabbb", "ab", "abba"):
        yield from in_line(labels, len(labels))
    yield from in_line("ab", 2, [1, -1])


def _singles(random: Random) -> Iterator[Call]:
    yield scattered(random, 1, rows=6, columns=1, labels=own_labels(6))
    yield scattered(random, 3, rows=4, queries=2, labels="a")
    yield scattered(random, 1, rows=1, queries=2, labels="a")


def _exact_matches(random: Random) -> Iterator[Call]:
    yield from in_line("abb", 1, [0, 1, 2])
    yield from in_line("abba", 3, [0, 1, 2, 3])
    yield from in_line("ababb", 3, [0, 1, 2, 3, 4])
    for k in (1, 3):
        call = scattered(random, k, columns=3)
        yield call._replace(new_points=call.points)
    # In x·x − 2x·y + y·y, rounding takes some of these below 0.
    for columns in (2, 3, 9):
        call = scattered(random, 1, columns=columns, labels=own_labels(20))
        yield call._replace(new_points=call.points)
    yield Call([[-3.9, 6.6], [-0.4, 6.8]], "ab", [[-0.4, 6.8]], 1)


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
    yield from in_line("aaaab", 2, [1, 1, -1, -1, 5])
    yield from in_line("aaabbcc", 4, [1, 2, 3, 4, -4, 5, 6])
    for k in (1, 3, 5):
        yield scattered(random, k, labels="abcde", cell=lambda _: float(random.randint(0, 3)))


def _draws(random: Random) -> Iterator[Call]:
    for labels, k in (("bcbad", 2), ("bccbcad", 4), ("bcdbae", 3), ("aba", 2), ("abbab", 4)):
        yield from in_line(labels, k)
    yield from in_line("bcbaaaa", 2)
    yield from in_line("aba", 2, [1, -1, 5])
    for k in (2, 3, 4):
        yield scattered(random, k, labels="abcdef")


BASIC = Check("the k nearest", _nearest)

CHECKS = [
    BASIC,
    Check("features as given", _features),
    Check("small tables", _small_tables),
    Check("pluralities", _pluralities),
    Check("even k", _even_k),
    Check("exact matches", _exact_matches),
    Check("duplicates", _duplicates),
    Check("draws", _draws, ties=True),
    Check("ties", _ties, ties=True),
    Check("k = n", _all_rows, is_extreme=True, ties=True),
    Check("one row, feature or class", _singles, is_extreme=True),
]
