"""How many neighbours, and how much influence should each have?

The chapter's answer: with k = n the overall majority always wins, an odd k breaks ties, and
weighting each vote by similarity makes k less critical.

M6 holds if votes are unweighted and one class is strictly the largest. Everyone then votes on
every query, with the same result. With balanced classes each vote is a draw, and with weights
the near rows still prevail.

M7 holds if the tie is between two classes and each neighbour has one whole vote, as on flashcard
16: the margin is odd, so it is not 0. An odd k does nothing about the other kind of tie, between
rows equally far away. The textbook leaves that to the order of the rows. knnref's classifier
shares the place among them, and then even k = 1 can draw.

M8 holds. With weights of 1/d or 1/d² a nearer row never counts for less, and rows equally far
away count the same. At d = 0 the formula is undefined, and the exact matches vote alone.
"""

from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from knnref import (
    KNeighborsClassifier,
    datasets,
    inverse_distance,
    inverse_square,
    majority_vote,
    nearest_neighbors,
    predict,
    probabilities,
    score,
    weighted_scores,
    weighted_vote,
)

from ..kit.claims import HOLDS, HOLDS_IF, claim, counterexample, declare, worked_example
from ..kit.evidence import show
from ..kit.oracles import about, commonest
from ..kit.strategies import neighbor_lists, odd_numbers, on_a_line, problems

declare(
    "M6", "k = n predicts the majority", HOLDS_IF, [predict], "one class leads an unweighted vote"
)
declare(
    "M7",
    "An odd k breaks ties",
    HOLDS_IF,
    [score],
    "the tie is between two classes and each neighbour has one whole vote",
)
declare(
    "M8",
    "A weighted vote counts each neighbour by its similarity",
    HOLDS,
    [inverse_distance, inverse_square, weighted_scores, weighted_vote],
)


@claim("M6")
@given(problems())
def test_when_everyone_votes_the_largest_class_wins(knn, problem):
    points, labels, query, _ = problem
    assume(len(commonest(labels)) == 1)  # Try another problem if no class is strictly the largest.
    assert {knn.classify(points, labels, query, k=len(points))} == commonest(labels)


@counterexample("M6")
def test_with_balanced_classes_the_rule_for_draws_decides():
    points = on_a_line([0, 1])
    assert predict(points, ["ash", "elm"], points, k=2) == ["ash", "elm"]


@counterexample("M6")
def test_with_weights_a_minority_can_win():
    everyone = nearest_neighbors(on_a_line([1, 5, 6]), ["ash", "elm", "elm"], (0,), k=3)
    assert weighted_vote(everyone, inverse_square(everyone)) == "ash"


@claim("M7")
@given(problems(classes=2, k=odd_numbers))
def test_an_odd_k_gives_an_odd_margin_between_two_classes(problem):
    neighbors = nearest_neighbors(*problem)
    scores = [score(c, neighbors) for c in set(problem.labels)]
    assert (scores[0] - sum(scores[1:])) % 2 == 1


@counterexample("M7")
def test_an_odd_k_leaves_a_tie_in_distance_to_the_order_of_the_rows():
    assert predict([(-1,), (1,)], ["left", "right"], [(0,)], k=1) == ["left"]
    assert predict([(1,), (-1,)], ["right", "left"], [(0,)], k=1) == ["right"]


@counterexample("M7")
def test_sharing_that_tie_draws_the_vote():
    model = KNeighborsClassifier(1).fit([(-1,), (1,)], ["left", "right"])
    assert model.predict_proba([(0,)]) == [[0.5, 0.5]]


@claim("M8")
@given(neighbor_lists(nearest=1))
def test_a_class_scores_the_sum_of_1_over_d_or_d_squared(neighbors):
    for weighting, power in [(inverse_distance, 1), (inverse_square, 2)]:
        exact = Counter()
        for distance, label in neighbors:
            exact[label] += 1 / Fraction(distance) ** power
        scores = weighted_scores(neighbors, weighting(neighbors))
        assert scores == {label: about(float(exact[label])) for label in exact}


@claim("M8")
@given(neighbor_lists())
def test_nearer_never_counts_for_less(neighbors):
    for weights in inverse_distance(neighbors), inverse_square(neighbors):
        assert weights == sorted(weights, reverse=True)


@claim("M8")
@given(neighbor_lists(), st.integers(0, 1000))
def test_at_equal_distances_it_is_the_plain_vote(neighbors, distance):
    neighbors = [(distance, label) for _, label in neighbors]
    for weights in inverse_distance(neighbors), inverse_square(neighbors):
        assert weighted_vote(neighbors, weights) == majority_vote(neighbors)


@worked_example("M8")
def test_exact_matches_vote_alone_and_equally():
    assert inverse_square([(0.0, "ash"), (0.0, "elm"), (1e-9, "elm"), (1.0, "elm")]) == [1, 1, 0, 0]


@worked_example("M8")
def test_weights_turn_davids_five_neighbours_from_no_to_yes():
    customers, responded, _, _ = datasets.credit()
    neighbors = nearest_neighbors(customers, responded, (37, 50, 2), k=5)
    weights = inverse_square(neighbors)
    shares = [weight / sum(weights) for weight in weights]
    distances, answers = zip(*neighbors)
    show(
        "David's neighbours under 1/d²:", {"distance": distances, "said": answers, "share": shares}
    )
    assert shares == pytest.approx([0.3436, 0.3361, 0.3117, 0.0052, 0.0033], abs=0.0001)
    assert (majority_vote(neighbors), weighted_vote(neighbors, weights)) == ("No", "Yes")
    yes = probabilities(weighted_scores(neighbors, weights))["Yes"]
    assert yes == pytest.approx(0.6479, abs=0.0001)
