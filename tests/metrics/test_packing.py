"""A large table of wide rows takes little memory, and nothing else shows that it is packed."""

import math
import pickle
import random
import sys
from array import array
from decimal import Decimal

import pytest

import knnref
from knnref import InputError, NearestNeighbors
from knnref.metrics import packing

WIDTH = packing.WIDE
CELLS = {  # How to draw a number, and the bytes that it takes.
    "bytes": (lambda rng: rng.choice([0, 0, 255, rng.randrange(256)]), 1),
    "bytes as floats": (lambda rng: rng.choice([-0.0, float(rng.randrange(256))]), 1),
    "bools": (lambda rng: rng.random() < 0.3, 1),
    "signed": (lambda rng: rng.randrange(-200, 200), 4),
    "halves": (lambda rng: rng.randrange(200) / 2, 4),
    "nearly bytes": (lambda rng: rng.choice([200.0, 1e-300]), 8),
    "doubles": (lambda rng: rng.gauss(0, 1), 8),
    "huge": (lambda rng: rng.gauss(0, 1e200), 8),
    "long integers": (lambda rng: rng.getrandbits(70), 8),
    "decimals": (lambda rng: Decimal(rng.randrange(99)) / 10, 8),
}


@pytest.fixture(autouse=True)
def small_tables_count_as_large(monkeypatch):
    monkeypatch.setattr(packing, "LARGE", 20 * WIDTH)


def table(cells, count):
    rng = random.Random(count)
    return [[CELLS[cells][0](rng) for _ in range(WIDTH)] for _ in range(count)]


@pytest.mark.parametrize("cells", CELLS)
@pytest.mark.parametrize("metric", ["euclidean", "cosine", "manhattan", "chebyshev"])
def test_packed_rows_give_the_textbooks_answers(cells, metric):
    rows = table(cells, 40)
    rows += [*rows[:3], *table("doubles", 2)]
    queries, distance = [rows[0], *table(cells, 1), *table("doubles", 1)], getattr(knnref, metric)
    expected = [sorted((distance(q, x), i) for i, x in enumerate(rows))[:3] for q in queries]
    for algorithm in ("scan", "bitplanes"):
        model = NearestNeighbors(3, metric=metric, algorithm=algorithm)
        model.fit(rows[:5]).partial_fit(rows[5:])
        found = [list(zip(*near)) for near in zip(*model.kneighbors(queries))]
        assert repr(found) == repr(expected)


@pytest.mark.parametrize("cells", CELLS)
def test_each_row_takes_its_smallest_exact_form(cells):
    model = NearestNeighbors().fit(table(cells, 20))
    size = max(map(sys.getsizeof, model.knn_.memory.points.values()))
    assert CELLS[cells][1] * WIDTH < size < CELLS[cells][1] * WIDTH * 1.1 + 120


def test_rows_that_come_one_by_one_are_packed_once_they_are_many():
    model = NearestNeighbors(1)
    for row in table("bytes", 30):
        model.partial_fit([row])
    assert list(map(type, model.knn_.memory.points.values())) == [tuple] * 19 + [bytes] * 11


@pytest.mark.parametrize("cells", ["bytes", "halves", "doubles"])
def test_a_packed_model_can_be_stored_and_given_another_metric(cells, tmp_path):
    rows, queries = table(cells, 30), table(cells, 2)
    model = NearestNeighbors().fit(rows)
    model.save(tmp_path / "model.json")
    for copy in (pickle.loads(pickle.dumps(model)), knnref.load(tmp_path / "model.json")):
        assert copy.kneighbors(queries) == model.kneighbors(queries)
    fresh = NearestNeighbors(metric="gower").fit(rows)
    assert model.set_params(metric="gower").kneighbors(queries) == fresh.kneighbors(queries)


BAD_ROWS = {
    "text in a cell": (
        [*[0] * (WIDTH - 1), "7"],
        "row 25, column 99 is '7', which is not a number",
    ),
    "gap": ([None] * WIDTH, "row 25, column 0 is None, which is a gap"),
    "nan": ([math.nan] * WIDTH, "row 25, column 0 is nan, which is a gap"),
    "infinity": ([math.inf] * WIDTH, "row 25, column 0 is inf, which is beyond"),
    "long integers that cancel": ([10**400, -(10**400)] * 50, "row 25, column 0 .* beyond"),
    "complex": ([1j] * WIDTH, "row 25, column 0 is 1j, which is not a number"),
    "short": ([1] * 99, "row 25 has 99 columns"),
    "text": ("x" * WIDTH, "row 25 is the single value 'xxx"),
    "raw bytes": (b"x" * WIDTH, "row 25 is b'xxx.* pass bytearray"),
    "mapping": (dict.fromkeys(range(WIDTH), 1), "row 25 is a dict"),
    "zeros": ([0] * WIDTH, "row 25 is all zeros"),
}


@pytest.mark.parametrize(("row", "message"), BAD_ROWS.values(), ids=BAD_ROWS)
def test_a_bad_row_gets_the_usual_error(row, message):
    rows = [*table("bytes", 25), row]
    with pytest.raises(InputError, match=message):
        NearestNeighbors(metric="cosine").fit(iter(rows))
    with pytest.raises(InputError, match=message):
        NearestNeighbors(metric="cosine").fit(rows[:25]).kneighbors(rows)


@pytest.mark.parametrize(
    "form", [bytearray, lambda row: array("B", row)], ids=["bytearray", "array"]
)
def test_an_array_of_bytes_is_copied_as_its_numbers(form):
    rows = [[int(x) for x in row] for row in table("bytes", 26)]
    given = list(map(form, rows))
    model = NearestNeighbors(3).fit(given)
    given[0][0] ^= 255
    assert model.kneighbors(rows[:2]) == NearestNeighbors(3).fit(rows).kneighbors(rows[:2])
