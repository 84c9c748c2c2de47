"""Other distance functions. What else can "near" mean?

The chapter's answer: Euclidean and Manhattan are the L2 and L1 norms of the difference, Jaccard
compares sets, and cosine compares directions while ignoring magnitude.

M16 holds. A norm is a length: it is 0 only for no step, it doubles when the step doubles, and two
steps together are never longer than the two apart. In d dimensions L2 ≤ L1 ≤ √d · L2.

M17 holds. Jaccard distance is the share of all the items in either set that only one set has. It
is a metric, and things that both lack do not make two sets more alike.

M18 holds if the factor is positive. A negative one turns the vector round, and the zero vector
has no direction at all. Cosine distance is no metric: a detour can be a short cut.
"""

import math

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from knnref import InputError, cosine, euclidean, jaccard, manhattan

from ..kit.claims import HOLDS, HOLDS_IF, claim, counterexample, declare, worked_example
from ..kit.evidence import show
from ..kit.oracles import about, assert_metric, at_most, true_cosine
from ..kit.strategies import note_sets, small_numbers, vectors

declare("M16", "Euclidean is the L2 norm and Manhattan the L1", HOLDS, [euclidean, manhattan])
declare("M17", "Jaccard distance compares sets", HOLDS, [jaccard])
declare(
    "M18",
    "Cosine distance ignores magnitude",
    HOLDS_IF,
    [cosine],
    "a vector is scaled by a positive factor",
)


def assert_comes_from_a_norm(distance, x, y, factor):
    def length(step):
        return distance([0] * len(x), step)

    assert distance(x, y) == about(length([a - b for a, b in zip(x, y)]))
    assert (length(x) > 0) == any(x)
    assert length([factor * a for a in x]) == about(abs(factor) * length(x))
    assert at_most(length([a + b for a, b in zip(x, y)]), length(x) + length(y))


@claim("M16")
@given(vectors(2), small_numbers)
def test_euclidean_distance_comes_from_a_norm(knn, points, factor):
    assert_comes_from_a_norm(knn.euclidean, *points, factor)


@claim("M16")
@given(vectors(2), small_numbers)
def test_manhattan_distance_comes_from_a_norm(knn, points, factor):
    assert_comes_from_a_norm(knn.manhattan, *points, factor)


@claim("M16")
@given(vectors(2))
def test_each_bounds_the_other(knn, points):
    l1, l2 = knn.manhattan(*points), knn.euclidean(*points)
    assert at_most(l2, l1)
    assert at_most(l1, math.sqrt(len(points[0])) * l2)


@claim("M17")
@given(note_sets.filter(bool), note_sets)
@example({"dry", "gold", "peat", "sea"}, {"gold", "peat", "sea", "sweet"})
def test_jaccard_is_the_share_of_items_that_only_one_set_has(these, those):
    assert jaccard(these, those) == len(these ^ those) / len(these | those)


@claim("M17")
@given(note_sets, note_sets, note_sets)
@example(set(), set(), {"sea"})  # Two empty sets are equal, so their distance is 0.
def test_jaccard_is_a_metric(x, y, z):
    assert_metric(jaccard, x, y, z)


@claim("M17")
@given(vectors(2, st.integers(0, 1)), st.integers(1, 50))
def test_what_both_lack_counts_for_nothing(rows, absences):
    x, y = rows
    assert jaccard(x + (0,) * absences, y + (0,) * absences) == jaccard(x, y)


directions = vectors(2).filter(lambda points: all(map(any, points)))  # Neither is all zeros.


@claim("M18")
@given(directions)
def test_cosine_distance_is_1_minus_the_cosine_of_the_angle(points):
    assert cosine(*points) == about(true_cosine(*points))


@claim("M18")
@given(directions, st.floats(1e-6, 1e6))
def test_a_positive_factor_changes_nothing(points, factor):
    x, y = points
    assert cosine([factor * a for a in x], y) == about(cosine(x, y))


@counterexample("M18")
def test_a_negative_factor_gives_the_greatest_distance_and_a_factor_of_0_gives_none():
    assert cosine((1, 2), (-1, -2)) == 2
    with pytest.raises(InputError):
        cosine((1, 2), (0, 0))


@counterexample("M18")
def test_cosine_distance_is_no_metric():
    east, north_east, north = (1, 0), (1, 1), (0, 1)
    straight, detour = cosine(east, north), cosine(east, north_east) + cosine(north_east, north)
    show(f"From east to north is {straight:g}, but by way of north-east only {detour:.3f}.")
    assert straight > detour


@worked_example("M18")
def test_the_chapters_two_documents():
    assert cosine((7, 3, 2), (2, 3, 0)) == pytest.approx(0.18986, abs=0.00001)
