"""Intelligibility. Can we explain what a kNN model does?

The chapter's answer: one decision is easy to justify, but the model as a whole is not.

M11 holds. To justify a decision, show its k neighbours: on their own they give the same answer.
But there is no short account of the whole. At k = 1 every distinct row decides some query, so
a description that leaves out one row's label is wrong somewhere.
"""

from hypothesis import given

from knnref import nearest_neighbors, predict

from ..kit.claims import HOLDS, claim, declare
from ..kit.strategies import problems

declare(
    "M11", "One decision is easy to justify, but the whole model is not", HOLDS, [nearest_neighbors]
)


@claim("M11")
@given(problems())
def test_the_k_neighbours_alone_give_the_same_decision(problem):
    points, labels, query, k = problem
    rows = [row for _, row in nearest_neighbors(points, range(len(points)), query, k)]
    from_k_rows = predict([points[row] for row in rows], [labels[row] for row in rows], [query], k)
    assert from_k_rows == predict(points, labels, [query], k)


@claim("M11")
@given(problems(distinct=True, most=20))
def test_changing_any_one_label_changes_some_decision(knn, problem):
    points, labels = problem.points, list(map(str, problem.labels))
    for row, point in enumerate(points):
        changed = [*labels[:row], "changed", *labels[row + 1 :]]
        assert knn.classify(points, changed, point, k=1) != knn.classify(points, labels, point, k=1)
