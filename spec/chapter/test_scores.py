"""Scores from neighbours. How is the majority vote written as a formula?

The chapter's answer: give each class a score, the number of neighbours that belong to it, and
predict the arg max, the class whose score is highest.

M19 holds. No class outscores the one predicted. The formula is silent about a draw, which knnref
gives to the drawn class with the nearest voter, and after that to the label that sorts first.

M20 holds. The score adds 1 for each neighbour of the class, so the scores add up to k.
"""

from collections import Counter

from hypothesis import given

from knnref import arg_max, majority_vote, nearest_neighbors, score

from ..kit.claims import HOLDS, claim, declare, worked_example
from ..kit.oracles import commonest
from ..kit.strategies import CLASSES, neighbor_lists, problems, reordered, shufflers

declare("M19", "The class is the arg max of the score", HOLDS, [arg_max, majority_vote])
declare("M20", "The majority score counts a class's neighbours", HOLDS, [score])


@claim("M19")
@given(neighbor_lists())
def test_no_class_scores_higher_than_the_winner(neighbors):
    winner = majority_vote(neighbors)
    assert all(score(c, neighbors) <= score(winner, neighbors) for c in CLASSES)


@claim("M19")
@given(neighbor_lists(), shufflers)
def test_a_draw_goes_to_the_nearest_voter_and_then_to_the_first_label(neighbors, shuffler):
    leaders = commonest(label for _, label in neighbors)
    _, expected = min(neighbor for neighbor in neighbors if neighbor[1] in leaders)
    assert majority_vote(reordered(neighbors, shuffler)) == expected


@worked_example("M19")
def test_only_the_drawn_classes_take_part_in_settling_a_draw():
    scores = {"elm": 4 / 2, "birch": 2.0, "cedar": float(2), "ash": 1.0}
    neighbors = [(1.0, "ash"), (2.0, "ash"), (2.0, "elm"), (float(2), "cedar"), (3.0, "birch")]
    assert arg_max(scores, neighbors) == "cedar"


@worked_example("M19")
def test_without_a_draw_the_scores_alone_decide():
    assert arg_max({"ash": 0.25, "elm": 0.75}, neighbors=[]) == "elm"


@claim("M20")
@given(problems())
def test_scores_are_counts_and_add_up_to_k(problem):
    neighbors = nearest_neighbors(*problem)
    counts = Counter(label for _, label in neighbors)
    scores = {c: score(c, neighbors) for c in problem.labels}
    assert scores == {c: counts[c] for c in problem.labels}
    assert sum(scores.values()) == problem.k
