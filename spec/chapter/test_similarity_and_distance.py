"""Similarity and distance. How do we say how alike two things are?

The chapter's answer: describe each by numbers and take the Euclidean distance, which is not
confined to the two dimensions of a page.

M1 holds. Each new feature is at a right angle to all the earlier ones. So the distance so far and
the new difference are two sides of a right triangle, and Pythagoras gives the third. Repeat that
for as many features as there are.
"""

import math

import pytest
from hypothesis import given

from knnref import euclidean

from ..kit.claims import HOLDS, claim, declare, worked_example
from ..kit.oracles import about
from ..kit.strategies import vectors

declare("M1", "Euclidean distance works in any dimension", HOLDS, [euclidean])


@claim("M1")
@given(vectors(2, widths=(1, 1)))
def test_with_one_feature_it_is_the_difference(knn, points):
    x, y = points
    assert knn.euclidean(x, y) == about(abs(x[0] - y[0]))


@claim("M1")
@given(vectors(2, widths=(2, 40)))
def test_each_further_feature_is_one_more_use_of_pythagoras(knn, points):
    x, y = points
    so_far = knn.euclidean(x[:-1], y[:-1])
    assert knn.euclidean(x, y) == about(math.hypot(so_far, x[-1] - y[-1]))


@worked_example("M1")
def test_the_chapters_two_people(knn):
    assert knn.euclidean((23, 2, 2), (40, 10, 1)) == pytest.approx(18.8149, abs=0.0001)
