"""A schema reads new rows as the first table was read, without that table."""

import json

import pytest

from knnref.errors import InputError
from knnref.tables import Schema, describe

from .cases import cases


def values(features):
    return [column.values for column in features.columns]


@pytest.fixture
def schema(table):
    rows = "a;13/01/1970;0,5 kg;x;7;Yes", "A;14/01/1970;1 kg;;b;No", "a;;-;x;b;No"
    data = table("code;day;Body Mass;member;shop;label", *rows, missing=["-"], keep_case=True)
    return describe(data, "label")[0]


def test_a_stored_schema_reads_as_the_first_table_was_read(schema):
    stored = Schema.from_json(json.loads(json.dumps(schema.to_json())))
    assert stored == schema
    record = {"shop": 7, "member": "no", "day": "01/02/1970", "CODE": "A", "more": [1]}
    new = stored.read([{**record, "body_mass": mass} for mass in ("1.200 kg", "-", 1.234)])
    assert values(new) == [["A"] * 3, [31] * 3, [1200, None, 1.234], [0] * 3, ["7"] * 3]


@cases(
    "change",
    {
        "an unknown field": {"more": 1},
        "no dialect": {"dialect": None},
        "an unknown decimal mark": {"dialect": {"decimal": ";"}},
        "an unknown kind": {"features": [{"name": "day", "kind": "colour"}]},
        "an unknown column": {"target": {"name": "z", "kind": "text"}},
        "labels in a list": {"labels": ["Yes"]},
        "numbers for names": {"names": [1, 2]},
    },
)
def test_a_damaged_schema_is_refused(schema, change):
    with pytest.raises(InputError, match="damaged"):
        Schema.from_json({**schema.to_json(), **change})


def test_new_rows_must_have_each_feature_and_fit_its_kind(table):
    schema, _, _ = describe(table("age,label", "1,a", "2,b"), "label")
    with pytest.raises(InputError, match="no column 'age'; did you mean 'agee'"):
        schema.read([{"agee": 1}])
    with pytest.raises(InputError, match="row 1, column 'age': 'old' is not a number"):
        schema.read([{"age": 1}, {"age": "old"}])


def test_a_new_file_without_a_header_may_lack_the_target(table):
    schema, _, _ = describe(table("a,1,10", "b,9,90", "b,8,80"), "1")
    assert values(schema.read(table("9,90"))) == values(schema.read(table("?,9,90"))) == [[9], [90]]
    with pytest.raises(InputError, match="needs the 3 columns"):
        schema.read(table("9,90,"))


@pytest.mark.parametrize(
    "train, new", [(",", ""), ("", ","), (",", ",")], ids=["first", "new", "both"]
)
def test_a_stray_delimiter_does_not_shift_columns_that_have_no_header(table, train, new):
    schema, _, _ = describe(table(f"1,1,10{train}", f"2,9,90{train}"), "1")
    assert values(schema.read(table(f"2,9,90{new}"))) == [[9], [90]]


def test_a_later_table_may_respell_a_class_or_bring_a_new_one(schema, table):
    schema = schema._replace(labels={"yes": "Yes"})
    assert schema.answers(table("x,label", "0,YES", "1,Maybe", "2,")) == ["Yes", "Maybe", None]


def test_a_blank_row_takes_no_part_in_training(table):
    _, features, answers = describe(table("x,y,label", "1,2,a", ",,", "1,3,b"), "label")
    assert (values(features), answers) == ([[1, 1], [2, 3]], ["a", "b"])
