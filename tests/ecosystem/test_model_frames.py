"""`learn` gives one model from dicts and from any kind of frame."""

from datetime import timedelta

import pytest

from knnref import KNeighborsClassifier, NearestNeighbors, learn
from knnref.tables import as_table, read_column
from tests.model.samples import shop

HOUSES = [{**house, "price": int(house["price"] > 160)} for house in shop(40)]
FRAMES = {
    "pandas": lambda library: library.DataFrame(HOUSES),
    "polars": lambda library: library.DataFrame(HOUSES),
    "pyarrow": lambda library: library.Table.from_pylist(HOUSES),
}


@pytest.mark.parametrize("name", FRAMES)
def test_a_frame_gives_the_model_of_its_records(name):
    frame, expected = FRAMES[name](pytest.importorskip(name)), learn(HOUSES, "price")
    model = learn(frame, "price")
    assert (model.settings, repr(model.classes)) == (expected.settings, "[0, 1]")
    assert model.predict_proba(frame) == expected.predict_proba(HOUSES)


def test_a_row_of_a_pandas_frame_can_be_explained():
    frame, model = pytest.importorskip("pandas").DataFrame(HOUSES), learn(HOUSES, "price")
    assert model.explain(frame.iloc[3]).voters == model.explain(HOUSES[3]).voters


def declared(name):
    """Codes that a frame of this library declares as categories, in the order 30, 10, 20."""
    library = pytest.importorskip(name)
    if name == "pandas":
        codes = library.Categorical([10, 20, 30], [30, 10, 20], ordered=True)
        return library.DataFrame({"code": codes})
    if name == "polars":
        codes = library.Series(["10", "20", "30"], dtype=library.Enum(["30", "10", "20"]))
        return library.DataFrame({"code": codes})
    codes = library.DictionaryArray.from_arrays([1, 2, 0], [30, 10, 20], ordered=True)
    return library.table({"code": library.chunked_array([codes[:1], codes[1:]])})


@pytest.mark.parametrize("name", FRAMES)
def test_declared_categories_are_categories_and_classes(name):
    frame = declared(name)
    assert read_column(as_table(frame), "code").kind == "text"
    model = learn({"x": [1, 2, 3], "code": frame["code"]}, "code", k=1)
    assert list(map(str, model.classes)) == ["10", "20", "30"]
    assert learn({"x": [1, 2, 3], "code": frame["code"]}, "code", task="regression").classes == []


@pytest.mark.parametrize("name", FRAMES)
def test_declared_orders_count_under_gower(name):
    frame = declared(name)
    distances, _ = NearestNeighbors(3, metric="gower").fit(frame).kneighbors(frame)
    assert distances == [[0, 0.5, 0.5], [0, 0.5, 1], [0, 0.5, 1]]


@pytest.mark.parametrize("name", FRAMES)
def test_durations_and_gaps_in_a_frames_columns(name):
    library = pytest.importorskip(name)
    column = library.array if name == "pyarrow" else library.Series
    waits = column([timedelta(hours=36), timedelta(minutes=-30), None])
    data = as_table({"wait": waits, "y": column(["a", None, "b"])})
    assert [read_column(data, name).values for name in data.names] == [
        [36, -0.5, None],
        ["a", None, "b"],
    ]


def test_a_frames_dict_gives_its_values():
    frame = pytest.importorskip("pandas").DataFrame(HOUSES)[::-1]
    assert as_table(frame.to_dict()) == as_table(frame)


def test_numpys_durations_and_small_floats():
    np = pytest.importorskip("numpy")
    waits = as_table({"wait": np.array([90, "NaT"], "timedelta64[m]")})
    assert read_column(waits, "wait").values == [1.5, None]
    weights = np.array([1, 3], np.float32)
    model = KNeighborsClassifier(2).fit([[0], [1]], ["a", "b"], sample_weight=weights)
    assert model.predict_proba([[0]]) == [[0.25, 0.75]]
