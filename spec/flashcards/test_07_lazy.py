"""Flashcard 7. Is kNN a lazy learner?

The card's answer: yes. Training draws no general conclusion, and keeps every row for later.

F7a holds. Had training summarised the rows, it would matter which rows it saw together. It does
not: feeding them in one at a time, even with questions in between, gives the same model.

F7b holds. Ask for all n neighbours of any point, and each row comes back, duplicates included.
"""

import math

from hypothesis import given

from knnref import KNeighborsClassifier

from ..kit.claims import HOLDS, claim, declare
from ..kit.oracles import about
from ..kit.strategies import problems

declare("F7a", "Training generalises nothing", HOLDS, [KNeighborsClassifier.partial_fit])
declare("F7b", "All the training data is kept", HOLDS, [KNeighborsClassifier.kneighbors])


@claim("F7a")
@given(problems())
def test_fitting_row_by_row_equals_fitting_at_once(problem):
    points, labels, query, k = problem
    row_by_row = KNeighborsClassifier(k)
    for point, label in zip(points, labels):
        row_by_row.partial_fit([point], [label])
        row_by_row.kneighbors([query], n_neighbors=1)
    at_once = KNeighborsClassifier(k).fit(points, labels)
    assert row_by_row.explain(query) == at_once.explain(query)


@claim("F7b")
@given(problems())
def test_every_row_comes_back_as_a_neighbour(problem):
    points, labels, query, k = problem
    model = KNeighborsClassifier(k).fit(points, labels)
    (distances,), (rows,) = model.kneighbors([query], n_neighbors=len(points))
    assert sorted(rows) == list(range(len(points)))
    assert distances == about([math.dist(query, points[row]) for row in rows])
