"""Free text is a column like any other."""

import random

import pytest
from pytest import approx

from knnref import InputError, learn
from knnref.metrics.texts import text_distance
from knnref.metrics.vocabulary import Vocabulary

from .samples import classed, payments, shop

WORDS = [
    "please",
    "call",
    "back",
    "tomorrow",
    "about",
    "the",
    "order",
    "thanks",
    "again",
    "for",
    "your",
    "help",
]


@pytest.mark.parametrize("branches", [2, 5])
def test_a_text_that_repeats_still_places_one_that_is_new(branches):
    shops = {"shell petrol station": "fuel", "tesco grocery store": "food"}
    records = [{"text": f"{s} {n}", "kind": shops[s]} for s in shops for n in range(branches)] * 4
    [shares] = learn(records, "kind").predict_proba([{"text": "shell petrol station 9"}])
    assert shares["fuel"] > 0.9


def test_text_and_numbers_each_have_their_say():
    model, new = learn(payments(200), "kind"), payments(100, seed=1)
    assert model.predict(new) == [record["kind"] for record in new]
    assert any("compared as text" in note and "stores" in note for note in model.notes)
    for column in "text", "amount":
        without = learn(payments(200), "kind", ignore=[column]).predict(new)
        assert sum(guess == record["kind"] for guess, record in zip(without, new)) < 90


@pytest.mark.parametrize("features", [(), ["size", "street", "floor", "listed", "note"]], ids=len)
def test_a_useless_note_costs_nothing_and_is_not_stored(tmp_path, features):
    draw, houses = random.Random(0), classed(shop(120))
    noted = [{**house, "note": " ".join(draw.sample(WORDS, 5))} for house in houses]
    model = learn(noted, "price", features=features)
    assert "note" not in model.settings.column_weights
    assert len(model.predict(houses)) == 120  # New rows need no such column.
    model.save(tmp_path / "m.json")
    assert "tomorrow" not in (tmp_path / "m.json").read_text()
    assert "note" in learn(noted, "price", text="note").settings.column_weights


def test_text_cannot_win_by_flattening_the_vote():
    for seed in range(5):
        draw = random.Random(seed)
        xs = [draw.gauss(0, 1) for _ in range(120)]
        rows = [{"x": x, "z": draw.random(), "y": x + draw.gauss(0, 1) > 0} for x in xs]
        noted = [{**row, "note": " ".join(draw.sample(WORDS, 5))} for row in rows]
        assert learn(noted, "y").settings == learn(rows, "y").settings


@pytest.mark.parametrize("options", [{}, {"text": "text"}], ids=str)
def test_among_texts_alone_the_useless_one_is_left_out_whatever_its_name(options):
    draw = random.Random(0)
    rows = [{"author": " ".join(draw.sample(WORDS, 4)), **row} for row in payments(80)]
    assert list(learn(rows, "kind", ignore="amount", **options).settings.column_weights) == ["text"]


def test_the_distance_is_the_weighted_sum_of_the_columns():
    records = payments(30)
    weights = {"text": 3, "amount": 0.5}
    model = learn(
        records, features=list(weights), column_weights=weights, text="text", scale="none"
    )
    vector = Vocabulary([record["text"] for record in records]).vector
    query = {"text": "corner shop", "amount": 7}
    expected = sorted(
        3 * text_distance(vector(query["text"]), vector(r["text"])) + abs(r["amount"] - 7) / 2
        for r in records
    )
    found = model.neighbors(query, k=30)
    assert [near.distance for near in found] == approx(expected)
    assert [sum(near.differences.values()) for near in found] == approx(expected)


@pytest.mark.parametrize(
    "query, near, far",
    [
        ("Action|Sci-Fi", "Action|Thriller", "Comedy|Romance"),
        ("这家餐厅的菜很好吃", "这家餐厅的菜很难吃", "明天早上我们去公园"),
        ("আমি ভাত খাই", "আমি রুটি খাই", "আমা ভিত খুই"),
    ],
)
@pytest.mark.parametrize("metric", [None, "jaccard"], ids=str)
def test_one_rule_serves_every_language(query, near, far, metric):
    model = learn([{"t": far}, {"t": near}], text="t", metric=metric)
    nearer, farther = model.neighbors({"t": query})
    assert (nearer.line, nearer.distance < 0.8, farther.distance > 0.95) == (1, True, True)
    assert nearer.shared["t"]
    assert metric is None or (farther.distance, farther.shared) == (1, {"t": []})


def test_tags_are_text_by_default():
    films = ["Action|Thriller", "Comedy|Romance", "Comedy|Drama", "Action|War"] * 5
    model = learn([{"genres": film, "loud": "Action" in film} for film in films], "loud")
    assert model.predict([{"genres": "Action|Sci-Fi"}, {"genres": "Comedy|Music"}]) == [True, False]


def test_an_explanation_shows_the_words_in_common_or_says_that_there_are_none():
    model = learn(payments(60), "kind", features="text", k=3)
    why = model.explain({"text": "Landlord, at last"})
    assert all("landlord" in voter.shared["text"][0] for voter in why.voters)
    assert "text in common" in str(why)
    why = model.explain({"text": "жжж"})
    assert (why.voters, why.unlisted) == ([], 60)
    assert "shares nothing with any row" in str(why)


def test_a_model_with_no_target_finds_neighbours_and_predicts_nothing():
    records = [{"text": r["text"], "amount": r["amount"]} for r in payments(40)]
    model = learn(records)
    [nearest, *others] = model.neighbors(records[7])
    assert (nearest.line, nearest.distance, nearest.label, len(others)) == (7, 0, None, 4)
    for ask in model.predict, model.predict_proba, model.predict_interval, model.explain:
        with pytest.raises(InputError, match="no target"):
            ask(records[:1])
