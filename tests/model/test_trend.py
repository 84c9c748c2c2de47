"""The trend corrects the neighbours' lag, in a way that a reader can add up."""

import random

import pytest
from pytest import approx

from knnref import learn
from knnref.model.trend import fit_terms
from knnref.selection import accuracy, rmse
from knnref.tables import Column


def sales(rows, seed=0):
    draw = random.Random(seed)
    for _ in range(rows):
        a, b, c, d = (draw.random() for _ in range(4))
        street = draw.choice(["High", "Low", "Mill"])
        y = 10 + 8 * a - 5 * b + 6 * abs(c - 0.5) + 2 * (street == "High") + draw.gauss(0, 0.2)
        yield {"a": a, "b": b, "c": c, "d": d, "street": street, "y": y}


KNOWN, NEW = list(sales(200)), list(sales(100, seed=1))
MODEL = learn(KNOWN, "y")


def test_it_halves_the_error_where_the_target_is_a_sum():
    plain = learn(KNOWN, "y", trend=False)
    errors = [rmse([row["y"] for row in NEW], model.predict(NEW)) for model in (MODEL, plain)]
    assert errors[0] < 0.3 and errors[0] < errors[1] / 2
    assert plain.settings[-2:] == learn(KNOWN, "y", k=5).settings[-2:] == (0, 0)
    assert plain.explain(NEW[0]).voters[0].unadjusted is None


@pytest.mark.parametrize("change", [{}, {"a": 1e12, "b": -1e12, "c": 1e12}, {"a": None}], ids=str)
def test_the_answer_is_the_average_of_the_adjusted_values_that_are_listed(change):
    record = {**NEW[0], **change}
    why = MODEL.explain(record)
    assert [why.prediction] == MODEL.predict([record])
    assert sum(voter.share * voter.label for voter in why.voters) == approx(why.prediction)
    for voter in why.voters:
        assert voter.unadjusted == KNOWN[voter.line]["y"]
        assert voter.unadjusted + sum(voter.adjustments.values()) == approx(voter.label)
    assert min(row["y"] for row in KNOWN) <= why.prediction <= max(row["y"] for row in KNOWN)
    assert "adjusted for" in str(why)


def test_held_out_rows_refuse_it_where_there_is_no_trend():
    draw = random.Random(0).random
    rows = [
        {"u": u, "v": v, "y": (u - 0.5) * (v - 0.5)}
        for u, v in [(draw(), draw()) for _ in range(200)]
    ]
    assert learn(rows, "y").settings.trend_weight == 0


def test_for_classes_it_turns_the_neighbourhood_along_the_boundary():
    draw = random.Random(0).random
    rows = [dict(zip("abcdefgh", iter(draw, None))) for _ in range(600)]
    rows = [{**row, "y": sum(row.values()) > 4} for row in rows]
    with_it, without = (
        accuracy([r["y"] for r in rows[300:]], learn(rows[:300], "y", trend=t).predict(rows[300:]))
        for t in (True, False)
    )
    assert with_it > 0.92 > 0.88 > without


def test_backfitting_finds_each_term_and_leaves_a_gap_its_own_height():
    draw = random.Random(0)
    xs = [draw.choice([None, *range(9)]) for _ in range(300)]
    colours = draw.choices(["red", "blue"], k=300)
    ys = [(7 if x is None else abs(x - 4)) + (c == "red") for x, c in zip(xs, colours)]
    centred = [y - sum(ys) / len(ys) for y in ys]
    terms = fit_terms([Column("x", "number", xs), Column("c", "text", colours)], [centred])
    low, middle, gap = terms["x"][0].at([0, 4, None])
    red, blue, unseen = terms["c"][0].at(["red", "blue", "green"])
    assert (low - middle, gap - middle, red - blue, unseen) == approx((4, 7, 1, 0), abs=0.01)
