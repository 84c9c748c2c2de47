"""Recipes for inputs. Hypothesis calls such a recipe a strategy, and `@given` draws from it.

Random floats almost never tie, so these recipes build ties, duplicates and extremes on purpose.
Each `draw(recipe)` below means "pick any value that the recipe allows".
"""

from functools import cache
from random import Random
from typing import NamedTuple

from hypothesis import strategies as st

CLASSES = ["ash", "birch", "cedar", "elm"]
NOTES = ["dry", "firm", "gold", "peat", "sea", "sweet"]

small_numbers = st.integers(-4, 4)
ordinary_numbers = small_numbers.map(float) | st.integers(-99_999, 99_999).map(lambda n: n / 100)
powers_of_two = st.integers(-20, 20).map(lambda exponent: 2.0**exponent)
odd_numbers = st.sampled_from([1, 3, 5, 7, 21])
note_sets = st.sets(st.sampled_from(NOTES))
seeds = st.integers(0, 2**32)
shufflers = st.randoms(use_true_random=True)
one_in_four = st.sampled_from([False, False, False, True])

# Each names class number n. The first class is often false in Python: "", 0 or 0.0.
KINDS_OF_LABEL = [lambda n: f"class {n}", lambda n: "o" * n, lambda n: -n, lambda n: n / 2]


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
def _few_offsets(width, least, unique_by):
    """Hypothesis picks each number, so it can shrink a failure to the simplest."""
    steps = vector(width, st.integers(-12, 12))
    return st.lists(steps, min_size=least, max_size=max(least, 8), unique_by=unique_by)


def _many_offsets(rng, width, rows, unique_by):
    """Picking thousands of numbers that way would be slow, so these come from a seed."""
    offsets = {}
    while len(offsets) < rows:
        offset = tuple(rng.choices(range(-255, 256), k=width))
        offsets[unique_by(offset)] = offset
    return list(offsets.values())


def _close_vote(rng, offsets, k, names):
    """Labels by which one class wins by a vote or two, and none of the far rows is on its side.

    So one wrong neighbour is often enough to change the answer.
    """
    winner, rival, *others = rng.sample(names, len(names))
    votes = others[: rng.randint(0, max(k - 3, 0))]
    votes += [winner] * ((k - len(votes)) // 2 + 1)
    votes += [rival] * (k - len(votes))
    votes = reordered(votes, rng) + rng.choices([rival, *others], k=len(offsets) - k)
    nearest_first = sorted(range(len(offsets)), key=lambda row: _squared_length(offsets[row]))
    return [label for _, label in sorted(zip(nearest_first, votes))]


@st.composite
def problems(draw, classes=None, k=None, most=150, distinct=False, untied=False, tied=False):
    """A problem on a grid, where arithmetic is exact and so a tie is a true tie.

    Most are small, and some have up to `most` rows, 60 features and 30 classes. Most are a close
    vote with one right answer. The rest have random labels and a tie for the k-th place, which
    `tied` makes the rule. With `distinct` no two points are equal. With `untied` no two are
    equally far from the query.
    """
    rng, k = Random(draw(seeds)), None if k is None else draw(k)
    unique_by, least = _squared_length if untied else tuple, k or 2
    if most > 8 and draw(one_in_four):
        width, rows = draw(st.integers(1, 60)), draw(st.integers(least, most))
        offsets, classes = _many_offsets(rng, width, rows, unique_by), classes or rng.randint(2, 30)
    else:
        width, classes = draw(st.integers(1, 3)), classes or 3
        offsets = draw(_few_offsets(width, least, unique_by))[:most]
    names = [*map(draw(st.sampled_from(KINDS_OF_LABEL)), range(classes))]
    if tied or draw(one_in_four):
        k = k or draw(st.integers(1, len(offsets)))
        if not (distinct or untied):
            last = sorted(offsets, key=_squared_length)[k - 1]
            as_far = [last, last[::-1], tuple(-step for step in last)]
            offsets = reordered(offsets + rng.choices(as_far, k=rng.randint(1, 2)), rng)
        labels = rng.choices(names, k=len(offsets))
    else:
        k = k or draw(st.integers(1, len(offsets) - 1))
        labels = _close_vote(rng, offsets, k, names)
    query = draw(vector(min(width, 3))) + (0,) * (width - 3)
    unit = draw(st.sampled_from([1, 1.0, 0.125]))
    return Problem(
        points=[tuple((q + step) * unit for q, step in zip(query, row)) for row in offsets],
        labels=[retyped(label) if isinstance(label, str) else label for label in labels],
        query=tuple(q * unit for q in query),
        k=k,
    )


def neighbor_lists(labels=None, nearest=0, most=7):
    """Pairs of distance and label, nearest first, as a vote takes them. Distances often tie."""
    distances = st.integers(nearest, 6).map(lambda halves: halves / 2)
    pairs = st.tuples(distances, labels_from(3) if labels is None else labels)
    return st.lists(pairs, min_size=1, max_size=most).map(lambda n: sorted(n, key=lambda x: x[0]))


def reordered(items, shuffler):
    """A shuffled copy. `shuffler` comes from the `shufflers` recipe."""
    return shuffler.sample(list(items), len(items))
