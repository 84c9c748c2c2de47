"""The defaults make sound decisions, and the results are the estimators' own."""

import random

import pytest

from knnref import InputError, KNeighborsClassifier, Preprocessor, datasets
from knnref.selection import choose_k
from knnref.tables import Dialect, read_chunks, read_table, reading
from knnref.workflow import Listener, Options, evaluate, explain, predict, similar, space

ONE = Options(k=1)
CREDIT = read_table("credit")


@pytest.fixture
def table(tmp_path):
    def table(*rows, **dialect):
        path = tmp_path / f"{len(list(tmp_path.iterdir()))}.csv"
        lines = [row if isinstance(row, str) else ",".join(map(str, row)) for row in rows]
        path.write_text("\n".join(lines), encoding="utf-8")
        return read_table(path, Dialect(**dialect))

    return table


class Notes(Listener, list):
    note = list.append


def answers(train, new, target="label", options=ONE):
    return [
        answer for chunk in predict(train, new, target, options) for answer in chunk.predictions
    ]


def test_evaluate_gives_what_the_library_gives():
    rows, labels, _, _ = datasets.penguins()
    rows = [[cell.lower() if isinstance(cell, str) else cell for cell in row] for row in rows]
    expected = choose_k(KNeighborsClassifier(), rows, labels, preprocessor=Preprocessor())
    result = evaluate(read_table("penguins"), "species")
    assert (result.k, result.validation.score) == (expected.k, expected.score)
    assert result.validation.score >= 0.985
    assert result.validation.baseline == 152 / 344
    assert result.errors == {k: 1 - score for k, score in expected.scores["uniform"].items()}


def test_david_is_explained_as_in_the_chapter():
    options = Options(k=5, weights="inverse_square", scale="none")
    [david] = explain(CREDIT, CREDIT, "responded", options)
    assert david.probabilities["Yes"] == pytest.approx(0.6479, abs=1e-4)
    john = david.voters[1]
    assert (john.name, john.line, john.label) == ("John", 2, "Yes")
    assert (john.distance, john.share) == pytest.approx((15.1658, 0.3361), abs=1e-4)
    assert john.values == {"age": "35", "income": "35", "cards": "3"}
    assert list(john.differences.items()) == [("income", 15), ("age", 2), ("cards", 1)]


@pytest.mark.parametrize(
    "metric, distance, differences",
    [
        ("euclidean", 11**0.5, {"x": 3, "colour": 2**0.5}),
        ("manhattan", 5, {"x": 3, "colour": 2}),
        ("chebyshev", 3, {"x": 3, "colour": 1}),
        ("hamming", 2, {"x": 1, "colour": 1}),
        ("gower", 1.3 / 3, {"colour": 1, "x": 0.3}),
    ],
)
def test_differences_are_measured_by_the_metric(table, metric, distance, differences):
    data = table("name,x,colour,y", "a,0,red,7", "b,3,blue,7", "c,10,blue,8")
    [near] = similar(data, "a", Options(k=1, metric=metric, scale="none")).neighbors
    assert (near.name, near.distance) == ("b", pytest.approx(distance))
    assert near.differences == pytest.approx(differences)


def test_whiskies_are_compared_by_jaccard_whether_a_zero_is_written_or_blank(table):
    blanks = table(*datasets.csv_text("whisky").replace(",0", ",").splitlines())
    for data in read_table("whisky"), blanks:
        found = similar(data, "bunnahabhain").neighbors
        assert [near.distance for near in found] == pytest.approx([9 / 14, 11 / 17] + [2 / 3] * 3)


def test_a_row_is_found_by_name_or_line_and_its_twin_is_not_dropped(table):
    data = table("x,y", "1,5", "1,5", "9,2")
    assert [near.line for near in similar(data, "3").neighbors] == [2, 4]
    assert similar(CREDIT, "line 3").name == "Rachael"
    with pytest.raises(InputError, match="did you mean 'Rachael'"):
        similar(CREDIT, "Rachel")


SHUFFLED = random.Random(0).sample(range(40), 40)


@pytest.mark.parametrize(
    "name, cells, kept",
    [
        ("PassengerId", [n * n for n in SHUFFLED], False),
        ("order_no", [n * n for n in SHUFFLED], False),
        ("patient", SHUFFLED, False),
        ("income", [n * n for n in range(40)], True),
        ("", range(40), False),
        ("ticket", [f"T{n % 30}" for n in range(40)], False),
        ("blank", [""] * 40, False),
        ("remark", ["checked"] * 40, False),
        ("income", [n * n for n in SHUFFLED], True),
        ("Air Quality Index", [n * n for n in SHUFFLED], True),
        ("index", [n * n for n in SHUFFLED], False),
        ("paid", [n * n for n in SHUFFLED], True),
        ("year", range(1980, 2020), True),
        ("colour", ["red", "blue"] * 20, True),
    ],
)
def test_ids_and_names_are_left_out_unless_asked_for(table, name, cells, kept):
    data = table((name, "w", "label"), *((c, n % 7, "ab"[n // 20]) for n, c in enumerate(cells)))
    assert evaluate(data, "label", ONE).features == [name] * kept + ["w"]
    assert len(evaluate(data, "label", Options(k=1, features=["1-2"])).features) == 2


def test_a_counter_is_kept_if_there_is_nothing_else(table):
    data = table("week,sales", *((n, n * 1.5) for n in range(30)))
    assert answers(data, table("week", "4.2"), "sales") == [6.0]


@pytest.mark.parametrize(
    "labels, task, expected",
    [
        (["007", "7", "12", "40"], None, "007"),
        (["3", "4", "5"] * 2, None, "3"),
        (["3", "4", "5"] * 2, "regression", 3.0),
        (["30", "41", "52", "77"], None, 30.0),
        (["30", "41", "52", "77"], "classes", "30"),
        (["0.5", "1.5", "2.5"] * 2, None, 0.5),
        (["yes", "Yes", "Yes ", "No"], None, "Yes"),
        (["1.0", "1", "1", "0"], None, "1"),
        (["$30", "$41", "$52"] * 2, "regression", 30.0),
        (["b.", "B", "b", "C"], None, "B"),
        (["1", "2", "3", "4+", "none"] * 4, None, "1"),
        (["None", "Some"], None, "None"),
    ],
)
def test_the_target_says_whether_it_holds_classes(table, labels, task, expected):
    train = table("x,label", *enumerate(labels))
    assert answers(train, table("x", "0"), options=Options(k=1, task=task)) == [expected]


@pytest.mark.parametrize(
    "labels, message",
    [
        ([*(f"${n}" for n in range(10, 20)), "TBD", "sold"], "line 12, .*'TBD' is not a number"),
        (["x", "", "x", ""], "is 'x' or empty in every row"),
        (["1", "2", "-1.7e308"], "line 4, .*is beyond 1e"),
    ],
)
def test_a_target_that_would_give_nonsense_is_refused(table, labels, message):
    with pytest.raises(InputError, match=message):
        evaluate(table("x,label", *enumerate(labels)), "label")


def test_postcodes_are_categories_with_or_without_their_zeros(table):
    train = table("Zip Code,label", *["02134,a", "02135,b", "94110,c"] * 2)
    [reasons] = explain(train, table("zip_code", "2135"), "label", Options(k=6))
    assert [voter.distance for voter in reasons.voters] == pytest.approx([0] * 2 + [2**0.5] * 4)
    assert reasons.voters[0].label == "b"


def test_a_fraction_among_percentages_is_refused(table):
    train = table("share,label", "1%,a", "40%,b", "90%,c")
    assert answers(train, table("share", "0", "0.4%", "40")) == ["a", "a", "b"]
    with pytest.raises(InputError, match=r"'0.4' is not a number in %"):
        answers(train, table("share", "0.4"))


def test_a_column_that_the_new_file_lacks_can_be_ignored(table):
    train, new = table("x,y,label", "0,9,a", "9,0,b"), table("x", "8")
    with pytest.raises(InputError, match=r"no column 'y'.*--ignore"):
        answers(train, new)
    assert answers(train, new, options=Options(k=1, ignore=["y"])) == ["b"]


def test_case_can_tell_classes_apart(table):
    train = table("x,label", "0,a", "1,A", "2,A", keep_case=True)
    assert answers(train, train) == ["a", "A", "A"]


def test_new_columns_are_matched_by_name_and_read_as_the_training_ones(table):
    train = table("code,Body Mass,label", "7,1,a", "x,1,b", "y,1,c", "y,90,d")
    assert answers(train, table("extra,body_mass,CODE", "?,2,7", "?,80,Y")) == ["a", "d"]
    with pytest.raises(InputError, match="line 2, column 'body mass': 'lots' is not a number"):
        answers(train, table("code,body mass", "7,lots"))


def test_a_new_file_borrows_the_conventions_that_it_does_not_show(table):
    train = table("day;sum;label", "13/01/2024;0,5;a", "01/02/2024;1.200;b", "02/01/2024;1,2;c")
    new = table("day;sum", "01/02/2024;1.200")
    assert answers(train, read_chunks(new.source, like=train)) == ["b"]


def test_a_new_file_without_a_header_may_lack_the_target(table):
    train = table("a,1,10", "b,9,90", "b,8,80")
    assert answers(train, table("9,90"), "1") == answers(train, table("?,9,90"), "1") == ["b"]
    with pytest.raises(InputError, match="needs the 3 columns"):
        answers(train, table("9,90,"), "1")


def test_new_rows_are_read_one_chunk_at_a_time(table, monkeypatch):
    monkeypatch.setattr(reading, "CHUNK_ROWS", 2)
    chunks = read_chunks("credit", like=CREDIT)
    first = next(predict(CREDIT, chunks, "responded", ONE))
    assert (first.predictions, next(chunks).lines) == (["Yes", "No"], [4, 5])


def test_duplicates_are_scored_apart(table):
    draw = random.Random(0)
    noise = [(draw.random(), draw.choice("ab")) for _ in range(60)]
    result = evaluate(table("w,label", *noise * 4), "label", ONE)
    clean = evaluate(table("w,label", *noise), "label", ONE)
    assert (result.duplicates, result.without_duplicates) == (180, clean.validation)
    assert result.validation.score > 0.95 > 0.7 > clean.validation.score
    assert clean.without_duplicates is None


def test_selection_finds_the_signal_and_is_not_flattered_by_noise(table):
    draw = random.Random(0)
    names = [f"w{n}" for n in range(12)]
    rows = [[draw.random() for _ in names] for _ in range(40)]
    signal = table([*names, "label"], *([*row, "ab"[row[3] > 0.5]] for row in rows))
    result = evaluate(signal, "label", ONE, select=True, test=signal)
    assert (result.features[0], result.test.score) == ("w3", 1)
    noise = table([*names, "label"], *([*row, draw.choice("ab")] for row in rows))
    result = evaluate(noise, "label", ONE, select=True)
    chosen_on_all_rows = evaluate(noise, "label", Options(k=1, features=result.features))
    assert result.validation.score < chosen_on_all_rows.validation.score - 0.1


def test_a_test_file_may_respell_a_class_or_bring_a_new_one(table):
    train = table("x,label", "0,Yes", "1,Yes", "8,No", "9,No")
    notes = Notes()
    test = table("x,label", "0,YES", "9,no.", "9,Maybe", "5,")
    score = evaluate(train, "label", ONE, notes, test=test).test
    assert (score.rows, score.score, score.confusion["Maybe"]["No"]) == (3, 2 / 3, 1)
    assert notes[-1].endswith("rows with no target, skipped: 1")


def test_an_unseen_category_is_noted(table):
    notes = Notes()
    train = table("colour,label", "red,a", "red,a", "blue,b")
    list(predict(train, table("colour", "rde"), "label", ONE, notes))
    assert notes[-1].endswith("no training row has 'colour' of 'rde'")


@pytest.mark.parametrize(
    "metric, new, message",
    [
        ("gower", "?,?", "line 3: .*no column in common|line 3: .*compare"),
        ("cosine", "0,0", "line 3: the row lies at the origin"),
        ("jaccard", "1,2", "line 3, column 'y': '2' is not 0 or 1"),
    ],
)
def test_a_row_with_no_distance_is_named_by_its_line(table, metric, new, message):
    train = table("x,y,label", "0,1,a", "1,0,b")
    with pytest.raises(InputError, match=message):
        answers(train, table("x,y", "1,1", new), options=Options(1, metric, scale="none"))


def test_too_many_categories_or_classes_are_refused(table, monkeypatch):
    data = table("x,colour,label", *((n % 5, f"c{n % 50}", f"l{n}") for n in range(1001)))
    with pytest.raises(InputError, match="1,001 classes"):
        evaluate(data, "label")
    monkeypatch.setattr(space, "MOST_COORDINATES", 50_000)
    with pytest.raises(InputError, match="'colour' has too many categories"):
        evaluate(data, "x")
