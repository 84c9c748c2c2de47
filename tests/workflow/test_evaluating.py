"""`evaluate` is flattered by no choice and by no copy."""

import random
from statistics import mean

from knnref import KNeighborsClassifier, Preprocessor, datasets
from knnref.selection import confusion_matrix, cross_validate, make_folds
from knnref.tables import read_table
from knnref.workflow import Options, evaluate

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


def test_copies_change_neither_the_choice_nor_the_score(table, notes):
    rows = noisy(50)
    clean = evaluate(table("u,v,label", *rows), "label")
    copied = evaluate(table("u,v,label", *rows * 3), "label", listener=notes)
    assert copied == clean._replace(duplicates=100)
    assert any(note.endswith("skipped: 100 (--keep-copies)") for note in notes)


def test_copies_do_not_flatter_a_given_k_unless_they_are_kept(table):
    data = table("u,v,label", *noisy(50) * 3)
    assert evaluate(data, "label", ONE).validation.score < 0.8
    assert evaluate(data, "label", ONE._replace(keep_copies=True)).validation.score > 0.95


def test_rows_that_repeat_by_nature_all_count(table):
    draw = random.Random(0)
    answers = [draw.choices(["yes", "no"], k=3) for _ in range(200)]
    result = evaluate(table("p,q,r,label", *([*row, row[0] == row[1]] for row in answers)), "label")
    assert (result.duplicates, result.validation.rows, result.validation.score) == (0, 200, 1)


def test_class_weights_find_the_rare_class(table):
    draw = random.Random(0)
    rows = [(draw.gauss(1.5 * (n < 15), 1), "rare" if n < 15 else "usual") for n in range(200)]
    data = table("x,label", *rows)
    plain = evaluate(data, "label").validation
    balanced = evaluate(data, "label", Options(class_weight="balanced")).validation
    assert plain.recall["rare"] < 0.35 < 0.6 < balanced.recall["rare"]


def test_selection_finds_the_signal_and_is_not_flattered_by_noise(table):
    draw = random.Random(0)
    names = [f"w{n}" for n in range(8)]
    rows = [[draw.random() for _ in names] for _ in range(40)]
    signal = table([*names, "label"], *([*row, "ab"[row[3] > 0.5]] for row in rows))
    result = evaluate(signal, "label", ONE, select=True, test=signal)
    assert (result.features[0], result.test.score) == ("w3", 1)
    noise = table([*names, "label"], *([*row, draw.choice("ab")] for row in rows))
    result = evaluate(noise, "label", ONE, select=True)
    chosen_on_all_rows = evaluate(noise, "label", Options(k=1, features=result.features))
    assert result.validation.score < chosen_on_all_rows.validation.score - 0.1


def test_a_test_file_may_respell_a_class_or_bring_a_new_one(table, notes):
    train = table("x,label", "0,Yes", "1,Yes", "8,No", "9,No")
    test = table("x,label", "0,YES", "9,no.", "9,Maybe", "5,")
    score = evaluate(train, "label", ONE, notes, test=test).test
    assert (score.rows, score.score, score.confusion["Maybe"]["No"]) == (3, 2 / 3, 1)
    assert score.recall == {"Maybe": 0, "No": 1, "Yes": 1}
    assert score.precision == {"No": 0.5, "Yes": 1}
    assert notes[-1].endswith("rows with no target, skipped: 1")
