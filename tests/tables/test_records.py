"""Records in memory are read as the file of their text would be."""

import csv
import io
from datetime import date, datetime, time, timedelta
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from knnref.errors import InputError
from knnref.tables import Dialect, as_table, describe, read_column, read_table

from .cases import cases

TEXT = "day,x,member,town\n2024-01-31,1.234,True,Oslo\n2024-02-01 12:00,,False,\n,3,True,Rome\n"
TYPED = {
    "day": [date(2024, 1, 31), datetime(2024, 2, 1, 12), None],
    "x": [Decimal("1.234"), float("nan"), 3],
    "member": [True, False, True],
    "town": [" Oslo", None, "Rome"],
}


@cases(
    "records",
    {
        "columns": TYPED,
        "typed dicts": [dict(zip(TYPED, row)) for row in zip(*TYPED.values())],
        "dicts of text": list(csv.DictReader(io.StringIO("\ufeff" + TEXT))),
    },
)
def test_records_give_the_values_of_the_file(save, records):
    given, saved = as_table(records), read_table(save(TEXT))
    for name in TYPED:
        assert read_column(given, name)[1:] == read_column(saved, name)[1:]


@given(
    values=st.lists(st.floats(allow_nan=False, allow_infinity=False), min_size=1),
    decimal=st.sampled_from([None, ".", ","]),
)
def test_a_float_keeps_its_bits_under_any_decimal_mark(values, decimal):
    data = as_table({"x": values, "y": ["0,5"] * len(values)}, Dialect(decimal=decimal))
    assert read_column(data, "x").values == values


@cases(
    "records, message",
    {
        "none": ([], "there are none"),
        "one dict": ({"x": 1}, r"one record; pass a list of them, as \[record\]"),
        "lists": ([[1, 2]], "columns go by name"),
        "a path": ("t.csv", "read_table reads a file"),
        "a misspelt key": ([{"age": 1}, {"agee": 2}], "row 1: there is no column 'age'.*'agee'"),
        "a row that is too long": (list(csv.DictReader(["x", "1", "1,2"])), "row 1: more cells"),
        "a list in a cell": ([{"x": 1}, {"x": [1]}], "row 1, column 'x': a list is not one value"),
        "ragged columns": ({"x": [1], "y": [1, 2]}, "differ in length"),
    },
)
def test_other_input_is_refused(records, message):
    with pytest.raises(InputError, match=message):
        as_table(records)


def test_a_column_may_map_the_labels_of_rows_to_their_cells():
    data = as_table({"x": {0: 9, 1: 9.5}, "y": {1: "b", 0: "a"}})
    assert data.columns == [["9", "9.5"], ["a", "b"]]


def test_a_duration_or_a_time_of_day_is_a_number_of_hours():
    data = as_table({"x": [timedelta(days=2), timedelta(minutes=-90), time(18, 45), None]})
    assert read_column(data, "x").values == [48, -1.5, 18.75, None]


@cases(
    "records, features, names",
    {
        "none": ({"a": [1], "b": [2]}, None, ["a", "b"]),
        "indices": ({"a": [1], "b": [2], "c": [3]}, [0, -1], ["a", "c"]),
        "one index": ({"a": [1], "b": [2]}, 1, ["b"]),
        "names": ({5: [1], 0: [2]}, [0], ["0"]),
    },
)
def test_columns_may_be_given_as_integers(records, features, names):
    assert describe(as_table(records), None, features)[1].names == names
