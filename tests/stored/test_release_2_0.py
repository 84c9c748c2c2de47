"""What release 2.0 stored opens whole, and answers as it did then.

The folder `2.0` has a pickle and a JSON file of each kind of model under each metric, all written
by commit c1921e0. Never write them again: they stand for the files that users hold.
"""

import json
import pickle
from pathlib import Path

import pytest

import knnref

from .asking import ask

FOLDER = Path(__file__).parent / "2.0"
RECORDED = json.loads((FOLDER / "answers.json").read_text(encoding="utf-8"))
FILES = sorted(path for path in FOLDER.iterdir() if path.stem in RECORDED)


def opened(path):
    return knnref.load(path) if path.suffix == ".json" else pickle.loads(path.read_bytes())


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)
def test_a_stored_model_answers_as_it_did(path):
    recorded = RECORDED[path.stem]
    assert ask(opened(path), recorded["queries"]) == recorded["answers"]


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)
def test_it_can_be_stored_again(path):
    model, queries = opened(path), RECORDED[path.stem]["queries"]
    again = pickle.loads(pickle.dumps(model))
    assert type(again) is type(model) is getattr(knnref, type(model).__name__)
    assert ask(again, queries) == ask(model, queries)


def test_every_recorded_model_has_its_pickle():
    assert {path.stem for path in FILES if path.suffix == ".pickle"} == set(RECORDED)
