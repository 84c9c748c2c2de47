"""Flashcard 4. What are the strengths of kNN?

The card's answer: it is easy to interpret, assumes nothing about how the data is distributed,
and trains very fast.

F4a holds. The list of voters is the whole reason for a prediction. Add up their weights by hand
and you get the same answer.

F4b holds if no two equal points carry different labels. Then k = 1 fits any pattern at all,
even those that no straight line can separate. What kNN does assume is that near points tend to
share a label, and it can do nothing where that is false at distance zero.

F4c holds. Training only stores the rows. It measures no distance.
"""

import math
from collections import Counter
from itertools import product

from hypothesis import given
from hypothesis import strategies as st

from knnref import KNeighborsClassifier, predict

from ..kit.claims import HOLDS, HOLDS_IF, claim, counterexample, declare, worked_example
from ..kit.families import Counting
from ..kit.oracles import about
from ..kit.strategies import problems

declare("F4a", "kNN is easy to interpret", HOLDS, [KNeighborsClassifier.explain])
declare("F4b", "It fits any distribution", HOLDS_IF, [predict], "equal points share a label")
declare("F4c", "Training is fast", HOLDS, [KNeighborsClassifier.fit])


@claim("F4a")
@given(problems(), st.sampled_from(["uniform", "distance", "inverse_square"]))
def test_the_explanation_is_enough_to_work_out_the_prediction(problem, weights):
    points, labels, query, k = problem
    model = KNeighborsClassifier(k, weights=weights).fit(points, labels)
    explanation, totals = model.explain(query), Counter()
    for voter in explanation.voters:
        assert voter.label == labels[voter.row]
        assert voter.distance == about(math.dist(query, points[voter.row]))
        totals[voter.label] += voter.weight
    assert explanation.scores == about(dict(totals))
    # The most weight wins. In a draw the nearest voter decides, and then the alphabet.
    leaders = explanation.draw or [max(explanation.scores, key=explanation.scores.get)]
    assert all(totals[leader] == about(max(totals.values())) for leader in leaders)
    _, winner = min((v.distance, v.label) for v in explanation.voters if v.label in leaders)
    assert model.predict([query]) == [winner] == [explanation.prediction]


@claim("F4b")
@given(problems(classes=4, distinct=True))
def test_one_neighbour_fits_any_labelling_of_distinct_points(knn, problem):
    points, labels, _, _ = problem
    assert knn.predict(points, labels, points, k=1) == labels


@worked_example("F4b")
def test_it_learns_exclusive_or(knn):
    corners, labels = list(product([0, 1], repeat=2)), ["same", "differ", "differ", "same"]
    assert knn.predict(corners, labels, list(product([0.2, 0.8], repeat=2)), k=1) == labels


@worked_example("F4b")
def test_it_learns_one_ring_inside_another(knn):
    def rings(turn):
        angles = [step * math.pi / 12 + turn for step in range(24)]
        return [(r * math.cos(angle), r * math.sin(angle)) for r in (1, 2) for angle in angles]

    labels = ["inner"] * 24 + ["outer"] * 24
    assert knn.predict(rings(turn=0), labels, rings(turn=0.1), k=3) == labels


@counterexample("F4b")
def test_equal_points_with_different_labels_cannot_both_be_fitted():
    points = [(0,), (0,)]
    assert predict(points, ["yes", "no"], points, k=1) == ["yes", "yes"]


@claim("F4c")
@given(problems())
def test_fitting_measures_no_distance(problem):
    distance = Counting()
    model = KNeighborsClassifier(problem.k, metric=distance).fit(problem.points, problem.labels)
    assert distance.calls == 0
    model.predict([problem.query])
    assert distance.calls > 0  # So the counter was in place all along.
