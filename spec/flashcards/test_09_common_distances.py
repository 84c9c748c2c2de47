"""Flashcard 9. Which distances does kNN commonly use?

The card's answer: Euclidean and Manhattan, which are both special cases of Minkowski.

F9 holds. Minkowski raises each difference to the power p, adds them up and takes the p-th root.
At p = 1 the power and the root do nothing, which leaves Manhattan. At p = 2 they are the square
and the square root, which is Euclidean. Neither is a rule apart: the general formula passes
smoothly through both.
"""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from knnref import minkowski

from ..kit.claims import HOLDS, claim, declare, worked_example
from ..kit.evidence import show
from ..kit.oracles import about, true_distance
from ..kit.strategies import vectors

declare("F9", "Minkowski generalises Euclidean and Manhattan", HOLDS, [minkowski])


@claim("F9")
@given(vectors(2))
def test_at_p_1_the_general_formula_is_manhattan(knn, points):
    assert knn.manhattan(*points) == about(true_distance(*points, p=1))
    assert knn.manhattan(*points) == about(knn.minkowski(*points, p=1))


@claim("F9")
@given(vectors(2))
def test_at_p_2_the_general_formula_is_euclidean(knn, points):
    assert knn.euclidean(*points) == about(true_distance(*points, p=2))
    assert knn.euclidean(*points) == about(knn.minkowski(*points, p=2))


@claim("F9")
@given(vectors(2), st.floats(1e-6, 1e-2))
def test_as_p_nears_1_or_2_it_nears_them(knn, points, step):
    # With up to five features, a small step in p changes the distance by under twice that share.
    for p, named in (1 + step, knn.manhattan), (2 - step, knn.euclidean), (2 + step, knn.euclidean):
        assert knn.minkowski(*points, p) == pytest.approx(named(*points), rel=2 * step, abs=1e-9)


@worked_example("F9")
def test_three_blocks_east_and_four_north(knn):
    distances = {p: knn.minkowski((0, 0), (3, 4), p) for p in (1, 1.01, 1.5, 1.99, 2)}
    show("From (0, 0) to (3, 4):", {"p": map(str, distances), "distance": distances.values()})
    assert list(distances.values()) == pytest.approx([7, 6.953, 5.584, 5.008, 5], abs=0.001)
