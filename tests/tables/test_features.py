"""A column is left out on clear evidence alone, wherever it stands."""

import random

import pytest

from knnref.errors import InputError
from knnref.tables import as_table, describe

from .cases import cases

SHUFFLED = random.Random(0).sample(range(60), 60)
SQUARES = [n * n for n in SHUFFLED]
MESSAGES = [f"call {n} now" for n in SHUFFLED]


def chosen(data, **choices):
    return {column.name: column.kind for column in describe(data, "label", **choices)[1].columns}


@cases(
    "name, cells, kept",
    {
        "an id": ("PassengerId", SQUARES, False),
        "an order's number": ("order_no", SQUARES, False),
        "a customer's number": ("Customer Number", SQUARES, False),
        "polars' index": ("index", SQUARES, False),
        "a sampled index": ("", SQUARES, False),
        "an index that repeats": ("", [*range(20)] * 3, False),
        "an index read back by pandas": ("Unnamed: 0", SQUARES, False),
        "an index read back by R": ("X", range(1, 61), False),
        "a row count": ("patient", SHUFFLED, False),
        "names": ("ticket", [f"T{n % 45}" for n in range(60)], False),
        "blanks": ("blank", [""] * 60, False),
        "constant text": ("remark", ["checked"] * 60, False),
        "text or a gap": ("remark", ["checked", ""] * 30, True),
        "sorted incomes": ("income", sorted(SQUARES), True),
        "distinct marks": ("mark", random.Random(0).sample(range(100), 60), True),
        "a measurement called number": ("Reynolds number", SQUARES, True),
        "a measurement called index": ("Air Quality Index", SQUARES, True),
        "nitric oxide": ("NO", SQUARES, True),
        "a name that ends in id": ("paid", SQUARES, True),
        "years": ("year", range(1960, 2020), True),
        "an id of groups": ("shop_id", [1, 2, 3] * 20, True),
        "categories": ("colour", ["red", "blue"] * 30, True),
    },
)
@pytest.mark.parametrize("step", [1, -1], ids=["first", "last"])
def test_a_column_is_left_out_on_evidence_unless_asked_for(table, name, cells, kept, step):
    rows = [(name, "w", "label"), *((c, n % 7, "ab"[n // 30]) for n, c in enumerate(cells))]
    data = table(*(row[::step] for row in rows))
    assert set(chosen(data)) == {"w", name if kept else "w"}
    assert len(chosen(data, features=["1-2" if step == 1 else "2-3"])) == 2


@cases(
    "columns, choices, expected",
    {
        "free text alone": ({"id": SQUARES, "sms": MESSAGES}, {}, {"sms": "words"}),
        "free text before a count": ({"n": SHUFFLED, "sms": MESSAGES}, {}, {"sms": "words"}),
        "free text beside numbers": ({"w": SQUARES, "sms": MESSAGES}, {}, {"w": "number"}),
        "free text asked for": (
            {"w": SQUARES, "sms": MESSAGES},
            {"features": "sms"},
            {"sms": "words"},
        ),
        "free text as categories": ({"sms": MESSAGES}, {"categorical": "sms"}, {"sms": "text"}),
        "a count alone": ({"step": SHUFFLED}, {}, {"step": "number"}),
        "a postcode": ({"zip": [1, 2] * 30}, {}, {"zip": "text"}),
        "a postcode as a number": ({"zip": [1, 2] * 30}, {"numeric": "zip"}, {"zip": "number"}),
        "ticks as numbers": ({"w": [1, None] * 30}, {"numeric": "w"}, {"w": "number"}),
    },
)
def test_the_kind_of_a_column(columns, choices, expected):
    assert chosen(as_table({**columns, "label": ["a", "b"] * 30}), **choices) == expected


@pytest.mark.parametrize("name", ["Email Address", "Customer Name", "patient_name", "user_email"])
def test_a_person_who_comes_again_is_the_group_and_no_feature(name):
    people = [f"person{n % 10}" for n in range(60)]
    schema, features, _ = describe(as_table({name: people, "w": SQUARES, "label": people}), "label")
    assert (schema.group_column, features.names) == (name, ["w"])


def test_a_customers_town_is_a_feature():
    towns = [f"town{n % 10}" for n in range(60)]
    table = as_table({"Customer Address": towns, "w": SQUARES, "label": ["a", "b"] * 30})
    schema, features, _ = describe(table, "label")
    assert (schema.group_column, features.names) == (None, ["Customer Address", "w"])


READINGS = [5 + n / 50 for n in SHUFFLED]


@cases(
    "cells, code",
    {
        "many": ([-200] * 20 + READINGS, -200),
        "two codes": ([-99, -99, -999, -999, *READINGS], -999),
        "below a wide range": ([-200, -200, *range(2, 1500, 7)], -200),
    },
)
@pytest.mark.parametrize("target", ["x", "label"], ids=["in the target", "in a feature"])
def test_a_code_for_a_gap_stops(cells, code, target):
    with pytest.raises(
        InputError, match=f"column 'x': '{code}' .* --missing {code}, or --numeric x"
    ):
        describe(as_table({"x": cells, "label": ["a"] * len(cells)}), target)


@cases(
    "cells",
    {
        "once": [-200, *READINGS],
        "not whole": [-200.5, -200.5, *READINGS],
        "above -99": [-98, -98, *READINGS],
        "among others": [-99, *range(-99, 50, 2)],
        "levels": [-100, 0, 100] * 5,
    },
)
def test_a_low_measurement_is_no_code(cells):
    assert describe(as_table({"x": cells}), None)[1].columns[0].values == cells


PEOPLE = ["name,x", "Ann Lee,1", '"Lee, Bo",5', "Cy Fox,2", "Fox,7"]


@cases(
    "name, row",
    {
        "a name": ("ann  LEE", 0),
        "a word": ("bo", 1),
        "words in any order": ("Bo Lee", 1),
        "a whole name before a word": ("Fox", 3),
        "a line": ("line 4", 2),
        "a number": ("4", 2),
    },
)
def test_a_row_is_found(table, name, row):
    assert describe(table(*PEOPLE), None)[1].row_called(name) == row


@cases(
    "name, message",
    {
        "several": ("Lee", r"'Ann Lee' \(line 2\), 'Lee, Bo' \(line 3\)"),
        "misspelt": ("Cy Fix", "did you mean 'Cy Fox'"),
        "the header's line": ("1", "no row called '1'; give the number of the line"),
    },
)
def test_a_row_that_is_not_found_has_candidates(table, name, message):
    with pytest.raises(InputError, match=message):
        describe(table(*PEOPLE), None)[1].row_called(name)
