"""A model takes records as people hold them, and answers as a plain kNN on its points would."""

import csv
import io
import pickle
import random
import re

import pytest
from pytest import approx

from knnref import InputError, KNeighborsRegressor, Preprocessor, learn
from knnref.metrics import METRICS, Vectors

from .samples import classed, shop

HOUSES, NEW = shop(60), shop(12, seed=1)


def as_text(records):
    file = io.StringIO()
    writer = csv.DictWriter(file, records[0])
    writer.writeheader()
    writer.writerows(records)
    return csv.DictReader(io.StringIO(file.getvalue()))


def test_typed_cells_and_their_text_give_the_same_model():
    typed, text = learn(HOUSES, "price"), learn(as_text(HOUSES), "price")
    assert typed.settings == text.settings
    assert typed.predict(NEW) == text.predict(as_text(NEW)) == typed.predict(as_text(NEW))


@pytest.mark.parametrize("metric", ["euclidean", "manhattan", "chebyshev", "cosine"])
@pytest.mark.parametrize("scale", ["standard", "range", "robust", "none"])
@pytest.mark.parametrize("streets", [3, 30], ids="{} streets".format)
def test_a_given_k_answers_as_a_preprocessor_and_an_estimator_do(metric, scale, streets):
    draw = random.Random(0)
    rows = [[draw.random(), draw.choice([1, 5, 6, None]), f"s{n % streets}"] for n in range(90)]
    rows = [[*row, f"t{n % 7}"] for n, row in enumerate(rows)]
    y, weights = [draw.random() for _ in rows], [1, 0.5, 0.25, 0]
    records = [dict(zip("abcdy", [*row, target])) for row, target in zip(rows, y)]
    options = {"metric": metric, "weights": "distance"}
    by_name = dict(zip("abcd", weights))
    model = learn(records[:70], "y", k=4, scale=scale, column_weights=by_name, **options)
    steps = Preprocessor(scale, column_weights=weights).fit(rows[:70])
    plain = KNeighborsRegressor(4, **options).fit(steps.transform(rows[:70]), y[:70])
    assert model.predict(records[70:]) == approx(plain.predict(steps.transform(rows[70:])))


@pytest.mark.parametrize(
    "labels",
    [[True, False], [10, 9], [0.0, 1.0], ["007", "7"], ["yes", 0]],
    ids=["truth values", "integers", "floats", "codes", "mixed"],
)
def test_classes_come_back_as_they_were_given(labels):
    model = learn(({"x": x, "y": label} for x, label in enumerate(labels)), "y", k=1)
    assert repr(model.predict([{"x": 0}, {"x": 1}])) == repr(labels)
    assert model.predict_proba([{"x": 0}]) == [{labels[0]: 1, labels[1]: 0}]
    assert repr(model.explain({"x": 1}).prediction) == repr(labels[1])


def test_columns_go_by_name_and_a_missing_one_suggests_the_nearest():
    model, [house] = learn(HOUSES, "price", k=3), NEW[:1]
    respelt = {name.upper(): cell for name, cell in reversed(house.items())}
    assert model.predict([{**respelt, "more": []}]) == model.predict([house])
    house = {name.replace("size", "siez"): cell for name, cell in house.items()}
    with pytest.raises(InputError, match=r"no column 'size'.*did you mean 'siez'"):
        model.predict([house])
    assert model.predict([]) == []


def test_a_gap_in_text_is_a_category_of_its_own():
    records = [{"region": r, "y": y} for r, y in [("EU", "a")] * 3 + [("NA", "b"), ("APAC", "c")]]
    for metric in "euclidean", "hamming", "gower", "jaccard", "cosine":
        assert learn(records, "y", k=1, metric=metric).predict([{"region": None}]) == ["b"]


@pytest.mark.parametrize("scale", ["standard", "blend"])
@pytest.mark.parametrize("start", [0, 1999.01], ids=["units", "prices"])
def test_scaling_splits_no_tie(scale, start):
    xs = [(1, "a")] * 4 + [(3, "b")] * 4 + [(-5, "c"), (9, "c")]
    model = learn([{"x": start + x / 100, "y": y} for x, y in xs], "y", k=3, scale=scale)
    assert model.predict_proba([{"x": start + 0.02}]) == [{"a": 0.5, "b": 0.5, "c": 0}]


@pytest.mark.parametrize("size", [1e-300, 1e290], ids=["tiny", "huge"])
def test_the_size_of_the_numbers_changes_nothing(size):
    def records(factor):
        return [
            {"size": h["size"] * factor, "street": h["street"], "price": h["price"] * factor}
            for h in HOUSES
        ]

    expected = learn(records(1), "price").predict(records(1.1)[:5])
    predicted = learn(records(size), "price").predict(records(1.1 * size)[:5])
    assert [y / size for y in predicted] == approx(expected)


def test_an_explanation_is_in_the_tables_own_words():
    model = learn(classed(HOUSES), "price")
    reasons = model.explain(NEW[0])
    assert [reasons.prediction] == model.predict(NEW[:1])
    assert sum(voter.share for voter in reasons.voters) == approx(1)
    nearest = HOUSES[reasons.voters[0].line]
    assert reasons.voters[0].values["listed"] == nearest["listed"]
    assert nearest["name"] in str(reasons)
    assert re.search("Column weights: (size 1, street|street 1, size)", str(reasons))


def test_a_huge_tie_is_counted_and_not_listed():
    model = learn([{"x": n % 2, "y": "ab"[n % 3 == 0]} for n in range(600)], "y", k=5)
    reasons = model.explain({"x": 1})
    assert (len(reasons.voters), reasons.unlisted) == (30, 270)
    assert reasons.probabilities == approx({"a": 2 / 3, "b": 1 / 3})


def messages(count):
    draw = random.Random(0)
    words = {"spam": "win free prize cash now", "ham": "see you at home later"}
    for n in range(count):
        label = draw.choice(sorted(words))
        text = " ".join([*draw.sample(words[label].split(), 3), f"ref{n}"])
        yield {"text": text, "length": draw.randrange(9), "label": label}


@pytest.mark.parametrize(
    "options",
    [{"ignore": ["length"]}, {"features": ["text", "length"]}, {"features": "text", "k": 3}],
    ids=["alone", "beside a number", "with a given k"],
)
def test_free_text_is_compared_by_its_words(options):
    new = [{"text": "FREE cash!", "length": 3}, {"text": "Home, see?", "length": 3}]
    assert learn(messages(40), "label", **options).predict(new) == ["spam", "ham"]


def test_places_are_found_by_name_and_strings_by_their_edits():
    places = [{"lon": 179.5, "lat": 0.5, "y": "a"}, {"lon": 0.5, "lat": 10.5, "y": "b"}]
    reasons = learn(places, "y", k=1, metric="great_circle").explain({"lat": 0.5, "lon": -179.5})
    assert (reasons.prediction, reasons.voters[0].differences) == (
        "a",
        {"lon": approx(111.19, 1e-4)},
    )
    words = [{"word": word, "y": y} for word, y in [["kitten", "a"], ["puppy", "b"]]]
    [voter] = learn(words, "y", k=1, metric="levenshtein").explain({"word": "sitting"}).voters
    assert (voter.label, voter.distance) == ("a", 3)


def test_a_new_metric_needs_nothing_more(monkeypatch):
    monkeypatch.setitem(METRICS, "last", None)

    class Last(Vectors, name="last"):
        formula = staticmethod(lambda x, y: abs(x[-1] - y[-1]))

    model = learn([{"u": 0, "v": 9, "y": "a"}, {"u": 9, "v": 0, "y": "b"}], "y", metric="last")
    assert model.predict([{"u": 0, "v": 4}]) == ["b"]


def test_an_interval_holds_its_share_and_widens_where_neighbours_disagree():
    model, new = learn(shop(400), "price"), shop(600, seed=1)
    ranges = model.predict_interval(new, 0.8)
    held = sum(low <= house["price"] <= high for house, (low, high) in zip(new, ranges))
    assert 0.74 < held / 600 < 0.86
    widths = [high - low for _, (low, high) in sorted(zip([h["size"] for h in new], ranges))]
    assert sum(widths[-200:]) > 1.3 * sum(widths[:200])


def test_a_model_can_be_pickled():
    model = learn(classed(HOUSES), "price", k=3, class_weight="balanced")
    assert pickle.loads(pickle.dumps(model)).predict_proba(NEW) == model.predict_proba(NEW)


BAD_OPTIONS = {
    "k is 0": {"k": 0},
    "k is 61, but only 60": {"k": 61},
    "metric='euclid' is unknown": {"metric": "euclid"},
    "weights='near' is unknown": {"weights": "near"},
    "scale='log' is unknown": {"scale": "log"},
    "column_weights='learnt' is unknown": {"column_weights": "learnt"},
    "'name' has a weight, but is not a feature": {"column_weights": {"name": 1}},
    "the weight of 'size'": {"column_weights": {"size": -1}},
    "counts all columns alike": {"metric": "gower", "column_weights": {"size": 2}},
    "class_weight='even' is unknown": {"class_weight": "even"},
    "no class 'deer' to weigh; did you mean 'dear'": {"class_weight": {"deer": 2}},
    "'name' is free text": {"features": ["name"], "metric": "euclidean"},
    "two columns of degrees": {"metric": "great_circle"},
    "one column of text": {"metric": "levenshtein"},
    "decimal='dot' is unknown": {"decimal": "dot"},
    "dates='ymd' is unknown": {"dates": "ymd"},
    "every class has weight 0": {"class_weight": {"dear": 0, "cheap": 0}},
    "seed is": {"seed": "x"},
}


@pytest.mark.parametrize("message", BAD_OPTIONS)
def test_a_bad_option_is_named(message):
    with pytest.raises(InputError, match=message):
        learn(classed(HOUSES), "price", **BAD_OPTIONS[message])


def test_a_question_that_the_model_cannot_answer_is_refused():
    numbers, classes = learn(HOUSES, "price", k=3), learn(classed(HOUSES), "price", k=3)
    with pytest.raises(InputError, match="has no probabilities"):
        numbers.predict_proba(NEW)
    with pytest.raises(InputError, match="holds classes"):
        classes.predict_interval(NEW)
    with pytest.raises(InputError, match="one record, not several"):
        classes.explain(NEW)
    with pytest.raises(InputError, match="row 1, column 'size': 'big' is not a number"):
        classes.predict([NEW[0], {**NEW[0], "size": "big"}])
