import sys
from pathlib import Path

import pytest

from knnref.check import check, subject, syllabus


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Writes a file, to be loaded in this process as under Pyodide. A new one costs far more."""
    monkeypatch.setattr(subject, "HAS_PROCESSES", False)
    monkeypatch.setattr(sys, "path", sys.path[:])
    monkeypatch.chdir(tmp_path)
    names = []

    def write_file(source, name="my_knn.py"):
        Path(name).write_text(source, encoding="utf-8")
        names.append(Path(name).stem)
        return name

    yield write_file
    for name in names:
        sys.modules.pop(name, None)


@pytest.fixture
def only_checks(monkeypatch):
    """Leaves out all but the basic check and those named. tests/ecosystem runs them all."""
    every = syllabus.checks

    def keep(*names):
        def checks(*arguments):
            return [each for each in every(*arguments) if each.name in ("the k nearest", *names)]

        monkeypatch.setattr(syllabus, "checks", checks)

    return keep


@pytest.fixture
def verdict(write):
    return lambda entry, **options: check(write(entry.source), **options)
