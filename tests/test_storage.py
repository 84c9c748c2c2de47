"""An estimator saved as JSON comes back with the same answers, or is refused with the cause."""

import gzip
import json
import math
import pickle
import tracemalloc
from array import array
from collections import OrderedDict
from enum import IntEnum
from pathlib import Path
from random import Random

import pytest

import knnref
from knnref import InputError, KNeighborsClassifier, KNeighborsRegressor, NearestNeighbors, storage
from knnref.cli import main
from knnref.metrics import packing

NUMBERS = [(0.1, 1 / 3), (5e-324, 2), (1e30, -7), (4, 4)]
MIXED = [(1.5, "red", (1, "x")), (None, "$set", (2,)), (2**60 + 1, "é\n", None), (0, "red", ())]
MODELS = {
    "labels of every kind": lambda: (
        KNeighborsClassifier(2, class_weight={7: 3, None: 1, (1, "a"): 2, frozenset({0.5}): 1}).fit(
            NUMBERS, [7, None, (1, "a"), frozenset({0.5})]
        ),
        NUMBERS,
    ),
    "functions of knnref": lambda: (
        KNeighborsClassifier(3, metric=knnref.manhattan, weights=knnref.inverse_square).fit(
            NUMBERS, [True, False, True, False]
        ),
        [(1, 1)],
    ),
    "removed and weighted rows": lambda: (
        KNeighborsRegressor(2, p=math.inf, max_rows=3)
        .fit(NUMBERS, range(4), [1, 2, 3, 0.1])
        .remove([2]),
        NUMBERS,
    ),
    "several targets": lambda: (KNeighborsRegressor(2).fit(NUMBERS, NUMBERS), NUMBERS),
    "mixed rows": lambda: (KNeighborsClassifier(2, metric="gower").fit(MIXED, "abab"), MIXED),
    "sets": lambda: (NearestNeighbors(2, metric="jaccard").fit([{1, "a"}, {(2, 3)}]), [{(2, 3)}]),
    "0/1 rows": lambda: (NearestNeighbors(2, metric="jaccard").fit([[0, 1], [1, 1]]), [[1, 0]]),
    "words": lambda: (NearestNeighbors(2, metric="levenshtein").fit(["", "日本\ud800"]), ["日"]),
}


@pytest.fixture
def path(tmp_path):
    KNeighborsRegressor(1).fit([[123], [456]], [1, 2]).save(tmp_path / "model.json")
    return tmp_path / "model.json"


@pytest.mark.parametrize("make", MODELS.values(), ids=MODELS)
def test_a_loaded_model_gives_the_same_bits(path, make):
    def answers(model):
        methods = [
            name for name in ("kneighbors", "predict", "predict_proba") if hasattr(model, name)
        ]
        return repr([type(model), model.rows_, *[getattr(model, name)(new) for name in methods]])

    model, new = make()
    model.save(path)
    json.loads(path.read_bytes(), parse_constant=pytest.fail)
    assert answers(knnref.load(path)) == answers(model)
    backwards = json.loads(path.read_text(), object_pairs_hook=lambda pairs: dict(pairs[::-1]))
    path.write_text(json.dumps(backwards, indent=1))
    assert answers(knnref.load(path)) == answers(model)


def test_an_estimator_stored_in_version_1_still_opens():
    model = knnref.load(Path(__file__).parent / "stored" / "estimator-version-1.json")
    assert (model.rows_, model.predict_proba([("red", 1)])) == ([1, 2], [[0.25, 0.75]])
    assert model.classes_ == [7, (1, "a")]


def test_a_space_inside_a_label_is_checked_too(path):
    KNeighborsClassifier(1).fit([[0]], ["New York"]).save(path)
    path.write_text(path.read_text().replace("New York", "NewYork"))
    with pytest.raises(InputError, match="has changed"):
        knnref.load(path)


def test_indenting_a_file_does_no_harm(path):
    path.write_text(json.dumps(json.loads(path.read_text()), indent=2).replace("\n", "\r\n"))
    assert knnref.load(path).predict([[400]]) == [2]


DAMAGE = {
    "cut short": (lambda data: data[:-9], "damaged"),
    "one digit": (lambda data: data.replace(b"456", b"457"), "damaged .it has changed"),
    "no version": (lambda data: data.replace(b'"version"', b'"v"'), "damaged"),
    "later version": (lambda data: data.replace(b'"version": 2', b'"version": 3'), "later release"),
    "unknown kind": (lambda data: data.replace(b"KNeighborsRegressor", b"eval"), "kind 'eval'"),
    "sorted, and one digit": (
        lambda data: json.dumps(json.loads(data), sort_keys=True).replace("456", "457").encode(),
        "damaged .it has changed",
    ),
    "gzip cut short": (lambda data: gzip.compress(data)[:-9], "damaged"),
    "gzip garbled": (lambda data: gzip.compress(data)[:-8] + bytes(8), "damaged"),
    "other JSON": (lambda data: b'{"model": 1}', "not a knnref model"),
    "a pickle": (lambda data: b"\x80\x04K\x01.", "not a knnref model"),
    "empty": (lambda data: b"", "not a knnref model"),
}


@pytest.mark.parametrize(("damage", "message"), DAMAGE.values(), ids=DAMAGE)
def test_a_bad_file_is_refused_by_name(path, damage, message):
    path.write_bytes(damage(path.read_bytes()))
    with pytest.raises(InputError, match=f"model.json: .*{message}"):
        knnref.load(path)


class Subclass(NearestNeighbors):
    pass


UNSAVABLE = {
    "own distance": (NearestNeighbors(metric=lambda x, y: 0), "a function"),
    "own weights": (KNeighborsClassifier(weights=math.exp), "a function"),
    "enum": (KNeighborsClassifier(1).fit([[0]], IntEnum("Size", "small")), "<Size.small: 1>"),
    "subclass": (Subclass(), "the code of Subclass"),
}


@pytest.mark.parametrize(("model", "what"), UNSAVABLE.values(), ids=UNSAVABLE)
def test_what_json_cannot_hold_is_refused_and_the_old_file_stays(path, model, what):
    before = path.read_bytes()
    with pytest.raises(InputError, match=f"JSON cannot hold {what}"):
        model.save(path)
    assert (path.read_bytes(), list(path.parent.iterdir())) == (before, [path])


IMPOSSIBLE = [
    {"labels": [1.0]},
    {"labels": [1.0, "two"]},
    {"weights": [1.0, -1.0]},
    {"weights": [1.0]},
    {"numbers": [1, 0]},
    {"numbers": [0, 0]},
    {"numbers": [0, 2]},
    {"added": 1},
    {"rows": []},
    {"rows": None},
    {"rows": [[1.0], [math.inf]]},
    {"rows": [array("f", [1]), array("f", [math.nan])]},
    {"params": {"n_neighbors": 0}},
]


def content(path):
    return storage.load(path, lambda kind, model: model)


@pytest.mark.parametrize("change", IMPOSSIBLE, ids=str)
def test_an_impossible_estimator_is_refused_though_its_checksum_is_right(path, change):
    storage.save(path, "KNeighborsRegressor", {**content(path), **change})
    with pytest.raises(InputError, match=r"model\.json: "):
        knnref.load(path)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda model: model["axes"][0].update(unit=0),
        lambda model: model["settings"].update(k=10**6),
        lambda model: model["lines"].pop(),
        lambda model: model["cells"].update(street=None),
        lambda model: model["cells"].pop("street"),
    ],
    ids=["unit 0", "k beyond the rows", "a line short", "no cells", "no column"],
)
def test_so_is_an_impossible_table_model(path, spoil):
    model = content(Path(__file__).parent / "model" / "prices-version-1.json")
    storage.save(path, "TableModel", model)
    assert knnref.load(path).settings.k == 3
    spoil(model)
    storage.save(path, "TableModel", model)
    with pytest.raises(InputError, match=r"model\.json: "):
        knnref.load(path)


def test_a_name_that_ends_in_gz_is_gzipped(path):
    zipped = path.with_suffix(".json.gz")
    knnref.load(path).save(zipped)
    assert gzip.decompress(zipped.read_bytes()) == path.read_bytes()
    assert knnref.load(zipped).predict([[400]]) == [2]


def test_the_commands_write_and_open_gzip(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for end in "", ".gz":
        assert not main(["fit", "credit", "--target", "responded", "-k", "3", "-o", f"m.json{end}"])
        assert not main(["predict", f"m.json{end}", "credit", "-o", f"out.csv{end}"])
    for name in "m.json", "out.csv":
        assert gzip.decompress(Path(f"{name}.gz").read_bytes()) == Path(name).read_bytes()
    Path("m.json.gz").rename("model")
    assert not main(["explain", "model", "credit"])
    assert main(["predict", "model", "credit", "-o", "out.xlsx.gz"]) == 1


def random_rows(typecode, count, width):
    random = Random(0)
    if typecode == "B":
        return [array("B", random.randbytes(width)) for _ in range(count)]
    return [array(typecode, [random.random() for _ in range(width)]) for _ in range(count)]


def peak_of(job):
    tracemalloc.start()
    try:
        return job(), tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("typecode", "width", "metric"),
    [("f", 384, "cosine"), ("d", 384, "euclidean"), ("B", 3072, "manhattan")],
)
def test_a_large_table_takes_little_room(path, monkeypatch, typecode, width, metric):
    monkeypatch.setattr(packing, "LARGE", 0)  # So that this stands for a table ten times as long.
    rows = random_rows(typecode, 300, width)
    size = 300 * width * rows[0].itemsize
    model = NearestNeighbors(metric=metric).fit(rows)
    _, saving = peak_of(lambda: model.save(path))
    loaded, loading = peak_of(lambda: knnref.load(path))
    assert max(path.stat().st_size, len(pickle.dumps(model))) <= 1.5 * size
    assert max(saving, loading) <= 3 * size
    for again in loaded, pickle.loads(pickle.dumps(model)):
        assert again.kneighbors(rows[:1]) == model.kneighbors(rows[:1])


def test_a_small_table_stays_readable(path):
    NearestNeighbors().fit([[row + 0.5] * 384 for row in range(20)]).save(path)
    assert json.loads(path.read_text())["model"]["rows"][19] == [19.5] * 384


@pytest.mark.parametrize(
    ("cells", "is_packed"),
    [
        ([1 / 3, None, -0.0, 5e-324, -1e300 / 7], True),
        ([2**-20, -(2**-21), None], True),
        ([0.5, 1.2, None], False),  # Shorter as text.
        ([1 / 3, 2**60 + 1], False),
        ([1 / 3, True], False),
        ([1 / 3, math.nan, None], False),
    ],
)
def test_a_long_list_comes_back_as_it_was(path, cells, is_packed):
    storage.save(path, "any", {"columns": [cells * 1000]})
    assert ("$list" in path.read_text()) == is_packed
    assert repr(content(path)) == repr({"columns": [cells * 1000]})


def test_only_an_ordered_dict_keeps_its_order(path):
    storage.save(path, "any", {"kept": OrderedDict(b=1, a=2), "lost": {"b": 1, "a": 2}})
    assert [list(part) for part in content(path).values()] == [["b", "a"], ["a", "b"]]
