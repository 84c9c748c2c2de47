"""Each command through the real entry point, and the examples of docs/cli.md as typed."""

import csv
import io
import json
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

from knnref import KNeighborsClassifier
from knnref.cli import main, terminal
from knnref.tables import reading

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs" / "cli.md").read_text(encoding="utf-8")
FILES = (ROOT / "docs" / "files.md").read_text(encoding="utf-8")
BLOCKS = re.findall(r"^```console\n(.*?)^```", PAGE, re.MULTILINE | re.DOTALL)
EXAMPLES = [re.findall(r"^\$ knnref (.*)\n((?:(?!\$ ).*\n)*)", b, re.MULTILINE) for b in BLOCKS]
COMMANDS = ["fit", "predict", "evaluate", "explain", "similar", "plot", "demo"]


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def knnref(capsys):
    def knnref(command, status=0):
        assert main(shlex.split(command)) == status
        return capsys.readouterr()

    return knnref


def start(command, **options):
    """`python -m knnref`, in a process of its own, with no installed package in reach."""
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
    environment = {**os.environ, "PYTHONPATH": str(ROOT), "PYTHONIOENCODING": "ascii"}
    arguments = [sys.executable, "-S", "-m", "knnref", *shlex.split(command)]
    return subprocess.Popen(arguments, env=environment, **options)


def save(name, text):
    Path(name).write_text(text, encoding="utf-8")


@pytest.mark.parametrize("example", EXAMPLES, ids=[example[0][0] for example in EXAMPLES])
def test_an_example_prints_what_the_page_shows(example):
    Path("docs").mkdir()
    for command, shown in example:
        with start(command, stderr=subprocess.STDOUT, text=True) as process:
            printed = process.stdout.read()
        assert process.returncode == ("knnref: error" in shown)
        pattern = re.escape(shown).replace(re.escape("...\n"), r"(?:.*\n)+")
        assert re.fullmatch(pattern, printed), printed
    for picture in Path("docs").iterdir():
        committed = (ROOT / picture).read_text(encoding="utf-8")
        assert picture.read_text(encoding="utf-8") == committed, f"run: knnref {command}"


def test_the_page_covers_every_command_and_flag(knnref):
    shown = [command for example in EXAMPLES for command, _ in example]
    assert {command.split()[0] for command in shown} >= set(COMMANDS) - {"demo"}
    assert any("-o docs/regions.svg" in command for command in shown)
    flags = {
        f for c in ["", *COMMANDS] for f in re.findall(r"--[a-z-]+", knnref(f"{c} --help").out)
    }
    assert flags == set(re.findall(r"--[a-z][a-z-]+", PAGE + FILES))


@pytest.mark.parametrize("command", COMMANDS)
def test_the_example_in_the_help_runs(knnref, command):
    [example] = re.findall(r"example: knnref (.*)", knnref(f"{command} --help").out)
    assert knnref(example).out or os.listdir()


def test_json_holds_the_results(knnref):
    chapter = "credit credit --target responded -k 3 --scale none --json"
    david = json.loads(knnref(f"predict {chapter}").out)[-1]
    assert (david["prediction"], david["probabilities"]) == ("Yes", {"No": 1 / 3, "Yes": 2 / 3})
    [david] = json.loads(knnref(f"explain {chapter}").out)
    assert [voter["name"] for voter in david["voters"]] == ["Rachael", "John", "Norah"]
    found = json.loads(knnref("similar whisky --to Bunnahabhain -k 1 --json").out)
    assert [near["distance"] for near in found["neighbors"]] == [pytest.approx(9 / 14)]
    result = json.loads(knnref("evaluate credit --target responded -k 1 --test credit --json").out)
    assert (result["k"], result["baseline"], result["test"]["accuracy"]) == (1, 0.6, 1)
    result = json.loads(knnref("evaluate penguins --target body_mass_g -k 9 --json").out)
    assert 250 < result["rmse"] < 350 < 750 < result["baseline"]


def test_chunks_and_jobs_do_not_change_the_output(knnref, monkeypatch):
    save("new.csv", "age,income,cards\n" + "".join(f"{n % 70},{n % 99},2\n" for n in range(2500)))
    command = "predict credit new.csv --target responded -k 3"
    whole, records = knnref(command).out, knnref(f"{command} --json").out
    assert knnref(f"{command} --jobs 2").out == whole
    monkeypatch.setattr(reading, "CHUNK_ROWS", 700)
    assert (knnref(command).out, knnref(f"{command} --json").out) == (whole, records)


def test_labels_come_back_as_written_but_never_as_formulas(knnref):
    labels = ["007", "<=50K", "-", "=1+1", "企鹅"]
    save("t.csv", "x,prediction\n" + "".join(f"{-n},{c}\n" for n, c in enumerate(labels)))
    with start("predict t.csv t.csv --target prediction -k 1") as process:
        rows = list(csv.DictReader(io.StringIO(process.communicate()[0].decode())))
    assert [row["new prediction"] for row in rows] == ["007", "<=50K", "-", "'=1+1", "企鹅"]
    assert [row["x"] for row in rows] == ["0", "-1", "-2", "-3", "-4"]


STEERED = {
    "predict": "predict t.csv t.csv --target label",
    "explain": "explain t.csv t.csv --target label --column-weights y=2",
    "evaluate": "evaluate t.csv --target label --select",
    "similar": "similar t.csv --to 2",
    "plot": "plot t.csv --target label --regions 'x\x1b[1m' y",
}


@pytest.mark.parametrize("command", STEERED.values(), ids=STEERED)
def test_text_cannot_steer_a_terminal_or_break_a_picture(knnref, monkeypatch, command):
    save("t.csv", "x\x1b[1m,y,label\n" + "1,5,<a>\x1b[2J\n2,3,b&\x9b\n" * 3)
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    out, err = knnref(command)
    assert not {"\x1b", "\x9b"} & set(out + err)
    assert "<a>" in ("".join(ElementTree.fromstring(out).itertext()) if "plot" in command else out)


BAD = [
    ("evaluate nowhere.csv --target y", 1, "nowhere.csv: No such file"),
    ("evaluate credit --target respond", 1, "did you mean 'responded'?"),
    ("evaluate credit --target responded -k 6", 1, "only 5 rows"),
    ("evaluate credit --target responded --features responded", 1, "cannot also be"),
    ("evaluate credit --target responded --ignore 2-4", 1, "no column to measure"),
    ("predict credit whisky --target responded", 1, "whisky: there is no column 'age'"),
    ("predict credit credit --target responded -o no/where.csv", 1, "no/where.csv: No such"),
    ("explain credit credit --target responded --row Dave", 1, "did you mean 'David'?"),
    ("plot penguins --target species --regions sex year", 1, "'sex' holds text"),
    ("similar whisky --to Ardbeg -k 0", 2, "'0' is not a whole number"),
    ("", 2, "COMMAND"),
    ("predict credit credit", 1, "name the column to predict with --target"),
    ("predict credit credit --target responded --interval", 1, "holds classes"),
    ("predict credit credit --target age --interval", 1, "6 held-out rows cannot vouch"),
    ("predict credit credit --target age --interval 90", 2, "such as 0.9 or 90%"),
    ("evaluate credit --target age --class-weight balanced", 1, "no classes to weigh"),
    ("evaluate credit --target responded --class-weight yse=2", 1, "no class 'yse'"),
    ("evaluate credit --target responded --class-weight yes=lots", 2, "such as a=2,b=0.5"),
    ("evaluate credit --target responded --column-weights agge=2", 1, "did you mean 'age'?"),
    ("fit credit --target responded", 2, "-o"),
]


@pytest.mark.parametrize("command, status, message", BAD, ids=[case[0] for case in BAD])
def test_bad_input_gets_one_line(knnref, command, status, message):
    out, err = knnref(command, status)
    assert (out, err.count("\n")) == ("", 1)
    assert message in err


def test_a_late_fault_leaves_the_output_as_it_was(knnref, monkeypatch):
    monkeypatch.setattr(reading, "CHUNK_ROWS", 2)
    save("new.csv", "age,income,cards\n" + "30,40,2\n" * 5 + "30,4O,2\n")
    save("out.csv", "old")
    command = "predict credit new.csv --target responded -o"
    assert "new.csv, line 7, column 'income': '4O'" in knnref(f"{command} out.csv", 1).err
    assert "one of the inputs" in knnref(f"{command} ./new.csv", 1).err
    assert (Path("out.csv").read_text(), sorted(os.listdir())) == ("old", ["new.csv", "out.csv"])


def test_progress_shows_on_a_terminal_only(knnref, monkeypatch):
    monkeypatch.setattr(terminal, "_PAUSE", 0)
    command = "evaluate credit --target responded"
    assert "..." not in knnref(command).err
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    shown = knnref(command).err
    assert shown.startswith("knnref: reading ...\r")
    assert re.search(r"knnref: cross-validating, 5 of 5 \.\.\.\r +\r$", shown)


def test_an_axis_of_dates_shows_dates(knnref):
    save("t.csv", "day,x,label\n2024-01-31,1,a\n2024-03-01,2,b\n")
    assert ">2024-02-" in knnref("plot t.csv --target label --regions day x").out


def test_an_unnamed_new_row_is_not_listed_by_a_line_among_its_voters(knnref):
    lines = knnref("explain penguins penguins --target species --row 7 -k 1").out.splitlines()
    assert [line[:7] for line in lines[2:4]] == ["new row", "line 7 "]


@pytest.mark.parametrize("command", ["predict", "explain --row David", "explain --json --row 3"])
def test_a_stored_model_answers_as_its_table_does(knnref, command):
    flags = "--target responded --class-weight yes=1.5 --id name"
    knnref(f"fit credit {flags} -o model")
    assert knnref(f"{command} model credit").out == knnref(f"{command} credit credit {flags}").out


@pytest.mark.parametrize("flag", ["-k 3", "--ignore age", "--target age", "--missing x"])
def test_a_flag_that_a_stored_model_cannot_obey_is_refused(knnref, flag):
    knnref("fit credit --target responded -o model.json")
    assert "fit" in knnref(f"predict model.json credit {flag}", 1).err


def test_a_stored_estimator_is_no_table_model(knnref):
    KNeighborsClassifier(1).fit([[0]], "a").save("model.json")
    assert "has no named columns" in knnref("predict model.json credit", 1).err


def test_a_class_may_hold_an_equals_sign_or_a_comma(knnref):
    save("t.csv", 'x,label\n1,<=50K\n2,"a, b"\n')
    flags = "--target label -k 2 --class-weight '<=50K=3,a, b=1' --json"
    [first, _] = json.loads(knnref(f"predict t.csv t.csv {flags}").out)
    assert first["probabilities"] == {"<=50K": 0.75, "a, b": 0.25}


def test_an_interval_is_written_beside_its_prediction(knnref):
    command = "predict penguins penguins --target body_mass_g -k 9 --interval 80%"
    row = next(csv.DictReader(io.StringIO(knnref(command).out)))
    record = json.loads(knnref(f"{command} --json").out)[0]
    assert [float(row["low"]), float(row["high"])] == pytest.approx(record["interval"])
    assert float(row["low"]) < record["prediction"] < float(row["high"])
