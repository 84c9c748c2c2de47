"""Flashcard 7. Is kNN a lazy learner?

The card's answer: yes. Training draws no general conclusion, and keeps every row for later.

F7a holds. Had training drawn any conclusion, it would have had to know k, the distance and the
weights. It does not: all three can be chosen afterwards, and the answers are those of a fresh fit.

F7b holds. Ask for all n neighbours of any point, and each row comes back, duplicates included.
"""

import math

from hypothesis import given
from hypothesis import strategies as st

from knnref import KNeighborsClassifier

from ..kit.claims import HOLDS, claim, declare
from ..kit.oracles import about
from ..kit.strategies import problems

declare("F7a", "Training generalises nothing", HOLDS, [KNeighborsClassifier.set_params])
declare("F7b", "All the training data is kept", HOLDS, [KNeighborsClassifier.kneighbors])


@claim("F7a")
@given(
    problems(),
    st.sampled_from(["euclidean", "manhattan", "chebyshev"]),
    st.sampled_from(["uniform", "distance", "inverse_square"]),
)
def test_k_the_distance_and_the_weights_can_be_chosen_after_fitting(problem, metric, weights):
    points, labels, query, k = problem
    settings = {"n_neighbors": k, "metric": metric, "weights": weights}
    chosen_before = KNeighborsClassifier(**settings).fit(points, labels)
    chosen_after = KNeighborsClassifier(1).fit(points, labels)
    chosen_after.predict([query])
    chosen_after.set_params(**settings)
    assert chosen_after.explain(query) == chosen_before.explain(query)


@claim("F7b")
@given(problems())
def test_every_row_comes_back_as_a_neighbour(problem):
    points, labels, query, k = problem
    model = KNeighborsClassifier(k).fit(points, labels)
    (distances,), (rows,) = model.kneighbors([query], n_neighbors=len(points))
    assert sorted(rows) == list(range(len(points)))
    assert distances == about([math.dist(query, points[row]) for row in rows])
