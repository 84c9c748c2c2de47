"""Flashcard 13. How does kNN predict a class, step by step?

The card's answer is the list `STEPS` below. `knnref.predict` carries the same numbered comments.

F13 holds. The whole is checked against exact arithmetic, first on the fixed problems of
`knnref check` and then on random ones. Then each step is checked on its own. The card leaves two
things open: who votes when rows tie for the k-th place, and who wins a drawn vote. So the checks
of the whole accept every valid answer, and the steps pin down knnref's choice.
"""

import math

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from knnref import (
    InputError,
    majority_vote,
    nearest_neighbors,
    predict,
    sort_by_distance,
    top_k,
)
from knnref.check import valid_labels

from ..kit.claims import HOLDS, claim, declare, worked_example
from ..kit.evidence import show
from ..kit.oracles import commonest, squared_distance
from ..kit.strategies import Problem, neighbor_lists, on_a_line, problems

declare(
    "F13",
    "kNN predicts by the steps of the pseudocode",
    HOLDS,
    [predict, sort_by_distance, top_k, majority_vote],
)

STEPS = [
    "Load the classified points.",
    "Fix k, the number of neighbours that vote.",
    "Take each new point in turn.",
    "Measure its distance to every classified point.",
    "Sort, nearest first, and keep the top k rows.",
    "Find their most frequent class by majority vote.",
    "Assign that class to the new point.",
    "Return the predicted classes.",
]


@worked_example("F13")
def test_it_solves_the_problems_of_knnref_check(knn, stop):
    report = knn.check()
    if not report.ok:
        stop(str(report))
    show(f"It passed {len(report.passed)} kinds of problem.")


@claim("F13", effort=3)
@given(problems())
@example(Problem([(2, 2), (3, 0)], ["ash", "elm"], (0, 0), k=1))  # Manhattan would say elm.
@example(Problem(on_a_line([1, 8, 9]), ["ash", "elm", "elm"], (0,), k=3))  # Nearness adds no votes.
@example(Problem(on_a_line([1, 1, 2, 3]), ["ash", "ash", "elm", "elm"], (0,), k=3))  # Copies vote.
def test_the_answer_is_the_most_frequent_class_among_the_k_nearest(knn, problem):
    assert knn.classify(*problem) in valid_labels(*problem)


@claim("F13")
@given(problems())
def test_step_1_loads_the_points_from_any_iterable(problem):
    points, labels, query, k = problem
    assert predict(map(list, points), iter(labels), [query], k)[0] in valid_labels(*problem)


@claim("F13")
@given(problems(), st.integers(1, 3))
def test_step_2_takes_only_a_k_from_1_to_the_number_of_rows(problem, excess):
    points, labels, query, _ = problem
    for k in (1 - excess, len(points) + excess, 1.5):
        with pytest.raises(InputError, match="k is"):
            predict(points, labels, [query], k)


@claim("F13")
@given(problems())
def test_step_3_answers_each_new_point_on_its_own_merits(knn, problem):
    points, labels, query, k = problem
    new_points = [query, *points[:3], query]
    for new_point, answer in zip(new_points, knn.predict(points, labels, new_points, k)):
        assert answer in valid_labels(points, labels, new_point, k)


@claim("F13")
@given(problems())
def test_step_4_measures_from_the_new_point_to_every_classified_point(problem):
    points, labels, query, k = problem
    measured = []

    def distance(x, y):
        measured.append((x, y))
        return math.dist(x, y)

    predict(points, labels, [query], k, distance)
    assert measured == [(query, point) for point in points]


@claim("F13")
@given(problems(tied=True))
def test_step_5_keeps_the_k_nearest_and_in_a_tie_the_earlier_row(problem):
    points, _, query, k = problem
    # Label the rows n, n − 1, …, 1, so that sorting by label would give itself away.
    labels = range(len(points), 0, -1)
    exact = sorted((squared_distance(query, point), row) for row, point in enumerate(points))
    expected = [(math.sqrt(square), labels[row]) for square, row in exact[:k]]
    assert nearest_neighbors(points, labels, query, k) == expected


@worked_example("F13")
def test_a_row_at_infinity_is_not_among_the_top_k():
    ranked = sort_by_distance([float("inf"), 1e308], ["unreachable", "far"])
    assert top_k(ranked, k=2) == [(1e308, "far")]


@claim("F13")
@given(neighbor_lists())
def test_step_6_finds_a_most_frequent_class(neighbors):
    assert majority_vote(neighbors) in commonest(label for _, label in neighbors)


@claim("F13")
@given(problems())
def test_step_7_assigns_the_winner_of_the_vote(problem):
    points, labels, query, k = problem
    assert predict(points, labels, [query], k) == [majority_vote(nearest_neighbors(*problem))]


@claim("F13")
@given(problems(distinct=True))
def test_step_8_returns_one_class_for_each_new_point_in_their_order(knn, problem):
    points, labels, _, _ = problem
    assert knn.predict(points, labels, points[::-1], k=1) == labels[::-1]
