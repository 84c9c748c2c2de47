"""Every kNN of the gallery gets its verdict, and every fault can be repeated from its report."""

import ast
import contextlib
import io
import sys

import pytest

from knnref.check import Subject, check, valid_labels
from knnref.check.channels import InProcess
from knnref.check.distances import FORMULAS
from knnref.check.problems import checks

from .gallery import RIGHT, WRONG, module

TASKS = {each.name: each.task for each in checks() + checks(True)} | {n: n for n in FORMULAS}


def verdict(entry, **options):
    """Running the source anew stands in for a new process, which would cost far more."""
    return check(Subject("my_knn.py", lambda: InProcess(module(entry.source))), **options)


@pytest.mark.parametrize("name", RIGHT)
def test_a_right_knn_passes(name):
    report = verdict(RIGHT[name])
    assert report.ok, report
    assert RIGHT[name].says in " ".join(str(report).split())


@pytest.mark.parametrize("name", WRONG)
def test_a_wrong_knn_is_caught_and_explained_on_one_screen(name, monkeypatch):
    entry = WRONG[name]
    report = verdict(entry, only=[TASKS[entry.check]])
    assert [fault.check for fault in report.faults] == [entry.check], report
    assert entry.says in " ".join(str(report).split())
    assert sum(len(line) // 81 + 1 for line in str(report).splitlines()) <= 24
    monkeypatch.setitem(sys.modules, "my_knn", module(entry.source))
    assert goes_wrong_when_pasted(report.faults[0])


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
    return len(answer) != len(valid) or any(got not in right for got, right in zip(answer, valid))
