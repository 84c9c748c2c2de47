"""The digests in known_answers.py, derived without knnref and without float arithmetic.

A float is held as a whole number of units of 2^-SCALE, and rounded as IEEE 754 prescribes.
"""

from fractions import Fraction
from functools import cache
from math import isqrt
from operator import mul, ne

import pytest

from .known_answers import CASES, ORDER_ONLY, TABLES, K, P, digest, labels

SCALE = 80


@cache
def whole(x):
    scaled = Fraction(x) * 2**SCALE
    assert scaled.denominator == 1
    return scaled.numerator


def rounded(n):
    """To 53 significant bits, a half going to the even side."""
    spare = n.bit_length() - 53
    if spare <= 0:
        return n
    return (n + (1 << spare - 1) - 1 + (n >> spare & 1)) >> spare << spare


def root(n):
    """The rounded square root. Its lowest bit records whether anything was cut off."""
    below = isqrt(n)
    return rounded(below | (below * below != n))


def gaps(x, y):
    return [rounded(abs(a - b)) for a, b in zip(x, y)]


def tenths(point):
    return [round(10 * x / 2**SCALE) << SCALE for x in point]


def cosine_order(x, y):
    """Rises with the cosine distance from x."""
    dot = sum(map(mul, x, y))
    return Fraction(-dot * abs(dot), sum(map(mul, y, y)))


def formula(metric, rows):
    """The distance in units of 2^-SCALE; for ORDER_ONLY, something that sorts as it does."""
    ranges = [max(column) - min(column) for column in zip(*rows)]
    return {
        "euclidean": lambda x, y: root(rounded(sum([rounded(d * d) for d in gaps(x, y)]))),
        "manhattan": lambda x, y: rounded(sum(gaps(x, y))),
        "chebyshev": lambda x, y: max(gaps(x, y)),
        "hamming": lambda x, y: sum(map(ne, x, y)) << SCALE,
        "jaccard": lambda x, y: (sum(map(ne, x, y)) << 2 * SCALE) // sum(map(max, x, y)),
        "minkowski": lambda x, y: sum([abs(a - b) ** P for a, b in zip(x, y)]),
        "cosine": cosine_order,
        "gower": lambda x, y: sum([(min(d, r) << SCALE) // r for d, r in zip(gaps(x, y), ranges)]),
    }[metric]


def vote(measured, classes):
    """The winner and each class's share, when rows tied for the last places share them."""
    last = sorted(measured)[K - 1]
    part = Fraction(K - sum(d < last for d in measured), measured.count(last))
    voters = [(d, c) for d, c in zip(measured, classes) if d <= last]
    scores = dict.fromkeys(sorted(set(classes)), Fraction(0))
    for d, c in voters:
        scores[c] += part if d == last else 1
    _, _, winner = min((-scores[c], d, c) for d, c in voters)
    return winner, [float(score / K) for score in scores.values()]


@cache
def derived(table, metric):
    rows, queries = ([tuple(map(whole, row)) for row in part] for part in TABLES[table])
    distance, answers = formula(metric, rows), []
    for query in queries:
        measured = tied = [distance(query, row) for row in rows]
        if table == "tenths":  # Rounding splits no tie, so the vote is that of the true tenths.
            tied = [distance(tenths(query), tenths(row)) for row in rows]
        nearest = sorted(range(len(rows)), key=measured.__getitem__)[:K]
        distances = [] if metric in ORDER_ONLY else [measured[i] / 2**SCALE for i in nearest]
        answers.append((distances, nearest, *vote(tied, labels(rows))))
    return digest(metric, *map(list, zip(*answers)))


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case.table}-{case.metric}")
def test_the_pinned_digest_follows_from_the_formula(case):
    assert case.digest == derived(case.table, case.metric)
