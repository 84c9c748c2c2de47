"""One decimal mark and one order of dates hold for a whole file."""

from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from knnref.errors import InputError
from knnref.tables import Dialect, describe, read_chunks, read_column, reading
from knnref.tables.cells import date as read_date
from knnref.tables.cells import number
from knnref.tables.conventions import settle

from .cases import cases


def test_a_date_that_reads_two_ways_needs_evidence_or_an_option(column):
    assert column(["02/01/1970", "13/01/1970"]).values == [1, 12]
    assert column(["02/01/1970", "01/13/1970"]).values == [31, 12]
    assert column(["02/01/1970"], dates="dmy").values == [1]
    with pytest.raises(InputError, match=r"line 2, column 'x': '02/01/1970' .* --dates"):
        column(["02/01/1970"])


def test_a_number_that_reads_two_ways_needs_evidence_or_an_option(column):
    assert column(["1.234", "0,5"], ";").values == [1234, 0.5]
    assert column(["1.234", "0.5"], ";").values == [1.234, 0.5]
    assert column(["1,234", "1.234"]).values == [1234, 1.234]
    assert column(["1.234"], ";", decimal=",").values == [1234]
    for cell, delimiter in ("1.234", ";"), ("1,234", ";"), ("1,234", "\t"):
        with pytest.raises(InputError, match=r"line 2, .* --decimal"):
            column([cell], delimiter)


@cases(
    "cells, flag, message",
    {
        "a date against the flag": (["01/02/2024", "02/13/2024"], {"dates": "dmy"}, "--dates dmy"),
        "a date against the rest": (["13/02/2024", "02/13/2024", "14/02/2024"], {}, "--dates dmy"),
        "a number against the flag": (["1.234", "0.5"], {"decimal": ","}, "--decimal comma"),
        "a number against the rest": (["0,5", "0.5", "1,5", "1.234"], {}, "--decimal comma"),
    },
)
def test_one_cell_cannot_change_what_the_others_mean(column, cells, flag, message):
    with pytest.raises(InputError, match=f"line 3, column 'x': .* does not fit {message}"):
        column(cells, ";", **flag)


def test_one_column_settles_another(table):
    data = table("a;b;c;d", "01/02/1970;13/01/1970;1.234;0,5")
    assert [read_column(data, name).values for name in "ac"] == [[31], [1234]]


def test_the_first_table_is_settled_by_all_its_chunks(table, monkeypatch):
    monkeypatch.setattr(reading, "CHUNK_ROWS", 2)
    data = table("x;y", *["1.234;01/02/1970"] * 4, "0,5;01/13/1970")
    assert [read_column(data, name).values[0] for name in "xy"] == [1234, 1]


@pytest.mark.parametrize("chunk", [2, 100], ids=["in a later chunk", "in the same chunk"])
def test_a_slip_among_new_dates_stops_there(table, save, monkeypatch, chunk):
    schema, _, _ = describe(table("day", "13/01/1970"), None)
    monkeypatch.setattr(reading, "CHUNK_ROWS", chunk)
    new = read_chunks(save("day\n" + "01/02/1970\n" * 4 + "02/13/1970\n"), like=schema)
    with pytest.raises(InputError, match=r"line 6, .* does not fit --dates dmy"):
        list(map(schema.read, new))


@cases(
    "text, values",
    {
        "borrowed": ("day;sum\n01/02/1970;1.200\n", [31, 1200]),
        "its own, through every chunk": ("day;sum\n01/13/1970;0.5\n01/02/1970;1.200\n", [1, 1.2]),
        "another delimiter": ("day,sum\n01/02/1970,1.200\n", [31, 1.2]),
    },
)
def test_a_new_file_borrows_only_what_it_does_not_show(table, save, monkeypatch, text, values):
    schema, _, _ = describe(table("day;sum", "13/01/1970;0,5"), None)
    monkeypatch.setattr(reading, "CHUNK_ROWS", 1)
    *_, last = read_chunks(save(text), like=schema)
    assert [column.values[0] for column in schema.read(last).columns] == values


@given(
    size=st.floats(1e-6, 1e9),
    form=st.sampled_from([".1f", ".2f", ".3f", ".5f", ",.0f", ",.2f", ",.3f", ".3e", ".2e"]),
    around=st.sampled_from(["{}", "-{}", "${}", "{} kg", "({})"]),
    comma=st.booleans(),
)
def test_a_number_with_one_reading_settles_the_decimal_mark(size, form, around, comma):
    bare = format(size, form).translate(str.maketrans(",.", ".,") if comma else {})
    marks = [mark for mark in ".," if number(bare, mark) is not None]
    settled = settle(Dialect(delimiter=";"), [[around.format(bare)]], None)
    assert settled.decimal == (marks[0] if len(marks) == 1 else None)


@given(
    day=st.dates(date(1970, 1, 1), date(2060, 1, 1)),
    form=st.sampled_from(["%d/%m/%Y", "%m-%d-%y", "%m/%d/%Y %H:%M", "%Y-%m-%d"]),
)
def test_a_date_with_one_reading_settles_the_order(day, form):
    cell = day.strftime(form)
    orders = [order for order in ("dmy", "mdy") if read_date(cell, order) is not None]
    assert settle(Dialect(), [[cell]], None).dates == (orders[0] if len(orders) == 1 else None)
