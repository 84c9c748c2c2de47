"""`n_jobs` and `executor=`: the same answers from other processes, and no hang when one dies."""

import multiprocessing
import os
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from pathlib import Path
from random import Random

import pytest

from knnref import InputError, KNeighborsClassifier, KNeighborsRegressor, manhattan
from knnref.core.parallel import LEAST_QUERIES

ROOT = Path(__file__).resolve().parents[2]
RANDOM = Random(0)
X = [(RANDOM.randint(1, 6), RANDOM.randint(1, 6)) for _ in range(40)]  # Many copies and ties.
Y = [RANDOM.randrange(3) for _ in X]
NEW = [(RANDOM.randint(1, 30) / 4, RANDOM.randint(1, 30) / 4) for _ in range(LEAST_QUERIES + 1)]
FATAL = (-1, -1)


def process_id(x, y):
    """A distance that tells which process measured it."""
    return os.getpid()


def fatal(x, y):
    """A distance that ends its own process at one query."""
    if FATAL in (x, y):
        os._exit(1)
    return manhattan(x, y)


def answers(model, rows, **options):
    found = [model.predict(rows, **options), model.kneighbors(rows, **options)]
    if hasattr(model, "predict_proba"):
        found.append(model.predict_proba(rows, **options))
    return [*found, model.kneighbors(**options)]


def in_a_new_interpreter(tmp_path, start_method, body):
    """Run a script as a user would. The time limit turns a hang into a failure."""
    script = tmp_path / "script.py"
    script.write_text(
        "import multiprocessing\n"
        "from tests.core.test_parallel import *\n"
        "if __name__ == '__main__':\n"
        f"    multiprocessing.set_start_method({start_method!r})\n"
        f"    {body.__name__}()\n"
    )
    environment = {**os.environ, "PYTHONPATH": str(ROOT)}
    done = subprocess.run(
        [sys.executable, script], env=environment, capture_output=True, text=True, timeout=120
    )
    assert (done.returncode, done.stderr) == (0, "")


def two_jobs_answer_as_one():
    for estimator in (KNeighborsClassifier, KNeighborsRegressor):
        alone, shared = (estimator(4, n_jobs=n_jobs).fit(X, Y) for n_jobs in (None, 2))
        assert shared.predict(NEW) == alone.predict(NEW)
    model = KNeighborsClassifier(1, metric=process_id, n_jobs=2).fit(X[:1], Y[:1])
    assert [os.getpid()] not in model.kneighbors(NEW)[0]


def a_worker_dies():
    model = KNeighborsClassifier(1, metric=fatal, n_jobs=2).fit(X[:2], Y[:2])
    for batch in ([FATAL, *NEW], [*NEW, FATAL]):
        with pytest.raises(BrokenProcessPool):
            model.predict(batch)
    assert model.predict(X[:2]) == Y[:2]
    assert multiprocessing.active_children() == []


@pytest.mark.parametrize(
    "start_method", sorted({"spawn", multiprocessing.get_all_start_methods()[0]})
)
@pytest.mark.parametrize("body", [two_jobs_answer_as_one, a_worker_dies])
def test_n_jobs(tmp_path, start_method, body):
    in_a_new_interpreter(tmp_path, start_method, body)


@pytest.fixture(scope="module")
def pool():
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as executor:
        yield executor


@pytest.mark.parametrize(
    ("estimator", "params"),
    [
        (KNeighborsClassifier, {}),
        (KNeighborsClassifier, {"ties": "first", "class_weight": "balanced", "p": 3}),
        (KNeighborsClassifier, {"metric": "gower", "weights": "inverse_square"}),
        (KNeighborsClassifier, {"metric": fatal}),
        (KNeighborsRegressor, {"metric": "cosine", "weights": "distance"}),
        (KNeighborsRegressor, {"aggregate": "median"}),
    ],
    ids=["default", "balanced", "gower", "own distance", "cosine", "median"],
)
@pytest.mark.parametrize("size", [0, 1, 50])
def test_an_executor_gives_the_same_answers(pool, estimator, params, size):
    alone, shared = (estimator(4, n_jobs=n_jobs, **params).fit(X, Y) for n_jobs in (None, 3))
    assert answers(shared, NEW[:size], executor=pool) == answers(alone, NEW[:size])


def test_the_rows_go_to_each_worker_once_and_each_query_to_one():
    sent = []

    class Recorder(ThreadPoolExecutor):
        def submit(self, function, *arguments):
            sent.append(repr(arguments))
            return super().submit(function, *arguments)

    model = KNeighborsClassifier(1, metric="jaccard", n_jobs=3).fit([{"training row"}], [0])
    with Recorder(1) as executor:
        model.predict([{f"new row {i}"} for i in range(3000)], executor=executor)
    assert [(part.count("training row"), part.count("new row")) for part in sent] == [(1, 1000)] * 3


def test_a_small_batch_stays_in_this_process():
    model = KNeighborsClassifier(1, metric=process_id, n_jobs=2).fit(X, Y)
    assert model.kneighbors(NEW[:9])[0] == [[os.getpid()]] * 9


def test_an_error_in_a_worker_counts_rows_from_the_start_of_the_batch(pool):
    model = KNeighborsClassifier(metric="gower", n_jobs=3).fit(X, Y)
    with pytest.raises(InputError, match=r"^row 8: no row can vote") as caught:
        model.predict([*NEW[:8], (None, None)], executor=pool)
    assert caught.value.row == 8


def test_a_lambda_is_refused_with_the_remedy(pool):
    model = KNeighborsClassifier(weights=lambda d: 1).fit(X, Y)
    with pytest.raises(InputError, match="top level of a module"):
        model.predict(NEW, executor=pool)


def test_labels_that_a_worker_could_not_return_are_refused():
    with ThreadPoolExecutor(1) as pool, pytest.raises(InputError, match="copy of a label"):
        KNeighborsClassifier(1).fit([[0]], [object()]).predict([[0]], executor=pool)


def predict_with_two_jobs(_):
    return KNeighborsClassifier(n_jobs=2).fit(X, Y).predict(NEW)


def test_the_worker_of_another_pool_answers_by_itself():
    with multiprocessing.get_context("spawn").Pool(1) as outer:
        (answers,) = outer.map(predict_with_two_jobs, [None])
    assert answers == KNeighborsClassifier().fit(X, Y).predict(NEW)


def test_what_a_notebook_defined_is_refused_by_a_worker_that_starts_afresh(pool, monkeypatch):
    notebook = vars(sys.modules["__main__"])
    cell = {"__name__": "__main__"}
    exec("def gap(x, y): return 1\nclass Row(tuple): pass", cell)
    for name in "gap", "Row":
        monkeypatch.setitem(notebook, name, cell[name])
    for metric, new in (cell["gap"], X[0]), (fatal, cell["Row"](X[0])):
        model = KNeighborsClassifier(1, metric=metric).fit(X, Y)
        with pytest.raises(InputError, match="cannot be sent to a worker"):
            model.predict([new], executor=pool)
