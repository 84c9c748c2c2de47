"""Folds rest on what the rows hold, and copies stay together."""

import random
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from knnref import datasets
from knnref.core.copies import originals
from knnref.core.folds import deal, together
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
    assert [sorted(Counter(row % 40 for row in f).values()) for f in make_folds(X * 3, y * 3)] == [
        [3] * 8
    ] * 5
    assert len({row % 40 for row in make_folds(X * 3, y * 3, find_copies=False)[0]}) > 8


rows_of_groups = st.lists(st.tuples(st.integers(0, 8), st.integers(0, 9)), min_size=1, max_size=40)


@given(rows_of_groups, st.booleans())
def test_no_row_is_predicted_from_its_own_group_or_from_its_future(rows, in_time):
    groups, times = zip(*rows)
    splits = deal(range(len(rows)), groups, times if in_time else None)
    for training, held_out in splits:
        assert {groups[row] for row in training}.isdisjoint(groups[row] for row in held_out)
        assert not in_time or max(times[row] for row in training) < min(times[r] for r in held_out)
    held_out = sorted(row for split in splits for row in split.held_out)
    assert len(set(held_out)) == len(held_out)
    if not in_time and len(set(groups)) > 1:
        assert (len(held_out), len(splits)) == (len(rows), min(len(set(groups)), 5))


def test_a_copy_joins_two_groups():
    rng = random.Random(0)
    rows = [(rng.random(), rng.random()) for _ in range(30)]
    groups = together(rows * 2, [0] * 60, [*range(30), *range(1, 31)], copies=True)
    assert len(set(groups)) == 1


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


@pytest.mark.parametrize("times", [2, 3])
@pytest.mark.parametrize("questions", [4, 5], ids="{} questions".format)
def test_a_crowded_table_that_was_entered_again_is_copies(questions, times):
    rng = random.Random(0)
    rows, labels = survey(rng, questions, 5, 30 * 10 ** (questions - 4)), rng.choices("ab", k=300)
    firsts = originals(rows * times, labels[: len(rows)] * times)
    assert firsts == [rows.index(row) for row in rows] * times
