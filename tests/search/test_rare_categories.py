"""Categories that few rows share: the index stays exact, and still rules most rows out."""

import math
import random

import pytest

from knnref.core import Memory
from knnref.metrics import Category, Gower, Hamming, Mixed
from knnref.textbook import distances

CODES = 60
METRICS = {
    "gower": Gower(),
    "hamming": Hamming(),
    **{
        f"p={p}, cost={cost}": Mixed(p, [None, None, Category(cost, CODES), Category(0.3, CODES)])
        for p in (1, 2, math.inf)
        for cost in (0, 0.1, 5)
    },
}


def rows(name, count, draw):
    def row(codes):
        cells = [draw.randrange(20) / 10, draw.random(), *draw.choices(range(codes), k=2)]
        if name != "gower":
            return tuple(map(float, cells))
        cells[2:] = map(str, cells[2:])
        return (*cells[:1], *(None if draw.random() < 0.02 else cell for cell in cells[1:]))

    return [row(CODES) for _ in range(count)], [row(CODES + 5) for _ in range(25)]


def nearest(name, algorithm, X, queries, k):
    memory = Memory(METRICS[name], algorithm)
    memory.add(*memory.metric.take(X), [None] * len(X))
    return memory.nearest(memory.metric.read(queries), k)


@pytest.mark.parametrize("name", METRICS)
@pytest.mark.parametrize("k", [1, 4, 15], ids="k={}".format)
def test_the_index_finds_what_the_textbook_does(name, k):
    X, queries = rows(name, 300, random.Random(k))
    assert nearest(name, "bitplanes", X, queries, k) == nearest(name, "textbook", X, queries, k)


def test_few_rows_are_measured_though_k_is_more_than_share_a_postcode(monkeypatch):
    draw, measured, plain = random.Random(0), [], distances.gower
    X = [(draw.random(), draw.random(), f"p{draw.randrange(400)}") for _ in range(4000)]

    def counting(x, y, ranges):
        measured.append(1)
        return plain(x, y, ranges)

    monkeypatch.setattr(distances, "gower", counting)
    nearest("gower", "bitplanes", X, X[:40], 25)
    assert 25 < sum(measured) / 40 < 200
