"""Every kNN of the gallery gets its verdict, and every fault can be repeated from its report."""

import ast
import contextlib
import io
import sys

import pytest

from knnref.check import syllabus, valid_labels
from knnref.check.choices import Choices
from knnref.check.distances import FORMULAS

from .gallery import RIGHT, WRONG, module
from .gallery.wrong import SIZE

TASKS = {each.name: each.task for each in syllabus.checks(Choices())} | {n: n for n in FORMULAS}


@pytest.mark.parametrize("name", RIGHT)
def test_a_right_knn_passes(name, verdict, only_checks):
    only_checks("exact matches", "pluralities", "draws", "ties", "labels with gaps")
    assert_passes(RIGHT[name], verdict)


@pytest.mark.parametrize("name", [name for name in WRONG if name not in SIZE])
def test_a_wrong_knn_is_caught_and_gets_its_true_cause_or_none(name, verdict, only_checks):
    only_checks(WRONG[name].check)
    assert_is_caught(WRONG[name], verdict)


def assert_passes(entry, verdict):
    report = verdict(entry)
    assert report.ok, report
    assert entry.says in " ".join(str(report).split())
    assert bool(report.choices) == any(word in entry.says for word in ("Choice", "only"))


def assert_is_caught(entry, verdict):
    report = verdict(entry, only=[TASKS.get(entry.check, "predict")])
    fault = report.faults[0]
    assert (fault.check, report.verdict) == (entry.check, entry.verdict), report
    assert entry.cause in fault.cause if entry.cause else not fault.cause, report
    assert entry.says in " ".join(str(report).split())
    assert sum(len(line) // 81 + 1 for line in str(report).splitlines()) <= 24
    sys.modules["my_knn"] = module(entry.source)
    assert goes_wrong_when_pasted(fault)


@pytest.mark.parametrize("name", ["a weighted vote", "votes by rank"])
def test_a_choice_is_a_fault_when_the_plain_knn_is_asked_for(name, verdict):
    [fault] = verdict(RIGHT[name], plain=True).faults
    assert fault.cause.startswith("Nearer rows count for more")


@pytest.mark.parametrize("name", ["farthest first", "a caret for a power", "a plus for a minus"])
def test_going_on_after_a_fault_reports_it_once(name, verdict):
    assert len(verdict(WRONG[name], keep_going=True).faults) == 1


def goes_wrong_when_pasted(fault):
    scope, printed = {}, io.StringIO()
    try:
        with contextlib.redirect_stdout(printed):
            exec(fault.code, scope)
    except Exception as error:
        return type(error).__name__ in fault.outcome
    answer = ast.literal_eval(printed.getvalue().splitlines()[-1])
    if "changed its argument" in fault.outcome:
        return f"points = {scope['points']}" not in fault.code
    if fault.task != "predict":
        got = ast.literal_eval(fault.outcome.split("got ")[1][:-1])
        return (answer if "x" in scope else answer[0]) == pytest.approx(got)
    points, labels, new_points, k = map(scope.get, ("points", "labels", "new_points", "k"))
    valid = [valid_labels(points, labels, new_point, k) for new_point in new_points]
    return (
        answer is None
        or len(answer) != len(valid)
        or any(isinstance(got, list) or got not in right for got, right in zip(answer, valid))
    )
