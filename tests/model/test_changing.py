"""A model learns and forgets rows, and stores no cell that it does not use."""

import pickle
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import knnref
from knnref import InputError, learn

from .samples import payments, shop

KNOWN = payments(80)
VET = {"id": "vet-1", "text": "zebra surgery quokka", "amount": 300, "kind": "pets"}


def saved(model):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "m.json"
        model.save(path)
        return path.read_text(encoding="utf-8"), knnref.load(path)


@pytest.mark.parametrize(
    "options", [{"text": "text"}, {"categorical": "text"}, {"metric": "gower"}], ids=str
)
@pytest.mark.filterwarnings("ignore:.*no training row has")
def test_a_row_is_learnt_at_once_and_then_forgotten_whole(options):
    model = learn(KNOWN, "kind", id="id", k=1, **options)
    before, _ = saved(model)
    model.add([VET])
    assert (model.predict([VET]), model.neighbors(VET)[0].name) == (["pets"], "vet-1")
    _, loaded = saved(model)
    assert loaded.neighbors(KNOWN[0], k=81) == model.neighbors(KNOWN[0], k=81)
    after, _ = saved(loaded.remove(["vet-1"]))
    assert after == before


def test_a_removed_row_takes_its_category_out_of_the_trend_and_its_class_out_of_the_weights():
    rows = [{**h, "street": "Quay", "price": 900} for h in shop(3, seed=2)]
    rows = [{**row, "name": "Gone"} for row in rows] + shop(100)
    model = learn(rows, "price", id="name", group="none")
    assert '"quay"' in saved(model)[0].partition('"trend"')[2]
    assert "quay" not in saved(model.remove("Gone"))[0].lower()
    model = learn([*KNOWN, VET], "kind", id="id", class_weight={"pets": 3}).remove(["vet-1"])
    assert not any(word in saved(model)[0] for word in ("pets", "zebra", "vet-1"))


def test_added_rows_are_adjusted_as_the_others_and_keep_their_types():
    model, new = learn(shop(100), "price"), shop(30, seed=1)
    settings, _ = model.settings, model.predict_interval(new)
    for record in new:
        model.add(record)
    assert model.settings == settings and settings.adjustment
    assert saved(model)[1].predict_interval(new) == model.predict_interval(new)
    assert model.neighbors(new[-1])[0].label == new[-1]["price"]
    classes = learn([{"x": 0, "y": 1}, {"x": 1, "y": 2}], "y", k=1).add([{"x": 5, "y": 3}])
    assert classes.predict([{"x": 6}]) == [3]


def test_one_added_row_corrects_the_answer_for_texts_like_it():
    model = learn(payments(200), "kind").add({**VET, "amount": 85})
    assert model.predict([{"text": "card zebra surgery ref 17", "amount": 80}]) == ["pets"]


CHANGES = {
    "no row has the id 'p9'": lambda model: model.remove(["p0-1", "p9"]),
    "no rows": lambda model: model.remove(record["id"] for record in KNOWN),
    "'lots' is not a number": lambda model: model.add([VET, {**VET, "amount": "lots"}]),
    "needs its id": lambda model: model.add([{**VET, "id": None}]),
    "needs its target": lambda model: model.add([VET, {**VET, "kind": None}]),
    "no column 'id'": lambda model: model.add([{k: VET[k] for k in VET if k != "id"}]),
    "no column 'kind'": lambda model: model.add([{k: VET[k] for k in VET if k != "kind"}]),
}


@pytest.mark.parametrize("message", CHANGES)
def test_a_bad_change_changes_nothing(message):
    model = learn(KNOWN, "kind", id="id", k=3, text="text")
    before, _ = saved(model)
    with pytest.raises(InputError, match=message):
        CHANGES[message](model)
    assert saved(model)[0] == before


@pytest.mark.parametrize("given, left", [("aB", 3), ("NA", 3), (7, 3), (["Ab", "aB"], 2)])
def test_an_id_names_its_own_rows_and_no_others(given, left):
    rows = [{"key": key, "x": x, "y": "a"} for x, key in enumerate(["aB", "Ab", "NA", 7.0])]
    assert len(learn(rows, "y", id="key", k=1).remove(given).neighbors({"x": 0})) == left


def test_an_added_truth_value_is_one_at_once():
    model = learn([{"x": "yes", "y": "a"}, {"x": "maybe", "y": "b"}], "y", k=1, categorical="x")
    assert model.add([{"x": "no", "y": "c"}]).add(()).predict([{"x": False}]) == ["c"]


def test_rows_without_ids_cannot_be_removed():
    with pytest.raises(InputError, match="no ids; learn it with a column in id="):
        learn(KNOWN, "kind", k=1).remove(["p0-1"])


def test_k_falls_with_the_rows():
    model = learn(KNOWN[:6], "kind", id="id", k=5).remove([r["id"] for r in KNOWN[2:6]])
    assert saved(model)[1].settings.k == 2


UNUSED = {
    "email": lambda n: f"secret{n}@example.org",
    "full name": lambda n: f"Secret {'abcdefghijkl'[n % 12] * 3} person",
    "patient_id": lambda n: f"secret-{n // 2}",
    "phone_number": lambda n: 7_654_321_000 + n // 2,
}


@settings(max_examples=25)
@given(
    st.sets(st.sampled_from(sorted(UNUSED)), min_size=1),
    st.sampled_from(["ignore", "features", "group", "default"]),
    st.sampled_from([None, 3]),
)
def test_a_stored_model_holds_no_cell_of_a_column_that_it_does_not_use(extra, how, k):
    houses = [{"size": h["size"], "price": h["price"]} for h in shop(44)]
    records = [{**h, **{name: UNUSED[name](n) for name in extra}} for n, h in enumerate(houses)]
    options = {
        "ignore": {"ignore": sorted(extra)},
        "features": {"features": ["size"]},
        "group": {"group": min(extra), "ignore": sorted(extra)[1:]},
        "default": {},
    }
    model = learn(records, "price", k=k, **options[how])
    used = set(model.settings.column_weights)
    assert how == "default" or used == {"size"}
    stored = saved(model)[0].lower() + pickle.dumps(model).decode("latin-1").lower()
    for name in extra - used:
        assert not [n for n in range(44) if str(UNUSED[name](n)).lower() in stored]
