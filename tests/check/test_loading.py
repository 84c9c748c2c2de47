"""Each form that a Python kNN comes in is found and called, or refused with the reason."""

import _thread
import gc
import signal
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

import pytest

import knnref
from knnref.check import Crash, LoadError, check, load, subject

from .gallery import RIGHT, WRONG, module
from .gallery.plain import CLASS, EXTRAS, PLAIN, right

WITH_CLASS = right(CLASS).source
QUESTION = ([[0], [5], [6]], ["x", "y", "y"], [[1], [9]], 1)


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("file", "source", "target"),
    [
        pytest.param("my_knn.py", PLAIN, "./my_knn.py", id="a file"),
        pytest.param("my_knn.py", PLAIN, "my_knn", id="a module"),
        pytest.param("my_knn.py", WITH_CLASS, "my_knn:KNN", id="a module's class"),
        pytest.param("week 3/k-nn (1).py", WITH_CLASS, "week 3/k-nn (1).py:KNN", id="an odd name"),
        pytest.param("A.PY", "\ufeff" + PLAIN.replace("\n", "\r\n"), "A.PY", id="saved on Windows"),
        pytest.param("a.py", f"print('{{}}')\n{PLAIN}    print(k)", "a.py", id="it prints"),
    ],
)
def test_a_target_by_name_is_loaded(tmp_path, file, source, target):
    (tmp_path / file).parent.mkdir(exist_ok=True)
    (tmp_path / file).write_bytes(source.encode())
    with load(target) as knn:
        assert knn.predict(*QUESTION) == ["x", "y"]
    assert not list(tmp_path.rglob("__pycache__"))


@pytest.mark.parametrize(
    "source",
    [
        pytest.param(PLAIN.replace("def predict", "def knn_classify"), id="another name"),
        pytest.param(
            PLAIN.replace("(points, labels, new_points, k)", "(k, points, labels, new_points)"),
            id="k first",
        ),
        pytest.param(PLAIN.replace("new_points, k)", "new_points, *, k=3)"), id="k by name"),
        pytest.param(PLAIN.replace("return predictions", "yield from predictions"), id="generator"),
        pytest.param(WITH_CLASS.replace("def fit", "def train"), id="train for fit"),
        pytest.param(
            WITH_CLASS.replace("(self, k)", "(self, p=2, n_neighbors=5)").replace(
                "= k", "= n_neighbors"
            ),
            id="n_neighbors",
        ),
        pytest.param(
            WITH_CLASS.replace("(self, k)", "(self, k_max=0)")
            .replace("self.k = k", "pass")
            .replace("new_points):", "new_points, k=3):")
            .replace("self.k", "k"),
            id="k goes to predict",
        ),
        pytest.param(f"{WITH_CLASS}\nclass Better(KNN): pass", id="a class and its base"),
        pytest.param(
            f"from knnref import KNeighborsClassifier\n{WITH_CLASS}", id="an imported class"
        ),
        pytest.param(f"{WITH_CLASS}\ndef classify(X, y, x, k): pass", id="a class and its helper"),
    ],
)
def test_the_usual_signatures_are_understood(source):
    assert load(module(source)).predict(*QUESTION) == ["x", "y"]


@pytest.mark.parametrize(
    ("source", "target", "words"),
    [
        pytest.param("", "other.py", "no such file", id="no file"),
        pytest.param("", "no_such_module", "check the name", id="no module"),
        pytest.param("", "hw.ipynb", "not a notebook", id="a notebook"),
        pytest.param("", "src/knn.js", "use --command", id="another language"),
        pytest.param("def predict(:", "a.py", r"SyntaxError.*a.py, line 1", id="bad syntax"),
        pytest.param("print 'k'", "a.py", "Python 2.*line 1", id="Python 2"),
        pytest.param(PLAIN.replace("range", "xrange"), "a.py", "Python 2", id="it runs as 2"),
        pytest.param(
            PLAIN.replace("import math", "import absent as math"),
            "a.py",
            "named 'absent'.*install",
            id="a missing import in use",
        ),
        pytest.param("k = input()", "a.py", "no function", id="no kNN"),
        pytest.param(
            "def predict(rows, row, k): return sorted(row.cells)",
            "a.py",
            r"no way.*\nFound: predict\(rows, row, k\).\n.*line 1.*\n.*--adapter.*\n.*submission",
            id="no form fits",
        ),
        pytest.param(PLAIN, "a.py:Missing", "Missing is not there", id="no such class"),
    ],
)
def test_what_cannot_be_loaded_is_refused_with_the_reason(write, source, target, words):
    write(source, "a.py")
    write("{}", "hw.ipynb")
    with pytest.raises(LoadError, match=f"cannot load {target}: .*{words}"):
        load(target)


def test_a_file_that_never_finishes_loading_is_stopped(tmp_path, monkeypatch):
    monkeypatch.setattr(subject, "START_LIMIT", 0.2)
    (tmp_path / "a.py").write_text(
        PLAIN.replace("import math", "import time; math = time.sleep(600)")
    )
    with pytest.raises(LoadError, match="still running"):
        load("a.py")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        pytest.param("import time; time.sleep(600)", "no answer within 1 s", id="a hang"),
        pytest.param("import os; os._exit(3)", "ended with status 3", id="the process ends"),
        pytest.param("raise SystemExit('no')", r"SystemExit: no \(a.py, line", id="sys.exit"),
    ],
)
def test_a_call_that_never_returns_is_a_fault(tmp_path, line, words):
    (tmp_path / "a.py").write_text(
        PLAIN.replace("    predictions = []", f"    if k == 4: {line}\n    predictions = []")
    )
    with load("a.py", time_limit=1) as knn:
        with pytest.raises(Crash, match=words):
            knn.predict(*QUESTION[:3], 4)
        assert knn.predict(*QUESTION) == ["x", "y"]


@pytest.mark.parametrize("line", ["while True: pass", "time.sleep(600)"])
def test_a_knn_that_hangs_at_its_very_first_call_is_wrong(tmp_path, line):
    (tmp_path / "a.py").write_text(f"import time\n{PLAIN}".replace("predictions = []", line))
    assert check("a.py", time_limit=0.2).faults[0].outcome == "It gave no answer within 0.2 s."


def test_a_worker_ends_when_the_checker_is_gone(tmp_path):
    (tmp_path / "a.py").write_text(PLAIN)
    code = f"from knnref.check.worker import main; main([{str(tmp_path / 'a.py')!r}], '.')"
    root = Path(__file__).parents[2]
    subprocess.run([sys.executable, "-c", code], cwd=root, input=b"", timeout=60, check=True)


def endless_at_k_5(on_entry):
    plain = module(PLAIN).predict

    def predict(points, labels, new_points, k):
        if k == 5:
            on_entry()
        while k == 5:
            time.sleep(0.001)
        return plain(points, labels, new_points, k)

    return predict


@pytest.mark.skipif(sys.implementation.name != "cpython", reason="only CPython can stop a thread")
@pytest.mark.parametrize("presses_stop", [False, True], ids=["time runs out", "Stop is pressed"])
def test_a_hang_in_this_process_is_stopped(presses_stop, request):
    threads = []

    def on_entry():
        threads.append(threading.current_thread())
        if presses_stop:
            _thread.interrupt_main()

    if presses_stop:
        before = signal.signal(signal.SIGINT, signal.default_int_handler)  # A shell may ignore it.
        request.addfinalizer(lambda: signal.signal(signal.SIGINT, before))
        with pytest.raises(KeyboardInterrupt):
            check(endless_at_k_5(on_entry))
    else:
        [fault] = check(endless_at_k_5(on_entry), time_limit=0.2).faults
        assert fault.outcome == "It gave no answer within 0.2 s."
    for thread in threads:
        thread.join(30)
        assert not thread.is_alive()


def test_a_hang_is_stopped_where_there_are_no_threads(monkeypatch):
    def start(thread):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", start)
    [fault] = check(endless_at_k_5(list), time_limit=0.2).faults
    assert fault.outcome == "It gave no answer within 0.2 s."


def test_a_knn_that_is_never_closed_leaves_no_folder_behind(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    knn = load(module(PLAIN))
    assert list(tmp_path.iterdir())
    del knn
    gc.collect()
    assert not list(tmp_path.iterdir())


def test_a_knn_in_this_process_prints_nothing(capsys):
    load(module(PLAIN.replace("    return rows[:k]", "    print(rows)\n    return rows[:k]")))
    assert capsys.readouterr().out == ""


def test_printing_cannot_fail_for_want_of_a_character(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    source = PLAIN.replace("    return rows[:k]", "    print('done →')\n    return rows[:k]")
    (tmp_path / "a.py").write_text(source, encoding="utf-8")
    with load("a.py") as knn:
        assert knn.predict(*QUESTION) == ["x", "y"]


def test_numbered_labels_are_mapped_back():
    assert load(module(RIGHT["integer labels only"].source)).predict(*QUESTION) == ["x", "y"]


def test_distances_are_offered_under_their_plain_names():
    knn = load(module(right(EXTRAS).source))
    assert {"cosine", "minkowski", "regress_weighted"} <= knn.offers
    assert knn.distance("minkowski", [0, 0], [1, 4], 0.5) == 9


def test_a_report_is_true_only_without_a_fault():
    knn = module(WRONG["no square root"].source)
    assert check(knn, only=["manhattan"])
    assert not check(knn, only=["euclidean"])
    with pytest.raises(LoadError, match="offers none"):
        check(knn, only=["euclidian"])


def test_knnref_passes(only_checks):
    only_checks("weighted probabilities", "regression")
    report = check(knnref)
    assert report.ok, report
    assert not report.notes
    assert {"the k nearest", "weighted probabilities", "euclidean"} <= set(report.passed)
