"""The public names refuse bad input, hold at extreme numbers, and show the textbook's source."""

import inspect
import math

import pytest

import knnref
from knnref import (
    InputError,
)
from knnref.textbook import algorithm, distances, regression, votes

MISTAKES = {
    "no points": (lambda: knnref.predict([], [], [[1]], 1), "there are no rows"),
    "k above n": (
        lambda: knnref.predict([[1]], "a", [[1]], 2),
        "k is 2, but there are only n = 1 rows",
    ),
    "k of 0": (lambda: knnref.predict([[1]], "a", [[1]], 0), "k is 0"),
    "unequal lengths": (
        lambda: knnref.euclidean((1.0, 2.0), (1.0,)),
        "row 1 has 1 columns, but row 0 has 2",
    ),
    "NaN coordinate": (
        lambda: knnref.chebyshev((1.0, math.nan), (1.0, 2.0)),
        "row 0, column 1 is nan",
    ),
    "negative p": (lambda: knnref.minkowski((1,), (2,), -1), "p is -1"),
    "zero vector": (lambda: knnref.cosine((1, 1), (0, 0)), "row 1 is all zeros"),
    "gap in a sequence": (lambda: knnref.hamming((1, None), (1, 2)), "row 0, column 1 is None"),
    "set against a row": (lambda: knnref.jaccard({1}, (1, 0)), "row 0 is a set and row 1 is not"),
    "too few ranges": (
        lambda: knnref.gower((1, 2), (1, 2), (1,)),
        "give a list of 2, one for each column",
    ),
    "negative range": (lambda: knnref.gower((1,), (1,), (-1,)), "the range of column 0 is -1"),
    "text with a range": (lambda: knnref.gower(("a",), ("b",), (1,)), "row 0, column 0 is 'a'"),
    "ranges as a dict": (lambda: knnref.gower((1,), (2,), {0: 5}), "the ranges are {0: 5}"),
    "distance by name": (
        lambda: knnref.predict([[1]], "a", [[1]], 1, "manhattan"),
        "pass a function",
    ),
    "distance that needs p": (
        lambda: knnref.predict([[1]], "a", [[1]], 1, knnref.minkowski),
        "a third argument",
    ),
    "zero row": (
        lambda: knnref.predict([[1], [1], [0]], "abc", [[1]], 1, knnref.cosine),
        "row 2 is all",
    ),
    "count in a 0/1 row": (
        lambda: knnref.predict([[1], [1], [2]], "abc", [[1]], 1, knnref.jaccard),
        "row 2, col",
    ),
    "too few labels": (lambda: knnref.sort_by_distance([3, 2, 1], "ab"), "got 3 rows but 2 labels"),
    "negative k": (lambda: knnref.top_k([(1, "a")], -1), "k is -1"),
    "mean of text": (lambda: knnref.mean([(1, "yes")]), "the target of row 0 is 'yes'"),
    "too few weights": (
        lambda: knnref.weighted_vote([(1, "a"), (2, "b")], [1]),
        "1 weights for 2 neighbours",
    ),
    "negative weight": (
        lambda: knnref.weighted_mean([(1, 5), (2, 6)], [2, -1]),
        "give numbers from 0 up",
    ),
    "weights of 0": (lambda: knnref.weighted_median([(1, 5)], [0]), "not all 0"),
    "place off the globe": (lambda: knnref.great_circle((91, 0), (0, 0)), "row 0 .* is no place"),
    "place with a height": (lambda: knnref.great_circle((1, 2, 3), (1, 2, 3)), "has 3 columns"),
    "number as a word": (lambda: knnref.levenshtein("a", 7), "row 1 is 7"),
    "scores of 0": (lambda: knnref.probabilities({"a": 0}), "not all 0"),
    "vote of nobody": (lambda: knnref.majority_vote([]), "no row can vote"),
    "all at infinity": (
        lambda: knnref.predict([[1]], "a", [[1]], 1, lambda x, y: math.inf),
        "no row can vote",
    ),
    "NaN for one row": (
        lambda: knnref.predict([1, math.nan], "ab", [0], 1, lambda x, y: y),
        "distance to row 1 is nan",
    ),
}


@pytest.mark.parametrize(("call", "message"), MISTAKES.values(), ids=MISTAKES)
def test_a_mistake_is_named(call, message):
    with pytest.raises(InputError, match=message):
        call()


@pytest.mark.parametrize(
    "module", [algorithm, distances, votes, regression], ids=lambda m: m.__name__
)
def test_a_public_name_shows_its_formula(module):
    names = [name for name in knnref.__all__ if inspect.isfunction(vars(module).get(name))]
    assert len(names) >= 4
    for name in names:
        public, formula = getattr(knnref, name), getattr(module, name)
        assert inspect.getsource(public) == inspect.getsource(formula)
        assert public.__doc__ == formula.__doc__


@pytest.mark.parametrize("unit", [2.0**-1060, 2.0**-600, 1, 2.0**600, 2.0**1020], ids=str)
def test_distances_hold_over_the_whole_range_of_floats(unit):
    x, y = (3 * unit, 0), (0, 4 * unit)
    assert (knnref.euclidean(x, y), knnref.manhattan(x, y)) == (5 * unit, 7 * unit)
    assert knnref.minkowski(x, y, 3) == pytest.approx(91 ** (1 / 3) * unit, rel=1e-4, abs=0)
    assert (knnref.cosine(x, y), knnref.cosine(x, x)) == (1, 0)
    assert knnref.predict([y, x], "yx", [(2 * unit, 0)], 1) == ["x"]


def test_a_mean_is_rounded_once_and_never_overflows():
    assert knnref.mean([(0, 1e20), (0, 3.0), (0, -1e20)]) == 1
    huge = [(1, 1.7e308), (2, 1.7e308)]
    assert knnref.mean(huge) == knnref.median(huge) == 1.7e308
    assert knnref.weighted_mean(huge, [9, 9]) == knnref.weighted_median(huge, [9, 9]) == 1.7e308


def test_labels_that_cannot_be_compared_still_settle_a_draw():
    neighbors = [(1, None), (1, "a"), (1, 7)]
    assert knnref.majority_vote(neighbors) == knnref.weighted_vote(neighbors, [2, 2, 2]) == 7
    assert knnref.arg_max({None: 1, "a": 1}, neighbors) == "a"
    assert knnref.predict([[1]] * 3, [None, "a", 7], [[0]], 3) == [7]
