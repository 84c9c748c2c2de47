"""Folds rest on what the rows hold, and copies stay together."""

import random
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from knnref import datasets
from knnref.core.copies import originals
from knnref.selection import (
    make_folds,
)

from .test_validation import tables


def test_folds_ignore_the_order_of_the_columns():
    rng = random.Random(0)
    X, y = [rng.choices(range(4), k=3) for _ in range(60)], rng.choices("ab", k=60)
    assert make_folds(X, y) == make_folds([row[::-1] for row in X], y)


@given(tables, st.randoms(), st.integers(0, 9))
def test_folds_are_stratified_and_ignore_the_order_of_the_rows(table, rng, seed):
    def contents(table):
        return [Counter(table[row] for row in fold) for fold in make_folds(*zip(*table), seed=seed)]

    folds = contents(table)
    assert folds == contents(rng.sample(table, len(table)))
    assert sum(folds, Counter()) == Counter(table)
    for label in range(3):
        sizes = [sum(n for (_, c), n in fold.items() if c == label) for fold in folds]
        assert max(sizes) - min(sizes) <= 1


def test_the_seed_changes_the_folds():
    rows, labels, _, _ = datasets.penguins()
    assert make_folds(rows, labels, seed=1) != make_folds(rows, labels, seed=2)


def test_copies_go_where_their_original_goes():
    rng = random.Random(0)
    X, y = [(rng.random(), rng.random()) for _ in range(40)], rng.choices("ab", k=40)
    expected = [
        sorted(row + copy for row in fold for copy in (0, 40, 80)) for fold in make_folds(X, y)
    ]
    assert make_folds(X * 3, y * 3) == expected != make_folds(X * 3, y * 3, find_copies=False)


def survey(rng, questions, levels, rows):
    return [tuple(rng.choices(range(levels), k=questions)) for _ in range(rows)]


@pytest.mark.parametrize(
    "rows, label",
    [
        pytest.param(survey(random.Random(0), 3, 2, 500), max, id="three yes/no columns"),
        pytest.param(survey(random.Random(0), 5, 5, 400), max, id="a few repeats by chance"),
        pytest.param(
            [(row[0],) * 6 + row[1:] for row in survey(random.Random(0), 4, 3, 150)],
            max,
            id="columns that go together",
        ),
        pytest.param([(n % 90,) * 4 for n in range(271)], None, id="alike, but disagreeing"),
    ],
)
def test_rows_that_repeat_by_nature_are_no_copies(rows, label):
    labels = list(map(label, rows)) if label else random.Random(0).choices("ab", k=len(rows))
    assert len(set(rows)) < len(rows)
    assert originals(rows, labels) == list(range(len(rows)))
