"""An estimator saved as JSON comes back with the same answers, or is refused with the cause."""

import json
import math
from enum import IntEnum
from pathlib import Path

import pytest

import knnref
from knnref import InputError, KNeighborsClassifier, KNeighborsRegressor, NearestNeighbors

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
