"""Numbers beside the codes of categories: each way to search them gives the textbook's answer."""

import math
import random

import pytest

from knnref.core import Memory
from knnref.metrics import Category, Mixed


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
