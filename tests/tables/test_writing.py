"""Output runs no formula, and replaces a file whole or not at all."""

import csv
import io
import os

import pytest

from knnref.errors import InputError
from knnref.storage import replacing
from knnref.tables import csv_text

from .cases import cases


def written(cell):
    [[text, _]] = csv.reader(io.StringIO(csv_text([[cell, "x"]]), newline=""))
    return text


@pytest.mark.parametrize("cell", ["=A1", "+A1", "-1+A1", "@SUM(A1)", " =A1", "-2+3", "＝A1"])
def test_a_formula_is_neutralised(cell):
    assert written(cell) == "'" + cell


@pytest.mark.parametrize("cell", ["-", "+", "--", "<=50K", "007", "-1.5e-3", "-1,5", "A+", 'a,"b"'])
def test_other_text_is_written_as_it_is(cell):
    assert written(cell) == cell


def test_an_amount_may_have_a_space_after_its_sign():
    assert (written("- $220.00"), written("- A1")) == ("- $220.00", "'- A1")


@cases(
    "cell, safe",
    {
        "semicolon": ("ok;=1+1", "ok;'=1+1"),
        "tab": ("ok\t@A1", "ok\t'@A1"),
        "a quote first": ('a;"=A1;+B1', "a;'\"=A1;'+B1"),
        "a number": ("a;-1", "a;-1"),
    },
)
def test_a_formula_is_neutralised_where_a_spreadsheet_may_start_a_cell(cell, safe):
    assert written(cell) == safe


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


@pytest.mark.parametrize("name", ["new/", "new/.", "."])
def test_a_folder_is_no_output(tmp_path, name):
    with pytest.raises(InputError, match="names a folder"), replacing(f"{tmp_path}/{name}"):
        pass
    assert os.listdir(tmp_path) == []
