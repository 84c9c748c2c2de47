import math

import pytest
from pytest import approx

from knnref import Preprocessor

COLUMN = [[1], [2], [3], [4], [10]]


@pytest.mark.parametrize(
    ("scale", "expected"),
    [("range", 2 / 3), ("standard", 3 / math.sqrt(10)), ("robust", 2), ("none", 7)],
)
@pytest.mark.parametrize("unit", [1, 1e-300, 1e300])
def test_scales_learn_from_the_training_rows_at_any_magnitude(scale, expected, unit):
    steps = Preprocessor(scale).fit([[x * unit] for (x,) in COLUMN])
    expected *= unit if scale == "none" else 1
    assert steps.transform([[7 * unit]]) == [approx((expected,), rel=1e-12, abs=0)]


def test_a_range_wider_than_the_largest_float():
    assert Preprocessor("range").fit_transform([[-1e308], [0], [1e308]]) == [(0,), (0.5,), (1,)]


def test_robust_scaling_keeps_a_column_that_is_mostly_one_value():
    assert Preprocessor("robust").fit_transform([[0]] * 4 + [[5]])[-1] == (2.5,)


@pytest.mark.parametrize(("impute", "expected"), [("median", 3), ("mean", 4)])
def test_gaps_are_filled(impute, expected):
    steps = Preprocessor("none", impute).fit([*COLUMN, [None]])
    assert steps.transform([[None], [math.nan]]) == [(expected,), (expected,)]


def test_categories_get_a_column_each():
    steps = Preprocessor("none").fit([("red", 1), ("blue", 2), ("red", 3)])
    assert steps.sources_ == [0, 0, 1]
    assert steps.transform([("blue", 0), (None, 0), ("unseen", 0)]) == [
        (1, 0, 0),
        (0, 1, 0),
        (0, 0, 0),
    ]


def test_codes_can_be_declared_categories():
    assert Preprocessor(categorical=[0]).fit_transform([[7], [3]]) == [(0, 1), (1, 0)]


def test_constant_and_empty_columns_add_nothing():
    steps = Preprocessor().fit([(5, "a", None), (5, "a", None)])
    assert steps.transform([(5, "a", None), (9, "b", 4), (None, None, "c")]) == [(0, 0, 0)] * 3


@pytest.mark.parametrize("weights", [[3, 1, 2], {0: 3, 2: 2}])
def test_weights_multiply_the_scaled_columns(weights):
    steps = Preprocessor("range", column_weights=weights)
    assert steps.fit_transform([(0, 0, "a"), (8, 8, "b")]) == [(0, 0, 2, 0), (3, 1, 0, 2)]
