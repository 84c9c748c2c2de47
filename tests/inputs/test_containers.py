"""Rows and labels come in any container, and are copied."""

import pickle
from array import array
from datetime import datetime, timezone
from decimal import Decimal
from enum import Enum
from fractions import Fraction
from itertools import permutations

import pytest

import knnref
from knnref import InputError, KNeighborsClassifier

X, Y = [[0, 0], [1, 0], [5, 5], [6, 5]], ["low", "low", "high", "high"]


class Frame:
    """As much of a DataFrame as matters here: iterating over it gives the column names."""

    def __init__(self, rows, columns=("x", "y")):
        self.rows, self.columns = rows, columns

    def __iter__(self):
        return iter(self.columns)

    def itertuples(self, index, name):
        return map(tuple, self.rows)


@pytest.mark.parametrize(
    "container",
    [
        lambda rows: tuple(map(tuple, rows)),
        lambda rows: (iter(row) for row in rows),
        lambda rows: [array("d", row) for row in rows],
        lambda rows: [[Fraction(x), Decimal(y)] for x, y in rows],
        Frame,
    ],
)
def test_rows_come_in_any_container(container):
    model = KNeighborsClassifier(3).fit(container(X), iter(Y))
    assert model.predict(container([[1, 1], [5, 4]])) == ["low", "high"]
    assert knnref.predict(container(X), iter(Y), container([[1, 1]]), 3) == ["low"]


def test_named_columns_must_keep_their_order():
    model = KNeighborsClassifier(1).fit(Frame(X), Y)
    with pytest.raises(InputError, match="same columns in the same order"):
        pickle.loads(pickle.dumps(model)).predict(Frame(X, ("y", "x")))
    with pytest.raises(InputError, match="same columns in the same order"):
        knnref.predict(Frame(X), Y, Frame(X, ("y", "x")), 1)


@pytest.mark.parametrize("metric", ["euclidean", lambda a, b: abs(a[0] - b[0])])
def test_fit_copies_the_rows(metric):
    rows, labels = [[0.0], [9.0]], ["a", "b"]
    model = KNeighborsClassifier(1, metric=metric).fit(rows, labels)
    rows[0][0], labels[0] = 99.0, "c"
    rows.clear()
    assert model.predict([[1]]) == ["a"]


def test_an_own_distance_takes_any_objects():
    model = KNeighborsClassifier(1, metric=lambda a, b: abs(len(a) - len(b)))
    assert model.fit(["ox", "elephant"], ["short", "long"]).predict(["giraffe"]) == ["long"]


def test_no_queries_give_no_answers():
    for metric in ("euclidean", "jaccard", "gower"):
        assert KNeighborsClassifier(1, metric=metric).fit([[1, 0]], "a").predict([]) == []


def test_labels_of_any_kinds_have_one_order():
    colour = Enum("colour", "red blue")
    labels = [9, 10, "a", (1, "x"), frozenset({2}), None, colour.red, colour.blue]
    orders = {
        tuple(KNeighborsClassifier(1).fit([[0]] * 8, labels[i:] + labels[:i]).classes_)
        for i in range(8)
    }
    (order,) = orders
    for pair in permutations(order, 2):
        winner = KNeighborsClassifier(2).fit([[0], [0]], pair).predict([[0]])
        assert winner == [min(pair, key=order.index)]


def test_times_with_and_without_a_zone_can_both_be_labels():
    labels = [datetime(2020, 1, 1, tzinfo=timezone.utc), datetime(2020, 1, 1)]
    assert KNeighborsClassifier(1).fit([[0], [1]], labels[::-1]).classes_ == labels
