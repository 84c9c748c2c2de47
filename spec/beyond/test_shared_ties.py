"""Shared ties. Who should vote when m rows tie for the last s places?

The textbook takes whichever come first, so a file sorted by class favours its first class.
knnref's estimators give each of the m rows s/m of a vote instead.

X1 holds: that is the textbook's score, averaged over every order of the rows. Proof: the sort is
stable, so the order of the rows affects only which tied rows come first. A nearer row votes in
every order, and a farther one in none. The m tied rows are interchangeable, and s of them get in,
so each gets in for s/m of the orders. A row's weight depends only on its own distance and on the
least distance, and no order changes either. A score is a sum over rows, so its mean is the sum of
each row's weight times the share of orders in which it votes. The check tries every order.

X2 holds: with default settings, no order of the rows or the columns changes a prediction. Each
distance is an exact sum rounded once, so the order of its terms cannot show. The scores are an
average over all orders of the rows, and a draw is settled by distances and labels alone.
"""

from collections import Counter
from fractions import Fraction
from itertools import permutations

from hypothesis import example, given
from hypothesis import strategies as st

from knnref import (
    KNeighborsClassifier,
    KNeighborsRegressor,
    euclidean,
    inverse_square,
    predict,
    score,
    sort_by_distance,
    top_k,
    weighted_scores,
)
from knnref.textbook.ties import share_tie, shared_scores

from ..kit.claims import HOLDS, claim, declare, worked_example
from ..kit.evidence import show
from ..kit.oracles import about
from ..kit.strategies import Problem, neighbor_lists, on_a_line, problems, reordered, shufflers

declare(
    "X1",
    "Sharing a tie gives the mean score over all orders of the rows",
    HOLDS,
    [share_tie, shared_scores],
)
declare(
    "X2",
    "No order of rows or columns changes a prediction",
    HOLDS,
    [KNeighborsClassifier, KNeighborsRegressor],
)

THREE_TIE_FOR_TWO = Problem(on_a_line([0, 1, -1, 1]), ["elm", "ash", "elm", "birch"], (0,), k=3)


def textbook_neighbors_in_every_order(points, labels, query, k):
    rows = [(euclidean(query, point), label) for point, label in zip(points, labels)]
    return [top_k(sort_by_distance(*zip(*order)), k) for order in permutations(rows)]


@claim("X1")
@given(neighbor_lists(most=5), st.data())
def test_shared_scores_are_the_mean_scores_over_every_order(ranked, data):
    k = data.draw(st.integers(1, len(ranked)))
    orders = [top_k(sort_by_distance(*zip(*order)), k) for order in permutations(ranked)]
    votes = Counter(label for neighbors in orders for _, label in neighbors)
    assert shared_scores(ranked, k) == {c: Fraction(votes[c], len(orders)) for c in votes}


@worked_example("X1")
def test_three_rows_that_tie_for_two_places_get_two_thirds_of_a_vote_each():
    parts = share_tie([(0, "elm"), (1, "ash"), (1, "elm"), (1, "birch"), (2, "ash")], k=3)
    show("At k = 3:", {"distance": [0, 1, 1, 1], "vote": parts})
    assert parts == [1, Fraction(2, 3), Fraction(2, 3), Fraction(2, 3)]


@claim("X1")
@given(problems(most=4, tied=True))
@example(THREE_TIE_FOR_TWO)
def test_the_estimators_votes_are_exactly_that_mean(problem):
    points, labels, query, k = problem
    orders = textbook_neighbors_in_every_order(*problem)
    model = KNeighborsClassifier(k).fit(points, labels)
    mean_scores = [Fraction(sum(score(c, n) for n in orders), len(orders)) for c in model.classes_]
    assert model.predict_proba([query]) == [[float(mean / k) for mean in mean_scores]]


@claim("X1")
@given(problems(most=3, tied=True))
@example(THREE_TIE_FOR_TWO._replace(points=on_a_line([1, 2, -2, 2])))
def test_so_are_weighted_votes(problem):
    points, labels, query, k = problem
    orders, totals = textbook_neighbors_in_every_order(*problem), Counter()
    for neighbors in orders:
        totals.update(weighted_scores(neighbors, inverse_square(neighbors)))
    model = KNeighborsClassifier(k, weights="inverse_square").fit(points, labels)
    assert model.explain(query).scores == about({c: totals[c] / len(orders) for c in totals})


@claim("X2")
@given(problems(tied=True), st.sampled_from([1, 0.1, 1 / 3]), shufflers)
def test_shuffling_rows_and_columns_changes_no_answer(problem, unit, shuffler):
    def answers(rows, columns):
        # Tenths and thirds are rounded, so a sum that depended on its order would show it.
        points = [[problem.points[row][i] * unit for i in columns] for row in rows]
        query = [[problem.query[i] * unit for i in columns]]
        labels = [problem.labels[row] for row in rows]
        values = [problem.labels.index(label) + 0.1 for label in labels]
        classifier = KNeighborsClassifier(problem.k).fit(points, labels)
        regressor = KNeighborsRegressor(problem.k).fit(points, values)
        return classifier.predict(query), classifier.predict_proba(query), regressor.predict(query)

    rows, columns = range(len(problem.points)), range(len(problem.query))
    shuffled = answers(reordered(rows, shuffler), reordered(columns, shuffler))
    assert shuffled == answers(rows, columns)


@worked_example("X2")
def test_a_file_sorted_by_class_sways_the_textbook_but_not_the_estimator():
    points, labels = [(0,)] * 10, ["ash"] * 3 + ["elm"] * 7
    for order, first in [(labels, "ash"), (labels[::-1], "elm")]:
        model = KNeighborsClassifier(3).fit(points, order)
        show(f"Ten equal rows share three places: {model.explain((0,)).scores}.")
        assert predict(points, order, [(0,)], k=3) == [first]
        assert model.predict_proba([(0,)]) == [[0.3, 0.7]]
