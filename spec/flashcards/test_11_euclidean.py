"""Flashcard 11. What is Euclidean distance?

The card's answer: the length of the straight line between two points, √ Σ (xᵢ − yᵢ)².

F11 holds. The formula behaves as a ruler does. It is a metric, turning the page changes nothing,
and no path is shorter.
"""

import math

from hypothesis import given
from hypothesis import strategies as st

from knnref import euclidean

from ..kit.claims import HOLDS, claim, declare, worked_example
from ..kit.oracles import about, assert_metric, at_most, true_distance
from ..kit.strategies import vectors

declare("F11", "Euclidean distance is the straight line", HOLDS, [euclidean])


@claim("F11")
@given(vectors(2))
def test_it_is_the_formula(knn, points):
    assert knn.euclidean(*points) == about(true_distance(*points, p=2))


@claim("F11")
@given(vectors(3))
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


@worked_example("F11")
def test_three_blocks_east_and_four_north_is_five_as_the_crow_flies(knn):
    assert knn.euclidean((0, 0), (3, 4)) == about(5)
