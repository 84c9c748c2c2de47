"""What is left open is chosen well, from the table's content alone, and a flag pins its choice."""

import math
import random

import pytest

from knnref import learn
from knnref.model.choosing import rehearsal, weighing
from knnref.selection import accuracy, rmse

from .samples import classed, shop

HOUSES, NEW = shop(120), shop(200, seed=1)


def test_the_defaults_beat_a_plain_knn_where_some_columns_are_noise():
    def error(**options):
        return rmse([h["price"] for h in NEW], learn(HOUSES, "price", **options).predict(NEW))

    assert error() < 0.6 * min(error(k=k) for k in (1, 3, 5, 9))


@pytest.mark.parametrize("kind", [str, float], ids=["classes", "regression"])
def test_columns_that_matter_only_together_come_to_count_most(kind):
    draw = random.Random(1).random
    rows = [dict(zip("uvabc", iter(draw, None))) for _ in range(600)]
    rows = [{**row, "y": kind((row["u"] > 0.5) != (row["v"] > 0.5))} for row in rows]
    model = learn(rows[:400], "y", task="classes" if kind is str else "regression")
    assert set(list(model.settings.column_weights)[:2]) == {"u", "v"}
    predicted = model.predict(rows[400:])
    right = [p if kind is str else float(round(p)) for p in predicted]
    assert accuracy([row["y"] for row in rows[400:]], right) > 0.9


PINS = {
    "metric": "chebyshev",
    "weights": "uniform",
    "scale": "range",
    "column_weights": {"size": 3, "street": 2, "floor": 1, "listed": 0},
}


@pytest.mark.parametrize("name", PINS)
def test_an_option_pins_its_own_choice_and_no_other(name):
    settings = learn(HOUSES[:60], "price", **{name: PINS[name]}).settings
    assert getattr(settings, name) == PINS[name]
    assert settings.column_weights["size"] > 3 * settings.column_weights["listed"]


def test_a_given_k_leaves_nothing_to_choose():
    equal = dict.fromkeys(["size", "street", "floor", "listed"], 1)
    assert learn(HOUSES, "price", k=4).settings == (
        4,
        "euclidean",
        "uniform",
        "standard",
        equal,
        None,
        0,
        0,
    )
    assert learn(HOUSES, "price", column_weights="equal").settings.column_weights == equal


@pytest.mark.parametrize("class_weight", [None, "balanced"], ids=str)
def test_a_sample_of_held_out_rows_rests_on_no_order(monkeypatch, class_weight):
    monkeypatch.setattr(rehearsal, "_HELD_OUT", 20)
    monkeypatch.setattr(weighing, "_CASES", 20)
    records, draw = classed(HOUSES), random.Random(0)
    shuffled = [dict(reversed(record.items())) for record in draw.sample(records, len(records))]
    one, other, reseeded = (
        learn(rows, "price", class_weight=class_weight, seed=seed)
        for rows, seed in [(records, 0), (shuffled, 0), (records, 1)]
    )
    assert one.settings == other.settings != reseeded.settings
    assert one.predict_proba(NEW[:20]) == other.predict_proba(NEW[:20])


def test_copies_are_all_kept_and_do_not_favour_one_neighbour():
    draw = random.Random(0)
    records = [{"u": draw.random(), "v": draw.random(), "y": draw.choice("ab")} for _ in range(50)]
    model = learn(records * 3, "y")
    assert "150 rows" in repr(model) and model.settings.k > 5
    assert learn(records * 3, "y", keep_copies=True).predict(records) == [r["y"] for r in records]


def test_a_rare_event_keeps_its_probability_among_repeated_rows():
    draw = random.Random(0)
    products = [{"price": draw.random(), "weight": draw.random()} for _ in range(150)]
    orders = [{**p, "returned": n % 50 == 0} for n, p in enumerate(draw.choices(products, k=600))]
    shares = [each[True] for each in learn(orders, "returned").predict_proba(products)]
    assert 0.01 < sum(shares) / len(shares) < 0.03


@pytest.mark.parametrize("count", [1, 2])
def test_a_wild_target_is_named_and_decides_no_weight(count):
    wild = {**HOUSES[0], "street": "Palace", "price": 550e6}
    model = learn(HOUSES + [wild] * count, "price")
    assert [note for note in model.notes if "away" in note] == []
    assert any("row 120 (550,000,000)" in note for note in model.notes)
    assert max(model.settings.column_weights, key=model.settings.column_weights.get) == "size"
    assert sum(y > 1000 for y in model.predict(NEW)) < len(NEW) / 20


@pytest.mark.parametrize(
    "records, leak",
    [
        pytest.param(HOUSES, lambda price: price * 1.2, id="the target in other units"),
        pytest.param(classed(HOUSES), lambda label: label[0], id="the class by another name"),
    ],
)
def test_a_column_that_gives_the_target_away_is_noted(records, leak):
    model = learn([{**record, "tax": leak(record["price"])} for record in records], "price")
    leaks = [note for note in model.notes if "away" in note]
    assert [note.split()[0] for note in leaks] == ["'tax'"]


@pytest.mark.parametrize("rows", [1, 2, 3], ids="{} rows".format)
@pytest.mark.parametrize("xs", [[5] * 3, [1, 2, 3]], ids=["identical", "distinct"])
def test_the_smallest_tables_give_a_model(rows, xs):
    records = [{"u": x, "v": x, "y": "a"} for x in xs[:rows]]
    assert learn(records, "y").predict([{"u": 0, "v": 0}]) == ["a"]


@pytest.mark.parametrize("constant", [{}, {"year": 2024}], ids=["alone", "beside a constant"])
def test_no_k_is_tried_at_which_the_whole_table_ties(constant):
    draw = random.Random(0)
    pairs = [(draw.randrange(40), draw.randrange(60)) for _ in range(250)]
    noise = [{"shop": f"s{a}", "item": f"i{b}", "y": draw.random(), **constant} for a, b in pairs]
    assert 3 <= learn(noise, "y", trend=False).settings.k < 10  # Some 10 rows share a category.


def test_k_goes_on_to_100_where_that_helps():
    draw = random.Random(0).random
    rows = [{"u": draw(), "v": draw(), "y": draw() < 0.05} for _ in range(500)]
    assert learn(rows, "y").settings.k >= 70


def test_a_pattern_finer_than_the_bins_is_found():
    draw = random.Random(0).random
    rows = [{"x": x, "y": math.sin(x)} for x in [300 * draw() for _ in range(700)]]
    assert learn(rows, "y", trend=False, weights="uniform").settings.k <= 2
