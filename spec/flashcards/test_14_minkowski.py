"""Flashcard 14. What is Minkowski distance?

The card's answer: (Σ |xᵢ − yᵢ|ᵖ)^(1/p), which generalises Manhattan and Euclidean distance.
(The card calls the points a and b on the left of its formula, and x and y on the right.)

F14 holds if p ≥ 1. The formula gives a number for any p > 0, but below 1 it is no metric: going
round a corner is shorter than going straight. As p grows the largest difference takes over, and
in the limit it is all that counts, which is Chebyshev distance.
"""

import math

from hypothesis import given
from hypothesis import strategies as st

from knnref import chebyshev, minkowski

from ..kit.claims import HOLDS_IF, claim, counterexample, declare
from ..kit.evidence import show
from ..kit.oracles import about, assert_metric, at_most, true_distance
from ..kit.strategies import vectors

declare("F14", "Minkowski distance is a metric", HOLDS_IF, [minkowski, chebyshev], "p ≥ 1")

POWERS = [1, 1.5, 2, 3, 4, 7]


@claim("F14")
@given(vectors(2))
def test_it_is_the_formula(knn, points):
    for p in POWERS:
        assert knn.minkowski(*points, p) == about(true_distance(*points, p))


@claim("F14")
@given(vectors(3), st.sampled_from(POWERS))
def test_from_p_1_up_it_is_a_metric(knn, points, p):
    assert_metric(lambda x, y: knn.minkowski(x, y, p), *points)


@counterexample("F14")
def test_at_p_one_half_a_detour_is_a_short_cut():
    start, corner, end = (0, 0), (1, 0), (1, 1)
    straight = minkowski(start, end, p=0.5)
    detour = minkowski(start, corner, p=0.5) + minkowski(corner, end, p=0.5)
    show(f"Across a unit square is {straight:g}, and round its corner is {detour:g}.")
    assert (straight, detour) == (4, 2)


@claim("F14")
@given(vectors(2), st.floats(1, 1000))
def test_as_p_grows_it_closes_in_on_the_largest_difference(points, p):
    largest = max(abs(a - b) for a, b in zip(*points))
    assert at_most(largest, minkowski(*points, p))
    assert at_most(minkowski(*points, p), largest * len(points[0]) ** (1 / p))
    assert minkowski(*points, math.inf) == chebyshev(*points) == largest
