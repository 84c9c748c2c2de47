"""Scaling, gaps and categories."""

import math
from datetime import date

import pytest
from pytest import approx

from knnref import InputError, Preprocessor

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


@pytest.mark.parametrize("weights", [[3, 1, 2], {0: 3, 2: 2}], ids=["list", "dict"])
def test_weights_multiply_the_scaled_columns(weights):
    steps = Preprocessor("range", column_weights=weights)
    assert steps.fit_transform([(0, 0, "a"), (8, 8, "b")]) == [(0, 0, 2, 0), (3, 1, 0, 2)]


def test_long_whole_numbers_are_different_codes():
    code = 1234567890123456789
    assert Preprocessor(categorical=[0]).fit_transform([[code], [code + 1]]) == [(1, 0), (0, 1)]


def test_numerals_are_categories_if_they_are_declared_so():
    assert Preprocessor(categorical=[0]).fit_transform([["1"], ["2"]]) == [(1, 0), (0, 1)]


@pytest.mark.parametrize("scale", ["standard", "range", "robust"])
def test_rounding_noise_is_not_scaled_up(scale):
    noise = [[0.3], [0.1 + 0.2], [0.3], [0.1 + 0.2]]
    assert Preprocessor(scale).fit_transform(noise) == [(0,)] * 4
    assert Preprocessor(scale).fit_transform([*noise, [5]])[:4] == [approx((-0.2,), abs=0.31)] * 4
    assert Preprocessor(scale).fit_transform([[2**52], [2**52 + 1]]) != [(0,)] * 2


MISTAKES = {
    "unknown scale": (lambda: Preprocessor("minmax"), "scale='minmax' is unknown"),
    "not fitted": (lambda: Preprocessor().transform([[1]]), "call fit first"),
    "stray text": (lambda: Preprocessor().fit([[1], [2], ["3o"]]), "row 2, column 0 is '3o'"),
    "number among categories": (
        lambda: Preprocessor().fit([["a"]]).transform([[1]]),
        "the column holds categories",
    ),
    "no such column": (lambda: Preprocessor(categorical=[3]).fit([[1]]), "there is no column 3"),
    "too few weights": (
        lambda: Preprocessor(column_weights=[1, 2]).fit([[1]]),
        "a weight for each of the 1 columns",
    ),
    "mask of columns": (
        lambda: Preprocessor(categorical=[False, True]).fit([[1, 2]]),
        "no column False",
    ),
    "one name for a list": (lambda: Preprocessor(categorical="zip"), "give a list of columns"),
    "too many categories": (
        lambda: Preprocessor().fit([[f"id{i}"] for i in range(8000)]),
        "8,000 categories",
    ),
    "date": (lambda: Preprocessor().fit([[date(2020, 1, 1)]]), "turn a date or a duration into"),
    "numerals as text": (
        lambda: Preprocessor().fit([["1"], ["2"], ["100"]]),
        "numbers written as text",
    ),
    "numerals and gaps": (
        lambda: Preprocessor().fit([[""], ["1.5"], ["NA"], ["2"]]),
        "such as '1.5'",
    ),
}


@pytest.mark.parametrize(("call", "message"), MISTAKES.values(), ids=MISTAKES)
def test_a_mistake_is_named(call, message):
    with pytest.raises(InputError, match=message):
        call()
