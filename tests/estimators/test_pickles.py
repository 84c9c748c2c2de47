"""A pickle holds the parameters and the rows, and every earlier format opens."""

import math
import pickle
from pathlib import Path

import pytest

import knnref
from knnref import InputError, KNeighborsClassifier, NearestNeighbors


@pytest.mark.parametrize("metric", ["minkowski", "cosine", "hamming", "jaccard", "gower"])
def test_a_pickle_holds_the_rows_and_no_index(metric):
    rows = [[1, i % 2, i % 3 == 0, i % 5 == 0] for i in range(30)]
    model = KNeighborsClassifier(3, metric=metric, p=3, algorithm="bitplanes").fit(rows, "abc" * 10)
    before = pickle.dumps(model)
    expected = model.predict_proba(rows)
    assert pickle.dumps(model) == before
    assert pickle.loads(before).predict_proba(rows) == expected


def test_models_saved_in_format_1_still_open():
    saved = (Path(__file__).parent / "models-format-1.pickle").read_bytes()
    classifier, regressor, neighbors, preprocessor = pickle.loads(saved)
    assert classifier.predict_proba([(1, "red")]) == [[0.25, 0.75]]
    assert regressor.predict([[0]]) == [15]
    assert neighbors.kneighbors([[1, 0, 0]]) == ([[0.5]], [[0]])
    assert preprocessor.transform([(5, "red")]) == [(0.5, 0, 1)]


def test_format_1_names_the_textbooks_functions_and_they_answer_as_they_did():
    saved = pickle.loads((Path(__file__).parent / "functions-format-1.pickle").read_bytes())
    named, with_power, with_ranges = saved
    assert named.predict_proba([[0]]) == [[0.8, 0.2]]
    assert with_power.kneighbors([[0]])[0] == [[1e200]]
    assert with_ranges.kneighbors([[math.nan, 0]])[0] == [[0.5]]


def test_knnrefs_functions_come_back_as_themselves():
    for name in knnref.__all__:
        assert pickle.loads(pickle.dumps(getattr(knnref, name))) is getattr(knnref, name)


def test_a_later_format_is_refused():
    model = NearestNeighbors()
    with pytest.raises(InputError, match="a later release"):
        model.__setstate__({**model.__getstate__(), "format": 3})
