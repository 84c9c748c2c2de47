"""Numbers beside the codes of categories: each way to search them gives the textbook's answer."""

import math
import random

import pytest

from knnref.core import Memory
from knnref.inputs import guards
from knnref.metrics import Category, Manhattan, Mixed
from tests.search.rows import FAMILIES, make_rows


@pytest.mark.parametrize("p", [1, 2, math.inf], ids="p={}".format)
@pytest.mark.parametrize("numbers", [0, 3], ids="{} numbers".format)
@pytest.mark.parametrize("size", [3, 40], ids="{} categories".format)
def test_every_algorithm_equals_the_textbook(p, numbers, size):
    rng = random.Random(0)
    columns = [Category(0.7, size), *[None] * numbers, Category(0.0, 2), Category(0.2, size)]
    rows, queries = (
        [
            [rng.randrange(lowest, c.size) if c else rng.gauss(0, 1) for c in columns]
            for _ in range(count)
        ]
        for lowest, count in [(0, 300), (-1, 20)]
    )

    def nearest(algorithm):
        memory = Memory(Mixed(p, columns), algorithm)
        memory.add(*memory.metric.take(rows), [None] * len(rows))
        return memory.nearest(memory.metric.read(queries), 5)

    expected = nearest("textbook")
    for algorithm in ("scan", "kdtree", "bitplanes"):
        assert nearest(algorithm) == expected, algorithm


@pytest.mark.parametrize("family", FAMILIES)
def test_the_quick_manhattan_distances_are_the_textbooks_to_the_last_bit(family):
    rows = make_rows(random.Random(0), family, 40, 9)
    quick = Manhattan().ruler().distance, Mixed(1, [None] * 9).distance
    for x, y in zip(rows, rows[1:]):
        assert [distance(x, y) for distance in quick] == [guards.manhattan(x, y)] * 2


@pytest.mark.parametrize("categories", [0, 12], ids="{} categories".format)
def test_many_neighbours_of_a_wide_row_are_exact_and_few_others_are_measured(categories):
    rng = random.Random(0)
    columns = [None] * 40 + [Category(0.5, 4)] * categories
    weights = [rng.lognormvariate(0, 1) for _ in range(40)]
    rows = [
        (*(w * rng.randrange(3) for w in weights), *rng.choices([0.0, 1, 2, 3], k=categories))
        for _ in range(1005)
    ]
    memory = Memory(Mixed(1, columns), "bitplanes")
    memory.add(*memory.metric.take(rows[5:]), [None] * 1000)
    memory.ready(5, 50)
    ruler, measured = memory.finder._ruler, []
    ruler.measure = lambda x, some, plain=ruler.measure: measured.extend(some) or plain(x, some)
    for query in rows[:5]:
        everyone = sorted((ruler.distance(query, row), i) for i, row in enumerate(rows[5:]))
        assert memory.nearest([query], 50) == [everyone[:50]]
    assert len(measured) / 5 < 130
