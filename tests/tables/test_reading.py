"""A file is read whole or in chunks, or refused with the cause."""

import gzip
import io
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from knnref.errors import InputError
from knnref.tables import Dialect, describe, read_chunks, read_column, read_table, reading

from .cases import cases


@cases(
    "content, message",
    {
        "empty": ("", "empty"),
        "a header alone": ("x,y\n", "no rows"),
        "a short row": ("x,y\n1,2\n3\n", "line 3: expected 2 cells but found 1"),
        "a long row": ('x,y\n"a\nb",2\n3,4,5\n', "line 4: expected 2 cells but found 3"),
        "one row, too long": ("x;y\n1;2;3\n", "line 2: expected 2 cells but found 3"),
        "bare decimal commas": ("id,x\n1,2,5\n2,3,5\n3,4,5\n", "line 2: expected 2 cells"),
        "an open quote": ('x,y\n1,"2\n3,4\n', "line 2: .*quotes"),
        "totals": ("x,y\na,1\nb,2\nTotal,3\n", "line 4, .* totals"),
        "cp1252": ("x,y\né,1\n".encode("cp1252"), "not utf-8 .*Dialect.encoding="),
        "utf-16": ("x,y\n1,2\n".encode("utf-16-le"), "NUL .*Dialect.encoding="),
        "a long cell": ("x\n" + "a" * 140_000, "line 2: field larger"),
        "many columns": ("x\n" + "a," * 10_000, "line 2: more than 10,000 columns"),
        "a long line": ("a" * 1_000_001, "line 1: more than 1,000,000 characters"),
        "xlsx": (b"PK\x03\x04\x14\0\0\0", "this is an xlsx workbook"),
        "Parquet": (b"PAR1\x15\x04\x15", "this is a Parquet file"),
        "JSON": ('[\n  {"x": 1, "y": 2}\n]', "this is JSON"),
        "gzipped JSON lines": (gzip.compress(b'{"x": 1}\n{"x": 2}\n'), "this is JSON"),
        "ARFF": ("% Iris\n\n" * 200 + "@RELATION iris\n@DATA\n1,2\n", "this is ARFF"),
        "gzip cut short": (gzip.compress(b"x,y\n1,2\n")[:-9], "t.csv: Compressed file ended"),
        "gzip damaged": (
            gzip.compress(b"x,y\n1,2\n")[:10] + b"\xff" * 20,
            "t.csv: .*decompressing",
        ),
    },
)
def test_a_bad_file_is_refused_with_the_cause(save, content, message):
    with pytest.raises(InputError, match=message):
        read_table(save(content))
    with pytest.raises(InputError, match=message):
        next(read_chunks(save(content)))


def test_another_encoding_can_be_named(save):
    assert read_table(save("é,y\n1,2\n".encode("utf-16")), Dialect("utf-16")).names == ["é", "y"]
    with pytest.raises(InputError, match="no text encoding called 'hex'"):
        read_table(save("x\n1\n"), Dialect("hex"))


def test_a_file_comes_before_the_embedded_table_of_its_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert len(read_table("credit")) == 6
    (tmp_path / "credit").write_text("x\n1\n2\n3\n")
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


def test_a_dash_reads_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(gzip.compress(b"x;y\n1;2\n"))))
    table = read_table("-")
    assert (table.source, table.columns) == ("standard input", [["1"], ["2"]])


def test_a_long_file_is_refused_before_its_rows_are_kept(save, monkeypatch):
    monkeypatch.setattr(reading, "CHUNK_ROWS", 100)
    monkeypatch.setattr(reading, "MAX_ROWS", 300)
    rows = '"a\nb",1\n' * 150
    assert len(read_table(save("x,y\n" + rows * 2 + ",\n" * 500))) == 300
    with pytest.raises(InputError, match="300 rows"):  # Keeping them would meet the short row.
        read_table(save("x,y\n" + rows + "short\n" + rows))


def test_only_the_last_row_can_be_one_of_totals(save, monkeypatch):
    monkeypatch.setattr(reading, "CHUNK_ROWS", 2)
    assert len(read_table(save("firm,x\nShell,1\nTotal,2\nEni,3\n"))) == 3


PIECES = [*',,,;;\t|\n\n\n\r"\0 \\.-+()%$/:?e01279٣²é\ufeff', "NA", "x", "Total", "1,234", "1/2/03"]
PIECES += ["0000-01-01", "9999-12-31T23:59-99:99", " 25:61 pm", "1 may ", "1e999", "nan", " kg"]
CELLS = st.lists(st.sampled_from(PIECES[10:]), max_size=4).map("".join)
FILES = st.one_of(
    st.binary(),
    st.lists(st.sampled_from(PIECES), max_size=60).map("".join).map(str.encode),
    st.lists(st.tuples(CELLS, CELLS).map(";".join), max_size=8).map("\n".join).map(str.encode),
)


@settings(max_examples=300)
@given(content=FILES, header=st.sampled_from([None, None, 0, 1, 2]))
def test_any_file_gives_a_table_or_an_input_error(tmp_path_factory, content, header):
    path = tmp_path_factory.getbasetemp() / "fuzz.csv"
    path.write_bytes(content)
    try:
        table = read_table(path, Dialect(header=header), expected=["x"])
        columns = [read_column(table, name) for name in table.names]
        describe(table, table.names[0])
    except InputError as error:
        assert str(error).startswith(str(path))
    else:
        assert len(table) > 0
        assert {len(column.values) for column in columns} == {len(table)}
