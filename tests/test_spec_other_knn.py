"""`pytest spec --knn=MODULE` passes a correct kNN and names the claim that a wrong one breaks."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent

STUDENT = """
import math, random
from collections import Counter

def euclidean(x, y):
    return sum((a - b) ** 2 for a, b in zip(x, y)) ** 0.5

def manhattan(x, y):
    return sum(abs(a - b) for a, b in zip(x, y))

def minkowski(x, y, p):
    return sum(abs(a - b) ** p for a, b in zip(x, y)) ** (1 / p)

def predict(points, labels, new_points, k):
    answers = []
    for new_point in new_points:
        rows = [(euclidean(new_point, point), label) for point, label in zip(points, labels)]
        rows.sort(key=lambda row: row[0])
        votes = Counter(label for _, label in rows[:k])
        answers.append(max(votes, key=votes.get))
    return answers
"""
SORT, VOTE = "rows.sort(key=lambda row: row[0])", "Counter(label for _, label in rows[:k])"
WINNER = "max(votes, key=votes.get)"

# Each is a list of edits to the student's code.
VALID = {
    "earlier row and nearest class": [],
    "later row and farthest class": [
        (SORT, f"rows.reverse(); {SORT}"),
        (WINNER, "max(reversed(votes), key=votes.get)"),
    ],
    "first label": [(SORT, "rows.sort()"), (WINNER, "max(sorted(votes), key=votes.get)")],
    "at random": [
        (SORT, f"random.shuffle(rows); {SORT}"),
        (WINNER, "max(votes, key=lambda c: (votes[c], random.random()))"),
    ],
    "all tied rows vote": [(VOTE, "Counter(label for d, label in rows if d <= rows[k - 1][0])")],
    "tied rows share": [
        (
            f"votes = {VOTE}",
            "last = rows[k - 1][0]; tied = [c for d, c in rows if d == last]; "
            "sure = [c for d, c in rows if d < last]; "
            "votes = Counter(sure * len(tied) + tied * (k - len(sure)))",
        )
    ],
}
# An edit, and a claim that must then fail.
WRONG = {
    "one neighbour too many": ("rows[:k]", "rows[: k + 1]", "F13"),
    "farthest first": ("row: row[0]", "row: -row[0]", "F2a"),
    "least frequent class": (WINNER, "min(votes, key=votes.get)", "F2b"),
    "ranks by Manhattan": ("[(euclidean(", "[(manhattan(", "F13"),
    "a dict loses tied rows": (SORT, "rows = sorted(dict(rows).items())", "F13"),
    "skips exact matches": (SORT, "rows.sort(key=lambda row: row[0] or math.inf)", "F6"),
    "no square root": (" ** 0.5", "", "F11"),
    "Manhattan without abs": ("abs(a - b) for", "(a - b) for", "F12"),
    "Minkowski ignores p in the root": ("(1 / p)", "0.5", "F14"),
}


def run_spec(directory, source, *arguments):
    """Check `source` as a module in the current directory. Returns the process and the verdicts."""
    (directory / "student.py").write_text(source)
    return run_pytest(directory, "--knn=student", *arguments)


def run_pytest(directory, *arguments, environment=()):
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "--tb=short", "-p", "no:cacheprovider", *arguments],
        cwd=directory,
        env={**os.environ, "PYTHONIOENCODING": "utf-8", **dict(environment)},
        capture_output=True,
        encoding="utf-8",
    )
    return done, dict(re.findall(r"^([FMX]\d+[a-f]?) +(\S.*?)  ", done.stdout, re.M))


def edited(edits):
    source = STUDENT
    for old, new in edits:
        assert source.count(old) == 1
        source = source.replace(old, new)
    return source


def card(claim):
    (path,) = ROOT.glob(f"spec/flashcards/test_{int(claim.strip('Fabcdef')):02}_*.py")
    return str(path)


@pytest.mark.parametrize("ties", VALID)
def test_every_valid_way_to_break_ties_passes(tmp_path, ties):
    profile = "--spec-profile=quick"
    done, verdicts = run_spec(tmp_path, edited(VALID[ties]), str(ROOT / "spec"), profile)
    assert done.returncode == 0, done.stdout
    assert (verdicts["F13"], verdicts["F14"]) == ("holds", "holds if")
    assert verdicts["F4a"] == "not applicable"


@pytest.mark.parametrize("fault", WRONG)
def test_a_fault_fails_a_named_claim(tmp_path, fault):
    old, new, claim = WRONG[fault]
    done, verdicts = run_spec(tmp_path, edited([(old, new)]), card(claim), "--spec-profile=quick")
    assert (done.returncode, verdicts[claim]) == (1, "FAILED")


def test_a_failure_comes_with_a_minimal_input(tmp_path):
    source = edited([("abs(a - b) for", "(a - b) for")])
    done, _ = run_spec(tmp_path, source, card("F12"), "-k", "formula")
    assert "points=[(0.0,), (1.0,)]" in done.stdout


def test_a_distance_that_the_module_lacks_is_not_applicable(tmp_path):
    done, verdicts = run_spec(tmp_path, STUDENT + "del manhattan", card("F12"))
    assert (done.returncode, verdicts) == (0, {"F12": "not applicable"})


def test_a_claim_gets_no_verdict_from_only_some_of_its_checks():
    _, verdicts = run_pytest(ROOT, card("F16"), "-k", "three_classes")
    assert verdicts == {"F16": "incomplete"}


@pytest.mark.parametrize("variable", ["PYTHONPATH", "PWD"])
def test_the_module_is_found_when_pytest_starts_in_the_projects_root(tmp_path, variable):
    (tmp_path / "student.py").write_text(STUDENT)
    environment = {variable: str(tmp_path)}
    _, verdicts = run_pytest(ROOT, card("F2a"), "--knn=student", environment=environment)
    assert verdicts == {"F2a": "can happen", "F2b": "can happen"}


@pytest.mark.parametrize(
    ("source", "message"), [("", "has no function predict"), ("import absent", "named 'absent'")]
)
def test_a_module_that_cannot_be_checked_is_refused(tmp_path, source, message):
    done, _ = run_spec(tmp_path, source, card("F2a"))
    assert done.returncode == pytest.ExitCode.USAGE_ERROR
    assert message in done.stderr
