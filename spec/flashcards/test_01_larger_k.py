"""Flashcard 1. What does a larger k do to the decision boundary?

The card's answer: it smooths the boundary and overfits less, but may overlook a real pattern.

F1a is a tendency. A wrong label gets outvoted when many rows vote, so the specks that noise
leaves disappear. But a wider window can also swing back and forth where a narrower one did not.

F1b is a tendency. At k = 1 each training row is its own neighbour, so the training error is 0
however bad the labels are. At a large k a row's own vote barely counts, and the training error
tells the truth. Without noise there is nothing to overfit, and a larger k can widen the gap.

F1c can happen, and for a small class it must: m rows cast at most m votes, so they lose every
two-class vote once k > 2m.
"""

from random import Random

from hypothesis import given
from hypothesis import strategies as st

from knnref import majority_vote, predict, top_k

from ..kit.claims import CAN_HAPPEN, TENDENCY, claim, counterexample, declare, measurement, witness
from ..kit.families import Sample, answers, error, halves, island
from ..kit.strategies import on_a_line, seeds

declare("F1a", "A larger k smooths the boundary", TENDENCY, [predict])
declare("F1b", "A larger k overfits less", TENDENCY, [predict])
declare("F1c", "A larger k misses a pattern", CAN_HAPPEN, [top_k, majority_vote])


def label_changes(training, walk, k):
    """How often the prediction changes on a walk along the line."""
    labels = answers(training, on_a_line(walk), k)
    return sum(here != there for here, there in zip(labels, labels[1:]))


@measurement("F1a")
@given(seed=seeds, noise=st.floats(0.17, 0.23), k=st.integers(25, 35))
def test_on_noisy_labels_a_large_k_changes_its_answer_less_than_half_as_often(seed, noise, k):
    training = halves(Random(seed), rows=400, features=1, noise=noise)
    walk = [step / 300 for step in range(300)]
    assert label_changes(training, walk, k) < label_changes(training, walk, 1) / 2


@counterexample("F1a")
def test_five_neighbours_can_draw_a_rougher_boundary_than_three():
    training = Sample(on_a_line([0, 1, 3, 5, 7, 8, 12]), [1, 0, 0, 1, 1, 0, 1])
    walk = [step / 4 + 0.1 for step in range(48)]
    assert label_changes(training, walk, k=3) == 1
    assert label_changes(training, walk, k=5) == 2


def overfit(training, test, k):
    """How much worse the model does on new rows than on the rows that it was given."""
    return error(training, test, k) - error(training, training, k)


@measurement("F1b")
@given(seed=seeds, noise=st.floats(0.25, 0.35), k=st.integers(25, 35))
def test_on_noisy_labels_a_large_k_narrows_the_gap_between_training_and_test(seed, noise, k):
    rng = Random(seed)
    training, test = halves(rng, 300, noise=noise), halves(rng, 300, noise=noise)
    assert overfit(training, test, k) < overfit(training, test, 1) - 0.1


@counterexample("F1b")
def test_on_clean_labels_a_larger_k_can_widen_the_gap():
    training = Sample(on_a_line([0, 1, 9]), ["low", "low", "high"])
    test = Sample(on_a_line([2, 8]), ["low", "high"])
    assert overfit(training, test, k=3) > overfit(training, test, k=1) == 0


@witness("F1c")
def test_an_island_of_two_rows_is_seen_by_three_neighbours_and_missed_by_five(knn):
    points, labels = island(size=2, sea=3)
    assert knn.classify(points, labels, (0.4,), k=3) == "island"
    assert knn.classify(points, labels, (0.4,), k=5) == "sea"


@claim("F1c")
@given(size=st.integers(1, 5), excess=st.integers(1, 5))
def test_a_class_wins_nowhere_once_k_is_more_than_twice_its_size(knn, size, excess):
    points, labels = island(size, sea=6)
    assert "island" not in knn.predict(points, labels, points, k=2 * size + excess)
