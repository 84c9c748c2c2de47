"""Geometry and overfitting. What shape does a kNN classifier have, and what controls it?

The chapter's answer: the neighbourhoods carve the space into regions that follow the training
data. At k = 1 the result is as complex as can be, and at k = n as simple.

M9 holds if the distance is Euclidean. At k = 1 each row owns its *Voronoi cell*: the points that
are nearer to it than to any other row. Two cells meet on the line halfway between their rows, so
each cell is convex, and the decision boundary is made of the cells' edges. Manhattan distance also
gives cells, but a straight walk between two spots in one can pass through another.

M10 holds if equal rows share a label and one class is the largest. Then k = 1 makes no mistake on
the training rows, and k = n gives one answer everywhere.
"""

from itertools import combinations
from random import Random

from hypothesis import assume, given
from hypothesis import strategies as st

from knnref import manhattan, predict

from ..kit.claims import HOLDS_IF, claim, counterexample, declare
from ..kit.evidence import show
from ..kit.families import cloud
from ..kit.oracles import commonest
from ..kit.strategies import on_a_line, problems, seeds, small_numbers

declare(
    "M9", "Each row owns a convex Voronoi cell", HOLDS_IF, [predict], "the distance is Euclidean"
)
declare(
    "M10",
    "k = 1 fits every row, and k = n is constant",
    HOLDS_IF,
    [predict],
    "equal rows share a label and one class is the largest",
)


def part_way(start, end, fraction):
    return tuple(a + fraction * (b - a) for a, b in zip(start, end))


@claim("M9")
@given(seeds, st.integers(2, 5), st.integers(2, 4))
def test_a_straight_walk_between_any_two_spots_in_a_cell_stays_in_it(knn, seed, rows, features):
    rng, owners = Random(seed), range(rows)
    points, spots = cloud(rng, rows, features), cloud(rng, 20, features)
    pairs = combinations(zip(spots, knn.predict(points, owners, spots, k=1)), 2)
    walks = [(part_way(a, b, rng.random()), cell) for (a, cell), (b, same) in pairs if cell == same]
    between, cells = zip(*walks)
    assert knn.predict(points, owners, between, k=1) == list(cells)


@claim("M9")
@given(small_numbers, st.integers(1, 4), small_numbers)
def test_two_cells_meet_on_the_perpendicular_bisector(knn, x, y, along):
    here, there = (0, 0), (x, y)
    on_bisector = (x / 2 - along * y, y / 2 + along * x)
    either_side = [part_way(on_bisector, row, 1 / 64) for row in (here, there)]
    assert knn.predict([here, there], ["here", "there"], either_side, k=1) == ["here", "there"]


@counterexample("M9")
def test_a_manhattan_cell_need_not_be_convex():
    start, end = (0.75, 6), (2.75, 0)
    walk = [start, part_way(start, end, 0.5), end]
    cells = predict([(0, 0), (4, 2)], ["ash", "elm"], walk, 1, manhattan)
    show("With ash at (0, 0) and elm at (4, 2):", {"spot": walk, "cell": cells})
    assert cells == ["ash", "elm", "ash"]


@claim("M10")
@given(problems(distinct=True, most=40))
def test_one_neighbour_makes_no_mistake_on_the_training_rows(knn, problem):
    points, labels = problem.points * 2, problem.labels * 2  # Copies that agree do no harm.
    assert knn.predict(points, labels, points, k=1) == labels


@claim("M10")
@given(problems(most=40))
def test_all_n_neighbours_give_one_answer_everywhere(knn, problem):
    points, labels, query, _ = problem
    assume(len(commonest(labels)) == 1)  # Try another problem if no class is strictly the largest.
    assert len(set(knn.predict(points, labels, [query, *points], k=len(points)))) == 1


@counterexample("M10")
def test_equal_rows_that_disagree_force_a_training_error():
    assert predict([(0,), (0,)], ["ash", "elm"], [(0,), (0,)], k=1) == ["ash", "ash"]


@counterexample("M10")
def test_with_balanced_classes_k_equal_to_n_is_as_complex_as_k_equal_to_1():
    points, labels = on_a_line([0, 1, 2, 3]), ["ash", "elm", "ash", "elm"]
    assert predict(points, labels, points, k=4) == labels  # Each draw goes to the nearest voter.
