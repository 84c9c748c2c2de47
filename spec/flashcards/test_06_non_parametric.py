"""Flashcard 6. Is kNN parametric or non-parametric?

The card's answer: non-parametric. The data shapes the model, and no distribution is assumed.

F6 holds. A parametric model, such as a straight line, has a fixed number of things to tune, so
with enough points there are labellings that it cannot express. kNN's state grows with every row,
and it can express all 2ⁿ ways to give two labels to n distinct points.
"""

import pickle
from itertools import product

from hypothesis import given

from knnref import KNeighborsClassifier, predict

from ..kit.claims import HOLDS, claim, declare
from ..kit.strategies import problems

declare("F6", "kNN is non-parametric", HOLDS, [predict, KNeighborsClassifier.partial_fit])


@claim("F6")
@given(problems(distinct=True, most=4))
def test_every_labelling_of_distinct_points_can_be_expressed(knn, problem):
    for labels in product(["yes", "no"], repeat=len(problem.points)):
        assert knn.predict(problem.points, labels, problem.points, k=1) == list(labels)


@claim("F6")
@given(problems())
def test_the_model_grows_with_every_row(problem):
    model = KNeighborsClassifier(1)
    for point, label in zip(problem.points, problem.labels):
        size_before = len(pickle.dumps(model))
        model.partial_fit([point], [label])
        assert len(pickle.dumps(model)) > size_before
