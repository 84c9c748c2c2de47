"""The flags for files, through the commands: whatever a message advises then works."""

import csv
import io
import json
import random
import re
import shlex
import sys
from pathlib import Path

import pytest

from knnref.cli import main

from ..tables.cases import cases

TRAIN = "x,label\n1.5,a\n1234,b\n"
MEASURED = "x,label\n" + "".join(f"{5 + n / 10},{'ab'[n // 15]}\n" for n in range(30))


@pytest.fixture
def knnref(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def knnref(command, status=0, **files):
        for name, content in files.items():
            Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
        code = main(shlex.split(command))
        out, err = capsys.readouterr()
        assert code == status, err
        return err if status else out

    return knnref


def predictions(output):
    return [row["prediction"] for row in csv.DictReader(io.StringIO(output))]


@cases(
    "train, new, advice",
    {
        "a placeholder": (
            MEASURED + "n.d.,a\n" * 9,
            "x\n7\n",
            ["--missing n.d.", "--categorical x"],
        ),
        "a dash": (MEASURED + "-x,a\n", "x\n7\n", ["--missing=-x", "--categorical x"]),
        "the word none": (MEASURED + "none,a\n", "x\n7\n", ["--missing None", "--categorical x"]),
        "a word in the new rows": (MEASURED, "x\n7\nnot known\n", ["--missing 'not known'"]),
        "a code": (MEASURED + "-200,a\n" * 9, "x\n7\n", ["--missing -200", "--numeric x"]),
        "NA as a class": (
            "x,label\n1,NA\n2,EU\n3,APAC\n",
            "x\n1\n",
            ["--missing NA", "--missing none", "--categorical label"],
        ),
        "a number": ("x;label\n1.234;a\n2;b\n", "x\n1\n", ["--decimal point", "--decimal comma"]),
        "a date": ("x,label\n1/2/03,a\n2/1/03,b\n", "x\n1/2/03\n", ["--dates dmy", "--dates mdy"]),
    },
)
def test_each_flag_that_a_message_advises_works(knnref, train, new, advice):
    command = "predict train new --target label -k 1"
    message = knnref(command, 1, train=train, new=new)
    assert re.findall(r"--[a-z]+[ =](?:'.*'|[^ ,\n]+)", message) == advice
    for flag in advice:
        assert len(predictions(knnref(f"{command} {flag}"))) == new.count("\n") - 1


@cases(
    "new, flag",
    {
        "decimal": ("x;y\n1.234;0\n", "--new-decimal comma"),
        "encoding": ("x,y\n1234,é\n".encode("utf-16"), "--new-encoding utf-16"),
        "header": ("3,4\n" * 121 + "x,y\n1234,0\n", "--new-header 122"),
    },
)
def test_the_new_rows_may_be_written_differently(knnref, new, flag):
    command = "predict train new --target label -k 1"
    assert flag.split()[0] in knnref(command, 1, train=TRAIN, new=new)
    assert predictions(knnref(f"{command} {flag}")) == ["b"]


def test_flags_reach_the_reader(knnref):
    text = "1:2:é\n1.000:01/02/2024:a\n2:02/01/2024:A\n".encode("cp1252")
    flags = "--encoding cp1252 --delimiter : --header 1 --decimal comma --dates dmy --keep-case"
    out = knnref(f"explain t t --target é -k 2 --scale none --row 2 --json {flags}", t=text)
    [reasons] = json.loads(out)
    assert [voter["label"] for voter in reasons["voters"]] == ["a", "A"]
    assert reasons["voters"][1]["differences"] == {"1": 998, "2": 30}


@cases("new", {"commas": "x,y\n1,1\n,\n1234,9\n", "quotes": 'x\n1\n""\n1234\n'})
def test_predict_gives_a_row_for_a_row_of_gaps(knnref, new):
    out = knnref("predict train new --target label -k 1", train=TRAIN + "2,a\n", new=new)
    assert predictions(out) == ["a", "a", "b"]


def test_a_saved_index_does_not_give_away_the_class(knnref):
    draw = random.Random(0)
    rows = [f"{n},{draw.random()},{'ab'[n // 500]}\n" for n in draw.sample(range(1000), 300)]
    out = knnref("evaluate noise --target label -k 5 --json", noise=",w,label\n" + "".join(rows))
    assert 0.4 < json.loads(out)["accuracy"] < 0.6


@pytest.mark.parametrize(
    "tables, text", [("- new", TRAIN), ("train -", "x\n1200\n")], ids=["TRAIN", "NEW"]
)
def test_either_table_may_come_from_standard_input(knnref, monkeypatch, tables, text):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
    out = knnref(f"predict {tables} --target label -k 1 -o -", train=TRAIN, new="x\n1200\n")
    assert predictions(out) == ["b"]


@cases(
    "command, message",
    {
        "standard input twice": ("predict - - --target label", "only once"),
        "a folder": ("predict credit credit --target responded -o newdir/", "names a folder"),
        "a PNG": ("plot credit --target responded -o g.PNG", "plot writes SVG, not PNG"),
        "a workbook": ("predict credit credit --target responded -o out.xlsx", "CSV, not XLSX"),
    },
)
def test_a_file_that_cannot_be_is_refused(knnref, command, message):
    assert message in knnref(command, 1)
    assert not list(Path().iterdir())


def test_a_row_is_named_by_its_line_or_its_surname(knnref):
    assert knnref("explain credit credit --target responded -k 3 --row 7").startswith("David")
    people = "name,x\nAnn Lee,1\nBo Fox,2\nCy Fox,4\n"
    assert json.loads(knnref("similar people --to lee --json", people=people))["name"] == "Ann Lee"
    assert "'Bo Fox' (line 3), 'Cy Fox' (line 4)" in knnref("similar people --to Fox", 1)
