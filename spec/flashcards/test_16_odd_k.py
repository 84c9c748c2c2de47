"""Flashcard 16. Why choose an odd k?

The card's answer: so that the vote cannot be drawn, as four votes can be at two each.

F16 holds if there are two classes and each neighbour casts one whole vote. A draw then needs two
equal halves, and an odd number has none. Three classes can draw at one vote each, and weights
let one near voter balance two far ones.
"""

from hypothesis import given

from knnref import inverse_distance, majority_vote, nearest_neighbors, score, weighted_scores

from ..kit.claims import HOLDS_IF, claim, counterexample, declare, worked_example
from ..kit.strategies import Problem, odd_numbers, on_a_line, problems

declare(
    "F16", "An odd k prevents draws", HOLDS_IF, [score, majority_vote], "two classes vote equally"
)


def winning_classes(problem):
    """The classes with the highest score. More than one means a draw."""
    scores = {c: score(c, nearest_neighbors(*problem)) for c in set(problem.labels)}
    return {c for c in scores if scores[c] == max(scores.values())}


@claim("F16")
@given(problems(classes=2, k=odd_numbers))
def test_an_odd_k_cannot_draw_between_two_classes(problem):
    assert len(winning_classes(problem)) == 1


@claim("F16")
@given(problems(classes=2, k=odd_numbers, untied=True))
def test_so_no_rule_for_draws_is_needed_and_swapping_the_classes_swaps_the_answer(knn, problem):
    other = {"ash": "birch", "birch": "ash"}
    swapped = problem._replace(labels=[other[label] for label in problem.labels])
    assert knn.classify(*swapped) == other[knn.classify(*problem)]


@worked_example("F16")
def test_four_votes_can_draw():
    problem = Problem(on_a_line([1, 2, 3, 4]), ["ash", "elm", "ash", "elm"], (0,), k=4)
    assert winning_classes(problem) == {"ash", "elm"}


@counterexample("F16")
def test_an_odd_k_can_draw_between_three_classes():
    problem = Problem(on_a_line([1, 2, 3]), ["ash", "birch", "cedar"], (0,), k=3)
    assert winning_classes(problem) == {"ash", "birch", "cedar"}


@counterexample("F16")
def test_an_odd_k_can_draw_between_two_classes_when_votes_are_weighted():
    neighbors = [(1, "ash"), (2, "elm"), (2, "elm")]
    assert weighted_scores(neighbors, inverse_distance(neighbors)) == {"ash": 1, "elm": 1}
