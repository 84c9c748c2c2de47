"""Floating point. Do the formulas survive being computed?

The other lessons can ignore this one, and so can a first reading. They use ordinary numbers, and
allow for ordinary rounding.

X11 holds. A square overflows past 1e154 and vanishes below 1e-162, although the distance itself
is in range. The names in `knnref` change the unit before they call the textbook's formula, so
distances, weights and means are right for any floats.

X12 holds. Adding from left to right rounds at every step, so the order of the columns can split a
tie. The textbook adds exactly and rounds once. Nor does it expand (x − y)² into x² − 2xy + y²,
which is quicker with matrices but cancels when two points are close.
"""

import math
import statistics
from fractions import Fraction

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from knnref import cosine, euclidean, inverse_square, manhattan, mean, median, minkowski

from ..kit.claims import HOLDS, claim, declare, worked_example
from ..kit.oracles import about, true_cosine, true_distance
from ..kit.strategies import neighbor_lists, vectors

declare("X11", "The formulas are right at any magnitude", HOLDS, [euclidean, minkowski, cosine])
declare("X12", "A sum is exact, and rounded once", HOLDS, [euclidean, manhattan])

extremes = st.floats(-1e300, 1e300) | st.sampled_from([1e-300, 3e-170, 1e-90, 1e90, 3e200])


def almost_exactly(value):
    """Equal to `value` in twelve digits, however tiny it is."""
    return pytest.approx(value, rel=1e-12, abs=1e-320)


@claim("X11")
@given(vectors(2, extremes))
@example([(3e200, 0), (0, 4e200)])
@example([(3e-200, 0), (0, 4e-200)])
def test_euclidean_is_right_where_the_squares_leave_the_range_of_floats(points):
    assert euclidean(*points) == almost_exactly(true_distance(*points, p=2))


@claim("X11")
@given(vectors(2, extremes), st.floats(0.5, 300))
@example([(0, 0), (50, 49)], 200)
@example([(0, 0), (0.005, 0.0049)], 200)
def test_minkowski_is_right_where_the_powers_do(points, p):
    assert minkowski(*points, p) == almost_exactly(true_distance(*points, p))


@claim("X11")
@given(vectors(2, extremes).filter(lambda points: all(map(any, points))))
@example([(1e90, 0), (1e90, 1e90)])
@example([(1e-90, 0), (1e-90, 1e-90)])
@example([(1e70, 0), (1e93, 1e93)])
@example([(1e93, 1e93), (1e70, 0)])
def test_cosine_is_right_where_the_products_do(points):
    assert cosine(*points) == pytest.approx(true_cosine(*points), abs=1e-14)


@claim("X11")
@given(st.floats(5e-324, 1e300))
@example(5e-324)
@example(1e-170)
@example(1e300)
def test_twice_as_far_always_counts_a_quarter(distance):
    near, far = inverse_square([(distance, "near"), (2 * distance, "far")])
    assert 0 < near == 4 * far < math.inf


@claim("X11")
@given(neighbor_lists(extremes))
@example([(1, 1e308), (2, 1.5e308)])  # The sum is beyond the largest float, but the mean is not.
def test_the_mean_and_the_median_are_exact(neighbors):
    values = [Fraction(value) for _, value in neighbors]
    assert mean(neighbors) == float(statistics.mean(values))
    assert median(neighbors) == float(statistics.median(values))


@worked_example("X11")
def test_a_distance_is_infinite_only_beyond_the_largest_float():
    assert manhattan((0, 0), (8e307, 8e307)) == 1.6e308
    assert manhattan((0, 0), (1e308, 1e308)) == math.inf
    assert minkowski((0, 0), (1, 1), p=0.0001) == math.inf  # It is 2¹⁰⁰⁰⁰.


@claim("X12")
@given(vectors(1, st.floats(1e-100, 1e140)))
@example([(9e120, 8e120, 1e-100)])  # The tiny last square decides which way the sum rounds.
def test_euclidean_adds_its_squares_exactly(points):
    (point,) = points
    assert euclidean(point, [0] * len(point)) == math.sqrt(sum(Fraction(x * x) for x in point))


@claim("X12")
@given(vectors(1, st.floats(-1e280, 1e280)))  # Nearer the largest float, the last bit may be off.
@example([(2.0**500, 2.0**447, 5e-324)])
@example([(0.1, 0.2, 0.3)])  # Added from the left this is 0.6000000000000001, from the right 0.6.
def test_manhattan_adds_its_differences_exactly(points):
    (point,) = points
    assert manhattan(point, [0] * len(point)) == float(sum(abs(Fraction(x)) for x in point))


@claim("X12")
@given(vectors(2, extremes))
@example([(0, 0), (54, 25)])  # Here a power of ½ and a square root can round differently.
@example([(0, 0), (3e200, 4e200)])
def test_minkowski_has_the_same_bits_as_its_special_cases_and_so_the_same_ties(points):
    assert minkowski(*points, p=1) == manhattan(*points)
    assert minkowski(*points, p=2) == euclidean(*points)


@claim("X12")
@given(vectors(1), st.integers(0, 2_000_000_000).map(float))
@example([(3, 0.01, 3.45)], 1.7e9)
def test_close_points_far_from_the_origin_keep_their_distance(points, timestamp):
    (point,) = points
    assert euclidean((timestamp, *point), (timestamp + 1, *point)) == about(1)


@claim("X12")
@given(vectors(2).filter(lambda points: all(map(any, points))), st.integers(-900, 900))
@example([(7, 3, 2), (2, 3, 0.1)], 500)
def test_a_power_of_two_does_not_change_the_rounding_of_cosine(points, exponent):
    x, y = points
    scaled = [math.ldexp(a, exponent) for a in x]
    assert cosine(scaled, y) == cosine(y, scaled) == cosine(x, y)


@worked_example("X12")
def test_a_true_tie_stays_a_tie():
    assert euclidean((0, 0, 0), (0, 3, 3)) == euclidean((0, 0, 0), (1, 1, 4))


@worked_example("X12")
def test_rounding_never_takes_cosine_below_0_or_above_2():
    # In floats, the cosine of the angle between these comes out as 1.0000000000000004.
    assert cosine((6.6, 6.7), (46.2, 46.9)) == 0
    assert cosine((6.6, 6.7), (-46.2, -46.9)) == 2
