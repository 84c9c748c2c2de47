"""Many identical rows vote as one, with the result that they would give one by one."""

from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from knnref import InputError, KNeighborsClassifier, KNeighborsRegressor


def test_many_identical_rows_keep_their_mean_as_they_grow():
    model = KNeighborsRegressor(2).fit([[0]] + [[1]] * 101, [10, *range(101)])
    assert model.predict([[0]]) == [30]
    assert model.partial_fit([[1]] * 100, range(101, 201)).predict([[0]]) == [55]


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
    st.lists(st.sampled_from([0.1, 1, 2, 7, -1e20, 1e308]) | st.floats(-9, 9), min_size=2),
    st.randoms(use_true_random=True),
    st.sampled_from(["uniform", "distance"]),
    st.sampled_from(["mean", "median", None]),
    st.sampled_from([1, 5, 60, 150]),
    st.sampled_from([[1], [0, 0.1, 1, 3]]),
    st.booleans(),
)
@settings(max_examples=60)
def test_groups_vote_as_their_rows_would(values, rng, weights, aggregate, k, masses, several):
    kind = partial(KNeighborsRegressor, aggregate=aggregate) if aggregate else KNeighborsClassifier
    # Under a distance of the user's own, identical rows are not gathered.
    models = [
        kind(k, weights=weights, metric=m) for m in ("manhattan", lambda a, b: abs(a[0] - b[0]))
    ]
    for coming, going in (300, 0), (3, 1), (60, 55), (1, 100):
        rows = [[x] for x in rng.choices([0, 3, 6, 9], [40, 1, 40, 20], k=coming)]
        labels = [tuple(rng.choices(values, k=2)) if several else rng.choice(values) for _ in rows]
        leaving, mass = rng.sample(models[0].rows_, going), rng.choices(masses, k=coming)
        gathered, apart = (
            outcome(model.partial_fit(rows, labels, mass).remove(leaving)) for model in models
        )
        assert gathered == apart


def outcome(model):
    try:
        return model.predict([[0], [3], [4], [7.5]])
    except InputError as error:  # Every voter may have a sample weight of 0.
        return str(error)
