"""A stored model is the whole model, in this release and in every later one."""

import json
import pickle
import re
import subprocess
import sys
from pathlib import Path

import pytest

import knnref
from knnref import InputError, learn, storage

from .samples import classed, shop

HERE = Path(__file__).parent
HOUSES, NEW = shop(40), shop(6, seed=1)
OPTIONS = {
    "chosen": {},
    "weighted classes": {"class_weight": {"dear": 2}, "k": 5},
    "gower": {"metric": "gower"},
    "hamming": {"metric": "hamming"},
    "cosine": {"metric": "cosine"},
    "words": {"features": ["name", "size"], "text": "name"},
    "decimal comma": {"decimal": "comma", "missing": ["low"]},
}


@pytest.mark.parametrize("options", OPTIONS.values(), ids=OPTIONS)
def test_a_loaded_model_answers_and_explains_with_the_same_bits(tmp_path, options):
    model = learn(classed(HOUSES), "price", id="name", **options)
    model.save(tmp_path / "one.json")
    loaded = knnref.load(tmp_path / "one.json")
    assert loaded.predict_proba(NEW) == model.predict_proba(NEW)
    assert list(map(loaded.explain, NEW)) == list(map(model.explain, NEW))
    loaded.save(tmp_path / "two.json")
    assert (tmp_path / "two.json").read_bytes() == (tmp_path / "one.json").read_bytes()


def test_a_trend_that_is_stored_row_by_row_gives_the_same_bits(tmp_path, monkeypatch):
    monkeypatch.setattr("knnref.model.stored._SLOW_TREND", 10)
    model = learn(shop(60), "price").add(NEW[:2])
    model.save(tmp_path / "m.json")
    [values] = json.loads((tmp_path / "m.json").read_text())["model"]["trend"]["values"]
    assert len(values) == 62
    assert knnref.load(tmp_path / "m.json").predict(NEW) == model.predict(NEW)


def test_a_column_that_does_not_count_is_not_stored(tmp_path):
    learn([{**h, "phone": "555"} for h in HOUSES], "price", ignore="phone", k=1).save(
        tmp_path / "m"
    )
    assert '"555"' not in (tmp_path / "m").read_text()


@pytest.mark.parametrize("name", ["prices", "bargains"])
def test_a_file_of_version_1_answers_as_it_did(name):
    """Never write these files again. They stand for those that users hold."""
    model = knnref.load(HERE / f"{name}-version-1.json")
    records, answers = json.loads((HERE / "answers-version-1.json").read_text())[name]
    assert [[r.prediction, r.voters[0].distance] for r in map(model.explain, records)] == answers


def test_a_changed_file_is_refused(tmp_path):
    text = (HERE / "prices-version-1.json").read_text()
    (tmp_path / "m.json").write_text(text.replace("High", "Low", 1))
    with pytest.raises(InputError, match="damaged"):
        knnref.load(tmp_path / "m.json")


PROGRAMS = {
    "load": "import knnref; knnref.load(model).predict([record])",
    "predict": "from knnref.cli import main; assert not main(['predict', model, '-'])",
}


@pytest.mark.parametrize("program", PROGRAMS.values(), ids=PROGRAMS)
def test_a_first_answer_imports_nothing_slow(program):
    record = {"size": 50, "street": "High", "floor": 1, "listed": "2024-01-01"}
    start = f"model, record = {str(HERE / 'prices-version-1.json')!r}, {record}"
    loaded = subprocess.run(
        [sys.executable, "-S", "-c", f"{start}; {program}; import sys; print(*sys.modules)"],
        input=",".join(record) + "\n" + ",".join(map(str, record.values())),
        cwd=HERE.parents[1],
        capture_output=True,
        text=True,
        check=True,
    ).stdout.split()
    assert "knnref.model" in loaded
    assert {"dataclasses", "concurrent", "knnref.selection", "knnref.plots"}.isdisjoint(loaded)


def test_a_pickle_holds_a_version_and_what_the_json_file_holds(tmp_path):
    model = learn(HOUSES, "price", k=3)
    model.save(tmp_path / "m.json")
    stored = json.loads((tmp_path / "m.json").read_text())
    content = storage.load(tmp_path / "m.json", lambda kind, content: content)
    state = model.__getstate__()
    assert state == {"version": stored["version"], "model": content}
    assert set(re.findall(rb"knnref[\w.]*", pickle.dumps(model))) == {b"knnref.model.table_model"}
    with pytest.raises(InputError, match="a later release"):
        model.__setstate__({**state, "version": stored["version"] + 1})
