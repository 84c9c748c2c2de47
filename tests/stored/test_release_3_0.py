"""What release 3.0 stored opens whole, and answers as it did then.

The folder `3.0` has estimators in version 2 of the JSON file, with each kind of array, though they
are far smaller than a table that `save` would pack. It also has table models with a trend,
groups, times and text. Never write them again.
"""

import json
import pickle
from pathlib import Path

import pytest

import knnref

from .asking import ask

FOLDER = Path(__file__).parent / "3.0"
RECORDED = json.loads((FOLDER / "answers.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", RECORDED)
def test_a_stored_model_answers_as_it_did(name):
    paths = list(FOLDER.glob(f"{name}.*"))
    assert paths
    for path in paths:
        model = pickle.loads(path.read_bytes()) if path.suffix == ".pickle" else knnref.load(path)
        answers = ask(model, RECORDED[name]["queries"])
        assert RECORDED[name]["answers"].items() <= answers.items()
