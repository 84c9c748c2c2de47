"""Every engine returns what the textbook returns: the same rows, order and bits."""

import random

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from knnref import NearestNeighbors, levenshtein
from knnref.search import bitplanes, boxes, grid, kdtree, lanes, overlap, postings, products, ruler
from knnref.search.edits import edit_distances
from knnref.search.subsequence import Subsequence

from .rows import FAMILIES, KINDS, check_engines, only


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("family", FAMILIES)
@settings(max_examples=max(2, settings.default.max_examples // 50), phases=[Phase.generate])
@given(seed=st.integers(0, 10**6))
def test_every_engine_equals_the_textbook(kind, family, seed):
    rng = random.Random(f"{kind} {family} {seed}")
    size, width = rng.choice([200, 300, 70, 9]), rng.choice([3, 8, 1, 2, 4, 21])
    k = rng.choice([5, 5, 1, 2, 9, None])  # None stands for k = n.
    check_engines(kind, family, seed, size, width, k, ties=rng.choice(["share", "first"]))


@given(st.data())
def test_engines_agree_on_any_floats(data):
    values = data.draw(st.lists(st.floats(allow_nan=False, allow_infinity=False), min_size=2))
    rng = data.draw(st.randoms(use_true_random=True))
    params, engines = KINDS[data.draw(st.sampled_from(["euclidean", "manhattan", "p=3"]))]
    *rows, query = [rng.choices(values, k=3) for _ in range(100)]

    def nearest(algorithm):
        return NearestNeighbors(3, algorithm=algorithm, **params).fit(rows).kneighbors([query])

    expected = nearest("textbook")
    assert nearest("scan") == expected
    for engine in engines:
        with only(engine) as algorithm:
            assert nearest(algorithm) == expected, engine.__name__


def unmoved(self, row, plain=grid.Grid.round):
    return plain(self, row)[0], 0.0


def narrower(self, query, reach, plain=Subsequence._bounds):
    return plain(self, query, max(reach - 2, 0))


BREAKS = {
    "ruler": (ruler, "MARGIN", 1, "scan", "manhattan", "tenths", 8),
    "tree": (kdtree, "MARGIN", 0.99, kdtree.KDTree, "euclidean", "lattice", 4),
    "tree's stretch": (kdtree, "stretch", lambda *_: 1, kdtree.KDTree, "manhattan", "gaussian", 4),
    "boxes": (boxes, "MARGIN", 0.8, boxes.Boxes, "euclidean", "gaussian", 3),
    "diagonals": (
        boxes,
        "DIAGONAL_ROUNDING",
        0,
        boxes.ManhattanBoxes,
        "manhattan",
        "large offset",
        4,
    ),
    "planes": (bitplanes, "MARGIN", 0.8, bitplanes.BitPlanes, "euclidean", "gaussian", 8),
    "middles": (bitplanes, "MARGIN", 0.8, bitplanes.ManhattanPlanes, "manhattan", "gaussian", 8),
    "gower": (bitplanes, "MARGIN", 0.8, "bitplanes", "gower", "lattice", 8),
    "hamming": (bitplanes, "MARGIN", 0.99, "bitplanes", "hamming", "lattice", 8),
    "overlap": (overlap, "MARGIN", 0.99, "bitplanes", "jaccard", "gaussian", 8),
    "products": (products, "MARGIN", 0.7, products.Products, "euclidean", "gaussian", 8),
    "products' residuals": (grid.Grid, "round", unmoved, products.Products, "cosine", "lattice", 8),
    "lanes": (lanes, "MARGIN", 0.8, lanes.Lanes, "euclidean", "lattice", 20),
    "lanes' residuals": (grid.Grid, "round", unmoved, lanes.Lanes, "euclidean", "lattice", 20),
    "postings": (postings, "MARGIN", 0.9, "bitplanes", "mappings", "lattice", 8),
    "band": (Subsequence, "_bounds", narrower, "bitplanes", "strings", "lattice", 8),
}


@pytest.mark.parametrize("case", BREAKS)
def test_the_property_catches_a_broken_bound(monkeypatch, case):
    owner, name, value, engine, kind, family, width = BREAKS[case]
    monkeypatch.setattr(owner, name, value)
    with pytest.raises(AssertionError, match="differs"):
        for seed in range(100):
            check_engines(kind, family, seed, 300, width, 2, engines=[engine])


@given(st.text(max_size=12), st.lists(st.text("ab \0é😀", max_size=12), max_size=5))
def test_many_edit_distances_at_once_are_the_textbooks(query, strings):
    for text in [query, *strings[:1]]:
        assert edit_distances(text, strings) == [levenshtein(text, other) for other in strings]


def test_strings_of_more_letters_than_fit_in_a_byte():
    rng, alphabet = random.Random(0), [chr(0x4E00 + i) for i in range(700)]
    long = "".join(alphabet[:300])
    rows = [long, long[5:] + "x", *("".join(rng.sample(alphabet, 4)) for _ in range(300))]
    for query, k in [(long[::-1], 3), (long, 2), (rows[9][1:], 3), ("x" * 600, 3)]:
        expected = sorted((levenshtein(query, row), i) for i, row in enumerate(rows))[:k]
        model = NearestNeighbors(k, metric="levenshtein", algorithm="bitplanes").fit(rows)
        [distances], [found] = model.kneighbors([query])
        assert list(zip(distances, found)) == expected


@pytest.mark.parametrize("engine", KINDS["euclidean"][1], ids=lambda engine: engine.__name__)
def test_a_stream_that_drifts_is_answered_as_the_scan_answers_it(engine):
    rng = random.Random(0)
    rows = [[rng.gauss(i / 40, 1) for _ in range(5)] for i in range(500)]

    def stream(algorithm):
        model = NearestNeighbors(3, algorithm=algorithm, max_rows=100).fit(rows[:100])
        return [model.partial_fit([row]).kneighbors([row[::-1]] * 3) for row in rows[100:]]

    with only(engine) as algorithm:
        assert stream(algorithm) == stream("scan")


@pytest.mark.parametrize("engine", KINDS["euclidean"][1], ids=lambda engine: engine.__name__)
@pytest.mark.parametrize(
    "value",
    [float, lambda i: 1.1**i, lambda i: float(i == 0)],
    ids=["sorted", "exponential", "constant"],
)
def test_degenerate_rows_stay_clear_of_the_recursion_limit(engine, value):
    rows = [(value(i), 0.0, i * 1e-300) for i in range(5000)]
    with only(engine) as algorithm:
        found = NearestNeighbors(1, algorithm=algorithm).fit(rows).kneighbors(rows[-1:])
    assert found == ([[0]], [[4999]])
