"""Sample weights. Is a row of weight 3 the same as three copies of that row?

For many models it is. In kNN a weight multiplies a row's vote, and has no part in choosing who
votes.

X6 holds if every row votes. With a smaller k, three copies take three of the k places and push
other rows out, while the weighted row takes one.
"""

from collections import Counter

from hypothesis import given

from knnref import KNeighborsClassifier, nearest_neighbors

from ..kit.claims import HOLDS_IF, claim, counterexample, declare
from ..kit.evidence import show
from ..kit.strategies import on_a_line, problems, shufflers

declare(
    "X6",
    "A weight of 3 acts as three copies of the row",
    HOLDS_IF,
    [KNeighborsClassifier.fit],
    "all rows vote",
)


def copies(rows, weights):
    return [row for row, weight in zip(rows, weights) for _ in range(weight)]


@claim("X6")
@given(problems(untied=True), shufflers)
def test_a_weight_multiplies_a_vote_and_changes_no_neighbour(problem, rng):
    points, labels, query, k = problem
    weights, expected = rng.choices([0.5, 1, 3, 1000], k=len(points)), Counter()
    for _, row in nearest_neighbors(points, range(len(points)), query, k):
        expected[labels[row]] += weights[row]
    model = KNeighborsClassifier(k).fit(points, labels, sample_weight=weights)
    assert model.explain(query).scores == expected


@claim("X6")
@given(problems(most=20), shufflers)
def test_when_every_row_votes_weights_and_copies_score_alike(problem, rng):
    points, labels, query, _ = problem
    weights = rng.choices([1, 2, 3], k=len(points))
    weighted = KNeighborsClassifier(len(points)).fit(points, labels, sample_weight=weights)
    copied = KNeighborsClassifier(sum(weights)).fit(
        copies(points, weights), copies(labels, weights)
    )
    assert weighted.explain(query).scores == copied.explain(query).scores


@counterexample("X6")
def test_copies_take_up_places_and_a_weight_does_not():
    points, labels, weights = on_a_line([1, 2, 3]), ["ash", "elm", "elm"], [3, 2, 2]
    weighted = KNeighborsClassifier(3).fit(points, labels, sample_weight=weights).explain((0,))
    copied = KNeighborsClassifier(3).fit(copies(points, weights), copies(labels, weights))
    show(f"Weights score {weighted.scores}, and copies {copied.explain((0,)).scores}.")
    assert (weighted.prediction, *copied.predict([(0,)])) == ("elm", "ash")
