"""Leakage. Does a score on held-out rows tell how kNN will do on new cases?

The usual answer: yes, if the rows were held out at random.

X13 is a tendency: a random split flatters kNN when rows come in groups, such as the visits of one
patient. A held-out visit finds the same patient's other visits among the training rows, and copies
their label. That is *leakage*, and a new patient gets no such help. Hold out whole groups, and the
score is the one that new patients get. Groups do no harm if their rows are no more alike than any
others. And if the model will only meet patients whom it knows, the random split is the fair one.
On the command line, `--group` names the column that says which rows belong together.
"""

from random import Random
from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from knnref import predict

from ..kit.claims import TENDENCY, claim, counterexample, declare, measurement
from ..kit.evidence import show
from ..kit.families import Sample, error, halves
from ..kit.strategies import labels_from, on_a_line, seeds

declare("X13", "A random split flatters kNN when rows come in groups", TENDENCY, [predict])

VISITS = 4  # For each patient.
NOISE = 0.25
STUDIES = 80  # A small study is a matter of luck, so take the mean of many.


def alike(rng, patients):
    """Rows in order of patient. A patient keeps one label, and changes little between visits."""
    return [
        ((rng.gauss(x, 0.01), rng.gauss(y, 0.01)), label)
        for (x, y), label in zip(*halves(rng, patients, noise=NOISE))
        for _ in range(VISITS)
    ]


def unrelated(rng, patients):
    """As many rows, but each visit is as new as a stranger's."""
    return list(zip(*halves(rng, patients * VISITS, noise=NOISE)))


def accuracy(training, test):
    return 1 - error(Sample(*zip(*training)), Sample(*zip(*test)), k=1)


def study(rng, visits):
    """Train on half of the 80 visits of 20 patients, and score in three ways."""
    rows = visits(rng, patients=20)
    shuffled = rng.sample(rows, len(rows))
    at_random = accuracy(shuffled[:40], shuffled[40:])
    by_patient = accuracy(rows[:40], rows[40:])
    on_new_patients = accuracy(rows[:40], visits(rng, patients=10))
    return at_random, by_patient, on_new_patients


def mean_scores(rng, visits):
    scores = [fmean(each) for each in zip(*[study(rng, visits) for _ in range(STUDIES)])]
    tests = ["rows held out at random", "whole patients held out", "new patients"]
    show(f"The accuracy of k = 1, over {STUDIES} studies:", zip(tests, zip(scores)))
    return scores


@measurement("X13")
@given(seeds)
def test_a_random_split_flatters_and_a_split_by_patient_does_not(seed):
    at_random, by_patient, on_new_patients = mean_scores(Random(seed), alike)
    assert at_random > on_new_patients + 0.2
    assert by_patient == pytest.approx(on_new_patients, abs=0.12)


@claim("X13")
@given(st.lists(labels_from(3), min_size=2, max_size=8), st.data())
def test_any_labels_at_all_score_perfectly_when_each_row_is_entered_twice(knn, labels, data):
    points, labels = on_a_line(range(len(labels))) * 2, labels * 2
    row = data.draw(st.integers(0, len(points) - 1))
    held_out, its_label = points.pop(row), labels.pop(row)
    assert knn.classify(points, labels, held_out, k=1) == its_label


@counterexample("X13")
def test_a_random_split_is_fair_when_the_visits_of_a_patient_are_unrelated():
    at_random, _, on_new_patients = mean_scores(Random(0), unrelated)
    assert at_random == pytest.approx(on_new_patients, abs=0.05)
