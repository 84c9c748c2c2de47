"""`pytest spec --knn=TARGET` passes a right kNN, and reports a wrong one's fault once."""

import shlex
import sys

import pytest

from ..spec.running import ROOT, card, run_pytest

STUDENT = """
import json, random, sys
from collections import Counter

def euclidean(x, y):
    return sum((a - b) ** 2 for a, b in zip(x, y)) ** 0.5

def manhattan(x, y):
    return sum(abs(a - b) for a, b in zip(x, y))

def minkowski(x, y, p):
    return sum(abs(a - b) ** p for a, b in zip(x, y)) ** (1 / p)

def vote(rows, k):
    return Counter(label for _, label in rows[:k]).most_common(1)[0][0]

def predict(points, labels, new_points, k):
    answers = []
    for new_point in new_points:
        rows = [(euclidean(new_point, point), label) for point, label in zip(points, labels)]
        answers.append(vote(sorted(rows, key=lambda row: row[0]), k))
    return answers

class Model:
    def __init__(self, k):
        self.k = k
    def fit(self, X, y):
        self.X, self.y = X, y
    def predict(self, X):
        return predict(self.X, self.y, X, self.k)

if __name__ == "__main__":
    for call in map(json.loads, sys.stdin):
        answer = predict(call["points"], call["labels"], call["new_points"], call["k"])
        print(json.dumps({"answer": answer}), flush=True)
"""

# For each new point it picks one of the usual rules for a tie, and one of those for a draw.
ANY_RULE = """
random.seed(0)

def leaders(rows):
    votes = Counter(label for _, label in rows)
    return [label for label in votes if votes[label] == max(votes.values())]

def vote(rows, k):
    rows = sorted(rows, key=lambda row: (row[0], random.random()))
    last, step = rows[k - 1][0], random.choice([-1, 0, 1])
    if k < len(rows) and rows[k][0] == last and random.random() < 0.5:
        every, none = [r for r in rows if r[0] <= last], [r for r in rows if r[0] < last]
        return random.choice(leaders(random.choice([every, none or every])))
    while step and len(leaders(rows[:k])) > 1 and k + step <= len(rows):
        k += step
    return random.choice(leaders(rows[:k]))
"""


def run_on(directory, source, *arguments):
    (directory / "student.py").write_text(source)
    return run_pytest(directory, "--knn=student", *arguments)


def test_every_usual_way_to_settle_a_tie_or_a_draw_passes(tmp_path):
    done, verdicts = run_on(tmp_path, STUDENT + ANY_RULE, ROOT / "spec", "--spec-profile=quick")
    assert done.returncode == 0, done.stdout
    assert (verdicts["F13"], verdicts["F14"]) == ("holds", "holds if")
    assert "Not applicable: F1a, " in done.stdout


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        pytest.param("(a - b) ** 2", "(a - b ** 2)", "a fault in predict", id="misplaced bracket"),
        pytest.param(" ** 0.5", "", "a fault in euclidean", id="no square root"),
    ],
)
def test_a_basic_fault_is_reported_once_and_briefly(tmp_path, right, wrong, message):
    done, verdicts = run_on(tmp_path, STUDENT.replace(right, wrong), ROOT / "spec")
    assert (done.returncode, verdicts) == (1, {"F13": "FAILED"})
    assert message in done.stdout
    assert len(done.stdout.splitlines()) < 35


def test_on_one_card_a_failure_names_its_claim_and_a_minimal_input(tmp_path):
    source = STUDENT.replace("abs(a - b) for", "(a - b) for")
    done, verdicts = run_on(tmp_path, source, card(12), "-k", "formula")
    assert verdicts == {"F12": "FAILED"}
    assert "points=[(0.0,), (1.0,)]" in done.stdout


def test_a_distance_that_the_module_lacks_is_not_applicable(tmp_path):
    done, verdicts = run_on(tmp_path, STUDENT + "del manhattan", card(12))
    assert (done.returncode, verdicts) == (0, {})
    assert "Not applicable: F12." in done.stdout


@pytest.mark.parametrize(
    ("option", "variable"),
    [
        pytest.param("--knn=./student.py", None, id="file"),
        pytest.param(f"--knn-command={shlex.quote(sys.executable)} student.py", None, id="command"),
        pytest.param("--knn=student", "PYTHONPATH", id="module on PYTHONPATH"),
        pytest.param("--knn=student:Model", "PWD", id="class in the shell's directory"),
    ],
)
def test_it_takes_the_targets_of_knnref_check(tmp_path, option, variable):
    (tmp_path / "student.py").write_text(STUDENT)
    directory, environment = (ROOT, {variable: str(tmp_path)}) if variable else (tmp_path, {})
    quick = "--spec-profile=quick"
    done, verdicts = run_pytest(directory, card(2), option, quick, environment=environment)
    assert verdicts == {"F2a": "can happen", "F2b": "can happen"}
    assert "student" in done.stdout


def test_a_target_that_cannot_be_loaded_is_refused(tmp_path):
    done, _ = run_on(tmp_path, STUDENT.replace("from collections", "from absent"), card(2))
    assert done.returncode == pytest.ExitCode.USAGE_ERROR
    assert "named 'absent'" in done.stderr
