"""The estimators' containers, parameters, explanations and pickles."""

import pickle
from array import array
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timezone
from decimal import Decimal
from enum import Enum
from fractions import Fraction
from functools import partial
from itertools import permutations
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import knnref
from knnref import InputError, KNeighborsClassifier, KNeighborsRegressor, NearestNeighbors

X, Y = [[0, 0], [1, 0], [5, 5], [6, 5]], ["low", "low", "high", "high"]


class Frame:
    """As much of a DataFrame as matters here: iterating over it gives the column names."""

    def __init__(self, rows, columns=("x", "y")):
        self.rows, self.columns = rows, columns

    def __iter__(self):
        return iter(self.columns)

    def itertuples(self, index, name):
        return map(tuple, self.rows)


@pytest.mark.parametrize(
    "container",
    [
        lambda rows: tuple(map(tuple, rows)),
        lambda rows: (iter(row) for row in rows),
        lambda rows: [array("d", row) for row in rows],
        lambda rows: [[Fraction(x), Decimal(y)] for x, y in rows],
        Frame,
    ],
)
def test_rows_come_in_any_container(container):
    model = KNeighborsClassifier(3).fit(container(X), iter(Y))
    assert model.predict(container([[1, 1], [5, 4]])) == ["low", "high"]
    assert knnref.predict(container(X), iter(Y), container([[1, 1]]), 3) == ["low"]


def test_named_columns_must_keep_their_order():
    model = KNeighborsClassifier(1).fit(Frame(X), Y)
    with pytest.raises(InputError, match="same columns in the same order"):
        pickle.loads(pickle.dumps(model)).predict(Frame(X, ("y", "x")))
    with pytest.raises(InputError, match="same columns in the same order"):
        knnref.predict(Frame(X), Y, Frame(X, ("y", "x")), 1)


@pytest.mark.parametrize("metric", ["euclidean", lambda a, b: abs(a[0] - b[0])])
def test_fit_copies_the_rows(metric):
    rows, labels = [[0.0], [9.0]], ["a", "b"]
    model = KNeighborsClassifier(1, metric=metric).fit(rows, labels)
    rows[0][0], labels[0] = 99.0, "c"
    rows.clear()
    assert model.predict([[1]]) == ["a"]


def test_an_own_distance_takes_any_objects():
    model = KNeighborsClassifier(1, metric=lambda a, b: abs(len(a) - len(b)))
    assert model.fit(["ox", "elephant"], ["short", "long"]).predict(["giraffe"]) == ["long"]


@pytest.mark.parametrize("name", ["euclidean", "manhattan", "chebyshev", "cosine", "hamming"])
def test_a_metric_goes_by_its_name_or_its_function(name):
    expected = [[getattr(knnref, name)((1, 2), (4, 7))]]
    for metric in (name, getattr(knnref, name)):
        assert NearestNeighbors(1, metric=metric).fit([(4, 7)]).kneighbors([(1, 2)])[0] == expected


def test_no_queries_give_no_answers():
    for metric in ("euclidean", "jaccard", "gower"):
        assert KNeighborsClassifier(1, metric=metric).fit([[1, 0]], "a").predict([]) == []


def test_labels_of_any_kinds_have_one_order():
    colour = Enum("colour", "red blue")
    labels = [9, 10, "a", (1, "x"), frozenset({2}), None, colour.red, colour.blue]
    orders = {
        tuple(KNeighborsClassifier(1).fit([[0]] * 8, labels[i:] + labels[:i]).classes_)
        for i in range(8)
    }
    (order,) = orders
    for pair in permutations(order, 2):
        winner = KNeighborsClassifier(2).fit([[0], [0]], pair).predict([[0]])
        assert winner == [min(pair, key=order.index)]


def test_class_weights_multiply_the_scores():
    rows, labels = [[0], [1], [2], [3]], "aaab"
    for class_weight, expected in [({"b": 9}, [0.25, 0.75]), ("balanced", [0.5, 0.5])]:
        model = KNeighborsClassifier(4, class_weight=class_weight).fit(rows, labels)
        assert model.predict_proba([[0]]) == [expected]


def test_a_shared_tie_gives_the_weighted_median():
    rows, values = [[0], [1], [1], [1]], [10, 20, 30, 40]
    assert KNeighborsRegressor(2, aggregate="median").fit(rows, values).predict([[0]]) == [15]
    assert KNeighborsRegressor(2).fit(rows, values).predict([[0]]) == [20]


def test_many_identical_rows_keep_their_mean_as_they_grow():
    model = KNeighborsRegressor(2).fit([[0]] + [[1]] * 101, [10, *range(101)])
    assert model.predict([[0]]) == [30]
    assert model.partial_fit([[1]] * 100, range(101, 201)).predict([[0]]) == [55]


def test_gower_ranges_follow_partial_fit():
    model = NearestNeighbors(1, metric="gower").fit([(0, "a"), (10, "b")])
    assert model.kneighbors([(2, "a")])[0] == [[0.1]]
    assert model.partial_fit([(20, None)]).kneighbors([(2, "a")])[0] == [[0.05]]


def test_kneighbors_without_rows_leaves_each_row_out_by_index():
    model = NearestNeighbors(1).fit([[2], [2], [2], [8]])
    assert model.kneighbors(return_distance=False) == [[1], [0], [0], [0]]


def test_scores():
    assert KNeighborsClassifier(1).fit(X, Y).score(X, ["low"] * 3 + ["high"]) == 0.75
    assert KNeighborsRegressor(1).fit([[0], [1]], [1, 3]).score([[0], [1]], [0, 4]) == 0.75


def test_a_changed_parameter_takes_effect():
    model = NearestNeighbors(1, metric="jaccard").fit([[1, 1, 0], [0, 0, 1]])
    model.metric = "manhattan"
    assert model.set_params(n_neighbors=2).kneighbors([[1, 1, 1]]) == ([[1, 2]], [[0, 1]])
    assert repr(model) == "NearestNeighbors(n_neighbors=2, metric='manhattan')"


def test_an_explanation_prints_its_tie_and_its_draw():
    model = KNeighborsClassifier(2).fit([[0], [2], [-2], [9]], ["pear", "fig", "fig", "fig"])
    assert str(model.explain([0])).splitlines() == [
        "row  distance  label  weight  share",
        "  0         0  pear        1  50.0%",
        "  1         2  fig       0.5  25.0%",
        "  2         2  fig       0.5  25.0%",
        "Scores: fig 1 (50.0%), pear 1 (50.0%)",
        "Tie: 2 rows tie for the last place, and each has 1/2 of a vote.",
        "Draw: fig and pear score the same; pear has the nearest voter.",
        "Prediction: pear",
    ]
    first = model.set_params(ties="first").explain([0])
    assert [voter.row for voter in first.voters] == [0, 1]
    assert "the earliest in the data got in" in str(first)
    assert isinstance(first, knnref.Explanation)


def test_an_explanation_escapes_its_labels():
    assert "\x1b" not in str(KNeighborsClassifier(1).fit([[0]], ["\x1b[2J"]).explain([0]))


def test_a_regression_is_explained_by_its_shares():
    why = KNeighborsRegressor(2, weights="distance").fit([[1], [4]], [10, 60]).explain([0])
    assert [(v.label, v.weight, v.share) for v in why.voters] == [(10, 1, 0.8), (60, 0.25, 0.2)]
    assert (why.prediction, why.scores, why.tie, why.draw) == (20, {}, None, ())


@pytest.mark.parametrize("metric", ["minkowski", "cosine", "hamming", "jaccard", "gower"])
def test_a_pickle_holds_the_rows_and_no_index(metric):
    rows = [[1, i % 2, i % 3 == 0, i % 5 == 0] for i in range(30)]
    model = KNeighborsClassifier(3, metric=metric, p=3, algorithm="bitplanes").fit(rows, "abc" * 10)
    before = pickle.dumps(model)
    expected = model.predict_proba(rows)
    assert pickle.dumps(model) == before
    assert pickle.loads(before).predict_proba(rows) == expected


def test_models_saved_in_format_1_still_open():
    saved = (Path(__file__).parent / "models-format-1.pickle").read_bytes()
    classifier, regressor, neighbors, preprocessor = pickle.loads(saved)
    assert classifier.predict_proba([(1, "red")]) == [[0.25, 0.75]]
    assert regressor.predict([[0]]) == [15]
    assert neighbors.kneighbors([[1, 0, 0]]) == ([[0.5]], [[0]])
    assert preprocessor.transform([(5, "red")]) == [(0.5, 0, 1)]


def test_identical_rows_keep_their_median_as_they_grow():
    model = KNeighborsRegressor(aggregate="median").fit([[1]] * 100, range(100))
    assert model.predict([[0]]) == [49.5]
    assert model.partial_fit([[1]], [1000]).predict([[0]]) == [50]


@pytest.mark.parametrize("distance", range(1, 40))
def test_weighing_identical_rows_keeps_an_exact_half_and_a_draw(distance):
    rows = [[distance]] * 6 + [[-distance]] * 2 + [[99]]
    model = KNeighborsRegressor(8, weights="distance", aggregate="median")
    assert model.fit(rows, [1, 1, 1, 8, 8, 8, 2, 9, 0]).predict([[0]]) == [5]
    rows = [[distance]] * 10 + [[-distance]] * 4
    model = KNeighborsClassifier(14, weights="distance").fit(rows, "aaabbbbbbbaaaa")
    assert model.explain([0]).draw == ("a", "b")


@given(
    st.lists(
        st.sampled_from([0.1, 1, 2, 7, -1e20, 1e308]) | st.floats(-9, 9), min_size=2, max_size=9
    ),
    st.randoms(use_true_random=True),
    st.sampled_from(["uniform", "distance"]),
    st.sampled_from(["mean", "median", None]),
    st.sampled_from([1, 5, 60, 150]),
)
def test_crowds_vote_as_their_rows_would_one_by_one(values, rng, weights, aggregate, k):
    kind = partial(KNeighborsRegressor, aggregate=aggregate) if aggregate else KNeighborsClassifier
    # Under a distance of the user's own, identical rows are not gathered.
    models = [
        kind(k, weights=weights, metric=m) for m in ("manhattan", lambda a, b: abs(a[0] - b[0]))
    ]
    for size in (200, 3):
        rows = [[x] for x in rng.choices([0, 3, 6, 9], [40, 1, 40, 20], k=size)]
        labels = rng.choices(values, k=size)
        gathered, apart = (
            m.partial_fit(rows, labels).predict([[0], [3], [4], [7.5]]) for m in models
        )
        assert gathered == apart


@pytest.mark.parametrize("algorithm", ["auto", "textbook"])
def test_an_own_distance_is_read_as_a_float(algorithm):
    model = NearestNeighbors(1, metric=lambda a, b: Fraction(1, 3), algorithm=algorithm)
    assert model.fit(["a"]).kneighbors(["b"])[0] == [[1 / 3]]


def test_the_textbooks_weights_go_by_their_function_too():
    model = KNeighborsClassifier(2, weights=knnref.inverse_square).fit([[1], [2]], "ab")
    assert model.predict_proba([[0]]) == [[0.8, 0.2]]


def test_class_weights_are_copied():
    class_weight = {"a": 3}
    model = KNeighborsClassifier(2, class_weight=class_weight).fit([[1], [2]], "ab")
    class_weight["a"] = -3
    assert model.predict_proba([[0]]) == [[0.75, 0.25]]


def test_times_with_and_without_a_zone_can_both_be_labels():
    labels = [datetime(2020, 1, 1, tzinfo=timezone.utc), datetime(2020, 1, 1)]
    assert KNeighborsClassifier(1).fit([[0], [1]], labels[::-1]).classes_ == labels


def test_labels_that_a_worker_could_not_return_are_refused():
    with ThreadPoolExecutor(1) as pool, pytest.raises(InputError, match="copy of a label"):
        KNeighborsClassifier(1).fit([[0]], [object()]).predict([[0]], executor=pool)
