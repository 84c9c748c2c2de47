"""Files as people and programs save them give the clean file's table."""

import gzip

import pytest

from knnref.errors import InputError
from knnref.tables import Dialect, read_chunks, read_column, read_table, reading

from .cases import cases

CLEAN = "name,body mass,sex\nAda,1234.5,f\nBo,-20.25,m\nCy,,f\n"
VALUES = {"name": ["ada", "bo", "cy"], "body mass": [1234.5, -20.25, None], "sex": ["f", "m", "f"]}
SEMICOLONS = CLEAN.replace(",", ";")


R_TABLE = '"name" "body.mass" "sex"\n"1" "Ada" 1234.5 "f"\n"2" "Bo" -20.25 "m"\n"3" "Cy" NA "f"\n'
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
    "pandas' NA": CLEAN.replace(",,", ",<NA>,"),
    "gzip": gzip.compress(CLEAN.encode(), mtime=0),
    "aligned with spaces": 'name  "body mass" sex\n Ada  1234.5  f\n Bo   -20.25  m \n Cy ? f\n',
    "spaces among tabs": 'name\t"body mass"\tsex\nAda 1234.5\tf\nBo\t-20.25 m\nCy \t NA\tf\n',
    "doubled tabs": CLEAN.replace(",,", ",NA,").replace(",", "\t").replace("25\t", "25\t\t"),
    "R's write.table": R_TABLE,
    "R's write.table with commas": R_TABLE.replace(" ", ","),
    "R's write.table with decimal commas": R_TABLE.replace(".5", ",5").replace(".25", ",25"),
    "R's write.table without quotes": R_TABLE.replace('"', "").replace(" ", "\t"),
    "R's write.csv": '"",' + R_TABLE.replace(" ", ","),
}


@cases("content", SPELLINGS)
def test_each_spelling_gives_the_clean_values(save, content):
    table = read_table(save(content))
    assert {name: read_column(table, name).values for name in VALUES} == VALUES


@cases(
    "text, names, rows",
    {
        "no header": ("a,1,2\nb,3,4\n", ["1", "2", "3"], 2),
        "a title and no header": ("Title\na,1,2\nb,3,4\n", ["1", "2", "3"], 2),
        "a doubled tab first": ("1\t\t2\t3\n" + "4\t5\t6\n" * 20, ["1", "2", "3"], 21),
        "gaps first": ("a,NA,NA\nb,3,4\nc,5,6\n", ["1", "2", "3"], 3),
        "text alone": ("red,big\nred,small\nblue,big\n", ["1", "2"], 3),
        "text under names": ("colour,size\nred,small\nblue,big\n", ["colour", "size"], 2),
        "numbers and the target": ("0,1,label\n5,6,a\n7,8,b\n", ["0", "1", "label"], 2),
        "an index": (",label\n0,a\n1,b\n", ["1", "label"], 2),
        "an index and numbers": (",0,1,label\n0,5,6,a\n", ["column 1", "0", "1", "label"], 1),
        "numbers above decimals": ("0,1,2\n0.5,1.5,1\n2.5,3.5,0\n", ["0", "1", "2"], 2),
        "numbers beside an index": (",0,1\n0,5,1\n1,3,0\n", ["column 1", "0", "1"], 2),
        "numbers above larger ones": ("0,1,2\n15,2,1\n3,15,0\n", ["0", "1", "2"], 2),
        "labels and messages": ("ham\tSee you\nspam\tWin big now\nham\tOk\n", ["1", "2"], 3),
        "a title of as many words": (
            "My own title\nx, y, z\n1, 2, 3\n4, 5, 6\n",
            ["x", "y", "z"],
            2,
        ),
        "numbers like the rows": ("0,1,2\n2,1,0\n1,1,2\n", ["1", "2", "3"], 3),
        "one column": ("x\n1\n2\n", ["x"], 2),
        "one column with units": ("mass\n1 kg\n2 kg\n3 kg\n", ["mass"], 3),
        "one column of phrases": ("label\nin New York\nin San Jose\nin Le Mans\n", ["label"], 3),
        "empty columns": ("x,y,label\n1,,\n2,,\n", ["x", "y", "label"], 2),
        "a title and empty columns": ("Title\nx,y,z,w\n1,,,\n2,,,\n", ["x", "y", "z", "w"], 2),
        "groups": (
            "n,n,b,b\nlight,dry,light,oily\n1,0,1,0\n",
            ["n light", "dry", "b light", "oily"],
            1,
        ),
        "commas within quotes": ("who x\n" + '"Lee, Ann" 1\n' * 30, ["who", "x"], 30),
    },
)
def test_the_header_is_found(save, text, names, rows):
    table = read_table(save(text), expected=["label"])
    assert (table.names, len(table)) == (names, rows)


def test_the_header_can_be_named(save):
    path = save("name,2019,2020\na,1,2\n")
    assert read_table(path, Dialect(header=1)).names == ["name", "2019", "2020"]
    assert len(read_table(path, Dialect(header=0))) == 2


def test_new_rows_may_have_some_of_a_numbered_header(save):
    train = read_table(save("0,1,2\n1,0.5,1.5\n0,2.5,3.5\n"))
    assert next(read_chunks(save("1,2\n7,8\n"), like=train)).columns == [["7"], ["8"]]


@cases(
    "train, new, cells",
    {
        "decimal commas": ("x;y\n1,5;a\n", "x\n1,5\n2,5\n3,5\n", ["1,5", "2,5", "3,5"]),
        "phrases": ("a,New York\na,Le Mans\n", "New York\n", ["New York"]),
        "R's row names": ('"x" "y"\n"1" 1.5 "a"\n', '"x"\n"1" 2.5\n', ["2.5"]),
    },
)
def test_new_rows_of_one_column_take_the_first_tables_delimiter(save, train, new, cells):
    like = read_table(save(train))
    assert next(read_chunks(save(new), like=like)).columns[-1] == cells


def test_a_quote_that_r_escapes_is_a_quote(save):
    table = read_table(save('"who" "x"\n"1" "Ann \\"Nan\\" Lee" 1\n"2" "C:\\" 2\n'))
    assert table.cells("who") == ['Ann "Nan" Lee', "C:\\"]


def test_a_late_doubled_tab_is_no_gap_but_an_empty_cell_is(save):
    table = read_table(save("x\ty\tz\n" + "1\t2\t3\n" * 200 + "4\t\t5\t6\n7 8\t9\n1\t\t2\n"))
    assert list(zip(*table.columns))[200:] == [("4", "5", "6"), ("7", "8", "9"), ("1", "", "2")]


@cases(
    "text, header, lines",
    {
        "commas": ("a,b\n1,1\n,\n9,9\n", None, [2, 3, 4]),
        "quotes": ('x\n1\n""\n3\n', None, [2, 3, 4]),
        "tabs": ("a\tb\n1\t1\n\t\n9\t9\n", None, [2, 3, 4]),
        "first": ("a,b\n,\n9,9\n", None, [2, 3]),
        "first with no header": (",\n9,9\n", 0, [1, 2]),
        "nearly empty with no header": ("a,,,\nb,1,2,3\nc,4,5,6\n", 0, [1, 2, 3]),
        "not empty lines, nor at the end": ("a,b\n1,1\n\n  \n9,9\n,\n\n,\n", None, [2, 5]),
    },
)
def test_a_row_of_gaps_is_a_row(save, monkeypatch, text, header, lines):
    monkeypatch.setattr(reading, "CHUNK_ROWS", 2)
    chunks = read_chunks(save(text), Dialect(header=header))
    assert [line for chunk in chunks for line in chunk.lines] == lines


def test_names_that_cannot_be_matched(save):
    table = read_table(save("income,t,T,x,x\n1,2,3,4,5\n"))
    assert (table.index("t"), table.index("T")) == (1, 2)
    with pytest.raises(InputError, match="did you mean 'income'"):
        table.index("incme")
    with pytest.raises(InputError, match="columns 4 and 5 are both called 'x'"):
        table.index("x")


QUOTES_BETWEEN_TABS = {
    "closed early": ('"Carpe diem" he said', '"Carpe diem" he said'),
    "never closed": ('"HEY you', '"HEY you'),
    "a cell of two lines": ('"one\ntwo"', "one\ntwo"),
    "a cell of three lines": ('"one\n""two"" x\nthree"', 'one\n"two" x\nthree'),
}


@pytest.mark.parametrize(("cell", "text"), QUOTES_BETWEEN_TABS.values(), ids=QUOTES_BETWEEN_TABS)
@pytest.mark.parametrize("column", [0, 1, 2], ids=["first", "middle", "last"])
def test_a_stray_quote_between_tabs_is_text(tmp_path, cell, text, column):
    rows = [["a", "b", "c"], *[[f"x{n}", f"y{n}", f"z{n}"] for n in range(4)]]
    rows[2][column] = cell
    (tmp_path / "t.tsv").write_bytes("".join("\t".join(row) + "\n" for row in rows).encode())
    rows[2][column] = text
    assert list(map(list, zip(*read_table(tmp_path / "t.tsv").columns))) == rows[1:]


def test_spaces_may_part_the_numbers_and_a_tab_set_off_a_name(table):
    cars = table(*[f'18.5  {n % 8 or "?"}  2000.\t"car {n}"' for n in range(20)])
    assert [cells[1] for cells in cars.columns] == ["18.5", "1", "2000.", "car 1"]
    sums = table(*[f"{n} 234,5\tcar {n}" for n in range(1, 20)])
    assert [cells[0] for cells in sums.columns] == ["1 234,5", "car 1"]


@pytest.mark.parametrize("header", ["2020-01,2020-02", "08:00,09:00", "2020-01-01,2020-01-02"])
def test_dates_and_times_above_numbers_are_names(table, header):
    assert table(header, "1,2", "3,4").names == header.split(",")


@pytest.mark.parametrize("padding", ["\t", "\t\t", " "])
def test_padding_after_a_closing_quote_is_skipped(table, padding):
    found = table("shop,paid,note", f'A,"1,099.14"{padding},"x"{padding}', 'B,2,"a ""b"" ,', 'c"')
    assert found.columns == [["A", "B"], ["1,099.14", "2"], ["x", 'a "b" ,\nc']]
