"""Flashcard 17. What does kNN take for granted that a decision tree does not?

The card's answer: that all features matter equally. A tree looks for the few that are useful.

F17a holds if the features have the same spread. The formula treats all columns alike, so their
order never matters. But a column's say in the distances is in proportion to its variance, and
so one in grams drowns one in kilograms.

F17b is a tendency. Columns of noise go into every distance that kNN measures, while a tree just
never asks about them. On few rows, though, noise can happen to fit the labels. The tree then
stakes everything on it, and kNN does not.
"""

from collections import Counter
from itertools import product
from random import Random
from statistics import pvariance

from hypothesis import assume, given
from hypothesis import strategies as st

from knnref import Preprocessor, euclidean, predict
from knnref.check import valid_labels

from ..kit.claims import HOLDS_IF, TENDENCY, claim, counterexample, declare, measurement
from ..kit.evidence import show
from ..kit.families import Sample, answers, disagreement, error, halves
from ..kit.oracles import about
from ..kit.strategies import problems, reordered, seeds, shufflers, vectors

declare(
    "F17a", "All features count equally", HOLDS_IF, [euclidean], "the features have the same spread"
)
declare("F17b", "A tree shrugs off useless features, and kNN does not", TENDENCY, [predict])


@claim("F17a")
@given(problems(), shufflers)
def test_no_column_is_favoured_for_its_position(knn, problem, shuffler):
    points, labels, query, k = problem
    order = reordered(range(len(query)), shuffler)
    query, *points = [[point[i] for i in order] for point in [query, *points]]
    assert knn.classify(points, labels, query, k) in valid_labels(*problem)


def say(column):
    """What a column adds to the squared distance, on average over all pairs of rows."""
    return sum(euclidean([a], [b]) ** 2 for a, b in product(column, repeat=2)) / len(column) ** 2


@claim("F17a")
@given(vectors(4, widths=(2, 3)))
def test_a_columns_say_is_twice_its_variance_so_standardising_makes_them_equal(points):
    assume(all(len(set(column)) > 1 for column in zip(*points)))  # A constant has no spread.
    for column in zip(*points):
        assert say(column) == about(2 * pvariance(column))
    for column in zip(*Preprocessor("standard").fit_transform(points)):
        assert say(column) == about(2)


@counterexample("F17a")
def test_a_change_of_unit_changes_the_answer(knn):
    labels = ["same height", "same weight"]
    in_kg = knn.classify([(170, 71), (180, 70)], labels, (170, 70), k=1)
    in_g = knn.classify([(170, 71_000), (180, 70_000)], labels, (170, 70_000), k=1)
    show("Is 1 kg or 10 cm the nearer?", {"weight in": ["kg", "g"], "nearest": [in_kg, in_g]})
    assert [in_kg, in_g] == labels


def grow_tree(rows, depth=2):
    """A small decision tree, as a function of a point. `rows` are pairs of point and label."""

    def mistakes(part):
        return len(part) - max(Counter(label for _, label in part).values())

    def split(column, cut):
        return [r for r in rows if r[0][column] < cut], [r for r in rows if r[0][column] >= cut]

    if depth == 0 or mistakes(rows) == 0:
        return lambda point: Counter(label for _, label in rows).most_common(1)[0][0]
    columns = [sorted(set(values)) for values in zip(*[point for point, _ in rows])]
    questions = [(i, (a + b) / 2) for i, xs in enumerate(columns) for a, b in zip(xs, xs[1:])]
    column, cut = min(questions, key=lambda question: sum(map(mistakes, split(*question))))
    below, above = [grow_tree(part, depth - 1) for part in split(column, cut)]
    return lambda point: below(point) if point[column] < cut else above(point)


def tree_error(training, test):
    return disagreement(map(grow_tree(list(zip(*training))), test.points), test.labels)


@measurement("F17b")
@given(seed=seeds, noise_columns=st.integers(25, 35))
def test_columns_of_noise_hurt_knn_and_barely_touch_a_tree(seed, noise_columns):
    rng = Random(seed)
    noisy = halves(rng, 80, 1 + noise_columns), halves(rng, 400, 1 + noise_columns)
    clean = [sample.columns([0]) for sample in noisy]
    by_knn, by_tree = (
        [error(*clean, k=1), error(*noisy, k=1)],
        [tree_error(*clean), tree_error(*noisy)],
    )
    show(
        "The error on 80 rows with one useful column:",
        {"columns of noise": [0, noise_columns], "kNN": by_knn, "a tree": by_tree},
    )
    assert by_knn[1] > by_knn[0] + 0.15
    assert by_tree[1] < by_tree[0] + 0.02


@counterexample("F17b")
def test_noise_that_happens_to_fit_the_labels_fools_the_tree_and_not_knn():
    training = Sample([(0, 0), (10, 1), (20, 0)], ["sea", "island", "sea"])
    test = Sample([(10, 0)], ["island"])
    assert tree_error(training.columns([0]), test.columns([0])) == 0
    assert tree_error(training, test) == 1
    assert answers(training, test.points, k=1) == ["island"]
