"""Heterogeneous attributes. What if some columns are numbers and others are categories?

The chapter's answer: real records mix them, and the distance must put them on a common footing.

M15 holds. Gower's distance scores each column from 0 to 1 and takes the mean. A category scores 1
if it differs. A number scores its difference as a share of the column's range. So neither units
nor the names of categories matter, and a column with a gap is simply left out. When every column
is a category, this is Hamming distance divided by the number of columns.
"""

import math
from fractions import Fraction

from hypothesis import given
from hypothesis import strategies as st

from knnref import gower, hamming

from ..kit.claims import HOLDS, claim, declare, worked_example
from ..kit.oracles import about
from ..kit.strategies import CLASSES, labels_from, powers_of_two, vectors

declare("M15", "Attributes may be of mixed kinds", HOLDS, [gower, hamming])

# An age, a favourite tree and an income. Ages may differ by more than their stated range.
people = st.tuples(st.integers(0, 100), labels_from(3), st.integers(0, 500))
RANGES = (60, None, 500)


@claim("M15")
@given(people, people)
def test_it_is_the_mean_of_a_score_from_0_to_1_for_each_column(x, y):
    age = min(1, Fraction(abs(x[0] - y[0]), 60))
    tree = 0 if x[1] == y[1] else 1
    income = Fraction(abs(x[2] - y[2]), 500)
    assert gower(x, y, RANGES) == gower(y, x, RANGES) == about(float(age + tree + income) / 3)
    assert 0 <= gower(x, y, RANGES) <= 1


@claim("M15")
@given(people, people, powers_of_two, st.permutations(CLASSES))
def test_units_and_the_names_of_categories_do_not_matter(x, y, factor, new_names):
    rename = dict(zip(CLASSES, new_names))
    converted = [(age, rename[tree], income * factor) for age, tree, income in (x, y)]
    assert gower(*converted, (60, None, 500 * factor)) == gower(x, y, RANGES)


@claim("M15")
@given(people, people, st.sampled_from([None, math.nan]))
def test_a_column_with_a_gap_is_left_out(x, y, gap):
    with_gap, without_age = (gap, *x[1:]), gower(x[1:], y[1:], RANGES[1:])
    assert gower(with_gap, y, RANGES) == gower(y, with_gap, RANGES) == without_age


@claim("M15")
@given(vectors(2, labels_from(3)))
def test_on_categories_alone_it_is_the_share_of_columns_that_differ(rows):
    x, y = rows
    differing = sum(len({a, b}) - 1 for a, b in zip(x, y))
    assert hamming(x, y) == differing
    assert gower(x, y, [None] * len(x)) == differing / len(x)


@worked_example("M15")
def test_a_difference_beyond_the_range_counts_1_and_no_shared_column_is_infinitely_far():
    assert gower((0,), (100,), [60]) == 1
    assert gower((30, None), (None, "ash"), [60, None]) == math.inf
