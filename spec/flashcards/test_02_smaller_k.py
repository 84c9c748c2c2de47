"""Flashcard 2. What does a smaller k do to the decision boundary?

The card's answer: it picks out finer patterns, and is more easily misled by noise and outliers.

F2a can happen. At k = 1 every training row rules the ground around it, so even an island of one
row is on the map.

F2b can happen, and for the same reason: kNN cannot tell an island of one row from a wrong label.
At k = 3 the two rows next to it outvote it. A small k thus has low bias and high variance, which
flashcard 1 measures.
"""

import math

from hypothesis import given
from hypothesis import strategies as st

from knnref import predict

from ..kit.claims import CAN_HAPPEN, claim, declare, witness
from ..kit.evidence import show
from ..kit.families import island
from ..kit.strategies import on_a_line, problems

declare("F2a", "A smaller k finds a pattern that a larger one misses", CAN_HAPPEN, [predict])
declare("F2b", "A smaller k is misled by noise or an outlier", CAN_HAPPEN, [predict])


@witness("F2a")
def test_one_neighbour_finds_an_island_that_three_miss(knn):
    points, labels = island(size=1, sea=2)
    answer = {k: knn.classify(points, labels, (0.1,), k) for k in (1, 3)}
    show("On an island of one row:", {"k": answer, "answer": answer.values()})
    assert answer == {1: "island", 3: "sea"}


@claim("F2a")
@given(size=st.integers(1, 5), sea=st.integers(1, 5), drift=st.floats(-0.49, 0.49))
def test_one_neighbour_recovers_an_island_of_any_size_from_shore_to_shore(knn, size, sea, drift):
    points, labels = island(size, sea)
    assert knn.predict(points, labels, [(x + drift,) for (x,) in points], k=1) == labels


@witness("F2b")
def test_one_typo_fools_one_neighbour_but_not_three(knn):
    points, labels = on_a_line([0, 1, 2]), ["right", "typo", "right"]
    answer = {k: knn.classify(points, labels, (1.1,), k) for k in (1, 3)}
    show("Next to one wrong label:", {"k": answer, "answer": answer.values()})
    assert answer == {1: "typo", 3: "right"}


@claim("F2b")
@given(problems(k=st.just(3), untied=True))
def test_wherever_a_lone_wrong_label_lies_it_fools_one_neighbour_but_not_three(knn, problem):
    points, _, query, _ = problem
    nearest = min(points, key=lambda point: math.dist(query, point))
    labels = ["typo" if point == nearest else "right" for point in points]
    assert knn.classify(points, labels, query, k=1) == "typo"
    assert knn.classify(points, labels, query, k=3) == "right"
