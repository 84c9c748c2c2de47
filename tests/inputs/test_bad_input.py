"""Bad input to an estimator is refused with its place and a remedy, and changes nothing."""

import math
import pickle
from datetime import timedelta
from decimal import Decimal

import pytest

import knnref
from knnref import (
    InputError,
    KNeighborsClassifier,
    KNeighborsRegressor,
    NearestNeighbors,
)

BAD_ROWS = [
    ([[1, 2], [3]], r"row 1 has 1 columns, but .* 2; give every row the same columns"),
    ([[1, 2], [3, math.nan]], "row 1, column 1 is nan, which is a gap; .* Preprocessor"),
    ([[1, 2], [None, 4]], "row 1, column 0 is None, which is a gap"),
    ([[1, 2], [3, "4"]], "row 1, column 1 is '4', which is not a number; .* metric='gower'"),
    ([[1, 2], [3, 4j]], "row 1, column 1 is 4j, which is not a number"),
    ([[1, 2], [math.inf, 4]], "row 1, column 0 is inf, which is beyond the range of floats"),
    ([[1, 2], [10**400, 4]], "row 1, column 0 is a 1329-bit integer, which is beyond"),
    ([[1, 2], [Decimal("NaN"), 4]], "row 1, column 0 .* a gap"),
    ([1, 2], r"row 0 is the single value 1, so this is one flat row .* write \[row\]"),
    (["ab", "cd"], "row 0 is the single value 'ab'"),
    ([{"a": 1, "b": 2}] * 2, "row 0 is a dict"),
    ([{1, 2}, {3, 4}], "row 0 is a set, .* metric='jaccard'"),
    ({"a": [1, 2], "b": [3, 4]}, "expected a list of rows, not dict"),
    (7, "expected a list of rows, not int"),
]


def fitted(**params):
    return KNeighborsClassifier(1, **params).fit([[1, 0], [0, 1]], "ab")


def test_the_error_is_a_value_error():
    assert issubclass(InputError, ValueError)


@pytest.mark.parametrize(
    ("X", "message"),
    BAD_ROWS,
    ids=[
        "ragged",
        "NaN",
        "None",
        "text",
        "complex",
        "infinity",
        "huge integer",
        "decimal NaN",
        "flat",
        "words",
        "dicts",
        "sets",
        "dict of columns",
        "number",
    ],
)
def test_bad_rows_are_named_and_change_nothing(X, message):
    model = fitted()
    before = pickle.dumps(model)
    for call in [
        lambda: model.fit(X, "xy"),
        lambda: model.partial_fit(X, "xy"),
        lambda: model.predict(X),
        lambda: model.kneighbors(X),
        lambda: knnref.predict(X, "xy", [[0, 0]], 1),
        lambda: knnref.predict([[0, 0]], "x", X, 1),
    ]:
        with pytest.raises(InputError, match=message):
            call()
    assert pickle.dumps(model) == before
    assert model.classes_ == ["a", "b"]


@pytest.mark.parametrize(
    ("y", "message"),
    [
        ("abc", "got 2 rows but 3 labels"),
        (["a", math.nan], "the label of row 1 is nan"),
        ([["a"], ["b"]], r"the label of row 0 is \['a'\], which is not hashable"),
        (None, "expected a list of labels"),
        ({"a", "b"}, "expected a list of labels, not set"),
    ],
    ids=["too many", "NaN", "lists", "None", "set"],
)
def test_bad_labels_are_named_and_change_nothing(y, message):
    model = fitted()
    before = pickle.dumps(model)
    for fit in (model.fit, model.partial_fit):
        with pytest.raises(InputError, match=message):
            fit([[1, 1], [2, 2]], y)
    assert pickle.dumps(model) == before


@pytest.mark.parametrize(
    ("params", "message"),
    [
        ({"n_neighbors": 0}, "n_neighbors is 0; give a whole number from 1 up"),
        ({"n_neighbors": 2.5}, "n_neighbors is 2.5"),
        ({"n_neighbors": True}, "n_neighbors is True"),
        ({"weights": "inverse"}, "weights='inverse' is unknown; choose from 'uniform', 'dist"),
        ({"metric": "l2"}, "metric='l2' is unknown; .*'euclidean'.* a function"),
        ({"metric": ["gower"]}, r"metric=\['gower'\] is unknown"),
        ({"ties": "random"}, "ties='random' is unknown; choose from 'share', 'first'"),
        ({"algorithm": "ball_tree"}, "algorithm='ball_tree' is unknown; choose from 'auto'"),
        ({"p": 0}, "p is 0; Minkowski distance needs a number above 0"),
        ({"p": math.nan}, "p is nan"),
        ({"class_weight": "auto"}, "class_weight='auto' is unknown"),
        ({"class_weight": {"a": -1}}, "the class_weight of 'a' is -1"),
        ({"n_jobs": 0}, "n_jobs .* is 0"),
    ],
    ids=lambda case: str(case) if isinstance(case, dict) else "",
)
def test_a_bad_option_is_refused_at_once(params, message):
    with pytest.raises(InputError, match=message):
        KNeighborsClassifier(**params)
    model = fitted()
    with pytest.raises(InputError, match=message):
        model.set_params(**params)
    assert model.get_params() == fitted().get_params()


def test_partial_fit_leaves_the_check_of_k_to_the_query():
    model = KNeighborsClassifier(2).partial_fit([[1]], "a")
    with pytest.raises(InputError, match="k is 2, but there are only n = 1 rows"):
        model.predict([[1]])
    assert model.partial_fit([[3]], "b").predict([[3]]) == ["b"]


def test_a_refused_refit_keeps_the_old_rows():
    model = KNeighborsClassifier(2).fit([[1], [2]], "aa")
    with pytest.raises(InputError, match="k is 2"):
        model.fit([[1]], "b")
    assert model.predict([[1]]) == ["a"]


MISTAKES = {
    "no rows": (lambda: NearestNeighbors(1).fit([]), "there are no rows"),
    "no columns": (lambda: NearestNeighbors(1).fit([[]]), "row 0 has no columns"),
    "no sets": (lambda: NearestNeighbors(1, metric="jaccard").fit([]), "there are no rows"),
    "not fitted": (lambda: KNeighborsClassifier().predict([[1]]), "call fit first"),
    "wide query": (
        lambda: fitted().predict([[1, 2, 3]]),
        "3 columns, but the training rows have 2",
    ),
    "k above n in kneighbors": (
        lambda: fitted().kneighbors([[1, 2]], 3),
        "k is 3, but there are only n = 2",
    ),
    "k above the others": (
        lambda: fitted().kneighbors(None, 2),
        "k is 2, but there are only n = 1",
    ),
    "explain of a table": (lambda: fitted().explain([[1, 2]]), "explain takes one row"),
    "unknown parameter": (
        lambda: fitted().set_params(k=1),
        "parameter='k' is unknown; choose from 'n_neighbors'",
    ),
    "misspelt class": (
        lambda: fitted(class_weight={"A": 2}),
        "class_weight names 'A', which labels no row",
    ),
    "class weights of 0": (
        lambda: fitted(class_weight={"a": 0}).predict([[1, 0]]),
        "weight 0; raise .* class_weight",
    ),
    "zero query under cosine": (
        lambda: fitted(metric="cosine").predict([[1, 1], [0, 0]]),
        "row 1 is all zeros",
    ),
    "gap under Hamming": (
        lambda: fitted(metric="hamming").predict([[None, 1]]),
        "row 0, column 0 is None",
    ),
    "count under Jaccard": (
        lambda: fitted(metric="jaccard").predict([[1, 2]]),
        "row 0, column 1 is 2, but Jaccard",
    ),
    "set after 0/1 rows": (
        lambda: fitted(metric="jaccard").predict([{1}]),
        "row 0 is a set, unlike the training",
    ),
    "text among Gower's numbers": (
        lambda: fitted(metric="gower").predict([[1, "x"]]),
        "column 1 is 'x', .* holds numbers",
    ),
    "distance of NaN": (
        lambda: fitted(metric=lambda x, y: math.nan).predict([[1]]),
        "distance to row 0 is nan",
    ),
    "distance of None": (
        lambda: fitted(metric=lambda x, y: None).predict([[1]]),
        "distance to row 0 is None",
    ),
    "negative weight": (
        lambda: fitted(weights=lambda d: -1).predict([[1, 0]]),
        "weight at distance 0.0 is -1",
    ),
    "weights of 0": (
        lambda: fitted(weights=lambda d: 0).predict([[1, 0]]),
        "every neighbour has weight 0",
    ),
    "weight divides by 0": (
        lambda: fitted(weights=lambda d: 1 / d).predict([[1, 0]]),
        "use weights='distance'",
    ),
    "unknown aggregate": (
        lambda: KNeighborsRegressor(aggregate="mode"),
        "aggregate='mode' is unknown",
    ),
    "text target": (lambda: KNeighborsRegressor(1).fit([[1]], ["a"]), "target of row 0 is 'a'"),
    "NaN target": (lambda: KNeighborsRegressor(1).fit([[1]], [math.nan]), "target of row 0 is nan"),
    "duration under Gower": (
        lambda: fitted(metric="gower").fit([[timedelta(1)]], "a"),
        "turn a date or a duration",
    ),
    "window below k": (lambda: NearestNeighbors(5, max_rows=4), "max_rows is 4; .* from 5 up"),
    "negative radius": (lambda: fitted().radius_neighbors([[1, 1]], -1), "radius is -1"),
    "row never added": (lambda: fitted().remove([2]), "row 2 has not been added"),
    "row removed twice": (lambda: fitted().remove([0]).remove([0]), "row 0 is removed already"),
    "one row number": (lambda: fitted().remove(0), "give a list of row numbers"),
    "mask of rows": (lambda: fitted().remove([True, False]), "a row number is True"),
    "all rows removed": (lambda: fitted().remove([0, 1]).predict([[1, 1]]), "has no rows"),
    "negative sample weight": (
        lambda: fitted().fit([[1]], "a", [-1]),
        "sample weight of row 0 is -1",
    ),
    "too few sample weights": (lambda: fitted().fit([[1], [2]], "ab", [1]), "but 1 sample weights"),
    "sample weights of 0": (lambda: fitted().fit([[1]], "a", [0]).predict([[1]]), "has weight 0"),
    "ragged targets": (
        lambda: KNeighborsRegressor(1).fit([[1], [2]], [[1, 2], [3]]),
        "row 1 has 1",
    ),
    "more targets later": (
        lambda: KNeighborsRegressor(1).fit([[1]], [1]).partial_fit([[2]], [[1, 2]]),
        "row 0 has 2 target",
    ),
    "longitude first": (lambda: fitted(metric="great_circle").predict([[139, 35]]), "the latitude"),
    "numbers as words": (lambda: fitted(metric="levenshtein"), "edit distance compares strings"),
    "coverage in per cent": (
        lambda: KNeighborsRegressor(1).fit([[1], [2]], [1, 2]).predict_interval([[1]], 90),
        "coverage is 90; give a share",
    ),
    "too few rows for an interval": (
        lambda: KNeighborsRegressor(1).fit([[1], [2]], [1, 2]).predict_interval([[1]]),
        "2 held-out rows cannot vouch",
    ),
}


@pytest.mark.parametrize(("call", "message"), MISTAKES.values(), ids=MISTAKES)
def test_a_mistake_is_named(call, message):
    with pytest.raises(InputError, match=message):
        call()
