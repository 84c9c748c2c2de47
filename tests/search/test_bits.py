"""Arithmetic on every row at once equals arithmetic on each."""

from hypothesis import given
from hypothesis import strategies as st

from knnref.search import bits

tables = st.lists(st.binary(min_size=4, max_size=4), min_size=1, max_size=40)


def values(number, size):
    return [sum((digit >> row & 1) << i for i, digit in enumerate(number)) for row in range(size)]


@given(tables, st.lists(st.integers(-300, 300), min_size=4, max_size=4))
def test_a_weighted_sum_of_columns_is_each_rows_dot_product(rows, weights):
    total, constant = bits.weighted(zip(weights, bits.numbers(rows, 8)), 2 ** len(rows) - 1)
    products = [sum(w * x for w, x in zip(weights, row)) for row in rows]
    assert [value + constant for value in values(total, len(rows))] == products


@given(st.dictionaries(st.integers(0, 39), st.integers(0, 255)))
def test_a_square_of_scattered_values(scattered):
    squares = bits.square(bits.number_of(scattered, 40))
    assert values(squares, 40) == [scattered.get(row, 0) ** 2 for row in range(40)]


@given(st.integers(0, 2**200), st.integers(1, 200))
def test_members_are_the_highest_rows_of_a_mask(mask, most):
    assert bits.members(mask, most) == [i for i in range(200, -1, -1) if mask >> i & 1][:most]
