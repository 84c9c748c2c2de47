"""A range is as wide as what the model does not know."""

import random

import pytest

from knnref import KNeighborsRegressor, learn


def line(rows, seed=0):
    draw = random.Random(seed)
    xs = [draw.uniform(0, 100) for _ in range(rows)]
    return [
        {"x": x, "z": draw.random(), "half": "ab"[x > 50], "y": x + draw.gauss(0, 1)} for x in xs
    ]


def held(ranges, records):
    return sum(low <= r["y"] <= high for (low, high), r in zip(ranges, records)) / len(records)


def width(ranges):
    return sum(high - low for low, high in ranges) / len(ranges)


@pytest.mark.parametrize("k", [None, 5], ids="k={}".format)
def test_a_gap_that_no_training_row_has_widens_the_range(k):
    model, new = learn(line(200), "y", k=k, ignore="half"), line(200, seed=1)
    assert width(model.predict_interval(new)) < 15
    assert held(model.predict_interval([{**r, "x": None} for r in new]), new) > 0.82


@pytest.mark.filterwarnings("ignore:.*no training row has")
def test_so_does_a_category_that_none_has():
    model, new = learn(line(200), "y", ignore="x"), line(200, seed=1)
    assert held(model.predict_interval([{**r, "half": "c"} for r in new]), new) > 0.82


def test_a_gap_widens_a_range_that_would_have_no_width():
    model = learn([{"x": n % 11, "y": n % 11 * 10.5} for n in range(200)], "y")
    [(low, high)] = model.predict_interval([{"x": None}])
    assert low < 15 and high > 90


def test_twins_do_not_calibrate_each_other():
    rows = line(20)
    X, y, new = [[r["x"]] for r in rows], [r["y"] for r in rows], line(50, seed=1)

    def estimator(times):
        model = KNeighborsRegressor(3, weights="distance").fit(X * times, y * times)
        return model.predict_interval([[r["x"]] for r in new])

    def table_model(times):
        return learn(rows * times, "y", features="x", k=3, weights="distance").predict_interval(new)

    for ranges in estimator, table_model:
        assert 0.5 < width(ranges(2)) / width(ranges(1)) < 2
        assert held(ranges(2), new) > 0.75 * held(ranges(1), new)


def test_a_range_for_a_new_person_is_calibrated_on_other_people():
    def people(first, last):
        for person in range(first, last):
            draw = random.Random(person)
            x, y = draw.random(), draw.gauss(0, 1)
            for _ in range(4):
                yield {"person_id": person, "x": draw.gauss(x, 1e-4), "y": draw.gauss(y, 0.01)}

    new = list(people(80, 200))
    assert held(learn(people(0, 80), "y", k=2).predict_interval(new), new) > 0.8
    assert (
        held(learn(people(0, 80), "y", k=2, group="none", features="x").predict_interval(new), new)
        < 0.5
    )


def test_no_range_starts_below_zero_unless_a_target_does():
    draw = random.Random(0)
    X, counts = [[draw.random()] for _ in range(60)], draw.choices([0, 0, 1, 9], k=60)
    for shift in 0, -0.5:
        y = [count + shift for count in counts]
        ranges = KNeighborsRegressor().fit(X, y).predict_interval(X)
        ranges += learn({"x": [x for [x] in X], "y": y}, "y", task="regression").predict_interval(
            [{"x": 0.5}]
        )
        assert (min(ranges[:-1])[0] == 0, ranges[-1][0] == 0) == (not shift, not shift)
