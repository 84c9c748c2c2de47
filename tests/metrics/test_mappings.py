"""Under cosine distance a row may be a mapping, which is a vector with its zeros left out."""

import math
import pickle
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

import knnref
from knnref import InputError, KNeighborsClassifier, NearestNeighbors, cosine

KEYS = ["sea", "salt", 7, (1, 2), None]
weights = st.integers(-3, 3) | st.floats(allow_nan=False, allow_infinity=False)
mappings = st.dictionaries(st.sampled_from(KEYS), weights).filter(lambda row: any(row.values()))
TEXTS = [Counter(text.split()) for text in ("sea salt sea", "peat smoke", "smoke and sea")]


@given(mappings, mappings)
def test_mappings_are_as_far_apart_as_their_vectors(x, y):
    assert cosine(x, y) == cosine(*([row.get(key, 0) for key in KEYS] for row in (x, y)))


def test_word_counts_go_through_the_textbook_and_the_estimators(tmp_path):
    labels, queries = ["coast", "islay", "both"], [{"peat": 0.5, "new": 1}, {"salt": 2}]
    model = KNeighborsClassifier(1, metric="cosine").fit(iter(TEXTS), labels)
    model.save(tmp_path / "model.json")
    for copy in (model, pickle.loads(pickle.dumps(model)), knnref.load(tmp_path / "model.json")):
        assert copy.predict(queries) == ["islay", "coast"]
    assert knnref.predict(TEXTS, labels, queries, 1, cosine) == ["islay", "coast"]
    assert model.explain(queries[0]).prediction == "islay"


def test_a_model_keeps_its_own_copy_of_a_mapping():
    row = {"sea": 1.0}
    model = NearestNeighbors(1, metric="cosine").fit([row])
    row["salt"] = 5.0
    assert model.kneighbors([{"sea": 2}]) == ([[0.0]], [[0]])


BAD_ROWS = {
    "empty": ({}, "row 3 has no weight in it"),
    "zeros": ({"sea": 0}, "row 3 has no weight in it"),
    "text for a weight": ({"sea": "2"}, "row 3 gives 'sea' the weight '2'"),
    "gap": ({"sea": None}, "row 3 gives 'sea' the weight None"),
    "nan": ({"sea": math.nan}, "row 3 gives 'sea' the weight nan"),
    "infinity": ({"sea": -math.inf}, "row 3 gives 'sea' the weight -inf"),
    "long integer": ({"sea": 10**400}, "row 3 gives 'sea' the weight a 1329-bit"),
    "text": ("sea salt", r"row 3 is 'sea salt', .* Counter\(text.split\(\)\)"),
    "vector": ([1, 2], r"row 3 is \[1, 2\], but the other rows are mappings"),
}


@pytest.mark.parametrize(("row", "message"), BAD_ROWS.values(), ids=BAD_ROWS)
def test_a_bad_row_is_named(row, message):
    model = NearestNeighbors(1, metric="cosine").fit(TEXTS)
    for call in (model.fit, model.partial_fit, model.kneighbors):
        with pytest.raises(InputError, match=message):
            call([*TEXTS, row])
    assert model.rows_ == [0, 1, 2]


def test_mappings_are_refused_where_the_rows_are_vectors():
    with pytest.raises(InputError, match=r"row 0 is a Counter.*metric='cosine'"):
        NearestNeighbors(1).fit(TEXTS)
    with pytest.raises(InputError, match=r"row 0 is a Counter.*a list of its values"):
        NearestNeighbors(1, metric="cosine").fit([[1, 2]]).kneighbors(TEXTS)
