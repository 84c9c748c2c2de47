"""The blended scale keeps the order of values, and keeps an outlier from squeezing the rest."""

from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from knnref.model.axes import learn_axis
from knnref.tables import Column


def axis(values, scale="blend"):
    return learn_axis(Column("x", "number", list(map(float, values))), scale)


@given(st.lists(st.integers(-50, 50).map(lambda n: n**3), min_size=2, max_size=200))
def test_a_larger_value_gets_a_larger_coordinate(values):
    grid = sorted({x + step for x in values for step in (-0.5, 0, 0.5)})
    coordinates = axis([*values, 7]).encode(grid)
    assert coordinates == sorted(set(coordinates))


def test_evenly_spread_values_are_scaled_much_as_usual():
    values = list(range(129))
    assert axis(values).encode(values) == approx(axis(values, "standard").encode(values), abs=0.02)


def test_an_outlier_does_not_squeeze_the_other_rows_together():
    low, high = axis([*range(100), 1e9]).encode([0, 99])
    assert high - low > 1.5


def test_rounding_noise_is_not_scaled_up():
    assert axis([0.3, 0.1 + 0.2, 0.3]).encode([0.3, 0.1 + 0.2]) == [0, 0]
    low, high = axis([0.3, 0.1 + 0.2, 1, 2]).encode([0.3, 0.1 + 0.2])
    assert high == approx(low, abs=1e-9)
