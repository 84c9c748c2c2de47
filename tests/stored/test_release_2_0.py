"""What release 2.0 stored opens whole, and answers as it did then.

The folder `2.0` has a pickle and a JSON file of each kind of model under each metric, all written
by commit c1921e0. Never write them again: they stand for the files that users hold.
"""

import json
import pickle
from contextlib import nullcontext
from pathlib import Path

import pytest

import knnref

from .asking import ask

FOLDER = Path(__file__).parent / "2.0"
RECORDED = json.loads((FOLDER / "answers.json").read_text(encoding="utf-8"))
FILES = sorted(path for path in FOLDER.iterdir() if path.stem in RECORDED)


def opened(path):
    return knnref.load(path) if path.suffix == ".json" else pickle.loads(path.read_bytes())


UNCHANGED = [path for path in FILES if "words-and-numbers" not in path.name]


@pytest.mark.parametrize("path", UNCHANGED, ids=lambda path: path.name)
def test_a_stored_model_answers_as_it_did(path):
    """But for an interval: none starts below 0, a gap widens it, and its last bit may differ."""
    model, recorded = opened(path), RECORDED[path.stem]
    answers, expected = ask(model, recorded["queries"]), dict(recorded["answers"])
    ranges = answers.pop("predict_interval", []), expected.pop("predict_interval", [])
    assert answers == expected
    for query, (low, high), (old_low, old_high) in zip(recorded["queries"], *ranges):
        if "agent" in model.settings.column_weights or query["floor"] is None:
            assert 0 <= low <= max(old_low, 0) and high >= old_high
        else:
            assert (low, high) == pytest.approx((max(old_low, 0), old_high), rel=1e-14)


@pytest.mark.parametrize("path", sorted({*FILES} - {*UNCHANGED}), ids=lambda path: path.name)
def test_numbers_beside_free_text_become_columns_of_a_sum(path):
    model, recorded = opened(path), RECORDED[path.stem]
    k, _, weights, *_ = recorded["answers"]["settings"]
    assert model.settings[:5] == (k, "manhattan", weights, "blend", {"note": 64, "size": 1})
    rows = model.neighbors(recorded["queries"][0], k=100)
    assert {row.name for row in rows} == {f"House {n}" for n in range(28)}


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)
def test_it_can_be_stored_again(path):
    model, queries = opened(path), RECORDED[path.stem]["queries"]
    again = pickle.loads(pickle.dumps(model))
    assert type(again) is type(model) is getattr(knnref, type(model).__name__)
    assert ask(again, queries) == ask(model, queries)


def test_every_recorded_model_has_its_pickle():
    assert {path.stem for path in FILES if path.suffix == ".pickle"} == set(RECORDED)


JSON_FILES = [path for path in FILES if path.suffix == ".json"]


def with_sorted_keys(path, folder):
    (folder / path.name).write_text(json.dumps(json.loads(path.read_bytes()), sort_keys=True))
    return folder / path.name


@pytest.mark.parametrize("path", JSON_FILES, ids=lambda path: path.name)
def test_it_answers_the_same_with_its_keys_sorted(path, tmp_path):
    """Only rows that are mappings lose the order that the checksum needs."""
    with pytest.warns(match="keys were sorted") if "mappings" in path.name else nullcontext():
        model = knnref.load(with_sorted_keys(path, tmp_path))
    queries = RECORDED[path.stem]["queries"]
    assert ask(model, queries) == ask(opened(path), queries)


def test_a_change_never_passes_in_silence_with_the_keys_sorted(tmp_path):
    def changed(name, old, new):
        path = with_sorted_keys(FOLDER / name, tmp_path)
        path.write_text(path.read_text().replace(old, new, 1))
        return path

    with pytest.raises(knnref.InputError, match="has changed"):
        knnref.load(changed("classifier-gower.json", "blue", "red"))
    with pytest.warns(match="cannot show whether anything else has changed"):
        knnref.load(changed("table-classes-plain.json", "89.2", "89.3"))
