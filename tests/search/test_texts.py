"""Rows with texts, and mappings: the index stays exact, and measures few rows."""

import random

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from knnref import NearestNeighbors
from knnref.core import Memory
from knnref.inputs import guards
from knnref.metrics import Category
from knnref.metrics.texts import WithTexts, text_distance
from knnref.metrics.vocabulary import Vocabulary
from knnref.search import columns, postings
from knnref.search.rough import RoughCosines

from .rows import FAMILIES, only

FOREIGN = "今天天气"  # It shares no run with any row.


def sentences(rng, count, length=6):
    lexicon = ["".join(rng.choices("abcdefghijkl", k=rng.randint(1, 6))) for _ in range(300)]
    shares = [1 / rank for rank in range(1, 301)]
    return [" ".join(rng.choices(lexicon, shares, k=rng.randrange(length))) for _ in range(count)]


def table(rng, size, front, weights, family="gaussian", distinct=None):
    """A metric, rows and queries. One query is foreign, and one lies beyond all the numbers."""
    texts = sentences(rng, distinct or size)
    vector = Vocabulary(texts).vector
    vectors = list(map(vector, texts))

    def row(choices):
        cells = [
            rng.randrange(column.size) if column else FAMILIES[family](rng, place)
            for place, column in enumerate(front)
        ]
        return (*cells, *rng.choices(choices, k=len(weights)))

    rows = [row(vectors) for _ in range(size)]
    asked = [FOREIGN, "", *(" ".join(rng.sample(texts, 2)) for _ in range(3))]
    queries = [row([vector(text)]) for text in asked]
    far = [min(abs(x) + 9, 1e308) for x in rows[0][: len(front)]]
    return WithTexts(front, weights), rows, [*queries, rows[1], (*far, *rows[2][len(front) :])]


def memory_of(metric, rows, algorithm):
    memory = Memory(metric, algorithm)
    memory.add(*metric.take(rows), [None] * len(rows))
    return memory


def check(metric, rows, queries, k):
    """Ask, then add and remove rows and ask again. Every row that ties must be found."""

    def history(algorithm):
        memory = memory_of(metric, rows, algorithm)
        for _ in range(2):
            memory.ready(len(queries), k)
            found = [memory.finder.nearest(query, k) for query in metric.read(queries)]
            yield [memory.rows_of(hits, len(memory)) for hits in found]
            memory.add(*memory.metric.take(queries[2:]), [None] * len(queries[2:]))
            memory.remove(list(memory.points)[:3])

    assert [*history("bitplanes")] == [*history("textbook")], "the index differs"


@pytest.mark.parametrize("family", FAMILIES)
@settings(max_examples=max(2, settings.default.max_examples // 50), phases=[Phase.generate])
@given(seed=st.integers(0, 10**6))
def test_the_index_equals_the_textbook(family, seed):
    rng = random.Random(f"{family} {seed}")
    kinds = [None, None, None, Category(0.3, 3), Category(1, 90), Category(0, 2)]
    front = rng.choices(kinds, k=rng.choice([0, 1, 1, 2, 5]))
    weights = rng.choices([0, 0.1, 1, 7, 10_000], k=rng.choice([1, 1, 2]))
    size, distinct = rng.choice([(30, 30), (150, 4), (300, 300)])
    check(*table(rng, size, front, weights, family, distinct), k=rng.choice([1, 5, 25]))


def doubled(plain):
    def bound(self, value):
        base, step, number = plain(self, value)
        return columns.Bound(base, 2 * step, number)

    return bound


BREAKS = {
    "number": (columns.NumberColumn, "bound", doubled(columns.NumberColumn.bound)),
    "category": (
        columns.CategoryColumn,
        "_make_bound",
        doubled(columns.CategoryColumn._make_bound),
    ),
    "limit": (columns, "ROUNDING", -0.03),
    "strangers": (columns.Columns, "_to_strangers", columns.Engine._to_strangers),
}


@pytest.mark.parametrize("case", BREAKS)
def test_the_property_catches_a_broken_bound(monkeypatch, case):
    monkeypatch.setattr(*BREAKS[case])
    with pytest.raises(AssertionError, match="differs"):
        for seed in range(20):
            check(*table(random.Random(seed), 200, [None, Category(0.3, 3)], [1]), k=5)


@pytest.mark.parametrize(
    ("front", "weight", "distinct"),
    [
        ([], 1, None),
        ([None, Category(1, 3)], 0.1, None),
        ([None], 10_000, 3),
        ([Category(1, 2)], 4, None),
    ],
    ids=["text alone", "light text", "heavy text that repeats", "a category"],
)
def test_no_query_measures_many_rows(monkeypatch, front, weight, distinct):
    measured, plain = [], WithTexts.distance
    monkeypatch.setattr(WithTexts, "distance", lambda *args: measured.append(1) or plain(*args))
    metric, rows, queries = table(random.Random(0), 1000, front, [weight], distinct=distinct)
    memory = memory_of(metric, rows, "bitplanes")
    memory.ready(1, 5)
    counts = []
    for query in metric.read(queries):
        measured.clear()
        memory.nearest([query], 5)
        counts.append(len(measured))
    assert 0 < max(counts) < 60


@pytest.mark.parametrize("sign", [1, -1])
def test_mappings_that_share_no_key_tie_without_being_measured(monkeypatch, sign):
    rows = [{i: 1, i + 1: 2} for i in range(600)] + [{7: -1}, {7: 1e-17, -1: 1}, {7: 0, -2: 1}]
    query, measured, plain = {7: sign}, [], guards.cosine
    expected = NearestNeighbors(603, metric="cosine", algorithm="textbook").fit(rows)
    [distances], [numbers] = expected.kneighbors([query])
    monkeypatch.setattr(guards, "cosine", lambda *args: measured.append(1) or plain(*args))
    with only(postings.Postings) as algorithm:
        model = NearestNeighbors(metric="cosine", algorithm=algorithm).fit(rows)
        assert model.kneighbors([query], 9) == ([distances[:9]], [numbers[:9]])
        assert len(measured) < 9
        assert model.kneighbors([query], 602) == ([distances[:602]], [numbers[:602]])


@pytest.mark.parametrize(("count", "length"), [(300, 8), (12, 1000)], ids=["short", "long"])
def test_rough_distances_are_within_a_few_units(count, length):
    texts = sentences(random.Random(0), count, length)
    ideographs = "".join(map(chr, range(0x4E00, 0x4E60)))  # Its weights are all equal.
    texts += [ideographs, ideographs[:-9], texts[0], "", ""]
    vectors = list(map(Vocabulary(texts).vector, texts))
    rough = RoughCosines(vectors)
    for row in [0, *range(len(texts) - 12, len(texts))]:
        for byte, other in zip(rough.distances(row), vectors):
            truth = text_distance(vectors[row], other)
            assert abs(byte - 255 * truth) <= (0 if truth in (0, 1) else 4)


def test_no_vector_is_so_long_that_its_lane_overflows():
    size = 100_000
    long = dict.fromkeys(range(size), size**-0.5)
    half = dict.fromkeys(range(size // 2), (size / 2) ** -0.5)
    to_itself, to_half = RoughCosines([long, half]).distances(0)
    assert to_itself == 0 < to_half < 255
