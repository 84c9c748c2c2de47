"""What each method returns."""

import math
import random

import pytest
from pytest import approx

from knnref import KNeighborsClassifier, KNeighborsRegressor, NearestNeighbors
from knnref.search import ALGORITHMS

X, Y = [[0, 0], [1, 0], [5, 5], [6, 5]], ["low", "low", "high", "high"]


def test_class_weights_multiply_the_scores():
    rows, labels = [[0], [1], [2], [3]], "aaab"
    for class_weight, expected in [({"b": 9}, [0.25, 0.75]), ("balanced", [0.5, 0.5])]:
        model = KNeighborsClassifier(4, class_weight=class_weight).fit(rows, labels)
        assert model.predict_proba([[0]]) == [expected]


def test_a_shared_tie_gives_the_weighted_median():
    rows, values = [[0], [1], [1], [1]], [10, 20, 30, 40]
    assert KNeighborsRegressor(2, aggregate="median").fit(rows, values).predict([[0]]) == [15]
    assert KNeighborsRegressor(2).fit(rows, values).predict([[0]]) == [20]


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


def test_a_sample_weight_multiplies_a_vote_and_buys_no_place():
    model = KNeighborsClassifier(3).fit([[0], [1], [2], [3]], "aabc", sample_weight=[1, 1, 6, 99])
    assert model.predict_with_proba([[0]]) == (["b"], [[0.25, 0.75, 0]])


def test_an_exact_match_with_no_weight_silences_nobody():
    model = KNeighborsRegressor(3, weights="distance").fit([[0], [1], [4]], [99, 10, 60], [0, 1, 1])
    assert model.predict([[0]]) == [20]


@pytest.mark.parametrize("aggregate", ["mean", "median"])
def test_several_targets_are_each_predicted_as_alone(aggregate):
    targets = [[1, 50], [2, 10], [9, 20], [4, 70]]
    model = KNeighborsRegressor(3, weights="distance", aggregate=aggregate)
    new, alone, scores = [[2, 1], [4, 4], [0, 9], [3, 3]], [], []
    for column in zip(*targets):
        alone.append(model.fit(X, column).predict(new))
        scores.append(model.score(new, column))
    assert model.fit(X, targets).predict(new) == list(map(list, zip(*alone)))
    assert model.score(new, targets) == approx(sum(scores) / 2)
    assert model.explain(new[0]).prediction == [alone[0][0], alone[1][0]]


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_a_radius_includes_its_edge_and_may_hold_nobody(algorithm):
    model = NearestNeighbors(algorithm=algorithm).fit([[x // 2] for x in range(200)])
    distances, rows = model.radius_neighbors([[3], [-5], [50]], 1)
    assert distances == [[0, 0, 1, 1, 1, 1], [], [0, 0, 1, 1, 1, 1]]
    assert rows == [[6, 7, 4, 5, 8, 9], [], [100, 101, 98, 99, 102, 103]]
    assert model.radius_neighbors([[0]], math.inf)[1] == [list(range(200))]


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_great_circle_across_the_date_line_and_at_the_poles(algorithm):
    world = [(north, east) for north in range(-80, 81, 20) for east in range(-170, 171, 20)]
    places = [(10, -179.5), (10, 178), (89.9, 0), (-90, 45), (5, -180), *world]
    model = NearestNeighbors(1, metric="great_circle", algorithm=algorithm).fit(places)
    distances, rows = model.kneighbors([(10, 179.5), (89.9, 180), (-90, -120), (5, 180)])
    degree = 6371.0088 * math.pi / 180
    assert rows == [[0], [2], [3], [4]]
    assert distances == [[approx(109.5, abs=0.05)], [approx(0.2 * degree)], [0], [0]]


def test_edit_distance_finds_the_nearest_words():
    model = NearestNeighbors(2, metric="levenshtein").fit(["kitten", "", "mitten", "sitting"])
    assert model.kneighbors(["sittin", "é"]) == ([[1, 2], [1, 6]], [[3, 0], [1, 0]])


@pytest.mark.parametrize("metric", ["hamming", "gower"])
def test_long_whole_numbers_stay_apart(metric):
    code = 1234567890123456789
    model = NearestNeighbors(2, metric=metric).fit([[code], [code + 1]])
    assert model.kneighbors([[code + 1]]) == ([[0, 1]], [[1, 0]])


def noisy(rng, count):
    """The noise grows with x."""
    xs = [rng.uniform(0, 10) for _ in range(count)]
    return [[x] for x in xs], [x + rng.gauss(0, 0.1 + x / 3) for x in xs]


@pytest.mark.parametrize(("k", "weights"), [(1, "uniform"), (15, "distance")], ids=["k=1", "k=15"])
def test_an_interval_covers_what_it_says_and_widens_with_the_noise(k, weights):
    rng = random.Random(0)
    model = KNeighborsRegressor(k, weights=weights).fit(*noisy(rng, 1500))
    rows, truths = noisy(rng, 1500)
    for coverage in (0.9, 0.5):
        ranges = model.predict_interval(rows, coverage)
        inside = [low <= truth <= high for truth, (low, high) in zip(truths, ranges)]
        assert sum(inside) / len(inside) == approx(coverage, abs=0.04)
    quiet, loud = (high - low for low, high in model.predict_interval([[0.5], [9.5]]))
    assert loud > 2.5 * quiet


def test_an_interval_follows_new_rows_and_identical_ones():
    model = KNeighborsRegressor().fit([[0]] * 99, [-1, 0, 1] * 33)
    assert model.predict_interval([[0]]) == [approx((-1, 1), abs=0.03)]
    model.remove(range(99)).partial_fit([[0]] * 99, [-5, 0, 5] * 33)
    assert model.predict_interval([[0]]) == [approx((-5, 5), abs=0.15)]


@pytest.mark.parametrize(
    ("k", "weights"), [(3, [0, 0, 0, 0, 1] * 2 + [1] * 30), (40, None)], ids=["no weight", "k=n"]
)
def test_an_interval_needs_no_answer_for_every_training_row(k, weights):
    model = KNeighborsRegressor(k).fit([[x] for x in range(40)], [0, 2] * 20, weights)
    ((low, high),) = model.predict_interval([[39]])
    assert -1 < low < 1 < high < 3
