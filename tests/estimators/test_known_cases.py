"""Known answers: the chapter's figures, and small inputs that are easy to get wrong."""

import math

import pytest
from pytest import approx

import knnref
from knnref import InputError, KNeighborsClassifier, KNeighborsRegressor, Preprocessor, datasets
from knnref.search import ALGORITHMS
from knnref.selection import cross_validate

DAVID = (37, 50, 2)
CREDIT = datasets.credit()


@pytest.fixture(params=ALGORITHMS)
def classifier(request):
    return lambda k=1, **params: KNeighborsClassifier(k, algorithm=request.param, **params)


@pytest.fixture(params=ALGORITHMS)
def regressor(request):
    return lambda k, **params: KNeighborsRegressor(k, algorithm=request.param, **params)


def test_the_chapters_two_distances():
    assert knnref.euclidean((23, 2, 2), (40, 10, 1)) == approx(18.8149, abs=5e-5)
    assert knnref.cosine((7, 3, 2), (2, 3, 0)) == approx(0.18986, abs=5e-6)


def test_davids_distances_and_shares():
    model = KNeighborsClassifier(5, weights="inverse_square").fit(CREDIT.rows, CREDIT.labels)
    voters = model.explain(DAVID).voters
    assert {CREDIT.names[v.row]: (round(v.distance, 4), round(v.share, 4)) for v in voters} == {
        "John": (15.1658, 0.3361),
        "Rachael": (15, 0.3436),
        "Ruth": (152.2399, 0.0033),
        "Jefferson": (122.0041, 0.0052),
        "Norah": (15.7480, 0.3117),
    }


@pytest.mark.parametrize(
    ("k", "weights", "answer", "yes"),
    [(3, "uniform", "Yes", 2 / 3), (5, "uniform", "No", 0.4), (5, "inverse_square", "Yes", 0.6479)],
)
def test_davids_votes(classifier, k, weights, answer, yes):
    model = classifier(k, weights=weights).fit(CREDIT.rows, CREDIT.labels)
    assert model.predict([DAVID]) == [answer]
    assert model.predict_proba([DAVID]) == [approx([1 - yes, yes], abs=5e-5)]
    if weights == "uniform":
        assert knnref.predict(CREDIT.rows, CREDIT.labels, [DAVID], k) == [answer]


@pytest.mark.parametrize(("aggregate", "income"), [("mean", 41.667), ("median", 40)])
def test_davids_income(regressor, aggregate, income):
    X, y = [(age, cards) for age, _, cards in CREDIT.rows], [row[1] for row in CREDIT.rows]
    assert regressor(3, aggregate=aggregate).fit(X, y).predict([(37, 2)]) == approx([income], 1e-5)
    neighbors = knnref.nearest_neighbors(X, y, (37, 2), 3)
    assert getattr(knnref, aggregate)(neighbors) == approx(income, 1e-5)


def test_the_whiskies(classifier):
    rows, names, _, _ = datasets.whisky()
    (distances,), (found,) = classifier(6, metric="jaccard").fit(rows, names).kneighbors(rows[:1])
    assert [(names[row], d) for row, d in zip(found, distances)] == [
        ("Bunnahabhain", 0),
        ("Glenglassaugh", 9 / 14),
        ("Tullibardine", 11 / 17),
        ("Ardbeg", 2 / 3),
        ("Bruichladdich", 2 / 3),
        ("Glenmorangie", 2 / 3),
    ]


@pytest.mark.parametrize("labels", ["aaabbbbbbb", "bbbbbbbaaa"])
def test_identical_rows_share_the_vote(classifier, labels):
    assert classifier(3).fit([[1]] * 10, labels).predict_proba([[1]]) == [[0.3, 0.7]]


def test_a_draw_goes_to_the_nearer_class(classifier):
    assert classifier(2).fit([[1], [9]], ["pear", "fig"]).predict([[2]]) == ["pear"]


def test_a_tie_has_one_answer_from_every_engine(classifier):
    X, y = [[x] for x in range(61, -1, -1)], range(61, -1, -1)
    assert classifier().fit(X, y).kneighbors([[30.5]]) == ([[0.5]], [[30]])
    assert classifier().fit(X, y).predict([[30.5]]) == [30]
    assert classifier(ties="first").fit(X, y).predict([[30.5]]) == [31]


@pytest.mark.parametrize("unit", [1, 2.0**600, 2.0**-600])
@pytest.mark.parametrize(
    ("metric", "X"),
    [("manhattan", [(0.1, 0.2, 0.3), (0.3, 0.2, 0.1)]), ("euclidean", [(0, 3, 3), (1, 1, 4)])],
)
def test_true_ties_stay_ties(classifier, metric, X, unit):
    model = classifier(metric=metric).fit([[x * unit for x in row] for row in X], "ab")
    assert model.predict_proba([(0, 0, 0)]) == [[0.5, 0.5]]


def test_a_large_offset_loses_nothing(regressor):
    X = [[1760000000 + i] for i in range(11)]
    assert regressor(5).fit(X, range(11)).predict(X[-1:]) == [8.0]


def test_a_point_is_at_zero_from_itself(classifier):
    assert classifier().fit([(5.7, 8.3, 1.9)], "a").kneighbors([(5.7, 8.3, 1.9)])[0] == [[0]]
    assert classifier(metric="cosine").fit([(1, 2)], "a").kneighbors([(1, 2)])[0] == [[0]]


@pytest.mark.parametrize(
    ("p", "far", "near"),
    [(200, 90, 50), (200, 0.009, 0.005), (2, 3e200, 1e200), (2, 3e-200, 1e-200)],
)
def test_powers_neither_overflow_nor_underflow(classifier, p, far, near):
    model = classifier(p=p).fit([(far, 0), (near, 0)], ["far", "near"])
    assert model.predict([(0, 0)]) == ["near"]
    assert model.kneighbors([(0, 0)]) == ([[near]], [[1]])


def test_exact_matches_vote_alone_and_equally(regressor):
    assert regressor(3, weights="distance").fit([[4], [4], [6]], [10, 20, 90]).predict([[4]]) == [
        15
    ]


@pytest.mark.parametrize("unit", [5e-324, 1e-200, 1e200])
def test_extreme_distances_keep_their_weights(classifier, unit):
    model = classifier(2, weights="inverse_square").fit([[unit], [2 * unit]], "ab")
    assert model.predict_proba([[0]]) == [[0.8, 0.2]]


def test_huge_targets_do_not_overflow(regressor):
    for aggregate in ("mean", "median"):
        model = regressor(2, aggregate=aggregate).fit([[0], [1]], [1.7e308, 1.7e308])
        assert model.predict([[0]]) == [1.7e308]


def test_too_large_a_k_is_refused_at_fit():
    with pytest.raises(InputError, match="k is 5, but there are only n = 3 rows"):
        KNeighborsClassifier(5).fit([[1], [2], [3]], "abc")


def test_a_row_with_nothing_to_compare_does_not_vote(regressor):
    model = regressor(3, metric="gower").fit([(None, 5), (1, None), (2, math.nan)], [900, 10, 20])
    assert model.predict([(0, None)]) == [15]
    assert model.kneighbors([(0, None)]) == ([[1, 1, math.inf]], [[1, 2, 0]])
    with pytest.raises(InputError, match="row 1: no row can vote"):
        model.predict([(0, None), (None, None)])


@pytest.mark.parametrize("ties", ["share", "first"])
def test_leave_one_out_equals_refitting(classifier, ties):
    X, y = [[2], [2], [2], [8]], list("abbc")
    refitted = [
        classifier(ties=ties).fit(X[:i] + X[i + 1 :], y[:i] + y[i + 1 :]).predict([X[i]])[0]
        for i in range(4)
    ]
    assert cross_validate(classifier(ties=ties), X, y, folds="loo").predictions == refitted
    assert refitted == {"share": list("baab"), "first": list("baaa")}[ties]


def test_labels_come_back_unchanged(classifier):
    (label,) = classifier().fit([[0], [9]], [7, "other"]).predict([[1]])
    assert (label, type(label)) == (7, int)


def test_scaling_tiny_and_constant_columns():
    assert Preprocessor("range").fit_transform([[1e-18], [3e-18]]) == [(0,), (1,)]
    assert Preprocessor("standard").fit([[0.1]] * 3).transform([[0.1], [7]]) == [(0,), (0,)]
