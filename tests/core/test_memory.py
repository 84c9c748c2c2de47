"""Rows come and go: their numbers, a bounded window, and interruptions."""

import gc
import pickle
import random
import sys
import tracemalloc
from contextlib import suppress

import pytest

from knnref import InputError, KNeighborsClassifier, NearestNeighbors


def test_row_numbers_never_shift_and_are_never_reused():
    model = NearestNeighbors(1).fit([[0], [10], [20]]).remove([0, 2])
    model = pickle.loads(pickle.dumps(model)).partial_fit([[30]])
    assert (model.rows_, model.kneighbors([[0], [29]])[1]) == ([1, 3], [[1], [3]])
    assert model.fit([[5]]).rows_ == [0]


def test_the_oldest_rows_leave_a_window():
    model = KNeighborsClassifier(1, max_rows=3).fit([[0], [1], [2], [3]], "abcd")
    assert model.remove([2]).partial_fit([[4], [5]], "ef").rows_ == [3, 4, 5]
    assert model.set_params(max_rows=2).classes_ == ["e", "f"]


def test_a_refused_removal_removes_nothing():
    model = NearestNeighbors(1).fit([[0], [1]])
    with pytest.raises(InputError, match="row 7"):
        model.remove([0, 7])
    assert model.rows_ == [0, 1]


@pytest.mark.parametrize("values", [3, 10**9], ids=["identical rows", "distinct rows"])
@pytest.mark.parametrize("asks", [True, False], ids=["with queries", "without"])
def test_an_endless_stream_takes_bounded_memory(values, asks):
    rng = random.Random(0)
    model = KNeighborsClassifier(algorithm="kdtree", max_rows=160)
    model.fit([[x] for x in range(160)], range(160)).predict_proba([[0]])

    def held_after(steps):
        for _ in range(steps):
            model.partial_fit([[rng.randrange(values)]], [rng.random()], [2])
            if asks and rng.random() < 0.2:
                model.predict([[1]])
        gc.collect()
        return tracemalloc.get_traced_memory()[0]

    tracemalloc.start()
    try:
        early, late = max(held_after(150) for _ in range(4)), held_after(1500)
    finally:
        tracemalloc.stop()
    assert late < 1.3 * early


def interrupted(change, line):
    """Run `change`, and press Ctrl-C at that line of it. Say whether it got so far."""
    lines = iter(range(1, 10**6))

    def trace(frame, event, argument):
        if event == "line" and next(lines) == line:
            raise KeyboardInterrupt
        return trace

    before = sys.gettrace()
    with suppress(KeyboardInterrupt):
        sys.settrace(trace)
        try:
            change()
        finally:
            sys.settrace(before)
        return False
    return True


ROWS, LABELS = [[0], [0], [4], [8], [0], [20], [20]], "aabcdee"
CHANGES = {
    "add": (lambda model: model.partial_fit(ROWS[4:], LABELS[4:]), [0, 1, 2, 3, 4, 5, 6]),
    "remove": (lambda model: model.remove([0, 3]), [1, 2]),
}


@pytest.mark.parametrize(("change", "after"), CHANGES.values(), ids=CHANGES)
def test_ctrl_c_at_any_line_leaves_the_model_as_it_was_or_wholly_changed(change, after):
    def fitted(rows):
        model = KNeighborsClassifier(2, metric="gower", class_weight="balanced")
        return model.fit([ROWS[row] for row in rows], [LABELS[row] for row in rows])

    def answers(model):
        return model.kneighbors(ROWS)[0], model.predict_proba(ROWS)

    for line in range(1, 10**6):
        model = fitted(range(4))
        answers(model)
        stopped = interrupted(lambda model=model: change(model), line)
        assert model.rows_ in ([0, 1, 2, 3], after)
        assert answers(model) == answers(fitted(model.rows_))
        if not stopped:
            break
    assert line > 40


def test_an_emptied_model_takes_rows_of_a_new_form():
    model = NearestNeighbors(1, metric="cosine", algorithm="bitplanes").fit([{"a": 1}]).remove([0])
    model = pickle.loads(pickle.dumps(model)).partial_fit([{"a": 1, n: 2} for n in range(9)])
    assert model.kneighbors([{3: 1}])[1] == [[4]]


def test_a_weighted_class_may_leave_the_window():
    model = KNeighborsClassifier(1, class_weight={"rare": 5}, max_rows=2)
    model.fit([[0], [1], [2]], ["rare", "a", "a"])
    assert model.set_params(n_neighbors=2).predict([[0]]) == ["a"]
