"""Flashcard 5. What are the weaknesses of kNN?

The card's answer: it makes no model, k is often picked arbitrarily, it is slow to classify, and
gaps, outliers and categories all need preprocessing.

F5a holds. Nothing is distilled from the rows as a whole. A prediction depends on the k nearest
alone, and in a close vote any one of them can change it.

F5b can happen. Validation may score two values of k alike although they predict differently.

F5c holds if every row is scanned, as in the textbook: n distances for each new point. An index
finds the same neighbours from far fewer, when there are few features. With one feature a sorted
list will do, and knnref/search/kdtree.py carries the idea to several.

F5d holds if the distance needs every coordinate, as the Euclidean does. A stand-in such as -999 is
worse than an error, since it silently sends its row far away. Filling in a typical value brings
the row back. Gower's distance needs no such help: it compares the columns that both rows have.

F5e can happen. One wild value takes up nearly all of a column's range, so scaling by the range
squeezes the other rows together. The quartiles ignore it.

F5f can happen. Numbering categories invents distances between them, and the answer then depends
on the numbering. With a 0/1 column for each category, all are equally far apart.
"""

import math
from bisect import bisect
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from knnref import InputError, KNeighborsClassifier, Preprocessor, predict
from knnref.selection import choose_k

from ..kit.claims import CAN_HAPPEN, HOLDS, HOLDS_IF, claim, counterexample, declare, witness
from ..kit.evidence import show
from ..kit.families import Counting, cloud
from ..kit.strategies import CLASSES, labels_from, odd_numbers, on_a_line, problems

declare("F5a", "kNN makes no model", HOLDS, [KNeighborsClassifier.fit])
declare("F5b", "Validation leaves the choice of k arbitrary", CAN_HAPPEN, [choose_k])
declare("F5c", "Classifying is slow", HOLDS_IF, [predict], "every row is scanned")
declare(
    "F5d", "Gaps need preprocessing", HOLDS_IF, [Preprocessor], "the distance needs every value"
)
declare("F5e", "An outlier spoils the scaling of its column", CAN_HAPPEN, [Preprocessor])
declare("F5f", "The numbering of nominal values decides the answer", CAN_HAPPEN, [Preprocessor])


@claim("F5a")
@given(problems(untied=True))
def test_the_k_nearest_rows_alone_give_the_same_answer_as_all_the_rows(problem):
    points, labels, query, k = problem
    nearest = sorted(zip(points, labels), key=lambda row: math.dist(query, row[0]))[:k]
    from_all = KNeighborsClassifier(k).fit(points, labels)
    from_nearest = KNeighborsClassifier(k).fit(*zip(*nearest))
    assert from_nearest.explain(query).scores == from_all.explain(query).scores


@claim("F5a")
@given(problems(k=odd_numbers, untied=True), st.data())
def test_any_one_of_the_k_nearest_can_tip_the_vote(knn, problem, data):
    points, _, query, k = problem
    points = sorted(points, key=lambda point: math.dist(query, point))
    row = data.draw(st.integers(0, k - 1))
    others = [["ash", "elm"][n % 2] for n in range(len(points) - 1)]  # So k − 1 of them draw.
    for label in "ash", "elm":
        assert knn.classify(points, [*others[:row], label, *others[row:]], query, k) == label


def assert_validation_cannot_choose(size, gap):
    """Two far-apart groups validate perfectly at k = 1 and 3, which differ in between them."""
    loose, tight = [-4 * step for step in range(size)], [gap + step for step in range(size)]
    points, labels = on_a_line(loose + tight), ["loose"] * size + ["tight"] * size
    validation = choose_k(KNeighborsClassifier(), points, labels, ks=[1, 3], folds="loo")
    assert validation.scores == {"uniform": {1: 1.0, 3: 1.0}}
    between = [predict(points, labels, [(gap / 2 - 0.25,)], k)[0] for k in (1, 3)]
    assert between == ["loose", "tight"]
    return {"k": [1, 3], "accuracy": validation.scores["uniform"].values(), "answer": between}


@witness("F5b")
def test_two_values_of_k_validate_alike_and_predict_differently():
    show("Between two groups of three rows:", assert_validation_cannot_choose(size=3, gap=10))


@claim("F5b")
@given(size=st.integers(3, 8), gap=st.integers(10, 1000))
def test_they_do_so_for_groups_of_any_size(size, gap):
    assert_validation_cannot_choose(size, gap)


@claim("F5c")
@given(problems())
def test_the_textbook_measures_the_distance_to_every_row(problem):
    points, labels, query, k = problem
    distance = Counting()
    predict(points, labels, [query], k, distance)
    assert distance.calls == len(points)


@counterexample("F5c")
def test_with_one_feature_a_sorted_list_finds_the_nearest_of_2000_rows_from_two_distances():
    points, query = sorted(cloud(Random(0), rows=2000, features=1)), (0.5,)
    place = bisect(points, query)
    either_side = points[place - 1 : place + 1]
    assert predict(either_side, either_side, [query], k=1) == predict(points, points, [query], k=1)


@claim("F5d")
@given(problems(), st.sampled_from([None, math.nan]))
def test_a_gap_is_refused(problem, gap):
    points, labels, query, k = problem
    with_gap = (gap, *query[1:])
    with pytest.raises(InputError):
        predict([with_gap, *points[1:]], labels, [query], k)
    with pytest.raises(InputError):
        predict(points, labels, [with_gap], k)


def nearest_after(steps, rows, labels, query):
    """The label of the nearest row, once the preprocessor `steps` has learnt from the rows."""
    return predict(steps.fit_transform(rows), labels, steps.transform([query]), k=1)[0]


@claim("F5d")
@given(age=st.integers(20, 80), height=st.integers(150, 200))
def test_a_stand_in_hides_the_nearest_row_and_a_typical_value_restores_it(age, height):
    labels, query = ["twin", "other", "other"], (age, height)
    others = [(age - 5, height + 20), (age + 5, height - 20)]
    as_given = Preprocessor(scale="none")
    assert nearest_after(as_given, [(-999, height), *others], labels, query) == "other"
    assert nearest_after(as_given, [(None, height), *others], labels, query) == "twin"


@counterexample("F5d")
def test_gowers_distance_finds_the_twin_with_its_gap_left_in():
    rows, labels = [(None, 170), (35, 190), (45, 150)], ["twin", "other", "other"]
    assert KNeighborsClassifier(1, metric="gower").fit(rows, labels).predict([(40, 170)]) == [
        "twin"
    ]


def answers_beside(outlier):
    """The first column tells the classes apart, and the second is irrelevant. "low" is right."""
    rows = [(0, 0), (1, 1), (2, 4), (8, 2), (9, 3), (outlier, 4)]
    labels, query = ["low"] * 3 + ["high"] * 3, (1, 2)
    return [
        nearest_after(Preprocessor(scale), rows, labels, query) for scale in ("range", "robust")
    ]


@witness("F5e")
def test_typing_1000_for_10_spoils_range_scaling_but_not_robust_scaling():
    clean, spoilt = answers_beside(10), answers_beside(1000)
    show("The answer:", {"scaling": ["range", "robust"], "with 10": clean, "with 1000": spoilt})
    assert (clean, spoilt) == (["low", "low"], ["high", "low"])


@claim("F5e")
@given(st.floats(100, 1e100))
def test_so_does_any_large_outlier(outlier):
    assert answers_beside(outlier) == ["high", "low"]


@witness("F5f")
def test_renumbering_the_colours_changes_the_answer():
    def answer_for_green(red, green, blue):
        return predict([(red,), (blue,)], ["warm", "cold"], [(green,)], k=1)

    answers = answer_for_green(red=1, green=0, blue=2) + answer_for_green(red=2, green=0, blue=1)
    show("With green as 0:", {"red": [1, 2], "blue": [2, 1], "green is": answers})
    assert answers == ["warm", "cold"]


@claim("F5f")
@given(st.permutations(range(3)))
def test_codes_favour_whichever_category_is_numbered_next(codes):
    ash, birch, cedar = (2**code for code in codes)  # 1, 2 and 4, so that no two gaps are equal.
    next_to_cedar = "ash" if abs(ash - cedar) < abs(birch - cedar) else "birch"
    assert predict([(ash,), (birch,)], ["ash", "birch"], [(cedar,)], k=1) == [next_to_cedar]


trees = st.tuples(labels_from(4), st.integers(1, 5))  # A kind and a height.


@claim("F5f")
@given(st.lists(trees, min_size=2, max_size=8), st.permutations(range(4)))
def test_with_a_column_for_each_category_the_numbering_never_matters(forest, renumbering):
    def nearest_row(codes):
        query, *rows = [(codes[CLASSES.index(kind)], height) for kind, height in forest]
        return nearest_after(Preprocessor(categorical=[0]), rows, range(len(rows)), query)

    assert nearest_row(renumbering) == nearest_row([0, 1, 2, 3])
