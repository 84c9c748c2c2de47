"""Flashcard 14. What is Minkowski distance?

The card's answer: (Σ |xᵢ − yᵢ|ᵖ)^(1/p), which generalises Manhattan and Euclidean distance.
(The card calls the points a and b on the left of its formula, and x and y on the right.)

F14 holds if p ≥ 1. The formula gives a number for any p > 0, but below 1 it is no metric: going
round a corner is shorter than going straight. As p grows the largest difference takes over, and
in the limit it is all that counts, which is Chebyshev distance.
"""

import math

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from knnref import InputError, chebyshev, minkowski

from ..kit.claims import HOLDS_IF, claim, counterexample, declare, worked_example
from ..kit.oracles import about, almost_exactly, assert_metric, at_most, true_distance
from ..kit.strategies import extreme_numbers, vectors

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
    assert minkowski(start, end, p=0.5) == 4
    assert minkowski(start, corner, p=0.5) + minkowski(corner, end, p=0.5) == 2


@claim("F14")
@given(vectors(2), st.floats(1, 1000))
def test_as_p_grows_it_closes_in_on_the_largest_difference(points, p):
    largest = max(abs(a - b) for a, b in zip(*points))
    assert at_most(largest, minkowski(*points, p))
    assert at_most(minkowski(*points, p), largest * len(points[0]) ** (1 / p))
    assert minkowski(*points, math.inf) == chebyshev(*points) == largest


@claim("F14")
@given(vectors(2, extreme_numbers), st.floats(0.5, 300))
@example([(0, 0), (50, 49)], 200)
@example([(0, 0), (0.005, 0.0049)], 200)
def test_it_is_right_where_the_powers_leave_the_range_of_floats(points, p):
    assert minkowski(*points, p) == almost_exactly(true_distance(*points, p))


@worked_example("F14")
def test_a_tiny_p_can_give_a_distance_beyond_the_largest_float():
    assert minkowski((0, 0), (1, 1), p=0.0001) == math.inf  # It is 2¹⁰⁰⁰⁰.


@worked_example("F14")
def test_it_needs_a_positive_p_and_points_of_one_width():
    with pytest.raises(InputError, match="p is"):
        minkowski((0, 0), (3, 4), p=0)
    with pytest.raises(InputError):
        minkowski((0, 0), (3, 4, 5), p=3)
    with pytest.raises(InputError):
        chebyshev((0, 0), (3, 4, 5))
