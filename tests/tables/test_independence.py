"""No unused column changes a record's answer, and no other record does."""

import csv
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from knnref import InputError, learn
from knnref.tables import Dialect, as_table, describe, read_chunks, read_table

# Of each kind, some cells can be read in two ways, and others show one convention or the other.
PRICES = ["1,200", "1.200", "2,5", "2.5", "1.200,50", "1,200.50", "7", 1.234, None]
DAYS = ["01/07/2024", "02/03/2024", "25/12/2024", "12/25/2024", "2024-07-01", date(2024, 1, 7)]
TRAINING = {
    "point": (["1.25", "2.50", "1,200.00", "1,234.00"], ["13/01/2024", "01/07/2024"]),
    "comma": (["1,25", "2,50", "1.200,00", "1.234,00"], ["01/13/2024", "07/01/2024"]),
    "typed": ([1.25, 2.5, 1200, 1234], [date(2024, 1, 13), date(2024, 7, 1)]),
}
STOPPED = "stopped"

records = st.fixed_dictionaries({"price": st.sampled_from(PRICES), "day": st.sampled_from(DAYS)})
unused_cells = st.sampled_from([*PRICES, *DAYS, "3,4", "1.234.567", "red"])


@pytest.fixture(scope="module", params=TRAINING)
def model(request):
    prices, days = TRAINING[request.param]
    rows = [{"price": price, "day": day} for price in prices for day in days]
    rows = [{**row, "y": n + 0.5} for n, row in enumerate(rows)]
    # Every row votes by its distance, so any change to a value changes the answer.
    return learn(rows, "y", k=len(rows), weights="distance")


def unless_stopped(read):
    try:
        return read()
    except InputError:
        return STOPPED


def values(features):
    return [column.values for column in features.columns]


@given(record=records, unused=st.dictionaries(st.sampled_from(["tags", "y"]), unused_cells))
def test_no_unused_column_changes_an_answer(model, record, unused):
    alone = unless_stopped(lambda: model.predict([record]))
    assert unless_stopped(lambda: model.predict([{**record, **unused}])) == alone


@given(batch=st.lists(records, min_size=2, max_size=3))
def test_another_record_may_stop_the_call_but_never_changes_an_answer(model, batch):
    alone = [unless_stopped(lambda each=each: model.predict([each])[0]) for each in batch]
    assert unless_stopped(lambda: model.predict(batch)) in (alone, STOPPED)


@given(
    rows=st.lists(st.tuples(records, unused_cells), min_size=1, max_size=3),
    delimiter=st.sampled_from([",", ";", "\t", None]),
)
def test_an_unused_column_has_no_say_in_a_training_table_or_a_new_file(
    tmp_path_factory, rows, delimiter
):
    path = tmp_path_factory.getbasetemp() / "independence.csv"
    dialect = Dialect(delimiter=delimiter, header=1)
    schema = describe(as_table({"price": ["1.5"], "day": ["13/01/2024"]}), None)[0]

    def readings(table):
        new = [table]
        if delimiter:
            with path.open("w", newline="") as file:
                csv.writer(file, delimiter=delimiter).writerows(
                    [table[0], *map(dict.values, table)]
                )
            table = read_table(path, dialect)
            new = list(read_chunks(path, dialect, schema))
        trained = unless_stopped(lambda: values(describe(as_table(table), None, "price,day")[1]))
        return trained, unless_stopped(lambda: values(schema.read(new[0])))

    wider = [{**record, "tags": cell} for record, cell in rows]
    assert readings(wider) == readings([record for record, _ in rows])


def test_an_ambiguous_cell_follows_the_training_table():
    schema = describe(as_table({"price": ["1,200.00"], "day": ["13/01/1970"]}), None)[0]
    record = {"price": "1,200", "day": "01/02/1970", "tags": "3,4", "sent": "12/25/1970"}
    assert values(schema.read([record])) == [[1200], [31]]
    other = {"price": "0,5", "day": "01/13/1970"}
    plain = {"price": 1.234, "day": "13/01/1970"}
    assert values(schema.read([other, plain])) == [[0.5, 1.234], [12, 12]]
    with pytest.raises(InputError, match=r"row 0, column 'price': .* give it as a number"):
        schema.read([record, other])
    stated = as_table([record, other], Dialect(decimal=",", dates="mdy"), needed=schema.names)
    assert values(schema.read(stated)) == [[1.2, 0.5], [1, 12]]


@pytest.mark.parametrize("first", ["1,200", "1,200.0"])
def test_text_that_is_left_out_does_not_settle_the_numbers(first):
    notes = ["3,4 or so", "odd", "1,5 perhaps", "late", "none given", "see above", "lost"]
    data = as_table({"price": [first, *["1,300"] * 6], "note": notes})
    schema, features, _ = describe(data, None)
    assert (values(features), schema.dialect.decimal) == ([[1200, *[1300] * 6]], ".")


def test_a_scored_target_shows_its_own_decimal_mark(table):
    schema = describe(table("x;y", "1;0.5", "2;1.5", "3;2.5"), "y")[0]
    assert schema.answers(schema.read(table("x;y", "1;0,5", "2;1,250")).table) == [0.5, 1.25]
