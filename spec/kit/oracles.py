"""Right answers, found the slow and obvious way. Nothing here uses knnref.

The labels that a right kNN may give come from `knnref.check.valid_labels`, which is as independent.
"""

import decimal
from collections import Counter
from fractions import Fraction

import pytest


def about(value):
    """Equal to `value` but for ordinary rounding. Checks that anyone's kNN must pass use this."""
    return pytest.approx(value, rel=1e-9, abs=1e-9)


def at_most(smaller, larger):
    return smaller <= larger or smaller == about(larger)


def squared_distance(x, y):
    """Σ (xᵢ − yᵢ)² as an exact fraction. It ranks points as Euclidean distance does."""
    return sum((Fraction(a) - Fraction(b)) ** 2 for a, b in zip(x, y))


def true_distance(x, y, p):
    """The Minkowski formula in 40-digit decimals, which neither overflow nor underflow."""
    with decimal.localcontext(decimal.Context(prec=40)):
        p = decimal.Decimal(p)
        total = sum(abs(decimal.Decimal(a) - decimal.Decimal(b)) ** p for a, b in zip(x, y))
        return float(total ** (1 / p))


def true_cosine(x, y):
    """1 − cos of the angle between x and y, in 40-digit decimals."""
    with decimal.localcontext(decimal.Context(prec=40)):
        x, y = [list(map(decimal.Decimal, point)) for point in (x, y)]
        lengths = (sum(a * a for a in x) * sum(b * b for b in y)).sqrt()
        return float(1 - sum(a * b for a, b in zip(x, y)) / lengths)


def assert_metric(distance, x, y, z, slack=0):
    """The three things that make a function a metric."""
    assert distance(x, x) == about(0), "a point is at no distance from itself"
    assert x == y or distance(x, y) > 0, "and at some distance from any other"
    assert distance(x, y) == about(distance(y, x)), "the way back is as long as the way there"
    detour = distance(x, y) + distance(y, z)
    assert at_most(distance(x, z), detour + slack), "no detour is a short cut"


def commonest(labels):
    """The set of labels that occur most often. More than one means a draw."""
    counts = Counter(labels)
    return {label for label in counts if counts[label] == max(counts.values())}


def rows_within_kth_distance(points, query, k):
    distances = [squared_distance(query, point) for point in points]
    last = sorted(distances)[k - 1]
    return {row for row, distance in enumerate(distances) if distance <= last}
