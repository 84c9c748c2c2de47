"""Every engine returns what the textbook returns: the same rows, order and bits."""

import math
import random
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from knnref import InputError, KNeighborsClassifier, NearestNeighbors
from knnref.search import bitplanes, kdtree, overlap, ruler

ENGINES = ["scan", "kdtree", "bitplanes", "auto"]
METRICS = [
    *({"p": p} for p in (2, 1, 3, 0.5, 7, math.inf, 200)),
    *({"metric": name} for name in ("cosine", "hamming", "jaccard", "gower")),
]

# Each family draws the value of one column. Together they stress every bound.
FAMILIES = {
    "gaussian": lambda rng, column: rng.gauss(0, 1),
    "lattice": lambda rng, column: float(rng.randrange(5)),
    "tenths": lambda rng, column: rng.randrange(9) / 10,  # Ties that rounding may or may not split.
    "duplicates": lambda rng, column: float(rng.random() < 0.1),
    "constant columns": lambda rng, column: 7.0 if column % 2 else rng.random(),
    "large offset": lambda rng, column: 1e15 + rng.randrange(40) / 4,
    "huge": lambda rng, column: rng.randrange(-8, 9) * 1e200,
    "largest": lambda rng, column: rng.randrange(-8, 9) * 1e307,
    "tiny": lambda rng, column: rng.randrange(-8, 9) * 1e-200,
    "subnormal": lambda rng, column: rng.randrange(9) * 5e-324,
    "all magnitudes": lambda rng, column: rng.gauss(0, 1) * 10.0 ** rng.randrange(-200, 200),
    "one dominant column": lambda rng, column: rng.random() * (1 if column else 1e6),
    "heavy tails": lambda rng, column: rng.lognormvariate(0, 2),
    "nearly parallel": lambda rng, column: 1 + rng.randrange(9) * 1e-8,
}


def make_rows(rng, family, count, width, metric, far=False):
    rows = [[FAMILIES[family](rng, column) for column in range(width)] for _ in range(count)]
    if far:
        rows[0] = [max(-1e308, min(1e308, 1000 * x + 1000)) for x in rows[0]]
    if metric == "cosine":
        return [row if any(row) else [1.0] * width for row in rows]
    if metric == "jaccard":
        return [{hash((x,)) % (4 * width) for x in row[: rng.randrange(width + 1)]} for row in rows]
    if metric == "gower":

        def cell(x, column):
            return (
                None if rng.random() < 0.1 else f"c{hash((x,)) % 4}" if column % 3 == 1 else x / 4
            )

        return [[cell(x, column) for column, x in enumerate(row)] for row in rows]
    return rows


def answers(model, queries):
    try:
        return model.kneighbors(queries), model.predict_with_proba(queries)
    except InputError as error:  # No row can vote. Every engine must say so too.
        return model.kneighbors(queries), str(error)


def check_engines(params, family, seed, size, width, k, ties, engines=ENGINES):
    rng, metric = random.Random(seed), params.get("metric")
    rows = make_rows(rng, family, size, width, metric)
    models = {
        name: KNeighborsClassifier(k or size, ties=ties, algorithm=name, **params)
        for name in ["textbook", *engines]
    }
    for _ in range(2):  # The second round adds rows to an index that has been used.
        labels = [rng.choice("abc") for _ in rows]
        queries = [*make_rows(rng, family, 3, width, metric, far=True), rng.choice(rows)]
        found = {name: answers(m.partial_fit(rows, labels), queries) for name, m in models.items()}
        for name in engines:
            assert found[name] == found["textbook"], name
        rows = make_rows(rng, family, rng.choice([1, 20]), width, metric, far=rng.random() < 0.3)


@pytest.mark.parametrize("params", METRICS, ids=str)
@pytest.mark.parametrize("family", FAMILIES)
@settings(max_examples=max(4, settings.default.max_examples // 25))
@given(
    seed=st.integers(0, 10**6),
    size=st.sampled_from([200, 300, 70, 9]),
    width=st.sampled_from([3, 8, 1, 2, 5, 20]),
    k=st.sampled_from([5, 1, 2, 9, None]),  # None stands for k = n.
    ties=st.sampled_from(["share", "first"]),
)
def test_every_engine_equals_the_textbook(params, family, seed, size, width, k, ties):
    check_engines(params, family, seed, size, width, k, ties)


@given(st.data())
def test_engines_agree_on_any_floats(data):
    values = data.draw(st.lists(st.floats(allow_nan=False, allow_infinity=False), min_size=2))
    rng, p = data.draw(st.randoms(use_true_random=True)), data.draw(st.sampled_from([1, 2, 3]))
    *rows, query = [rng.choices(values, k=3) for _ in range(100)]
    expected, *others = (
        NearestNeighbors(3, p=p, algorithm=name).fit(rows).kneighbors([query])
        for name in ["textbook", *ENGINES]
    )
    assert others == [expected] * len(ENGINES)


@pytest.mark.parametrize(
    ("module", "name", "value", "params", "family", "width"),
    [
        (ruler, "MARGIN", 1, {"p": 1}, "tenths", 8),
        (kdtree, "MARGIN", 0.99, {"p": 2}, "lattice", 4),
        (kdtree, "stretch", lambda *_: 1, {"p": 1}, "gaussian", 4),
        (bitplanes, "MARGIN", 0.8, {"p": 2}, "gaussian", 8),
        (bitplanes, "MARGIN", 0.8, {"p": 1}, "gaussian", 8),
        (bitplanes, "MARGIN", 0.8, {"metric": "gower"}, "lattice", 8),
        (bitplanes, "MARGIN", 0.99, {"metric": "hamming"}, "lattice", 8),
        (overlap, "MARGIN", 0.99, {"metric": "jaccard"}, "gaussian", 8),
    ],
)
def test_the_property_catches_a_broken_bound(
    monkeypatch, module, name, value, params, family, width
):
    monkeypatch.setattr(module, name, value)
    engine = {ruler: "scan", kdtree: "kdtree"}.get(module, "bitplanes")
    with pytest.raises(AssertionError, match=engine):
        for seed in range(100):
            check_engines(params, family, seed, 300, width, 2, "share", [engine])


# Cost is counted, never timed.


@pytest.fixture
def work(monkeypatch):
    """Counts the rows measured and the indexes built."""
    counts = {"measured": 0, "built": 0}

    def counting_ruler(counting, *args, plain_init=ruler.Ruler.__init__, **options):
        plain_init(counting, *args, **options)

        def measure(query, points, plain=counting.measure):
            counts["measured"] += len(points)
            return plain(query, points)

        counting.measure = measure

    def counting_dist(x, y):
        counts["measured"] += 1
        return math.dist(x, y)

    monkeypatch.setattr(ruler.Ruler, "__init__", counting_ruler)
    monkeypatch.setattr(kdtree, "math", SimpleNamespace(**{**vars(math), "dist": counting_dist}))
    for engine in (kdtree.KDTree, bitplanes.BitPlanes, overlap.Overlap):

        def build(*args, build=engine.__init__):
            counts["built"] += 1
            build(*args)

        monkeypatch.setattr(engine, "__init__", build)
    return counts


def sample(count, width, metric=None, seed=0, family="gaussian"):
    return make_rows(random.Random(seed), family, count, width, metric)


@pytest.mark.parametrize("params", METRICS[:6] + METRICS[7:], ids=str)
@pytest.mark.parametrize("width", [2, 8])
def test_the_property_runs_on_inputs_that_get_pruned(work, params, width):
    metric = params.get("metric")
    family = "lattice" if metric == "hamming" else "gaussian"
    engine = "kdtree" if width == 2 and metric in (None, "cosine") else "bitplanes"
    rows, queries = (
        sample(n, width if engine == "kdtree" else 8, metric, n, family) for n in (300, 20)
    )
    NearestNeighbors(algorithm=engine, **params).fit(rows).kneighbors(queries)
    assert work["measured"] < 300 * 20 / 2


@pytest.mark.parametrize("width", [2, 12])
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
    assert work["measured"] < 2000 * 300 * 1.05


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
    assert work["built"] <= 5


def test_identical_rows_cost_as_one(work):
    rows, labels = [[i % 3] for i in range(9000)], ["a", "b"] * 4500
    model = KNeighborsClassifier().fit(rows, labels)
    assert model.predict_proba([[0.2]]) == [[0.5, 0.5]]
    assert work["measured"] == 3
    assert model.knn_.poll([(0.2,)], lambda voters: voters.labels) == [["a", "b"]]


@pytest.mark.parametrize("width", [2, 10])
def test_threads_can_predict_on_one_model_at_once(work, width):
    rows, queries = sample(2000, width), sample(1200, width, seed=1)
    expected = NearestNeighbors().fit(rows).kneighbors(queries, return_distance=False)
    model, work["built"] = NearestNeighbors().fit(rows), 0
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(lambda query: model.kneighbors([query])[1][0], queries)) == expected
    assert work["built"] == 1


@pytest.mark.parametrize("engine", ["kdtree", "bitplanes"])
@pytest.mark.parametrize("value", [float, lambda i: 1.1**i, lambda i: float(i == 0)])
def test_sorted_and_degenerate_rows_stay_clear_of_the_recursion_limit(engine, value):
    rows = [(value(i), 0.0, i * 1e-300) for i in range(5000)]
    assert NearestNeighbors(1, algorithm=engine).fit(rows).kneighbors(rows[-1:]) == (
        [[0]],
        [[4999]],
    )
