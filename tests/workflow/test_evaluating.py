"""`evaluate` is flattered by no choice and by no row that gives another away."""

import random
from datetime import date, timedelta
from itertools import product
from statistics import mean

import pytest

from knnref import InputError, KNeighborsClassifier, Preprocessor, datasets
from knnref.selection import confusion_matrix, cross_validate, make_folds, rmse
from knnref.tables import read_table
from knnref.workflow import Options, evaluate, fit

ONE = Options(k=1)


def noisy(rows, seed=0):
    """Two numbers, and a class that follows the first in 3 of 4 rows."""
    draw = random.Random(seed).random
    return [(x, draw(), "ab"[(x > 0.5) != (draw() < 0.25)]) for x in (draw() for _ in range(rows))]


def test_a_given_k_scores_as_the_library_does():
    rows, labels, _, _ = datasets.penguins()
    folds = make_folds(rows, labels)
    rows = [[*row[:-2], row[-2] or "a gap", row[-1]] for row in rows]
    model, steps = KNeighborsClassifier(3), Preprocessor()
    expected = cross_validate(model, rows, labels, folds=folds, preprocessor=steps)
    result = evaluate(read_table("penguins"), "species", Options(k=3))
    assert result.validation.confusion == confusion_matrix(labels, expected.predictions)
    assert result.validation.baseline == 152 / 344
    assert result.errors == {3: 1 - result.validation.score}


def test_noise_scores_as_chance_though_its_best_k_does_not(table):
    results = []
    for seed in range(10):
        draw = random.Random(seed).random
        rows = [(draw(), draw(), "ab"[n % 2]) for n in range(30)]
        results.append(evaluate(table("u,v,label", *rows), "label"))
    assert mean(result.validation.score for result in results) < 0.53
    assert mean(1 - min(result.errors.values()) for result in results) > 0.55


def test_noise_that_was_entered_twice_scores_as_chance(table, notes):
    draw = random.Random(0)
    rows = [[*draw.choices(range(1, 6), k=5), draw.choice("ab")] for _ in range(150)]
    result = evaluate(table("p,q,r,s,t,label", *rows * 2), "label", listener=notes)
    assert result.validation.rows == 300 and result.duplicates >= 150
    assert result.validation.score < 0.6
    assert "copies of a row are held out together (--keep-copies)" in notes


def visits(people=30):
    """Each person has a place and a random label, and their visits lie close to that place."""
    draw = random.Random(1)
    for person in range(people):
        x, y, label = draw.random(), draw.random(), draw.choice("ab")
        yield from ((person, draw.gauss(x, 0.003), draw.gauss(y, 0.003), label) for _ in range(5))


@pytest.mark.parametrize(
    "name, options",
    [
        ("patient_id", Options()),
        ("patient_id", Options(ignore=["patient_id"], k=1)),
        ("Subject", ONE),
        ("who", Options(k=1, group="who")),
        ("who", Options(k=1, id="who")),
    ],
)
def test_a_persons_visits_are_held_out_together(table, name, options):
    data = table(f"{name},x,y,label", *visits())
    result = evaluate(data, "label", options)
    assert (result.group, result.features) == (name, ["x", "y"])
    assert result.validation.score < 0.7
    singly = options._replace(k=1, group="none", ignore=[name])
    assert evaluate(data, "label", singly).validation.score > 0.95


def test_visits_within_patients_are_held_out_by_patient(table):
    rows = [(f"v{row[0]}-{n % 5 // 2}", *row) for n, row in enumerate(visits(12))]
    result = evaluate(table("visit_id,patient_id,x,y,label", *rows), "label", ONE)
    assert (result.group, result.features) == ("patient_id", ["x", "y"])


def test_groups_govern_the_choice_of_k_too(table):
    data = table("patient_id,x,y,label", *visits(60))
    grouped, singly = (fit(data, "label", Options(group=g)).settings for g in (None, "none"))
    assert grouped.k > 10 and (singly.k <= 5 or singly.weights != "uniform")


def test_an_id_with_few_values_is_a_category_and_no_group(table, notes):
    rows = [(n % 5, x, label) for n, (x, _, label) in enumerate(noisy(40))]
    assert evaluate(table("shop_id,x,label", *rows), "label", ONE, notes).group is None
    assert "read as categories: 'shop_id' (--categorical)" in notes


def walk(days=240):
    draw, level = random.Random(0), 0
    for day in range(days):
        level += draw.gauss(0, 1)
        yield date(2024, 1, 1) + timedelta(day), draw.random(), level


def test_with_a_date_the_latest_rows_are_scored_from_the_earlier_ones_too(table):
    rows, options = list(walk()), Options(k=2, features=["day"])
    result = evaluate(table("day,x,y", *rows), "y", options)
    last_known = mean(y for *_, y in rows[198:200])
    assert result.latest.rows == 40
    assert result.latest.score == pytest.approx(
        rmse([y for *_, y in rows[200:]], [last_known] * 40)
    )
    assert result.latest.score > 2 * result.validation.score
    in_time = evaluate(table("day,x,y", *rows), "y", options._replace(time="day"))
    assert (in_time.validation.rows, in_time.latest) == (200, result.latest)
    assert in_time.validation.score > 2 * result.validation.score


@pytest.mark.parametrize(
    "options, message",
    [
        (Options(group="ward"), "no column 'ward'"),
        (Options(time="ward"), "no column 'ward'"),
        (Options(group="gappy"), "line 2, column 'gappy': '' is a gap, and --group needs"),
        (Options(time="gappy"), "line 2, column 'gappy': '' is a gap, and --time needs"),
        (Options(group="two"), "2 group.s., too few for folds"),
        (Options(time="two"), "too few periods for folds"),
        (Options(time="word"), "neither dates nor numbers"),
        (Options(time="x", group="word"), "too few periods that bring a new group"),
        (Options(group="y"), "the target 'y' cannot also be --group"),
    ],
)
def test_a_group_or_a_time_that_cannot_serve_is_refused(table, options, message):
    rows = [(n or "", n % 2, "uvw"[n % 3], n * n, n / 7) for n in range(30)]
    with pytest.raises(InputError, match=message):
        evaluate(table("gappy,two,word,x,y", *rows), "y", options)


def test_rows_with_no_twin_are_scored_by_themselves_too(table):
    draw = random.Random(0)
    label_of = {cell: draw.choice("ab") for cell in product(range(5), repeat=3)}
    rows = [(*cell, label_of[cell]) for cell in draw.choices(list(label_of), k=250)]
    result = evaluate(table("p,q,r,label", *rows), "label", ONE)
    assert result.validation.score > 0.85 > 0.7 > result.without_twins.score
    assert evaluate(table("u,v,label", *noisy(50)), "label", ONE).without_twins is None


def test_copies_do_not_flatter_a_given_k_unless_they_are_kept(table):
    data = table("u,v,label", *noisy(50) * 3)
    assert evaluate(data, "label", ONE).validation.score < 0.8
    assert evaluate(data, "label", ONE._replace(keep_copies=True)).validation.score > 0.95


def test_rows_that_repeat_by_nature_all_count(table):
    draw = random.Random(0)
    answers = [draw.choices(["yes", "no"], k=3) for _ in range(200)]
    result = evaluate(table("p,q,r,label", *([*row, row[0] == row[1]] for row in answers)), "label")
    assert (result.duplicates, result.validation.rows, result.validation.score) == (0, 200, 1)


def test_class_weights_find_the_rare_class(table, notes):
    draw = random.Random(0)
    rows = [(draw.gauss(1.5 * (n < 15), 1), "rare" if n < 15 else "usual") for n in range(200)]
    data = table("x,label", *rows)
    plain = evaluate(data, "label", listener=notes).validation
    assert plain.auc > 0.7 and plain.brier < 2 * 0.075 * 0.925
    assert "'rare' is rare" in notes[-1] and "--class-weight balanced" in notes[-1]
    balanced = evaluate(data, "label", Options(class_weight="balanced")).validation
    assert plain.recall["rare"] < 0.35 < 0.6 < balanced.recall["rare"]


def test_no_weight_is_advised_for_a_class_too_small_to_learn(table, notes):
    evaluate(table("x,label", *[(n, "ab"[n == 7]) for n in range(40)]), "label", listener=notes)
    assert "is rare" not in " ".join(notes)


def test_a_fold_may_keep_one_text_and_read_another_as_categories(table):
    draw = random.Random(0)
    shops = draw.choices(["shell petrol", "tesco store"], k=60)
    modes = draw.choices(["debit card blue", "credit card gold", "cash in hand"], k=60)
    rows = [(mode, f"{shop} {n}", shop[0]) for n, (mode, shop) in enumerate(zip(modes, shops))]
    assert evaluate(table("mode,note,y", *rows), "y").validation.score == 1


def test_selection_finds_the_signal_and_is_not_flattered_by_noise(table):
    draw = random.Random(0)
    names = [f"w{n}" for n in range(8)]
    rows = [[draw.random() for _ in names] for _ in range(40)]
    signal = table([*names, "label"], *([*row, "ab"[row[3] > 0.5]] for row in rows))
    result = evaluate(signal, "label", ONE, select=True, test=signal)
    assert (result.features[0], result.test.score) == ("w3", 1)
    fair, flattered = [], []
    for _ in range(3):
        noise = table([*names, "label"], *([*row, draw.choice("ab")] for row in rows))
        result = evaluate(noise, "label", ONE, select=True)
        fair.append(result.validation.score)
        chosen_on_all_rows = Options(k=1, features=result.features)
        flattered.append(evaluate(noise, "label", chosen_on_all_rows).validation.score)
    assert mean(fair) < mean(flattered) - 0.1


def test_a_test_file_may_respell_a_class_or_bring_a_new_one(table, notes):
    train = table("x,label", "0,Yes", "1,Yes", "8,No", "9,No")
    test = table("x,label", "0,YES", "9,no.", "9,Maybe", "5,")
    score = evaluate(train, "label", ONE, notes, test=test).test
    assert (score.rows, score.score, score.confusion["Maybe"]["No"]) == (3, 2 / 3, 1)
    assert score.recall == {"Maybe": 0, "No": 1, "Yes": 1}
    assert score.precision == {"No": 0.5, "Yes": 1}
    assert notes[-1].endswith("rows with no target, skipped: 1")
