"""Flashcard 9. Which distances does kNN commonly use?

The card's answer: Euclidean and Manhattan, which are both special cases of Minkowski.

F9 holds. Minkowski raises each difference to the power p, adds them up and takes the p-th root.
At p = 1 the power and the root do nothing, which leaves Manhattan. At p = 2 they are the square
and the square root, which is Euclidean.
"""

from hypothesis import example, given

from knnref import euclidean, manhattan, minkowski

from ..kit.claims import HOLDS, claim, declare
from ..kit.oracles import about
from ..kit.strategies import extreme_numbers, vectors

declare("F9", "Minkowski generalises Euclidean and Manhattan", HOLDS, [minkowski])


@claim("F9")
@given(vectors(2))
def test_at_p_1_it_is_manhattan(knn, points):
    assert knn.minkowski(*points, p=1) == about(knn.manhattan(*points))


@claim("F9")
@given(vectors(2))
def test_at_p_2_it_is_euclidean(knn, points):
    assert knn.minkowski(*points, p=2) == about(knn.euclidean(*points))


@claim("F9")
@given(vectors(2, extreme_numbers))
@example([(0, 0), (54, 25)])  # Here a power of ½ and a square root can round differently.
def test_in_knnref_they_agree_to_the_last_bit_and_so_have_the_same_ties(points):
    assert minkowski(*points, p=1) == manhattan(*points)
    assert minkowski(*points, p=2) == euclidean(*points)
