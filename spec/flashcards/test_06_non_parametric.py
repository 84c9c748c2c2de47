"""Flashcard 6. Is kNN parametric or non-parametric?

The card's answer: non-parametric. The data shapes the model, and no distribution is assumed.

F6 holds. A parametric model has a fixed number of things to tune. On one feature, a straight line
fitted to the labels crosses from one class to the other once at most, however many rows it sees.
kNN's capacity grows with the rows: its boundary can have any number of pieces, and at k = 1 it
can express all 2ⁿ ways to give two labels to n distinct points.
"""

from itertools import groupby, product
from statistics import fmean

from hypothesis import given
from hypothesis import strategies as st

from knnref import predict

from ..kit.claims import HOLDS, claim, declare, worked_example
from ..kit.evidence import show
from ..kit.strategies import on_a_line, problems

declare("F6", "kNN is non-parametric", HOLDS, [predict])


def stripes(count, width):
    """Rows along a line, whose label changes between 0 and 1 after every `width` of them."""
    positions = range(count * width)
    return on_a_line(positions), [x // width % 2 for x in positions]


def regions(labels):
    return len(list(groupby(labels)))


@claim("F6")
@given(count=st.integers(1, 16), k=st.sampled_from([1, 3, 5]))
def test_with_enough_rows_any_k_draws_any_number_of_regions(knn, count, k):
    points, labels = stripes(count, width=k)
    assert regions(knn.predict(points, labels, points, k)) == count


def fitted_line(points, labels):
    """Fit the labels by least squares, and answer 1 wherever the line lies above ½."""
    xs, y_mean = [x - fmean(x for (x,) in points) for (x,) in points], fmean(labels)
    slope = sum(x * y for x, y in zip(xs, labels)) / sum(x * x for x in xs)
    return [int(y_mean + slope * x > 0.5) for x in xs]


@worked_example("F6")
def test_a_fitted_line_never_draws_more_than_two(knn):
    samples = [stripes(count, width=3) for count in (2, 8, 32)]
    by_knn = [regions(knn.predict(points, labels, points, k=3)) for points, labels in samples]
    by_line = [regions(fitted_line(*sample)) for sample in samples]
    show("The regions drawn:", {"rows": [6, 24, 96], "by kNN": by_knn, "by a line": by_line})
    assert (by_knn, by_line) == ([2, 8, 32], [2, 2, 2])


@claim("F6")
@given(problems(distinct=True, most=4))
def test_every_labelling_of_distinct_points_can_be_expressed(knn, problem):
    for labels in product(["yes", "no"], repeat=len(problem.points)):
        assert knn.predict(problem.points, labels, problem.points, k=1) == list(labels)
