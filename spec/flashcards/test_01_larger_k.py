"""Flashcard 1. What does a larger k do to the decision boundary?

The card's answer: it smooths the boundary and overfits less, but may overlook a real pattern.

F1a is a tendency. A wrong label gets outvoted when many rows vote, so the specks that noise
leaves disappear while the true boundary stays. But a wider window can also swing back and forth
where a narrower one did not.

F1b is a tendency. At k = 1 each training row is its own neighbour, so the training error is 0
however bad the labels are, and the test error is high. A larger k closes that gap and lowers the
test error, up to a point. This is the trade between bias and variance. *Variance* is how much an
answer changes from one training set to the next, and more voters lower it. *Bias* is how far the
average answer lies from the truth, and more voters raise it, since they come from farther away.
Without noise there is nothing to overfit, and a larger k can widen the gap.

F1c can happen, and for a small class it must: m rows cast at most m votes, so they lose every
two-class vote once k > 2m. beyond/test_class_imbalance.py goes on from here.
"""

from random import Random
from statistics import fmean, pvariance

from hypothesis import given
from hypothesis import strategies as st

from knnref import majority_vote, nearest_neighbors, predict, score, top_k

from ..kit.claims import CAN_HAPPEN, TENDENCY, claim, counterexample, declare, measurement, witness
from ..kit.evidence import show
from ..kit.families import WAVE, Sample, answers, cloud, error, halves, island, line, noisy
from ..kit.strategies import on_a_line, seeds

declare("F1a", "A larger k smooths the boundary", TENDENCY, [predict])
declare("F1b", "A larger k overfits less", TENDENCY, [predict])
declare("F1c", "A larger k misses a pattern", CAN_HAPPEN, [top_k, majority_vote])


def label_changes(labels):
    return sum(here != there for here, there in zip(labels, labels[1:]))


@measurement("F1a")
@given(seed=seeds, noise=st.sampled_from([0.2, 0.15]))
def test_on_noisy_labels_a_large_k_removes_the_specks_and_keeps_the_boundary(seed, noise):
    training, ks = halves(Random(seed), rows=400, features=1, noise=noise), [1, 3, 9, 35]
    walks = {k: answers(training, line(200), k) for k in ks}
    changes = {k: label_changes(walks[k]) for k in ks}
    show(
        f"A walk across one true boundary, with {noise:.0%} of 400 labels flipped:",
        {"k": ks, "changes of label": changes.values()},
    )
    assert changes[35] < changes[1] / 2
    assert walks[35][:100].count("no") > 70 and walks[35][100:].count("yes") > 70


@counterexample("F1a")
def test_five_neighbours_can_draw_a_rougher_boundary_than_three():
    training = Sample(on_a_line([0, 1, 3, 5, 7, 8, 12]), [1, 0, 0, 1, 1, 0, 1])
    walk = on_a_line(step / 4 + 0.1 for step in range(48))
    walks = {f"k = {k}": "".join(map(str, answers(training, walk, k))) for k in (3, 5)}
    show("The answers from left to right:", {k: [labels] for k, labels in walks.items()})
    assert [label_changes(labels) for labels in walks.values()] == [1, 2]


@measurement("F1b")
@given(seed=seeds, noise=st.sampled_from([0.2, 0.25]))
def test_on_noisy_labels_a_larger_k_closes_the_gap_and_lowers_the_test_error(seed, noise):
    rng, world, ks = Random(seed), noisy(2, lambda x, y: x > 0.5, noise), [1, 5, 35, 299]
    training, new_points = world.sample(rng, 300), cloud(rng, 200, 2)
    on_training = {k: error(training, training, k) for k in ks}
    on_test = {k: world.error(training, new_points, k) for k in ks}
    show(
        f"300 rows with {noise:.0%} of the labels flipped, so the Bayes error is {noise}:",
        {"k": ks, "training error": on_training.values(), "test error": on_test.values()},
    )
    assert on_test[35] - on_training[35] < on_test[1] - on_training[1] - 0.1
    assert on_test[35] < on_test[1]
    assert on_test[35] < on_test[299]  # Too large a k underfits.


@measurement("F1b")
@given(seeds)
def test_a_larger_k_trades_variance_for_bias(seed):
    rng, ks = Random(seed), [1, 5, 20, 50, 90]
    trainings = [WAVE.sample(rng, 100) for _ in range(40)]
    bias, variance = dict.fromkeys(ks, 0), dict.fromkeys(ks, 0)
    for point in line(10):
        rankings = [nearest_neighbors(*training, point, k=100) for training in trainings]
        for k in ks:
            estimates = [score("yes", top_k(ranked, k)) / k for ranked in rankings]
            bias[k] += (fmean(estimates) - WAVE.chance(*point)) ** 2 / 10
            variance[k] += pvariance(estimates) / 10
    total = {k: bias[k] + variance[k] for k in ks}
    show(
        'The share of "yes" votes against its true chance, over 40 training sets of 100 rows:',
        {"k": ks, "bias²": bias.values(), "variance": variance.values(), "sum": total.values()},
    )
    assert variance[1] > variance[5] > variance[20] > variance[90]
    assert bias[5] < bias[50] < bias[90]
    assert total[20] < min(total[1], total[90]) / 2


def overfit(training, test, k):
    """How much worse the model does on new rows than on the rows that it was given."""
    return error(training, test, k) - error(training, training, k)


@counterexample("F1b")
def test_on_clean_labels_a_larger_k_can_widen_the_gap():
    training = Sample(on_a_line([0, 1, 9]), ["low", "low", "high"])
    test = Sample(on_a_line([2, 8]), ["low", "high"])
    assert overfit(training, test, k=3) > overfit(training, test, k=1) == 0


@witness("F1c")
def test_an_island_of_two_rows_is_seen_by_three_neighbours_and_missed_by_five(knn):
    points, labels = island(size=2, sea=3)
    answer = {k: knn.classify(points, labels, (0.4,), k) for k in (3, 5)}
    show("In the middle of the island:", {"k": answer, "answer": answer.values()})
    assert answer == {3: "island", 5: "sea"}


@claim("F1c")
@given(size=st.integers(1, 5), excess=st.integers(1, 5))
def test_a_class_wins_nowhere_once_k_is_more_than_twice_its_size(knn, size, excess):
    points, labels = island(size, sea=6)
    assert "island" not in knn.predict(points, labels, points, k=2 * size + excess)
