"""What a search costs, in rows measured and indexes built. It is counted, never timed."""

import math
import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from knnref import KNeighborsClassifier, NearestNeighbors
from knnref.search import bits, boxes, kdtree
from knnref.search.bitplanes import ManhattanPlanes
from knnref.search.products import Products

from .rows import KINDS, make_rows, only


def sample(count, width, kind="euclidean", seed=0, family="gaussian"):
    return make_rows(random.Random(seed), family, count, width, kind)


PAIRS = {f"{kind} by {e.__name__}": (kind, e) for kind in KINDS for e in KINDS[kind][1]}


@pytest.mark.parametrize(("kind", "engine"), PAIRS.values(), ids=PAIRS)
def test_every_engine_rules_out_most_of_the_rows_that_it_is_tested_on(work, kind, engine):
    family = "lattice" if kind == "hamming" else "gaussian"
    width = 2 if issubclass(engine, (kdtree.KDTree, boxes.Boxes)) else 8
    rows, queries = (sample(count, width, kind, count, family) for count in (300, 20))
    with only(engine) as algorithm:
        NearestNeighbors(algorithm=algorithm, **KINDS[kind][0]).fit(rows).kneighbors(queries)
    assert work["measured"] < 300 * 20 / 2


def test_one_feature_that_outweighs_the_rest_still_rules_rows_out(work):
    rng = random.Random(0)
    rows = [[600 * rng.random() ** 3, *row] for row in sample(2030, 60)]
    with only(ManhattanPlanes) as algorithm:
        NearestNeighbors(25, p=1, algorithm=algorithm).fit(rows[30:]).kneighbors(rows[:30])
    assert work["measured"] < 30 * 2000 / 3


def blobs(rng, count):
    """Images of 12 × 12 bytes, each with a soft spot on a dark ground."""
    spots = [(rng.uniform(2, 9), rng.uniform(2, 9), rng.uniform(2, 4)) for _ in range(count)]
    return [
        [max(0, int(255 - 255 * math.dist(divmod(i, 12), (x, y)) / r)) for i in range(144)]
        for x, y, r in spots
    ]


def test_a_background_costs_nothing_whatever_its_shade(monkeypatch):
    def terms_for(rows):
        counted = []

        def weighted(terms, everyone):
            counted.append(len(terms))
            return plain(terms, everyone)

        with only(Products) as algorithm:
            model = NearestNeighbors(algorithm=algorithm).fit(rows[1:])
            model.kneighbors(rows[:1])
        monkeypatch.setattr(bits, "weighted", weighted)
        model.kneighbors(rows[:1])
        return counted[0]

    plain, dark = bits.weighted, blobs(random.Random(0), 300)
    assert terms_for(dark) < 144 / 3
    assert terms_for([[255 - x for x in row] for row in dark]) < 144 / 3


def test_queries_far_from_the_rows_go_from_boxes_to_the_tree(work):
    queries = [[9 + x for x in row] for row in sample(200, 2, seed=1)]
    with only(boxes.Boxes) as algorithm:
        model = NearestNeighbors(algorithm=algorithm).fit(sample(3000, 2))
        model.kneighbors(queries)
        work["measured"] = 0
        model.kneighbors(queries)
    assert work["measured"] < 3000 * 200 / 10


@pytest.mark.parametrize("width", [3, 12], ids="{} features".format)
def test_a_stream_measures_a_small_part_of_its_window(work, width):
    rows = sample(1900, width)
    model = NearestNeighbors(max_rows=1000).fit(rows[:1000])
    for step, row in enumerate(rows[1000:]):
        work["measured"] *= step != 600
        model.kneighbors([row])
        model.partial_fit([row])
    assert work["measured"] < 300 * 1000 / 8


@pytest.mark.parametrize("width", [2, 12], ids="{} features".format)
def test_auto_builds_an_index_only_once_it_pays(work, width):
    model, queries = NearestNeighbors().fit(sample(3000, width)), sample(1000, width, seed=1)
    assert work == {"measured": 0, "built": 0}
    model.kneighbors(queries[:3])
    assert work == {"measured": 9000, "built": 0}
    for query in queries:
        model.kneighbors([query])
    assert work["built"] == 1
    work["measured"] = 0
    NearestNeighbors().fit(sample(3000, width)).kneighbors(queries)
    assert work["measured"] < 3000 * 1000 / 15


def test_auto_drops_to_the_scan_when_pruning_fails(work):
    circle = [(math.cos(i), math.sin(i)) for i in range(2000)]
    NearestNeighbors().fit(circle).kneighbors([(0, 0)] * 300)
    assert work["built"] == 1
    assert work["measured"] < 2000 * 300 * 1.1


@pytest.mark.parametrize(
    ("algorithm", "metric"),
    [("kdtree", "euclidean"), ("bitplanes", "euclidean"), ("bitplanes", "gower")],
)
def test_adding_a_row_between_queries_seldom_rebuilds(work, algorithm, metric):
    rows = [
        [float(i), *row] for i, row in enumerate(sample(2300, 2))
    ]  # A range that keeps growing.
    model = NearestNeighbors(algorithm=algorithm, metric=metric).fit(rows[:2000])
    for row in rows[2000:]:
        model.kneighbors([row])
        model.partial_fit([row])
    assert work["built"] <= 10


def test_identical_rows_cost_as_one(work):
    rows, labels = [[i % 3] for i in range(9000)], ["a", "b"] * 4500
    model = KNeighborsClassifier().fit(rows, labels)
    assert model.predict_proba([[0.2]]) == [[0.5, 0.5]]
    assert work["measured"] == 3
    assert len(model.knn_.search((0.2,), exact=True).labels) == 2


@pytest.mark.parametrize("width", [2, 10], ids="{} features".format)
def test_threads_can_predict_on_one_model_at_once(work, width):
    rows, queries = sample(2000, width), sample(1200, width, seed=1)
    expected = NearestNeighbors().fit(rows).kneighbors(queries, return_distance=False)
    model, work["built"] = NearestNeighbors().fit(rows), 0
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(lambda query: model.kneighbors([query])[1][0], queries)) == expected
    assert work["built"] == 1
