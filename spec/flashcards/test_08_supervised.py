"""Flashcard 8. Is kNN supervised or unsupervised?

The card's answer: supervised, because it learns from labelled examples.

F8 holds. kNN never invents a class: every answer is one of the training labels. Rename the
classes and the answers are renamed with them. Only a draw can break that pattern, because
a rule for draws may look at the names.
"""

import pytest
from hypothesis import assume, given

from knnref import InputError, predict
from knnref.check import valid_labels

from ..kit.claims import HOLDS, claim, declare, worked_example
from ..kit.strategies import problems, reordered, shufflers

declare("F8", "kNN is supervised", HOLDS, [predict])


@claim("F8")
@given(problems())
def test_the_answer_is_one_of_the_training_labels(knn, problem):
    assert knn.classify(*problem) in problem.labels


@claim("F8")
@given(problems(), shufflers)
def test_renaming_the_classes_renames_the_answer(knn, problem, shuffler):
    assume(len(valid_labels(*problem)) == 1)  # Try another problem if a tie could decide this one.
    classes = sorted(set(problem.labels))
    rename = dict(zip(classes, reordered(classes, shuffler)))
    renamed = problem._replace(labels=[rename[label] for label in problem.labels])
    assert knn.classify(*renamed) == rename[knn.classify(*problem)]


@worked_example("F8")
def test_a_row_without_a_label_is_refused():
    with pytest.raises(InputError, match="label"):
        predict([(0,), (1,)], ["only one"], [(1,)], k=1)
