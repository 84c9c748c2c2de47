"""Files as people save them give the clean file's values, or a message that names the cause."""

import csv
import io
import os
from datetime import date

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from knnref.errors import InputError
from knnref.tables import (
    Dialect,
    csv_text,
    read_chunks,
    read_column,
    read_table,
    reading,
    replacing,
)

CLEAN = "name,body mass,sex\nAda,1234.5,f\nBo,-20.25,m\nCy,,f\n"
VALUES = {"name": ["ada", "bo", "cy"], "body mass": [1234.5, -20.25, None], "sex": ["f", "m", "f"]}
SEMICOLONS = CLEAN.replace(",", ";")


@pytest.fixture
def save(tmp_path):
    def save(content):
        path = tmp_path / "t.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


@pytest.fixture
def column(save):
    def column(cells, delimiter=",", **dialect):
        text = f"x{delimiter}y\n" + "".join(f'"{cell}"{delimiter}0\n' for cell in cells)
        return read_column(read_table(save(text), Dialect(**dialect)), "x")

    return column


SPELLINGS = {
    "clean": CLEAN,
    "byte-order mark": "\ufeff" + CLEAN,
    "Windows line ends": CLEAN.replace("\n", "\r\n"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "semicolons": SEMICOLONS,
    "tabs": CLEAN.replace(",", "\t"),
    "decimal commas": SEMICOLONS.replace(".", ","),
    "thousands commas": CLEAN.replace("1234.5", '"1,234.5"'),
    "thousands points": SEMICOLONS.replace(".", ",").replace("1234", "1.234"),
    "thousands spaces": SEMICOLONS.replace(".", ",").replace("1234", "1\xa0234"),
    "spaces": CLEAN.replace(",", " , "),
    "letter case": CLEAN.replace("body mass", "Body_Mass").replace("5,f", "5,F"),
    "empty lines": CLEAN.replace("\n", "\n\n  \n"),
    "empty rows around": ",,\n" + CLEAN + ",,\n\n,,\n",
    "empty columns": "," + CLEAN.replace("\n", ",\n,"),
    "a delimiter after the header": CLEAN.replace("sex", "sex,"),
    "a delimiter after a row": CLEAN.replace(",m\n", ",m,\n"),
    "a title": "Survey\n\n" + CLEAN,
    "a padded title": "Survey, 2024;;\n;;\n" + SEMICOLONS,
    "export details": "Exported:,2024-01-01\n# by hand\n" + CLEAN,
    "a separator hint": "sep=;\n" + SEMICOLONS,
    "groups above the names": "Who,Measures,\n" + CLEAN,
    "NA": CLEAN.replace(",,", ",NA,"),
    "question mark": CLEAN.replace(",,", ",?,"),
    "brackets": CLEAN.replace("-20.25", "(20.25)"),
    "typographic minus": CLEAN.replace("-", "\u2212"),
    "units": CLEAN.replace("5,", "5 kg,"),
    "currency": CLEAN.replace("1234", "$1234").replace("-20", "-$20"),
}


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_each_spelling_gives_the_clean_values(save, spelling):
    table = read_table(save(SPELLINGS[spelling]))
    assert {name: read_column(table, name).values for name in VALUES} == VALUES


@pytest.mark.parametrize(
    "text, names, rows",
    [
        ("a,1,2\nb,3,4\n", ["1", "2", "3"], 2),
        ("Title\na,1,2\nb,3,4\n", ["1", "2", "3"], 2),
        ("a,NA,NA\nb,3,4\nc,5,6\n", ["1", "2", "3"], 3),
        ("red,big\nred,small\nblue,big\n", ["1", "2"], 3),
        ("colour,size\nred,small\nblue,big\n", ["colour", "size"], 2),
        ("0,1,label\n5,6,a\n7,8,b\n", ["0", "1", "label"], 2),
        (",label\n0,a\n1,b\n", ["1", "label"], 2),
        (",0,1,label\n0,5,6,a\n", ["column 1", "0", "1", "label"], 1),
        ("x\n1\n2\n", ["x"], 2),
        ("x,y,label\n1,,\n2,,\n", ["x", "y", "label"], 2),
        ("Title\nx,y,z,w\n1,,,\n2,,,\n", ["x", "y", "z", "w"], 2),
        ("n,n,b,b\nlight,dry,light,oily\n1,0,1,0\n", ["n light", "dry", "b light", "oily"], 1),
    ],
)
def test_the_header_is_found(save, text, names, rows):
    table = read_table(save(text), expected=["label"])
    assert (table.names, len(table)) == (names, rows)


def test_the_header_can_be_named(save):
    path = save("name,2019,2020\na,1,2\n")
    assert read_table(path, Dialect(header=1)).names == ["name", "2019", "2020"]
    assert len(read_table(path, Dialect(header=0))) == 2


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
    ],
)
def test_a_date_counts_days(column, spelling):
    assert column([spelling]).values == [(date(2024, 1, 31) - date(1970, 1, 1)).days]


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


@pytest.mark.parametrize("cells", [["1", "2", "3+"] * 5, ["1st", "2nd", "3rd"], ["7", "other"]])
def test_many_words_make_a_column_text(column, cells):
    assert column(cells).values == cells


def test_a_column_of_marks_and_blanks_is_ones_and_zeros(column):
    assert column(["x", "", "X", ""]).values == column(["1", "", "1", ""]).values == [1, 0, 1, 0]


def test_categories_ignore_case_unless_asked(column):
    assert column(["Café", "CAFE\u0301", "café."]).values == ["café"] * 3
    assert column(["a", "A"], keep_case=True).values == ["a", "A"]


@pytest.mark.parametrize(
    "content, message",
    [
        ("", "empty"),
        ("x,y\n", "no rows"),
        ("x,y\n1,2\n3\n", "line 3: expected 2 cells but found 1"),
        ('x,y\n"a\nb",2\n3,4,5\n', "line 4: expected 2 cells but found 3"),
        ('x,y\n1,"2\n3,4\n', "line 2: .*quotes"),
        ("x,y\na,1\nb,2\nTotal,3\n", "line 4, .* totals"),
        ("x,y\né,1\n".encode("cp1252"), "not utf-8 .* --encoding"),
        ("x,y\n1,2\n".encode("utf-16-le"), "NUL .* --encoding"),
        pytest.param("x\n" + "a" * 140_000, "line 2: field larger", id="cell"),
        pytest.param("x\n" + "a," * 10_000, "line 2: more than 10,000 columns", id="columns"),
        pytest.param("a" * 1_000_001, "line 1: more than 1,000,000 characters", id="line"),
    ],
)
def test_a_bad_file_is_refused_with_the_cause(save, content, message):
    with pytest.raises(InputError, match=message):
        read_table(save(content))
    with pytest.raises(InputError, match=message):
        next(read_chunks(save(content)))


def test_another_encoding_can_be_named(save):
    assert read_table(save("é,y\n1,2\n".encode("utf-16")), Dialect("utf-16")).names == ["é", "y"]
    with pytest.raises(InputError, match="no text encoding called 'hex'"):
        read_table(save(CLEAN), Dialect("hex"))


def test_names_that_cannot_be_matched(save):
    table = read_table(save("income,t,T,x,x\n1,2,3,4,5\n"))
    assert (table.index("t"), table.index("T")) == (1, 2)
    with pytest.raises(InputError, match="did you mean 'income'"):
        table.index("incme")
    with pytest.raises(InputError, match="columns 4 and 5 are both called 'x'"):
        table.index("x")


def test_a_file_comes_before_the_embedded_table_of_its_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert len(read_table("credit")) == 6
    (tmp_path / "credit").write_text(CLEAN)
    assert len(read_table("credit")) == 3


def test_chunks_have_no_limit_but_a_whole_table_has(save, monkeypatch):
    monkeypatch.setattr(reading, "CHUNK_ROWS", 100)
    monkeypatch.setattr(reading, "MAX_ROWS", 200)
    path = save("x\n" + "1\n" * 250)
    assert [(len(chunk), chunk.lines[0]) for chunk in read_chunks(path)] == [
        (100, 2),
        (100, 102),
        (50, 202),
    ]
    with pytest.raises(InputError, match="200 rows"):
        read_table(path)


PIECES = [*',,,;;\t|\n\n\n\r"\0 .-+()%$/:?e01279٣²é\ufeff', "NA", "x", "Total", "1,234", "1/2/03"]
PIECES += ["0000-01-01", "9999-12-31T23:59-99:99", " 25:61 pm", "1 may ", "1e999", "nan", " kg"]
CELLS = st.lists(st.sampled_from(PIECES[10:]), max_size=4).map("".join)
FILES = st.one_of(
    st.binary(),
    st.lists(st.sampled_from(PIECES), max_size=60).map("".join).map(str.encode),
    st.lists(st.tuples(CELLS, CELLS).map(";".join), max_size=8).map("\n".join).map(str.encode),
)


@seed(0)
@settings(max_examples=500, deadline=None, database=None)
@given(content=FILES, header=st.sampled_from([None, None, 0, 1, 2]))
def test_any_file_gives_a_table_or_an_input_error(tmp_path_factory, content, header):
    path = tmp_path_factory.getbasetemp() / "fuzz.csv"
    path.write_bytes(content)
    try:
        table = read_table(path, Dialect(header=header), expected=["x"])
        columns = [read_column(table, name) for name in table.names]
    except InputError as error:
        assert str(error).startswith(str(path))
    else:
        assert len(table) > 0
        assert {len(column.values) for column in columns} == {len(table)}


def written(cell):
    [[text, _]] = csv.reader(io.StringIO(csv_text([[cell, "x"]]), newline=""))
    return text


@pytest.mark.parametrize("cell", ["=A1", "+A1", "-1+A1", "@SUM(A1)", " =A1", "-2+3", "＝A1"])
def test_a_formula_is_neutralised(cell):
    assert written(cell) == "'" + cell


@pytest.mark.parametrize("cell", ["-", "+", "--", "<=50K", "007", "-1.5e-3", "-1,5", "A+", 'a,"b"'])
def test_other_text_is_written_as_it_is(cell):
    assert written(cell) == cell


def test_a_carriage_return_cannot_start_a_row():
    assert written("a\r=A1") == "a\n=A1"


def test_a_file_is_replaced_whole_or_not_at_all(save):
    path = save("old")
    path.chmod(0o600)
    mode = path.stat().st_mode
    with pytest.raises(KeyboardInterrupt), replacing(str(path)) as file:
        file.write("half")
        raise KeyboardInterrupt
    assert (path.read_text(), os.listdir(path.parent)) == ("old", [path.name])
    with replacing(str(path)) as file:
        file.write("new")
    assert (path.read_text(), path.stat().st_mode) == ("new", mode)


def test_an_input_is_never_replaced_under_any_name(save):
    path = save("old")
    alias = path.with_name("alias.csv")
    os.link(path, alias)
    with pytest.raises(InputError, match="one of the inputs"), replacing(str(alias), [str(path)]):
        pass


def test_several_placeholders_do_not_turn_measurements_into_text(column):
    with pytest.raises(InputError, match="line 2, column 'x': 'unknown' is not a number"):
        column(["unknown", "refused", "-"] * 3 + list(range(30)))
