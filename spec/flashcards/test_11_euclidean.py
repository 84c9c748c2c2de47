"""Flashcard 11. What is Euclidean distance?

The card's answer: the length of the straight line between two points, √ Σ (xᵢ − yᵢ)².

F11 holds. The formula behaves as a ruler does. It is a metric, turning the page changes nothing,
and no path is shorter. In floats the squares can overflow or vanish although the distance itself
is in range, so knnref is also checked at the extremes.
"""

import math
from fractions import Fraction

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from knnref import InputError, euclidean

from ..kit.claims import HOLDS, claim, declare, worked_example
from ..kit.oracles import about, almost_exactly, assert_metric, at_most, true_distance
from ..kit.strategies import extreme_numbers, vectors

declare("F11", "Euclidean distance is the straight line", HOLDS, [euclidean])


@claim("F11")
@given(vectors(2))
def test_it_is_the_formula(knn, points):
    assert knn.euclidean(*points) == about(true_distance(*points, p=2))


@claim("F11")
@given(vectors(3))
@example([(3, 0.01, 3.45), (5.7, 8.3, 1.9), (0, 0, 0)])  # x·x − 2x·y + y·y can miss 0 for x = y.
def test_it_is_a_metric(knn, points):
    assert_metric(knn.euclidean, *points)


@claim("F11")
@given(vectors(2, widths=(2, 5)), st.floats(0, 2 * math.pi))
def test_turning_both_points_changes_nothing(knn, points, angle):
    cos, sin = math.cos(angle), math.sin(angle)
    turned = [(x * cos - y * sin, x * sin + y * cos, *rest) for x, y, *rest in points]
    assert knn.euclidean(*turned) == about(knn.euclidean(*points))


@claim("F11")
@given(vectors(4))
def test_no_path_is_shorter(knn, path):
    length = sum(math.dist(here, there) for here, there in zip(path, path[1:]))
    assert at_most(knn.euclidean(path[0], path[-1]), length)


@claim("F11")
@given(vectors(2, extreme_numbers))
@example([(3e200, 0), (0, 4e200)])
@example([(3e-200, 0), (0, 4e-200)])
def test_it_is_right_where_the_squares_leave_the_range_of_floats(points):
    assert euclidean(*points) == almost_exactly(true_distance(*points, p=2))


@claim("F11")
@given(vectors(1, st.floats(1e-100, 1e140)))
@example([(9e120, 8e120, 1e-100)])  # Rescaling would lose the last square, which tips the rounding.
def test_where_they_do_not_it_is_the_plain_formula_to_the_last_bit(points):
    (point,) = points
    assert euclidean(point, [0] * len(point)) == math.sqrt(sum(Fraction(x * x) for x in point))


@worked_example("F11")
def test_a_true_tie_stays_a_tie():
    assert euclidean((0, 0, 0), (0, 3, 3)) == euclidean((0, 0, 0), (1, 1, 4))


@worked_example("F11")
def test_points_of_different_widths_have_no_distance():
    with pytest.raises(InputError):
        euclidean((0, 0), (3, 4, 5))
