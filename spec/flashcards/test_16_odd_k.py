"""Flashcard 16. Why choose an odd k?

The card's answer: so that the vote cannot be drawn, as four votes can be at two each.

F16 holds if there are two classes and each neighbour casts one whole vote. A draw then needs two
equal halves, and an odd number has none. Three classes can draw at one vote each, and weights
let one near voter balance two far ones.

knnref's own classifier does not always meet the condition. When rows tie for the last place, it
shares that place among them, and half a vote for each class can leave a draw at any k.
"""

from hypothesis import given

from knnref import (
    KNeighborsClassifier,
    inverse_distance,
    majority_vote,
    nearest_neighbors,
    score,
    weighted_scores,
)

from ..kit.claims import HOLDS_IF, claim, counterexample, declare, worked_example
from ..kit.evidence import show
from ..kit.strategies import Problem, odd_numbers, on_a_line, problems

declare(
    "F16",
    "An odd k prevents draws",
    HOLDS_IF,
    [score, majority_vote],
    "there are two classes and each neighbour has one whole vote",
)


def scores(problem):
    neighbors = nearest_neighbors(*problem)
    return {c: score(c, neighbors) for c in problem.labels}


@claim("F16")
@given(problems(classes=2, k=odd_numbers))
def test_an_odd_k_cannot_draw_between_two_classes(problem):
    first, *second = scores(problem).values()
    assert first != sum(second)


@claim("F16")
@given(problems(classes=2, k=odd_numbers, untied=True))
def test_so_no_rule_for_draws_is_needed_and_swapping_the_classes_swaps_the_answer(knn, problem):
    def answer(first, second):
        labels = [first if label == problem.labels[0] else second for label in problem.labels]
        return knn.classify(*problem._replace(labels=labels))

    assert {answer("ash", "elm"), answer("elm", "ash")} == {"ash", "elm"}


@worked_example("F16")
def test_four_votes_can_draw():
    problem = Problem(on_a_line([1, 2, 3, 4]), ["ash", "elm", "ash", "elm"], (0,), k=4)
    show(f"At k = 4 the scores are {scores(problem)}.")
    assert scores(problem) == {"ash": 2, "elm": 2}


@counterexample("F16")
def test_an_odd_k_can_draw_between_three_classes():
    problem = Problem(on_a_line([1, 2, 3]), ["ash", "birch", "cedar"], (0,), k=3)
    show(f"At k = 3 the scores are {scores(problem)}.")
    assert scores(problem) == {"ash": 1, "birch": 1, "cedar": 1}


@counterexample("F16")
def test_an_odd_k_can_draw_between_two_classes_when_votes_are_weighted():
    neighbors = [(1, "ash"), (2, "elm"), (2, "elm")]
    weighted = weighted_scores(neighbors, inverse_distance(neighbors))
    show(f"With weights of 1/d, the neighbours {neighbors} score {weighted}.")
    assert weighted == {"ash": 1, "elm": 1}


@counterexample("F16")
def test_an_odd_k_can_draw_between_two_classes_when_a_tie_is_shared():
    model = KNeighborsClassifier(3).fit(on_a_line([1, -2, 3, -3]), ["ash", "elm", "ash", "elm"])
    explanation = model.explain((0,))
    show(str(explanation))
    assert explanation.scores == {"ash": 1.5, "elm": 1.5}
