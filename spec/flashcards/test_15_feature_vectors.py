"""Flashcard 15. How does kNN see one observation?

The card's answer: as a vector in feature space. Its notation is cut off, and presumably reads
x = (x₁, …, x_d), with one coordinate for each feature.

F15 holds. The coordinates are all that kNN knows of an observation, and it uses them only through
their differences. So it does not matter what holds the numbers, where the origin lies, or whether
there is a further feature on which everyone agrees.
"""

from array import array

from hypothesis import given
from hypothesis import strategies as st

from knnref import predict
from knnref.check import valid_labels

from ..kit.claims import HOLDS, claim, declare
from ..kit.strategies import problems, small_numbers

declare("F15", "An observation is a vector", HOLDS, [predict])


@claim("F15")
@given(problems())
def test_the_container_does_not_matter(problem):
    points, labels, query, k = problem
    as_arrays = [array("d", point) for point in points]
    assert predict(as_arrays, labels, [list(query)], k) == predict(points, labels, [query], k)


@claim("F15")
@given(problems(), small_numbers | st.just(1_000_000))
def test_moving_the_origin_changes_nothing(knn, problem, shift):
    points, labels, query, k = problem
    query, *points = [[x + shift for x in point] for point in [query, *points]]
    assert knn.classify(points, labels, query, k) in valid_labels(*problem)


@claim("F15")
@given(problems(), small_numbers)
def test_a_feature_that_never_varies_changes_nothing(knn, problem, constant):
    points, labels, query, k = problem
    query, *points = [(constant, *point) for point in [query, *points]]
    assert knn.classify(points, labels, query, k) in valid_labels(*problem)
