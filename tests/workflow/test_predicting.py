"""`predict` and `explain` read new rows as they come, and say what is odd about them."""

import pytest

from knnref import InputError
from knnref.tables import read_chunks, read_table, reading
from knnref.workflow import Options, explain, predict

ONE = Options(k=1)
CREDIT = read_table("credit")


def answers(train, new, options=ONE):
    return [y for chunk in predict(train, new, "label", options) for y in chunk.predictions]


def test_david_is_explained_as_in_the_chapter():
    options = Options(k=5, weights="inverse_square", scale="none")
    [david] = explain(CREDIT, CREDIT, "responded", options)
    assert david.probabilities["Yes"] == pytest.approx(0.6479, abs=1e-4)
    john = david.voters[1]
    assert (john.name, john.line, john.label) == ("John", 2, "Yes")
    assert (john.distance, john.share) == pytest.approx((15.1658, 0.3361), abs=1e-4)
    assert john.values == {"age": "35", "income": "35", "cards": "3"}
    assert list(john.differences.items()) == [("income", 15), ("age", 2), ("cards", 1)]


def test_a_column_that_the_new_file_lacks_can_be_ignored(table):
    train, new = table("x,y,label", "0,9,a", "9,0,b"), table("x", "8")
    with pytest.raises(InputError, match=r"no column 'y'.*--ignore"):
        answers(train, new)
    assert answers(train, new, Options(k=1, ignore=["y"])) == ["b"]


def test_new_rows_are_read_one_chunk_at_a_time(monkeypatch):
    monkeypatch.setattr(reading, "CHUNK_ROWS", 2)
    chunks = read_chunks("credit", like=CREDIT)
    first = next(predict(CREDIT, chunks, "responded", ONE))
    assert (first.predictions, next(chunks).lines) == (["Yes", "No"], [4, 5])


def test_an_unseen_category_is_noted(table, notes):
    train = table("colour,label", "red,a", "red,a", "blue,b")
    list(predict(train, table("colour", "rde"), "label", ONE, notes))
    assert any(note.endswith("no training row has 'colour' of 'rde'") for note in notes)


@pytest.mark.parametrize(
    "metric, new, message",
    [
        pytest.param("gower", "?,?", "line 3: .*(no column in common|compare)", id="gower"),
        pytest.param("cosine", "0,0", "line 3: the row lies at the origin", id="cosine"),
        pytest.param("jaccard", "1,2", "line 3, column 'y': '2' is not 0 or 1", id="jaccard"),
    ],
)
def test_a_row_with_no_distance_is_named_by_its_line(table, metric, new, message):
    train = table("x,y,label", "0,1,a", "1,0,b")
    with pytest.raises(InputError, match=message):
        answers(train, table("x,y", "1,1", new), Options(1, metric, scale="none"))
