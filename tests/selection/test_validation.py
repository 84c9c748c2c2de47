"""Validation's short cuts give what fitting a model for each setting would."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from knnref import InputError, KNeighborsClassifier, KNeighborsRegressor, Preprocessor
from knnref.selection import (
    choose_k,
    cross_validate,
    forward_selection,
    make_folds,
    rmse,
    training_scores,
)

WEIGHTS = ["uniform", "distance", "inverse_square", lambda d: 2.0**-d]
# So few values that ties, duplicates and draws are the rule.
points = st.tuples(st.integers(0, 3), st.integers(0, 2))
tables = st.lists(st.tuples(points, st.integers(0, 2)), min_size=9, max_size=20)
ties = st.sampled_from(["share", "first"])
models = st.builds(
    KNeighborsClassifier, ties=ties, class_weight=st.sampled_from([None, {0: 2, 1: 1, 2: 0.5}])
) | st.builds(KNeighborsRegressor, ties=ties, aggregate=st.sampled_from(["mean", "median"]))


def refit(model, X, y, folds, method="predict", **params):
    predictions = {}
    for fold in folds:
        kept = [row for row in range(len(X)) if row not in fold]
        fresh = type(model)(**{**model.get_params(), **params})
        fresh.fit([X[row] for row in kept], [y[row] for row in kept])
        predictions.update(zip(fold, getattr(fresh, method)([X[row] for row in fold])))
    return [predictions[row] for row in range(len(X))]


@settings(max_examples=settings().max_examples // 2)
@given(tables, models, st.sampled_from(["loo", 3]))
def test_one_search_scores_as_refitting_does(table, model, folds):
    X, y = zip(*table)
    regression = isinstance(model, KNeighborsRegressor)
    held_out = [[row] for row in range(len(X))]
    if folds != "loo":
        held_out = make_folds(X, y, folds, stratify=not regression)
    best = choose_k(model, X, y, [1, 2, 3, 6], weights=WEIGHTS, folds=folds)
    for weights, scores in best.scores.items():
        for k, score in scores.items():
            predicted = refit(model, X, y, held_out, n_neighbors=k, weights=weights)
            counts = [(getattr(model, "class_weight", None) or {}).get(c, 1) for c in y]
            right = sum(n for n, a, b in zip(counts, y, predicted) if a == b) / sum(counts)
            assert score == approx(rmse(y, predicted) if regression else right, rel=1e-12)
            if (weights, k) == (best.weights, best.k):
                assert best.predictions == approx(predicted, rel=1e-12)
    every_score = [score for scores in best.scores.values() for score in scores.values()]
    assert best.score == (min if regression else max)(every_score)


@pytest.mark.parametrize("aggregate", ["mean", "median"])
def test_leaving_out_one_of_many_identical_rows(aggregate):
    X, y, model = [[0]] * 70, [*range(69), 1e20], KNeighborsRegressor(aggregate=aggregate)
    expected = refit(model, X, y, [[row] for row in range(70)])
    assert cross_validate(model, X, y, folds="loo").predictions == expected
    assert expected[-1] == 34


def test_rows_that_can_be_read_only_once():
    model = KNeighborsClassifier(1, metric=lambda a, b: abs(sum(a) - sum(b)))
    assert cross_validate(model, [iter([x]) for x in (0, 1, 8, 9)], "aabb", folds="loo").score == 1


def test_all_settings_come_from_one_search():
    calls = []
    model = KNeighborsClassifier(metric=lambda a, b: calls.append(1) or abs(a - b))
    choose_k(model, range(30), "ab" * 15, weights=WEIGHTS, folds="loo")
    assert len(calls) == 30 * 30


@pytest.mark.parametrize("metric", ["euclidean", "gower"])
def test_nothing_is_learnt_from_held_out_rows(metric):
    # Were the last row to stretch the first column, the second column would decide for row 2.
    X, y = [(0, 0), (1, 1), (1, 0.4), (1000, 0)], "abba"
    steps = Preprocessor("range") if metric == "euclidean" else None
    model = KNeighborsClassifier(1, metric=metric)
    assert (
        cross_validate(model, X, y, folds=[[0, 1], [2, 3]], preprocessor=steps).predictions[2]
        == "b"
    )


def test_training_scores_and_progress():
    heard = []
    scores = training_scores(
        KNeighborsClassifier(), [[0], [1], [2]], "aba", progress=lambda *done: heard.append(done)
    )
    assert (scores, heard) == ({1: 1, 2: 1, 3: 2 / 3}, [(3, 3)])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"ks": [9]}, "k is 9, but validation leaves only n = 4 training rows"),
        ({"ks": []}, "ks is empty"),
        ({"ks": 5}, "give a list or a range"),
        ({"seed": "x"}, "seed is 'x'"),
        ({"folds": [0, 1] * 3}, "each row's index once"),
        ({"preprocessor": Preprocessor}, "pass knnref.Preprocessor"),
        ({"progress": True}, "pass a function"),
        ({"score": "rmse"}, "score='rmse' is unknown"),
        ({"score": lambda actual, predicted: float("nan")}, "gave NaN"),
        ({"folds": 1}, "folds is 1"),
        ({"folds": 7}, "6 rows cannot fill 7 folds"),
        ({"folds": "all"}, "folds='all' is unknown"),
        ({"folds": [[0], [1]]}, "each row's index once"),
        ({"weights": ["gauss"]}, "weights='gauss' is unknown"),
        ({"folds": "loo", "preprocessor": Preprocessor()}, "use a number of folds"),
    ],
    ids=lambda value: value if isinstance(value, str) else "+".join(value),
)
def test_bad_settings_are_named(options, message):
    with pytest.raises(InputError, match=message):
        choose_k(KNeighborsClassifier(), [[x] for x in range(6)], "aaabbb", **options)


def test_a_bad_row_is_counted_as_the_caller_counts():
    X, steps = [[1, 1], [2, 1], [1, 3], [1, 2], [0, 0], [3, 1]], Preprocessor("none")
    with pytest.raises(InputError, match=r"row 4: .*all zeros"):
        choose_k(KNeighborsClassifier(metric="cosine"), X, "aaabbb", folds=2, preprocessor=steps)
    X = [[0, 1, x] for x in [1, 2, 3, 4, "n/a", 6]]
    for validate in (choose_k, forward_selection):
        with pytest.raises(InputError, match="row 4, column 2 is 'n/a'"):
            validate(
                KNeighborsClassifier(1), X, "aaabbb", preprocessor=Preprocessor(categorical=[1])
            )


@pytest.mark.parametrize("folds", ["loo", 3])
def test_the_brier_score_is_that_of_the_held_out_probabilities(folds):
    rng = random.Random(0)
    X, y = [[rng.randrange(9)] for _ in range(30)], rng.choices("abc", k=30)
    best = choose_k(KNeighborsClassifier(), X, y, [1, 4, 9], score="brier", folds=folds)
    held_out = [[row] for row in range(30)] if folds == "loo" else make_folds(X, y, folds)
    expected = refit(KNeighborsClassifier(best.k), X, y, held_out, "predict_proba")
    assert [list(shares.values()) for shares in best.probabilities] == expected
    losses = [(p - (c == t)) ** 2 for t, ps in zip(y, expected) for c, p in zip("abc", ps)]
    assert best.score == approx(sum(losses) / 30) == min(best.scores["uniform"].values())
    assert best.baseline == approx(1 - sum((y.count(c) / 30) ** 2 for c in "abc"))


def test_a_regression_is_chosen_by_the_score_that_is_asked_for():
    X, y = [[x] for x in range(8)], [0, 0, 0, 8, 0, 0, 0, 0]

    def best(score):
        found = choose_k(KNeighborsRegressor(), X, y, [1, 7], score=score, folds="loo")
        return found.k, found.score

    assert best(None) == best("rmse") == (7, approx((64 / 7) ** 0.5))
    assert best("mae")[1] == approx(2)
    assert best(lambda actual, predicted: predicted.count(0)) == (1, 6)


def test_class_weights_are_not_undone_by_the_choice_of_k():
    rng = random.Random(0)
    y = ["rare"] * 15 + ["usual"] * 285
    X = [[rng.gauss(2 * (label == "rare"), 1)] for label in y]
    best = choose_k(KNeighborsClassifier(class_weight="balanced"), X, y)
    assert best.k > 5
    assert best.predictions[:15].count("rare") > 9
    assert best.baseline == approx(0.5)


def test_mappings_can_be_validated_under_cosine():
    X = [{"sea" if n % 2 else "peat": 3, n: 1} for n in range(40)]
    model = KNeighborsClassifier(3, metric="cosine", algorithm="bitplanes")
    assert cross_validate(model, X, "ab" * 20).score == 1
