"""Validation's short cuts give what fitting a model for each setting would."""

import random
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from knnref import InputError, KNeighborsClassifier, KNeighborsRegressor, Preprocessor, datasets
from knnref.selection import (
    baseline,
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


def refit(model, X, y, folds, **params):
    predictions = {}
    for fold in folds:
        kept = [row for row in range(len(X)) if row not in fold]
        fresh = type(model)(**{**model.get_params(), **params})
        fresh.fit([X[row] for row in kept], [y[row] for row in kept])
        predictions.update(zip(fold, fresh.predict([X[row] for row in fold])))
    return [predictions[row] for row in range(len(X))]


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
            right = sum(a == b for a, b in zip(y, predicted)) / len(y)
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


def test_folds_ignore_the_order_of_the_columns():
    rng = random.Random(0)
    X, y = [rng.choices(range(4), k=3) for _ in range(60)], rng.choices("ab", k=60)
    assert make_folds(X, y) == make_folds([row[::-1] for row in X], y)


def test_all_settings_come_from_one_search():
    calls = []
    model = KNeighborsClassifier(metric=lambda a, b: calls.append(1) or abs(a - b))
    choose_k(model, range(30), "ab" * 15, weights=WEIGHTS, folds="loo")
    assert len(calls) == 30 * 30


@given(tables, st.randoms(), st.integers(0, 9))
def test_folds_are_stratified_and_ignore_the_order_of_the_rows(table, rng, seed):
    def contents(table):
        return [Counter(table[row] for row in fold) for fold in make_folds(*zip(*table), seed=seed)]

    folds = contents(table)
    assert folds == contents(rng.sample(table, len(table)))
    assert sum(folds, Counter()) == Counter(table)
    for label in range(3):
        sizes = [sum(n for (_, c), n in fold.items() if c == label) for fold in folds]
        assert max(sizes) - min(sizes) <= 1


def test_the_seed_changes_the_folds():
    rows, labels, _, _ = datasets.penguins()
    assert make_folds(rows, labels, seed=1) != make_folds(rows, labels, seed=2)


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


def test_forward_selection_finds_the_columns_that_matter():
    rng = random.Random(0)
    X = [[rng.random() for _ in range(5)] + [rng.choice("pq")] for _ in range(200)]
    y = [3 * row[3] + (row[5] == "p") for row in X]
    chosen = forward_selection(KNeighborsRegressor(), X, y, preprocessor=Preprocessor())
    assert chosen.columns == [3, 5]
    assert chosen.scores[1] < chosen.scores[0] < baseline(y, regression=True)


def test_forward_selection_passes_over_columns_that_cannot_stand_alone():
    X = [(None if row == 0 else row % 3, row) for row in range(20)]
    model = KNeighborsClassifier(1, metric="gower")
    assert forward_selection(model, X, "a" * 10 + "b" * 10).columns == [1]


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
        ({"folds": 1}, "folds is 1"),
        ({"folds": 7}, "6 rows cannot fill 7 folds"),
        ({"folds": "all"}, "folds='all' is unknown"),
        ({"folds": [[0], [1]]}, "each row's index once"),
        ({"weights": ["gauss"]}, "weights='gauss' is unknown"),
        ({"folds": "loo", "preprocessor": Preprocessor()}, "use a number of folds"),
    ],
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
