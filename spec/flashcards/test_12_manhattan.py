"""Flashcard 12. What is Manhattan distance?

The card's answer: the sum of the absolute differences of the coordinates, Σ |xᵢ − yᵢ|.

F12 holds. It is the length of the shortest walk along a grid of streets, where each step changes
one coordinate, and like any shortest walk it is a metric.
"""

from hypothesis import given

from knnref import manhattan

from ..kit.claims import HOLDS, claim, declare, worked_example
from ..kit.oracles import about, assert_metric, true_distance
from ..kit.strategies import small_numbers, vectors

declare("F12", "Manhattan distance is the walk along a grid", HOLDS, [manhattan])


@claim("F12")
@given(vectors(2))
def test_it_is_the_formula(knn, points):
    assert knn.manhattan(*points) == about(true_distance(*points, p=1))


@claim("F12")
@given(vectors(3))
def test_it_is_a_metric(knn, points):
    assert_metric(knn.manhattan, *points)


def fewest_steps(start, goal):
    """Spread out from the start, one block at a time, until the goal is reached."""
    reached, steps = {start}, 0
    while goal not in reached:
        reached |= {
            corner
            for x, y in reached
            for corner in [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]
        }
        steps += 1
    return steps


@claim("F12")
@given(vectors(2, small_numbers, widths=(2, 2)))
def test_it_is_the_shortest_walk_from_corner_to_corner(knn, corners):
    assert knn.manhattan(*corners) == about(fewest_steps(*corners))


@worked_example("F12")
def test_three_blocks_east_and_four_north_is_a_walk_of_seven(knn):
    assert knn.manhattan((0, 0), (3, 4)) == about(7)
