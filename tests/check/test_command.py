"""`knnref check`: its exit status, its flags, and programs that speak JSON lines."""

import json
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from knnref.check import LoadError, load, subject
from knnref.cli import main

from .gallery import RIGHT, WRONG

ROOT = Path(__file__).parents[2]
QUICK = RIGHT["later row and farthest class"].source
SERVE = """
import json, sys
for line in sys.stdin:
    request = json.loads(line)
    task = globals()[request.pop("task")]
    print(json.dumps({"answer": task(**request), "offers": OFFERS}), flush=True)
"""


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def program(source):
    Path("program.py").write_text(source)
    join = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    return join([sys.executable, "-S", "program.py"])


def test_the_manual_shows_what_the_command_prints(capsys):
    write = [sys.executable, "-m", "tests.check.gallery", "a misplaced bracket"]
    subprocess.run([*write, Path("my_knn.py").resolve()], cwd=ROOT, check=True)
    assert main(["check", "my_knn.py"]) == 1
    assert capsys.readouterr().out in (ROOT / "docs/check.md").read_text(encoding="utf-8")


def test_a_knn_that_cannot_be_loaded_exits_with_2(capsys):
    assert main(["check", "missing.py"]) == 2
    assert "cannot load missing.py" in capsys.readouterr().err


def test_a_saved_call_runs_and_replaces_no_file(capsys):
    Path("week 3").mkdir()
    Path("week 3/k-nn.py").write_text(WRONG["the count is returned"].source)
    assert main(["check", "week 3/k-nn.py", "--save", "call.py"]) == 1
    assert subprocess.check_output([sys.executable, "call.py"], text=True) == "[1]\n"
    assert main(["check", "week 3/k-nn.py", "--save", "week 3/k-nn.py"]) == 1
    assert Path("week 3/k-nn.py").read_text() == WRONG["the count is returned"].source
    assert "a new file" in capsys.readouterr().err


def test_all_goes_on_after_a_fault(capsys):
    Path("a.py").write_text(QUICK.replace("return rows[:k]", "return rows[: min(k | 1, 99)]"))
    assert main(["check", "a.py", "--all", "--seed", "7"]) == 1
    shown = capsys.readouterr().out
    assert "(even k)" in shown
    assert "Also wrong: many neighbours" in shown


def test_what_the_knn_says_cannot_steer_the_terminal(capsys):
    Path("a.py").write_text("def predict(a, b, c, k): raise ValueError('\\x1b[2J')")
    assert main(["check", "a.py"]) == 1
    assert "\x1b" not in capsys.readouterr().out


def test_a_right_program_passes_in_all_that_it_offers(capsys):
    source = f"{QUICK}\neuclidean = distance\nOFFERS = ['euclidean']\n{SERVE}"
    assert main(["check", "--command", program(source)]) == 0
    assert "euclidean" in capsys.readouterr().out


def test_a_wrong_program_is_shown_the_line_that_it_fails(capsys):
    source = f"{WRONG['farthest first'].source}\nOFFERS = []\n{SERVE}"
    assert main(["check", "--command", program(source)]) == 1
    shown = capsys.readouterr().out
    request = json.loads(shown.splitlines()[2])
    assert list(request) == ["task", "points", "labels", "new_points", "k"]
    assert len(request["points"]) == 2
    assert "farthest rows vote" in shown


def test_a_program_that_dies_of_text_labels_gets_numbers():
    source = f"{RIGHT['integer labels only'].source}\nOFFERS = []\n{SERVE}"
    with load(command=program(source)) as knn:
        assert knn.predict([[0], [5]], ["y", "x"], [[1]], 1) == ["y"]


@pytest.mark.parametrize(
    ("source", "words"),
    [
        pytest.param("print('ready')", "wrote 'ready'", id="not JSON"),
        pytest.param("print([0, 1, 0])", "in place of", id="a bare list"),
        pytest.param("1 / 0", "status 1: ZeroDivisionError", id="it dies"),
    ],
)
def test_a_program_that_never_answers_cannot_be_loaded(source, words):
    with pytest.raises(LoadError, match=words):
        load(command=program(source))


def test_a_program_that_waits_for_the_end_of_its_input_is_told_to_flush(monkeypatch):
    monkeypatch.setattr(subject, "START_LIMIT", 0.2)
    with pytest.raises(LoadError, match="flush"):
        load(command=program("import sys; sys.stdin.read()"))


@pytest.mark.parametrize("command", ["no-such-program knn.js", ""], ids=["missing", "empty"])
def test_a_command_that_cannot_start_exits_with_2(command):
    assert main(["check", "--command", command]) == 2
