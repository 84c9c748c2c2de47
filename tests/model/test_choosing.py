"""What is left open is chosen well, from the table's content alone, and a flag pins its choice."""

import random

import pytest

from knnref import learn
from knnref.model import choosing
from knnref.model.table_model import knn_of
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
    )
    assert learn(HOUSES, "price", column_weights="equal").settings.column_weights == equal


@pytest.mark.parametrize("class_weight", [None, "balanced"], ids=str)
def test_a_sample_of_held_out_rows_rests_on_no_order(monkeypatch, class_weight):
    monkeypatch.setattr(choosing, "_HELD_OUT", 20)
    monkeypatch.setattr(choosing, "_CASES", 20)
    records, draw = classed(HOUSES), random.Random(0)
    shuffled = [dict(reversed(record.items())) for record in draw.sample(records, len(records))]
    one, other, reseeded = (
        learn(rows, "price", class_weight=class_weight, seed=seed)
        for rows, seed in [(records, 0), (shuffled, 0), (records, 1)]
    )
    assert one.settings == other.settings != reseeded.settings
    assert one.predict_proba(NEW[:20]) == other.predict_proba(NEW[:20])


def test_copies_are_left_out_of_the_model_unless_they_are_kept():
    records = classed(HOUSES[:50])
    assert learn(records * 3, "price", ignore="name").settings == learn(records, "price").settings
    kept = learn(records * 3, "price", ignore="name", keep_copies=True)
    assert (len(knn_of(kept).examples.labels), kept.settings.k) == (150, 1)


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


def test_no_k_is_tried_at_which_the_whole_table_ties():
    draw = random.Random(0)
    pairs = [(draw.randrange(40), draw.randrange(60)) for _ in range(250)]
    records = [{"shop": f"s{a}", "item": f"i{b}", "y": a < 20} for a, b in pairs]
    model = learn(records, "y")
    assert 3 <= knn_of(model).largest_k < 10  # Some 10 rows share a row's shop or its item.
    with pytest.warns(UserWarning, match="'item' of 'new'"):
        assert model.predict([{"shop": "s3", "item": "new"}]) == [True]
    numbered = learn([{**r, "shop": a} for r, (a, _) in zip(records, pairs)], "y")
    assert knn_of(numbered).largest_k == 25
