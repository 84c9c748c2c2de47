"""The planner's choices, by a clock that counts work, and by clocks that mislead."""

import math
import random
from concurrent.futures import ThreadPoolExecutor
from itertools import accumulate, repeat

import pytest

from knnref import NearestNeighbors
from knnref.core import Memory
from knnref.metrics import Category, Euclidean, Gower, Mixed
from knnref.metrics.texts import WithTexts
from knnref.metrics.vocabulary import Vocabulary
from knnref.search import planner
from knnref.search.kdtree import KDTree
from knnref.search.lanes import Lanes

from . import conftest
from .rows import make_rows


def gaussian(count, width, seed=0):
    return list(map(tuple, make_rows(random.Random(seed), "gaussian", count, width)))


def memory_of(metric, rows, algorithm="auto"):
    memory = Memory(metric, algorithm)
    memory.add(*metric.take(rows), [0] * len(rows))
    return memory


def engine_of(memory):
    index, _ = memory.finder._parts
    return index and type(index.engine)


def offer(monkeypatch, *engines):
    monkeypatch.setattr(planner.Planner, "engines", lambda *_: list(engines))


class Wasteful(KDTree):
    """Measures a part of the rows for nothing."""

    part = 0.4

    def candidates(self, ruler, query, k, budget):
        ruler.measure(query, range(int(self.part * self._size)))
        return super().candidates(ruler, query, k, math.inf)


def wide_mixed_table():
    rng = random.Random(0)
    rows = [(*row, *rng.choices(range(6), k=30)) for row in gaussian(500, 30)]
    return Mixed(1, [None] * 30 + [Category(2, 6)] * 30), rows


def texts():
    texts = [f"parcel {n * n} of {n}" for n in range(1000)]
    vector = Vocabulary(texts).vector
    return WithTexts([], [1]), [(vector(text),) for text in texts]


@pytest.mark.parametrize("table", [wide_mixed_table, texts])
def test_a_slow_scan_gets_an_index_early_but_not_for_one_query(work, table):
    metric, rows = table()
    memory = memory_of(metric, rows)
    memory.nearest(rows[:1], 100)
    assert engine_of(memory) is None
    for row in rows[1:3]:
        memory.nearest([row], 100)
    assert engine_of(memory) is not None


@pytest.mark.parametrize(("rows", "queries"), [(30, 50), (20, 500)])
def test_a_short_job_or_a_tiny_table_builds_nothing(work, rows, queries):
    memory_of(Gower(), gaussian(rows, 3)).nearest(gaussian(queries, 3, seed=1), 5)
    assert work["built"] == 0


@pytest.mark.parametrize("engines", [(Wasteful, KDTree), (KDTree, Wasteful)])
def test_a_contest_keeps_the_quicker_engine(work, monkeypatch, engines):
    offer(monkeypatch, *engines)
    memory = memory_of(Euclidean(), gaussian(300, 2))
    memory.nearest(gaussian(100, 2, seed=1) * 15, 1)
    assert memory.finder._planner._contests > 0
    assert engine_of(memory) is KDTree


def test_the_scan_takes_over_from_a_slow_index_until_that_is_quick_again(work, monkeypatch):
    offer(monkeypatch, Wasteful)
    memory, queries = memory_of(Euclidean(), gaussian(300, 2)), gaussian(100, 2, seed=1)
    named = memory_of(Euclidean(), gaussian(300, 2), "kdtree")
    monkeypatch.setattr(Wasteful, "part", 2)
    assert memory.nearest(queries, 1) == named.nearest(queries, 1)
    assert (engine_of(memory), engine_of(named)) == (None, Wasteful)
    monkeypatch.setattr(Wasteful, "part", 0)
    memory.nearest(queries * 20, 1)
    assert engine_of(memory) is Wasteful


def test_the_scan_does_not_take_over_before_a_quick_engine_has_had_its_turn(work, monkeypatch):
    offer(monkeypatch, Wasteful, KDTree)
    monkeypatch.setattr(Wasteful, "part", 2)
    memory = memory_of(Euclidean(), gaussian(300, 2))
    memory.nearest(gaussian(100, 2, seed=1), 1)
    assert engine_of(memory) is KDTree


def test_contests_grow_rare(work, monkeypatch):
    offer(monkeypatch, Wasteful, type("Twin", (Wasteful,), {}))
    memory = memory_of(Euclidean(), gaussian(300, 2))
    memory.nearest(gaussian(100, 2, seed=1) * 20, 1)
    assert memory.finder._planner._contests == 2


@pytest.mark.parametrize(("streaming", "winner"), [(False, KDTree), (True, Lanes)])
def test_a_stream_favours_an_engine_that_is_cheap_to_renew(work, monkeypatch, streaming, winner):
    def candidates(self, ruler, query, k, budget, plain=Lanes.candidates):
        ruler.measure(query, range(40))
        return plain(self, ruler, query, k, budget)

    offer(monkeypatch, KDTree, Lanes)
    monkeypatch.setattr(Lanes, "candidates", candidates)
    memory = memory_of(Euclidean(), gaussian(500, 2))
    memory.limit(500)
    for row in gaussian(2200, 2, seed=1):
        memory.nearest([row], 1)
        if streaming:
            memory.add(*memory.metric.take([row]), [0])
    assert memory.finder._planner._contests > 0
    assert engine_of(memory) is winner


def test_a_contest_does_not_ask_again_what_the_rows_now_refuse(work):
    memory = memory_of(Gower(), [(float(x), None) for x in range(1000)], "kdtree")
    memory.nearest([(1.0, "word")] * 8, 1)
    memory.add(*memory.metric.take([(0.5, float(y)) for y in range(9)]), [0] * 9)
    memory.ready(1000, 1)  # The new rows join the index.
    memory.finder._planner.until_contest = 0
    assert memory.nearest([(0.5, 6.0)], 1) == [[(0.0, 1006)]]


def misleading(name, counted):
    rng = random.Random(0)
    stalls = accumulate(rng.random() < 0.02 for _ in repeat(None))
    return {
        "stopped": lambda: 0.0,
        "coarse": lambda: counted() // 0.016 * 0.016,
        "stalling": lambda: counted() + 0.01 * next(stalls),
    }[name]


@pytest.mark.parametrize("name", ["stopped", "coarse", "stalling"])
def test_a_misleading_clock_costs_little(work, monkeypatch, name):
    monkeypatch.setattr(planner, "clock", misleading(name, planner.clock))
    rows = gaussian(1600, 3)
    model = NearestNeighbors(max_rows=1000).fit(rows[:1000])
    for row in rows[1000:]:
        model.kneighbors([row])
        model.partial_fit([row])
    assert work["measured"] < 600 * 1000 / 4
    assert work["built"] < 600 / 10


def test_a_stall_during_the_first_build_does_not_end_renewals(work, monkeypatch):
    monkeypatch.setattr(conftest, "BUILD_PRICE", 1e6)
    memory = memory_of(Euclidean(), gaussian(500, 3))
    for row in gaussian(200, 3, seed=1):
        memory.nearest([row], 1)
        memory.add(*memory.metric.take([row]), [0])
    assert work["built"] > 1


def test_threads_can_search_while_contests_change_the_engine(work, monkeypatch):
    rows, queries = gaussian(300, 3), gaussian(300, 3, seed=1)
    expected = memory_of(Euclidean(), rows, "scan").nearest(queries, 5)
    monkeypatch.setattr(planner, "PATIENCE", 0.05)
    monkeypatch.setattr(planner, "PATIENCE_GROWTH", 1)
    monkeypatch.setattr(planner, "LEAST_SECONDS", 0)
    monkeypatch.setattr(planner, "CLEAR_WIN", math.inf)
    memory = memory_of(Euclidean(), rows)
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(lambda query: memory.nearest([query], 5)[0], queries)) == expected
    assert memory.finder._planner._contests > 5
