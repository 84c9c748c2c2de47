"""The adapter in scikit-learn's tools, with scikit-learn's own estimators as the oracle."""

import math
import pickle
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import clone, neighbors
from sklearn.model_selection import GridSearchCV, cross_val_predict, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils import estimator_checks

import knnref
from knnref.search import ALGORITHMS
from knnref.sklearn import KNeighborsClassifier, KNeighborsRegressor, NearestNeighbors

ROOT = Path(__file__).resolve().parents[2]
RANDOM = np.random.default_rng(0)
X, NEW = RANDOM.normal(size=(150, 4)), RANDOM.normal(size=(30, 4))
VALUES = X[:, 0] - X[:, 1] + RANDOM.normal(size=len(X))
TWO = (VALUES > 0).astype(int)  # With an odd k, two classes cannot draw.
THREE = np.array(["low", "middle", "high"])[np.digitize(VALUES, [-1, 1])]

CLASSIFIERS = KNeighborsClassifier, neighbors.KNeighborsClassifier
REGRESSORS = KNeighborsRegressor, neighbors.KNeighborsRegressor


def test_importing_knnref_loads_nothing_third_party():
    code = "import sys, knnref; print({'numpy', 'sklearn', 'knnref.sklearn'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True) == "set()\n"


@pytest.mark.parametrize("adapter", [KNeighborsClassifier, KNeighborsRegressor])
def test_the_parameters_are_the_plain_estimators(adapter):
    plain = getattr(knnref, adapter.__name__)().get_params()
    assert adapter().get_params() == {**plain, "leaf_size": 30}


# One of the checks hands scikit-learn's own code a NaN to cast.
@pytest.mark.filterwarnings("ignore:invalid value encountered in cast")
@pytest.mark.filterwarnings("default::sklearn.exceptions.DataConversionWarning")
@pytest.mark.parametrize(
    ("model", "excused"),
    [
        (KNeighborsClassifier(), {"check_classifiers_train"}),
        (KNeighborsClassifier(weights="distance"), set()),
        (KNeighborsRegressor(), set()),
        (NearestNeighbors(), set()),
    ],
    ids=repr,
)
def test_check_estimator(model, excused, monkeypatch):
    monkeypatch.delenv("SCIPY_ARRAY_API", raising=False)
    results = estimator_checks.check_estimator(model, on_fail=None, on_skip=None)
    unpassed = {r["check_name"]: r["exception"] for r in results if r["status"] != "passed"}
    assert len(results) > 35
    assert set(unpassed) - {"check_array_api_input"} == excused, unpassed
    page = (ROOT / "docs/scikit-learn.md").read_text(encoding="utf-8")
    assert set(unpassed) <= set(re.findall(r"^\| `(check_\w+)`", page, re.MULTILINE))
    estimator_checks.check_dataframe_column_names_consistency(type(model).__name__, model)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize(
    "params",
    [{}, {"p": 1}, {"p": 3}, {"metric": "chebyshev"}, {"metric": "cosine"}],
    ids=str,
)
def test_the_answers_agree_where_nothing_ties(params, algorithm):
    for weights, y in [("uniform", TWO), ("distance", THREE)]:
        ours = KNeighborsClassifier(weights=weights, algorithm=algorithm, **params).fit(X, y)
        theirs = neighbors.KNeighborsClassifier(weights=weights, **params).fit(X, y)
        assert_array_equal(ours.classes_, theirs.classes_, strict=True)
        assert_array_equal(ours.predict(NEW), theirs.predict(NEW), strict=True)
        assert_allclose(ours.predict_proba(NEW), theirs.predict_proba(NEW))
        assert_allclose(ours.kneighbors(NEW)[0], theirs.kneighbors(NEW)[0])
        assert_array_equal(ours.kneighbors(NEW)[1], theirs.kneighbors(NEW)[1])
        ours = KNeighborsRegressor(weights=weights, algorithm=algorithm, **params).fit(X, VALUES)
        theirs = neighbors.KNeighborsRegressor(weights=weights, **params).fit(X, VALUES)
        assert_allclose(ours.predict(NEW), theirs.predict(NEW))


def test_the_neighbours_of_the_training_rows_agree():
    assert_array_equal(*(c().fit(X, TWO).kneighbors(None, 3, False) for c in CLASSIFIERS))


@pytest.mark.parametrize(
    ("pair", "y", "scoring"),
    [
        *((CLASSIFIERS, TWO, name) for name in ["accuracy", "roc_auc", "neg_log_loss", "f1"]),
        (CLASSIFIERS, np.array(["no", "yes"])[TWO], "roc_auc"),
        (CLASSIFIERS, THREE, "roc_auc_ovr"),
        (REGRESSORS, VALUES, None),
        (REGRESSORS, VALUES, "neg_root_mean_squared_error"),
    ],
)
def test_a_grid_search_over_a_pipeline_scores_as_with_scikit_learns_own(pair, y, scoring):
    def scores(estimator):
        grid = {f"{estimator.__name__.lower()}__n_neighbors": [1, 5, 9]}
        steps = make_pipeline(StandardScaler(), estimator())
        search = GridSearchCV(steps, grid, scoring=scoring, cv=3, error_score="raise")
        return search.fit(X, y).cv_results_["mean_test_score"]

    assert_allclose(*map(scores, pair), equal_nan=False)


@pytest.mark.parametrize(
    ("pair", "y", "method"),
    [
        (CLASSIFIERS, TWO, "predict"),
        (CLASSIFIERS, THREE, "predict_proba"),
        (REGRESSORS, VALUES, "predict"),
    ],
)
def test_cross_val_predict(pair, y, method):
    assert_allclose(*(cross_val_predict(estimator(), X, y, method=method) for estimator in pair))


def test_a_parameter_set_after_fit_takes_effect():
    ours, theirs = (c().fit(X, TWO).set_params(n_neighbors=11) for c in CLASSIFIERS)
    assert_allclose(ours.predict_proba(NEW), theirs.predict_proba(NEW))


def test_a_distance_written_for_scikit_learn_gets_arrays_from_a_dataframe():
    frame = pd.DataFrame(X[:30], columns=list("abcd"))
    models = [c(metric=lambda a, b: abs(a - b).sum()).fit(frame, TWO[:30]) for c in CLASSIFIERS]
    assert_array_equal(*(model.predict(frame) for model in models))


@pytest.mark.parametrize(
    ("metric", "rows"),
    [
        ("jaccard", [{1}, {1, 2}, {8, 9}, {7, 8, 9}]),
        ("jaccard", np.array([[1, 0, 0], [1, 1, 0], [0, 0, 1], [0, 1, 1]], dtype=bool)),
        ("gower", [(1, "a"), (None, "a"), (8, "b"), (9, "b")]),
        ("gower", pd.DataFrame({"size": [1, np.nan, 8, 9], "kind": list("aabb")})),
        (lambda a, b: abs(len(a) - len(b)), ["a", "bb", "cccccc", "ddddddd"]),
    ],
)
def test_sets_mixed_rows_and_objects_pass_through(metric, rows):
    model = KNeighborsClassifier(1, metric=metric)
    assert cross_val_score(model, rows, list("xxyy"), cv=2, error_score="raise").tolist() == [1, 1]


def test_class_weight_and_explain_speak_of_the_labels_and_columns_as_given():
    frame = pd.DataFrame({"a": [0, 1, 2], "b": [5, 5, 5]})
    model = KNeighborsClassifier(3, class_weight={"rare": 4}).fit(frame, ["usual", "usual", "rare"])
    assert model.explain(frame.iloc[0]).scores == {"rare": 4, "usual": 2}
    with pytest.raises(ValueError, match="feature names"):
        model.explain(frame[["b", "a"]].iloc[0])
    with pytest.raises(knnref.InputError, match="class_weight names 'rear'"):
        model.set_params(class_weight={"rear": 4}).fit(frame, ["usual", "usual", "rare"])


@pytest.mark.parametrize(
    "params",
    [
        *({"metric": name} for name in ["l1", "l2", "cityblock", "haversine"]),
        *({"algorithm": name} for name in ["brute", "kd_tree", "ball_tree"]),
        {"leaf_size": 5},
        {"weights": None},
        pytest.param({"weights": lambda d: np.exp(-d / np.mean(d))}, id="weights of an array"),
        pytest.param({"metric": lambda a, b: np.abs(a - b).sum()}, id="distance of arrays"),
    ],
    ids=str,
)
@pytest.mark.parametrize("new", [(NEW[:, :2] / 3).tolist(), None], ids=["new rows", "own rows"])
def test_scikit_learns_words_mean_what_they_mean_there(params, new):
    rows, targets = (X[:60, :2] / 3).tolist(), X[:60, 2:]
    ours, theirs = (c(**params).fit(rows, TWO[:60]) for c in CLASSIFIERS)
    assert_array_equal(ours.predict(new), theirs.predict(new))
    assert_allclose(ours.predict_proba(new), theirs.predict_proba(new))
    assert_allclose(ours.kneighbors(new), theirs.kneighbors(new))
    shares = knnref.probabilities(ours.explain([0.1, 0.2]).scores)
    assert_allclose(max(shares.values()), theirs.predict_proba([[0.1, 0.2]]).max())
    assert_allclose(*(c(**params).fit(rows, targets).predict(new) for c in REGRESSORS))


@pytest.mark.parametrize("new", [NEW, None], ids=["new rows", "own rows"])
def test_radius_neighbors_agree(new):
    ours, theirs = (
        kind(radius=1.2).fit(X).radius_neighbors(new, sort_results=True)
        for kind in (NearestNeighbors, neighbors.NearestNeighbors)
    )
    assert_allclose(np.concatenate(ours[0]), np.concatenate(theirs[0]))
    assert [rows.tolist() for rows in ours[1]] == [rows.tolist() for rows in theirs[1]]


@pytest.mark.parametrize(
    "use",
    [clone, lambda model: make_pipeline(StandardScaler(), model).fit(X, TWO).predict(NEW)],
    ids=["clone", "pipeline"],
)
def test_a_plain_estimator_points_to_the_adapter(use):
    with pytest.raises(TypeError, match=r"KNeighborsClassifier from knnref\.sklearn"):
        use(knnref.KNeighborsClassifier())


def test_an_adapter_pickled_in_format_1_still_weighs_one_distance_at_a_time():
    model = KNeighborsRegressor(2, weights=math.sqrt).fit([[1], [4]], [30, 60])
    del model.leaf_size, model.max_rows  # It had neither.
    assert pickle.loads(pickle.dumps(model)).predict([[0]]).tolist() == [50]


# The differences that docs/scikit-learn.md lists.


def test_tied_rows_share_the_last_place_here_and_go_by_order_there():
    def shares(classifier, rows, y):
        return classifier(1).fit(rows, y).predict_proba([[0]]).tolist()

    orders = [([[-1], [1]], [0, 1]), ([[1], [-1]], [1, 0])]
    ours, theirs = ([shares(c, *order) for order in orders] for c in CLASSIFIERS)
    assert ours == [[[0.5, 0.5]]] * 2
    assert sorted(theirs) == [[[0, 1]], [[1, 0]]]


def distances(rows, query, **params):
    models = (
        KNeighborsClassifier(1, **params),
        neighbors.KNeighborsClassifier(1, algorithm="brute", **params),
    )
    return [model.fit(rows, [0]).kneighbors([query])[0].item() for model in models]


def test_hamming_distance_is_a_share_in_both():
    assert distances([[1, 2, 3, 4]], [1, 0, 0, 0], metric="hamming") == [0.75, 0.75]


@pytest.mark.parametrize("radius", [0, 1 / 49, 0.4, 27 / 49, math.inf])
def test_a_hamming_radius_is_a_share_in_both(radius):
    rows = np.tri(49)  # 1 / 49 * 49 is less than 1.
    ours, theirs = (
        kind(radius=radius, metric="hamming")
        .fit(rows)
        .radius_neighbors(rows[:1], sort_results=True)
        for kind in (NearestNeighbors, neighbors.NearestNeighbors)
    )
    assert [part[0].tolist() for part in ours] == [part[0].tolist() for part in theirs]


def test_a_weights_function_gets_hamming_distance_as_a_share():
    rows, new = np.tri(6), np.zeros((1, 6))
    models = [c(3, metric="hamming", weights=lambda d: 1 - d) for c in CLASSIFIERS]
    assert_allclose(*[model.fit(rows, [0, 1] * 3).predict_proba(new) for model in models])


NARROW_TYPES = {
    "uint8": lambda rows: np.array(rows, np.uint8),
    "bool": lambda rows: np.array(rows, bool),
    "float16": lambda rows: np.array(rows, np.float16),
    "list of uint8": lambda rows: list(np.array(rows, np.uint8)),
    "list of bool": lambda rows: list(np.array(rows, bool)),
    "frame": lambda rows: pd.DataFrame(rows).astype({0: bool, 1: np.uint8}),
    "nullable frame": lambda rows: pd.DataFrame(rows).astype({0: "boolean", 1: "UInt8"}),
}


@pytest.mark.parametrize("typed", NARROW_TYPES.values(), ids=NARROW_TYPES)
def test_a_distance_function_gets_floats(typed):
    def city_block(a, b):
        assert a.dtype == b.dtype == np.float64
        return abs(a - b).sum()

    model = KNeighborsClassifier(2, metric=city_block).fit(typed([[1, 1], [1, 0]]), [0, 1])
    new = typed([[0, 0]])
    assert model.kneighbors(new)[0].tolist() == [[1, 2]]
    row = new.iloc[0] if hasattr(new, "iloc") else new[0]
    assert [voter.distance for voter in model.explain(row).voters] == [1, 2]


def test_the_page_lists_what_the_adapter_lacks():
    page = (ROOT / "docs" / "scikit-learn.md").read_text(encoding="utf-8")
    listed = set(re.findall(r"`(\w+)`", page.partition("## What the adapter lacks")[2]))
    for metric in set().union(*neighbors.VALID_METRICS.values()):
        try:
            NearestNeighbors(metric=metric).fit([[0.0, 1.0]])
        except knnref.InputError:
            assert metric in listed
        else:
            assert metric not in listed
    for ours in KNeighborsClassifier, KNeighborsRegressor, NearestNeighbors:
        theirs = getattr(neighbors, ours.__name__)
        lacking = set(dir(theirs().fit(X, TWO))) - set(dir(ours().fit(X, TWO)))
        assert {name for name in lacking if not name.startswith("_")} <= listed


def test_close_rows_far_from_the_origin_keep_their_distance():
    ours, theirs = distances([[1e9 + 1]], [1e9])
    assert ours == 1 != theirs


def test_a_row_of_zeros_has_no_cosine_here():
    theirs = neighbors.KNeighborsClassifier(1, metric="cosine").fit([[0, 0]], [0])
    assert theirs.kneighbors([[1, 2]])[0].item() == 1
    with pytest.raises(knnref.InputError, match="row 0 is all zeros"):
        KNeighborsClassifier(1, metric="cosine").fit([[0, 0]], [0])
