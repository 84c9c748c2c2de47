"""NumPy's and pandas' containers give what plain lists give."""

import mypy.api
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

from knnref import (
    InputError,
    KNeighborsClassifier,
    KNeighborsRegressor,
    NearestNeighbors,
    Preprocessor,
    jaccard,
    load,
    predict,
)
from knnref.plots import decision_regions
from knnref.selection import choose_k

# The differences and squares of these overflow a uint8.
X = [[0, 250], [3, 240], [9, 255], [20, 200], [200, 1], [255, 7], [230, 30], [120, 110]]
NEW = [[5, 245], [250, 0], [100, 130]]
Y = [0, 0, 0, 1, 1, 1, 1, 0]
NAMES = ["width", "height"]


def frame(rows, dtype=None):
    """The index runs backwards, so that a look-up by label would get the wrong row."""
    return pd.DataFrame(rows, columns=NAMES, index=range(len(rows))[::-1], dtype=dtype)


TABLES = {
    **{t: lambda rows, t=t: np.array(rows, t) for t in ["f8", "f4", "f2", "i8", "u1", "O"]},
    **{f"frame of {t}": lambda rows, t=t: frame(rows, t) for t in ["f4", "u1", "Int64", "Float64"]},
    "column-major": np.asfortranarray,
    "list of arrays": lambda rows: list(np.array(rows, "u1")),
    "Series of lists": pd.Series,
    "structured array": lambda rows: np.array([*map(tuple, rows)], [(n, "u1") for n in NAMES]),
    "polars": lambda rows: pl.DataFrame(rows, NAMES, orient="row"),
    "Arrow": lambda rows: pa.table(dict(zip(NAMES, zip(*rows)))),
    "list of Series": lambda rows: [row for _, row in frame(rows).iterrows()],
}
COLUMNS = {
    "array": np.array,
    "polars": pl.Series,
    "Arrow": pa.array,
    **{
        f"Series of {t}": lambda y, t=t: pd.Series(y, index=range(len(y))[::-1], dtype=t)
        for t in ["i8", "Int64", "category"]
    },
}
every_table = pytest.mark.parametrize("table", TABLES.values(), ids=TABLES)


def everything(rows, y, new):
    classifier = KNeighborsClassifier(3, weights="distance").fit(rows, y)
    one = new.iloc[2] if hasattr(new, "iloc") else new[2:] if hasattr(new, "columns") else new[2]
    return [
        predict(rows, y, new, 3),
        classifier.predict_with_proba(new),
        classifier.score(rows, y),
        classifier.explain(one),
        str(classifier.explain(one)),
        KNeighborsRegressor(3).fit(rows, y).partial_fit(rows, y).predict(new),
        Preprocessor().fit(rows).transform(new),
        choose_k(classifier, rows, y, [1, 3], folds=2, preprocessor=Preprocessor()),
        choose_k(KNeighborsRegressor(), rows, y, np.arange(1, 4), folds="loo"),
    ]


@every_table
def test_rows(table):
    assert everything(table(X), Y, table(NEW)) == everything(X, Y, NEW)


@pytest.mark.parametrize("column", COLUMNS.values(), ids=COLUMNS)
def test_labels(column):
    assert everything(X, column(Y), NEW) == everything(X, Y, NEW)


@pytest.mark.parametrize("dtype", ["str", "string", "object", "category"])
def test_text_labels(dtype):
    y = pd.Series(["no", "yes"], dtype=dtype)[Y]
    assert KNeighborsClassifier(1).fit(X, y).predict(NEW) == ["no", "yes", "no"]


@every_table
@pytest.mark.parametrize("metric", ["manhattan", "cosine", "hamming", "gower"])
def test_distances_are_plain_floats(table, metric):
    model = NearestNeighbors(np.int64(3), metric=metric)
    distances, indices = model.fit(table(X)).kneighbors(table(NEW))
    assert (distances, indices) == model.fit(X).kneighbors(NEW)
    assert {type(d) for near in distances for d in near} == {float}


@pytest.mark.parametrize(
    "table",
    [np.array, lambda rows: np.array(rows, bool), lambda rows: frame(rows).astype("boolean")],
    ids=["integers", "booleans", "frame"],
)
def test_flags_under_jaccard(table):
    model = NearestNeighbors(2, metric="jaccard").fit(table([[0, 1], [1, 1]]))
    assert model.kneighbors(table([[1, 0]])) == ([[0.5, 1.0]], [[1, 0]])


def test_nullable_columns_are_gaps():
    columns = {
        "Int64": [1, None, 3, 9, 8, 7],
        "Float64": [0.5, 0.25, None, 2.0, 3.0, 2.5],
        "float32": [None, 1.0, 2.0, 6.0, 5.0, 7.0],
        "boolean": [True, True, True, None, False, False],
        "string": ["a", "a", "b", "b", None, "b"],
        "category": ["x", "x", "x", "y", "y", None],
    }
    mixed = pd.DataFrame({t: pd.Series(cells, dtype=t) for t, cells in columns.items()})
    rows, y = list(zip(*columns.values())), list("pppqqq")
    assert Preprocessor().fit_transform(mixed) == Preprocessor().fit_transform(rows)
    named, plain = (KNeighborsClassifier(2, metric="gower").fit(t, y) for t in (mixed, rows))
    assert named.kneighbors(mixed) == plain.kneighbors(rows)
    assert named.explain(mixed.iloc[1]) == named.explain(mixed.iloc[[1]]) == plain.explain(rows[1])
    for model, steps in [(plain, None), (KNeighborsClassifier(), Preprocessor())]:
        a, b = (choose_k(model, t, y, folds=2, preprocessor=steps) for t in (mixed, rows))
        assert a == b


def test_columns_go_by_name():
    steps = Preprocessor("none", categorical=["width"], column_weights={"height": 2})
    assert steps.fit_transform(frame([[7, 1], [9, 2]])) == [(1, 0, 2), (0, 1, 4)]
    assert ">height<" in decision_regions(KNeighborsClassifier(), frame(X), Y, [len(X)])


def test_fit_copies_the_array():
    rows = np.array(X, float)
    model = NearestNeighbors(1).fit(rows)
    rows[:] = 0
    assert model.kneighbors([X[4]]) == ([[0.0]], [[4]])


SWAPPED = frame(NEW)[NAMES[::-1]]
GAP = frame([[1, 2], [3, None]], "Int64")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda model: model.predict(SWAPPED), "same order"),
        (lambda model: model.explain(SWAPPED.iloc[0]), "same order"),
        (lambda model: model.partial_fit(SWAPPED, Y[:3]), "same order"),
        (lambda model: Preprocessor().fit(frame(X)).transform(SWAPPED), "same order"),
        (lambda model: model.predict(GAP), "row 1, column 1 is <NA>, which is a gap"),
        (lambda model: model.predict(np.array([[1, np.nan]])), "row 0, column 1 is nan"),
        (lambda model: model.predict(np.ma.masked_equal(NEW, 0)), "row 1, column 1 .* a gap"),
        (lambda model: model.predict(np.array(NEW[0])), "one flat row"),
        (lambda model: model.predict(frame(NEW).iloc[0]), "one flat row"),
        (lambda model: model.explain(np.array(NEW)), "one row"),
        (lambda model: model.fit(X, frame(X)), "pass one column"),
        (lambda model: model.fit(X, np.array([Y]).T), "label of row 0"),
        (lambda model: model.fit(X, pd.Series([*Y[1:], None], dtype="Int64")), "label of row 7"),
        (lambda model: model.fit(X, pl.Series([*Y[1:], None])), "label of row 7 is None"),
        (lambda model: model.fit(X, pa.array([*Y[1:], None])), "label of row 7 is None"),
        (lambda model: model.predict(pa.Table.from_pandas(SWAPPED, preserve_index=False)), "order"),
    ],
    ids=[
        "swapped columns", "swapped row", "swapped new rows", "swapped for scaling", "NA", "NaN",
        "masked", "flat array", "flat Series", "many rows", "frame of labels", "column of labels",
        "NA label", "polars gap", "Arrow gap", "swapped Arrow",
    ],
)  # fmt: skip
def test_bad_input_is_named(call, message):
    with pytest.raises(InputError, match=message):
        call(KNeighborsClassifier().fit(frame(X), Y))


def test_a_dataframes_names_and_types_are_heeded():
    frame = pd.DataFrame({"age": [0, 9], "zip": pd.Categorical([10, 90])})
    steps = Preprocessor("range", column_weights=pd.Series({"zip": 2, "age": 1}))
    assert steps.fit_transform(frame) == [(0, 2, 0), (1, 0, 2)]
    with pytest.raises(InputError, match="column 1 is a category of numbers"):
        NearestNeighbors(1, metric="gower").fit(frame)
    with pytest.raises(InputError, match="same columns in the same order"):
        NearestNeighbors(1).fit(frame).kneighbors([frame[["zip", "age"]].iloc[0]])
    for times in (pd.to_datetime(["2020-01-01"]), pd.to_timedelta([1], unit="D")):
        with pytest.raises(InputError, match="a date or a duration"):
            Preprocessor().fit(pd.DataFrame({"when": times}))
    with pytest.raises(InputError, match="row 0, column 0 is <NA>"):
        jaccard([pd.NA], [1])


def test_ordered_categories_keep_their_order_under_gower(tmp_path):
    sizes = pd.Categorical(["lo", "mid", "hi"], ["lo", "mid", "hi"], ordered=True)
    model = NearestNeighbors(3, metric="gower").fit(pd.DataFrame({"size": sizes}))
    model.save(tmp_path / "model.json")
    for twin in (model, load(tmp_path / "model.json")):
        assert twin.kneighbors([["lo"]]) == ([[0, 0.5, 1]], [[0, 1, 2]])
    with pytest.raises(InputError, match="row 0, column 0 is 'huge', which has no place"):
        model.kneighbors([["huge"]])


def test_a_users_distance_gets_the_rows_of_an_array_as_arrays():
    model = KNeighborsClassifier(1, metric=lambda a, b: np.sum(a != b))
    assert model.fit(np.array([[0, 0, 0], [1, 1, 1]]), "ab").predict(np.array([[1, 1, 0]])) == ["b"]


@pytest.mark.parametrize("table", [np.array, frame], ids=["array", "frame"])
def test_several_targets(table):
    model = KNeighborsRegressor(1).fit(X, table(X))
    assert (model.predict(X), model.score(X, table(X))) == (X, 1)


@pytest.mark.parametrize(
    "labels", [Y, ["no", "yes"] * 4, [True, False] * 4], ids=["int", "str", "bool"]
)
def test_numpys_labels_can_be_saved(tmp_path, labels):
    KNeighborsClassifier(np.int64(1)).fit(X, np.array(labels)).save(tmp_path / "model.json")
    assert load(tmp_path / "model.json").predict(X) == labels


@pytest.mark.parametrize("method", ["partial_fit", "score"])
def test_named_targets_must_keep_their_order(method):
    with pytest.raises(InputError, match="same columns in the same order"):
        getattr(KNeighborsRegressor(1).fit(X, frame(X)), method)(NEW, SWAPPED)


def test_a_longitude_before_a_latitude_is_refused():
    with pytest.raises(InputError, match="put the latitude first"):
        NearestNeighbors(1, metric="great_circle").fit(pd.DataFrame({"lon": [10], "Lat": [60]}))


def test_arrays_pass_a_type_checker(tmp_path):
    program = "import knnref, numpy\nknnref.euclidean(numpy.ones(2), numpy.zeros(2))"
    options = ["--strict", "--config-file=", f"--cache-dir={tmp_path}", "--follow-imports=silent"]
    assert "Success" in mypy.api.run([*options, "-c", program])[0]
