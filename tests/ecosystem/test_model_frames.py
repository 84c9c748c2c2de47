"""`learn` gives one model from dicts and from any kind of frame."""

import pytest

from knnref import learn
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
