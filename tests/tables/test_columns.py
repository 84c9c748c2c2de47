"""What the cells of a column mean."""

from datetime import date

import pytest

from knnref.errors import InputError
from knnref.tables import read_column

from .cases import cases


@pytest.mark.parametrize(
    "spelling",
    [
        "2024-01-31",
        "2024/1/31",
        "31/01/2024",
        "1/31/24",
        "31.01.2024",
        "31 Jan 2024",
        "31-Jan-24",
        "January 31st, 2024",
        "1/31/2024 12:00 AM",
        "2024-01-31T05:30:00+05:30",
        "2024-01-30 19:00-0500",
        "2024/01/31 1:00:00 AM GMT+1",
        "2024/01/31 12:00:00 AM EST",
        "Wed, 31 Jan 2024",
        "Wednesday, January 31, 2024",
        "31JAN2024",
        "31/Jan/24 12:00 AM",
        "Jan-31-2024",
        "2024-Jan-31",
        "31. 1. 2024",
        "2024. 01. 31.",
    ],
)
def test_a_date_counts_days(column, spelling):
    assert column([spelling]).values == [(date(2024, 1, 31) - date(1970, 1, 1)).days]


@pytest.mark.parametrize(
    "typo", ["1O", "about 3", "#DIV/0!", "inf", "1_0", "1e999", "3 kg", "1..2"]
)
@pytest.mark.parametrize("rows", [2, 100])
def test_a_typo_among_numbers_is_reported_with_its_line(column, typo, rows):
    with pytest.raises(InputError, match=f"line {rows + 2}, column 'x': .* is not a number"):
        column([*range(rows), typo])


def test_one_word_in_many_cells_does_not_turn_measurements_into_text(column):
    with pytest.raises(InputError, match="'-' is not a number"):
        column([*range(50), *"-" * 50])


@cases(
    "cells",
    {
        "an open-ended level": ["1", "2", "3+"] * 5,
        "bands": ["<5", "5-10", ">10"] * 5,
        "stars": ["3*", "4*", "5*"] * 5,
        "ordinals": ["1st", "2nd", "3rd"],
        "two cells": ["7", "other"],
        "tickets": [*map(str, range(100, 170)), *(f"pc {n}" for n in range(30))],
        "seats": [f"{row}{seat}" for row in range(1, 31) for seat in "abcdef"],
    },
)
def test_many_words_make_a_column_text(column, cells):
    assert column(cells).values == cells


def test_a_column_of_marks_and_blanks_is_ones_and_zeros(column):
    assert column(["x", "", "X", ""]).values == column(["1", "", "1", ""]).values == [1, 0, 1, 0]


def test_categories_ignore_case_unless_asked(column):
    assert column(["Café", "CAFE\u0301", "café."]).values == ["café"] * 3
    assert column(["a", "A"], keep_case=True).values == ["a", "A"]


def test_several_placeholders_do_not_turn_measurements_into_text(column):
    with pytest.raises(InputError, match="line 2, column 'x': 'unknown' is not a number"):
        column(["unknown", "refused", "-"] * 3 + list(range(30)))


@pytest.mark.parametrize("mark", ["{}*", "<{}", "{} (est)", "{}[1]"])
@pytest.mark.parametrize("levels", [4, 300])
@pytest.mark.parametrize("rows", [9, 300])
def test_marked_numbers_stop_at_the_first(column, mark, rows, levels):
    cells = [(mark if n % 3 == 2 else "{}").format(100 + n % levels) for n in range(rows)]
    with pytest.raises(InputError, match=r"line 4, column 'x': .* is not a number"):
        column(cells)


@cases(
    "cells, missing, values",
    {
        "a word": (["2", "Unknown", "NA"], ["unknown"], [2, None, None]),
        "a number in any spelling": (["5", "-200", "-200.000"], ["-200"], [5, None, None]),
        "a number beside a unit": (["5 kg", "-99 kg"], ["-99"], [5, None]),
        "a category": (["a", "b", "-"], ["-"], ["a", "b", None]),
        "none": (["NA", "EU", ""], ["none"], ["na", "eu", None]),
        "none but one": (["NA", "EU", "?"], ["none", "?"], ["na", "eu", None]),
        "the word none": (["2", "none", "NA"], ["None"], [2, None, None]),
    },
)
def test_missing_says_what_marks_a_gap(column, cells, missing, values):
    assert column(cells, missing=missing).values == values


@pytest.mark.parametrize(
    "form",
    [
        *["- ${}", "-US${}", "USD -{}", "-Rs. {}", "-R$ {}", "-₩{}", "-{} ₽", "- {} €", "-{} kr."],
        *["-${} USD", "-${}/mo", "-{} m²", "-{} sq ft", "- {}"],
    ],
)
@pytest.mark.parametrize("digits", [("1,200", "7.50"), ("1.200", "7,50")])
def test_an_amount_is_a_number_wherever_its_sign_and_currency_stand(column, form, digits):
    assert column(map(form.format, digits), ";").values == [-1200, -7.5]


@cases(
    "cells, values",
    {
        "thousands and millions": (["698.5K", "500M", "2bn"], [698_500, 5e8, 2e9]),
        "some written out": (["5M", "6M", "750000"], [5e6, 6e6, 750_000]),
        "a small count among thousands": (["950", "1.5K", "3K"], [950, 1500, 3000]),
        "with a currency": (["$900K", "$2M", "$50"], [900_000, 2e6, 50]),
        "a currency on a few": (["0", "0", "0", "$4.50"], [0, 0, 0, 4.5]),
        "one ending throughout": (["300 K", "280 K"], [300, 280]),
        "kelvin": (["2700K", "4000K", "3000"], [2700, 4000, 3000]),
        "zero in any unit": (["5K", "6K", "0"], [5, 6, 0]),
        "metres": (["3 m", "4 m", "5"], [3, 4, 5]),
        "credits and debits": (["5.50 Cr", "20.00 Dr"], [5.5, -20]),
        "rupees": (["Rs1200", "Rs950"], [1200, 950]),
    },
)
def test_endings_that_differ_multiply_their_numbers(column, cells, values):
    assert column(cells).values == values


@cases(
    "cells",
    {
        "races": ["5K", "10K", "800m", "1500m"],
        "flats": ["4B", "12B", "7K", "9M"],
        "bytes": ["512B", "900K", "1M"],
        "variants of genes": ["rs12", "rs13", "rs14"],
        "courses": ["CAD 101", "CAD 102", "CAD 201"],
        "serial numbers": [f"KR {n:03}" for n in range(30)],
        "two amounts": ["$5 $600", "$7 $800"],
        "a currency for a decimal mark": ["5€50", "7€20"],
        "sizes": [*map(str, range(24, 50)), *"SML" * 10, "XL"],
    },
)
def test_what_only_looks_like_amounts_is_text(column, cells):
    assert column(cells * 3).values == [cell.lower() for cell in cells] * 3


def test_new_rows_are_multiplied_as_the_first_were(table):
    first = read_column(table("x,y", "$900K,0", "$2M,0"), "x")
    new = read_column(table("x,y", "$3M,0", "40,0"), "x", like=first)
    assert new.values == [3e6, 40]


@cases(
    "cells, message",
    {
        "a bare amount among credits": (["5 CR", "6 CR", "7"], "'7' is not a number in cr/dr"),
        "a debit with a sign": (["-5 Dr", "6 Cr", "7 Dr"], "'-5 Dr' is not a number in cr/dr"),
        "a bare number far from thousands": (["45k", "50k", "60"], "'60' may or may not be in"),
        "a bare number far above them": (["150k", "300k", "5000"], "'5000' may or may not"),
        "two codes": ([f"{'USD' if n % 3 else 'EUR'} {n}.50" for n in range(60)], "number in usd"),
        "two currencies": (["$5K", "$6K", "€7M"], "'€7M' is not a number in"),
    },
)
def test_an_amount_of_unknown_worth_stops(column, cells, message):
    with pytest.raises(InputError, match=message):
        column(cells)


def test_a_placeholder_and_some_slips_do_not_turn_measurements_into_text(column):
    slips = ["seed", "series a", "angel", "bridge", "debt"]
    with pytest.raises(InputError, match="line 102, column 'x': 'seed' is not a number"):
        column([*range(100), *slips, *["undisclosed"] * 20])


def test_a_few_remarks_do_not_turn_a_short_column_of_dates_into_text(column):
    days = [f"2020-09-{day}" for day in range(10, 22)]
    with pytest.raises(InputError, match="as of monday' is not a date"):
        column([*days, *(f"{day} as of monday" for day in days[:4])])


def test_two_units_in_a_column_stop(column):
    with pytest.raises(InputError, match="'0 lb' is not a number in kg"):
        column([f"{n} {'kg' if n % 3 else 'lb'}" for n in range(60)])


def test_with_no_marks_na_is_a_word(column):
    with pytest.raises(InputError, match="'NA' is not a number"):
        column(["1", "2", "NA"], missing=["none"])


def test_ticks_survive_pandas_and_r(column):
    assert column(["1.0", "", "1.0"]).values == column(["1", "NA", "1"]).values == [1, 0, 1]


def test_a_fraction_among_percentages_is_refused(column):
    assert column(["1%", "40%", "0.4%", "40"]).values == [1, 40, 0.4, 40]
    with pytest.raises(InputError, match=r"'0.4' is not a number in %"):
        column(["1%", "40%", "0.4"])


def test_postcodes_are_categories_with_or_without_their_zeros(table):
    data = table("Zip Code,x", "02134,1", "2134,2", "94110,3")
    assert read_column(data, "zip code").values == ["2134", "2134", "94110"]
    assert read_column(data, "zip code", quantity=True).values == [2134, 2134, 94110]


@cases(
    "cells, kind, values",
    {
        "times of day": (["18:45", "6:45 PM", "00:30:00", ""], "number", [18.75, 18.75, 0.5, None]),
        "durations": (["1 day, 2:00:00", "-1 days +23:00:00", "-0:30"], "number", [26, -1, -0.5]),
        "a race": (["19:30", "59:30", "1:00:30"], "number", [19.5, 59.5, 60.5]),
        "compact moments": (["19700102T120000", "19700103T0000Z"], "date", [1.5, 2]),
        "months": (["1970-02", "1970/03", "Feb 1970", "02/1970"], "date", [31, 59, 31, 31]),
        "Chinese and Korean": (
            ["1970年2月2日", "1970年2月", "1970년 1월 2일"],
            "date",
            [32, 31, 1],
        ),
        "seasons": (["2010-11", "2011-12"], "text", ["2010-11", "2011-12"]),
        "truth values": (["yes", "No", "True", "0", "n"], "text", ["yes", "no", "yes", "no", "no"]),
        "codes": (["t", "f", "n"], "text", ["t", "f", "n"]),
    },
)
def test_times_months_and_truth_values(column, cells, kind, values):
    assert column(cells)[1:3] == (kind, values)


def test_a_long_column_that_repeats_has_the_values_of_its_parts(column):
    cells = ["1.5", " 2 ", "NA", "-9"]
    assert column(cells * 300, missing=["-9"]).values == [1.5, 2, None, None] * 300


def test_a_bare_number_among_times_is_refused(column):
    with pytest.raises(InputError, match="'1830' is not a number in h:mm"):
        column(["08:15", "09:00", "1830"])
