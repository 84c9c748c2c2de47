"""Bad input raises InputError, names the place and the mend, and changes nothing."""

import math
import pickle
from datetime import date, timedelta
from decimal import Decimal

import pytest

import knnref
from knnref import (
    InputError,
    KNeighborsClassifier,
    KNeighborsRegressor,
    NearestNeighbors,
    Preprocessor,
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


@pytest.mark.parametrize(("X", "message"), BAD_ROWS)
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
)
def test_a_bad_option_is_refused_at_once(params, message):
    with pytest.raises(InputError, match=message):
        KNeighborsClassifier(**params)
    model = fitted()
    with pytest.raises(InputError, match=message):
        model.set_params(**params)
    assert model.get_params() == fitted().get_params()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: NearestNeighbors(1).fit([]), "there are no rows"),
        (lambda: NearestNeighbors(1).fit([[]]), "row 0 has no columns"),
        (lambda: NearestNeighbors(1, metric="jaccard").fit([]), "there are no rows"),
        (lambda: knnref.predict([], [], [[1]], 1), "there are no rows"),
        (lambda: knnref.predict([[1]], "a", [[1]], 2), "k is 2, but there are only n = 1 rows"),
        (lambda: knnref.predict([[1]], "a", [[1]], 0), "k is 0"),
        (lambda: KNeighborsClassifier().predict([[1]]), "call fit first"),
        (lambda: fitted().predict([[1, 2, 3]]), "3 columns, but the training rows have 2"),
        (lambda: fitted().kneighbors([[1, 2]], 3), "k is 3, but there are only n = 2"),
        (lambda: fitted().kneighbors(None, 2), "k is 2, but there are only n = 1"),
        (lambda: fitted().explain([[1, 2]]), "explain takes one row"),
        (lambda: fitted().set_params(k=1), "parameter='k' is unknown; choose from 'n_neighbors'"),
        (lambda: fitted(class_weight={"A": 2}), "class_weight names 'A', which labels no row"),
        (
            lambda: fitted(class_weight={"a": 0}).predict([[1, 0]]),
            "weight 0; raise .* class_weight",
        ),
        (lambda: fitted(metric="cosine").predict([[1, 1], [0, 0]]), "row 1 is all zeros"),
        (lambda: fitted(metric="hamming").predict([[None, 1]]), "row 0, column 0 is None"),
        (lambda: fitted(metric="jaccard").predict([[1, 2]]), "row 0, column 1 is 2, but Jaccard"),
        (lambda: fitted(metric="jaccard").predict([{1}]), "row 0 is a set, unlike the training"),
        (lambda: fitted(metric="gower").predict([[1, "x"]]), "column 1 is 'x', .* holds numbers"),
        (lambda: fitted(metric=lambda x, y: math.nan).predict([[1]]), "distance to row 0 is nan"),
        (lambda: fitted(metric=lambda x, y: None).predict([[1]]), "distance to row 0 is None"),
        (lambda: fitted(weights=lambda d: -1).predict([[1, 0]]), "weight at distance 0.0 is -1"),
        (lambda: fitted(weights=lambda d: 0).predict([[1, 0]]), "every neighbour has weight 0"),
        (lambda: fitted(weights=lambda d: 1 / d).predict([[1, 0]]), "use weights='distance'"),
        (lambda: KNeighborsRegressor(aggregate="mode"), "aggregate='mode' is unknown"),
        (lambda: KNeighborsRegressor(1).fit([[1]], ["a"]), "target of row 0 is 'a'"),
        (lambda: KNeighborsRegressor(1).fit([[1]], [math.nan]), "target of row 0 is nan"),
        (lambda: knnref.euclidean((1.0, 2.0), (1.0,)), "row 1 has 1 columns, but row 0 has 2"),
        (lambda: knnref.chebyshev((1.0, math.nan), (1.0, 2.0)), "row 0, column 1 is nan"),
        (lambda: knnref.minkowski((1,), (2,), -1), "p is -1"),
        (lambda: knnref.cosine((1, 1), (0, 0)), "row 1 is all zeros"),
        (lambda: knnref.hamming((1, None), (1, 2)), "row 0, column 1 is None"),
        (lambda: knnref.jaccard({1}, (1, 0)), "row 0 is a set and row 1 is not"),
        (lambda: knnref.gower((1, 2), (1, 2), (1,)), "give a list of 2, one for each column"),
        (lambda: knnref.gower((1,), (1,), (-1,)), "the range of column 0 is -1"),
        (lambda: knnref.gower(("a",), ("b",), (1,)), "row 0, column 0 is 'a'"),
        (lambda: Preprocessor("minmax"), "scale='minmax' is unknown"),
        (lambda: Preprocessor().transform([[1]]), "call fit first"),
        (lambda: Preprocessor().fit([[1], [2], ["3o"]]), "row 2, column 0 is '3o'"),
        (lambda: Preprocessor().fit([["a"]]).transform([[1]]), "the column holds categories"),
        (lambda: Preprocessor(categorical=[3]).fit([[1]]), "there is no column 3"),
        (
            lambda: Preprocessor(column_weights=[1, 2]).fit([[1]]),
            "a weight for each of the 1 columns",
        ),
        (lambda: Preprocessor(categorical=[False, True]).fit([[1, 2]]), "no column False"),
        (lambda: Preprocessor(categorical="zip"), "give a list of columns"),
        (lambda: Preprocessor().fit([[f"id{i}"] for i in range(8000)]), "8,000 categories"),
        (lambda: Preprocessor().fit([[date(2020, 1, 1)]]), "turn a date or a duration into"),
        (lambda: fitted(metric="gower").fit([[timedelta(1)]], "a"), "turn a date or a duration"),
        (lambda: knnref.gower((1,), (2,), {0: 5}), "the ranges are {0: 5}"),
        (lambda: knnref.predict([[1]], "a", [[1]], 1, "manhattan"), "pass a function"),
        (lambda: knnref.predict([[1]], "a", [[1]], 1, knnref.minkowski), "a third argument"),
        (lambda: knnref.predict([[1], [1], [0]], "abc", [[1]], 1, knnref.cosine), "row 2 is all"),
        (lambda: knnref.predict([[1], [1], [2]], "abc", [[1]], 1, knnref.jaccard), "row 2, col"),
        (lambda: knnref.sort_by_distance([3, 2, 1], "ab"), "got 3 rows but 2 labels"),
        (lambda: knnref.top_k([(1, "a")], -1), "k is -1"),
        (lambda: knnref.mean([(1, "yes")]), "the target of row 0 is 'yes'"),
        (lambda: knnref.weighted_vote([(1, "a"), (2, "b")], [1]), "1 weights for 2 neighbours"),
        (lambda: knnref.weighted_mean([(1, 5), (2, 6)], [2, -1]), "give numbers from 0 up"),
        (lambda: knnref.weighted_median([(1, 5)], [0]), "not all 0"),
    ],
)
def test_other_mistakes_are_named(call, message):
    with pytest.raises(InputError, match=message):
        call()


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
