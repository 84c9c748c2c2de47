"""`knnref check`: its exit status, its flags, and programs that speak JSON lines."""

import json
import os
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
    here = {**os.environ, "PYTHONPATH": str(ROOT)}
    assert subprocess.check_output([sys.executable, "call.py"], text=True, env=here) == "[1]\n"
    assert main(["check", "week 3/k-nn.py", "--save", "week 3/k-nn.py"]) == 1
    assert Path("week 3/k-nn.py").read_text() == WRONG["the count is returned"].source
    assert "a new file" in capsys.readouterr().err


def test_a_class_gets_a_line_each_and_a_hang_or_a_crash_costs_only_its_own(capsys):
    Path("class/.ipynb_checkpoints").mkdir(parents=True)
    sources = {
        ".ipynb_checkpoints/a.py": QUICK,
        "a.py": WRONG["farthest first"].source,
        "b.py": "from time import sleep\n"
        + QUICK.replace("    return rows[:k]", "    while k == 5: sleep(9)\n    return rows[:k]"),
        "c.py": "import os\ndef predict(points, labels, new_points, k): os._exit(3)",
        "d.py": "print 'hello'",
    }
    for name, source in sources.items():
        Path("class", name).write_text(source)
    assert main(["check", "class", "--time-limit", "1"]) == 2
    lines = capsys.readouterr().out.splitlines()
    assert [line.split()[1] for line in lines] == ["wrong", "wrong", "unchecked", "unchecked"]
    for line, words in zip(lines, ["farthest rows", "no answer within", "status 3", "Python 2"]):
        assert words in line


def test_json_has_a_verdict_for_each_target_and_one_adapter_serves_all(capsys, only_checks):
    only_checks("k = n")
    for name, entry in (("a.py", "the largest label wins"), ("b.py", "k may not be all the rows")):
        source = WRONG[entry].source.replace("def predict", "def solve")
        Path(name).write_text(f"{source}\nopen('missing.csv')")
    Path("adapter.py").write_text(
        "from submission import solve\n"
        "def predict(points, labels, new_points, k):\n"
        "    return solve(points, labels, new_points, k)"
    )
    assert main(["check", "a.py", "b.py", "--json", "--adapter", "adapter.py"]) == 1
    reports = json.loads(capsys.readouterr().out)
    verdicts = [(report["target"], report["verdict"]) for report in reports]
    assert verdicts == [("a.py", "wrong"), ("b.py", "edge")]
    assert "adapter='adapter.py'" in reports[0]["faults"][0]["code"]


def test_all_goes_on_after_a_fault(capsys, write, only_checks):
    only_checks("even k", "many neighbours")
    write(QUICK.replace("return rows[:k]", "return rows[: min(k | 1, 20)]"), "a.py")
    assert main(["check", "a.py", "--all", "--seed", "7"]) == 1
    shown = capsys.readouterr().out
    assert "(even k)" in shown
    assert "Also wrong: many neighbours" in shown


def test_what_the_knn_says_cannot_steer_the_terminal(capsys):
    Path("a.py").write_text("def predict(a, b, c, k): raise ValueError('\\x1b[2J')")
    assert main(["check", "a.py"]) == 1
    assert "\x1b" not in capsys.readouterr().out


def test_a_right_program_passes_in_all_that_it_offers(capsys, only_checks):
    only_checks("integer labels", "one call after another")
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
