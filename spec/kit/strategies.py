"""Recipes for inputs. Hypothesis calls such a recipe a strategy, and `@given` draws from it.

Random floats almost never tie, so these recipes build ties, duplicates and extremes on purpose.
Each `draw(recipe)` below means "pick any value that the recipe allows".
"""

from functools import cache
from typing import NamedTuple

from hypothesis import strategies as st

CLASSES = ["ash", "birch", "cedar", "elm"]
NOTES = ["dry", "firm", "gold", "peat", "sea", "sweet"]

small_numbers = st.integers(-4, 4)
ordinary_numbers = small_numbers.map(float) | st.integers(-99_999, 99_999).map(lambda n: n / 100)
extreme_numbers = st.floats(-1e300, 1e300) | st.sampled_from([1e-300, 3e-170, 1e-90, 1e90, 3e200])
powers_of_two = st.integers(-20, 20).map(lambda exponent: 2.0**exponent)
odd_numbers = st.sampled_from([1, 3, 5, 7])
note_sets = st.sets(st.sampled_from(NOTES))
seeds = st.integers(0, 2**32)
shufflers = st.randoms(use_true_random=True)


class Problem(NamedTuple):
    """Labelled points, one new point to classify, and k."""

    points: list
    labels: list
    query: tuple
    k: int


def on_a_line(positions):
    """Points with a single feature."""
    return [(position,) for position in positions]


def retyped(label):
    """Equal text in a new object, as each line of a file would give."""
    return "".join(list(label))


@cache
def labels_from(classes):
    return st.sampled_from(CLASSES[:classes]).map(retyped)


@cache
def vector(width, numbers=small_numbers):
    return st.tuples(*[numbers] * width)


@st.composite
def vectors(draw, count, numbers=ordinary_numbers, widths=(1, 5)):
    """`count` points of one width. Now and then the last is a copy of the first."""
    width = draw(st.integers(*widths))
    points = [draw(vector(width, numbers)) for _ in range(count)]
    return [*points[:-1], points[0]] if draw(st.integers(0, 7)) == 7 else points


def _squared_length(offset):
    return sum(step * step for step in offset)


@cache
def _offsets(width, least, most, unique_by):
    steps = st.integers(-12, 12) if unique_by else small_numbers
    return st.lists(vector(width, steps), min_size=least, max_size=most, unique_by=unique_by)


@st.composite
def problems(draw, classes=3, k=None, most=8, distinct=False, untied=False):
    """A small problem on a grid, where arithmetic is exact and so a tie is a true tie.

    Up to two extra rows copy another or mirror it through the query, which forces a tie.
    With `distinct` no two points are equal. With `untied` no two are equally far from the query.
    """
    width, k = draw(st.integers(1, 3)), None if k is None else draw(k)
    unique_by = _squared_length if untied else tuple if distinct else None
    offsets = list(draw(_offsets(width, k or 1, most, unique_by)))
    if not unique_by:
        signs = draw(st.sampled_from([(), (1,), (-1,), (1, -1)]))
        offsets += [tuple(sign * step for step in row) for sign, row in zip(signs, offsets)]
    query, unit = draw(vector(width)), draw(st.sampled_from([1, 0.125]))
    return Problem(
        points=[tuple((q + step) * unit for q, step in zip(query, row)) for row in offsets],
        labels=[draw(labels_from(classes)) for _ in offsets],
        query=tuple(q * unit for q in query),
        k=k or draw(st.integers(1, len(offsets))),
    )


def neighbor_lists(labels=None, nearest=0):
    """Pairs of distance and label, nearest first, as a vote takes them. Distances often tie."""
    distances = st.integers(nearest, 6).map(lambda halves: halves / 2)
    pairs = st.tuples(distances, labels_from(3) if labels is None else labels)
    return st.lists(pairs, min_size=1, max_size=7).map(lambda n: sorted(n, key=lambda x: x[0]))


def reordered(items, shuffler):
    """A shuffled copy. `shuffler` comes from the `shufflers` recipe."""
    return shuffler.sample(list(items), len(items))
