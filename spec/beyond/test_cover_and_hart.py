"""Cover and Hart's bound (1967). How much worse is one neighbour than the best possible rule?

Their answer: it makes at most twice the errors. The best rule's error is the *Bayes error*, R*.
With M classes, the error R of 1-NN obeys R* ≤ R ≤ R* · (2 − R* · M / (M − 1)).

X3 holds if the data is so plentiful that the nearest row is practically at the query. Their two
labels are then independent draws from the same class probabilities p, and differ with probability
1 − Σ pᵢ². The best rule errs with probability 1 − max pᵢ, which is never more. The gap is widest
when the other classes are equally likely, and that gives the upper bound. With few rows there is
no such promise.
"""

from fractions import Fraction
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from knnref import predict

from ..kit.claims import HOLDS_IF, claim, counterexample, declare, measurement
from ..kit.evidence import show
from ..kit.families import Sample, error, halves
from ..kit.strategies import labels_from, on_a_line, seeds

declare(
    "X3", "1-NN has at most twice the Bayes error", HOLDS_IF, [predict], "there are very many rows"
)

# A small world has a few places on a line. Each has an urn, from which its labels are drawn.
urns = st.lists(labels_from(3), min_size=1, max_size=6)


def upper_bound(bayes_error, classes):
    return bayes_error * (2 - bayes_error * Fraction(classes, classes - 1))


@claim("X3")
@given(st.lists(urns, min_size=1, max_size=3))
def test_with_a_row_at_every_place_the_exact_error_is_within_the_bounds(knn, world):
    places = on_a_line(range(len(world)))
    bayes_error = nearest_error = 0
    for here, urn in enumerate(world):
        # The best rule answers the urn's commonest label.
        bayes_error += (1 - Fraction(max(map(urn.count, urn)), len(urn))) / len(world)
        # Try each label that the training row here might have, against each that the query might.
        for drawn in urn:
            labels = [drawn if place == here else "from elsewhere" for place in range(len(world))]
            answer = knn.classify(places, labels, places[here], k=1)
            nearest_error += Fraction(len(urn) - urn.count(answer), len(urn) ** 2 * len(world))
    assert bayes_error <= nearest_error <= upper_bound(bayes_error, classes=3)


@measurement("X3")
@given(seed=seeds, noise=st.sampled_from([0.2, 0.15, 0.25, 0.3]))
def test_when_labels_are_flipped_at_random_the_error_sits_at_the_upper_bound(seed, noise):
    rng = Random(seed)
    # The best rule errs only on the flipped labels, so R* is the noise.
    errors = [error(halves(rng, 100, 1, noise), halves(rng, 100, 1, noise), k=1) for _ in range(25)]
    measured, bound = sum(errors) / 25, upper_bound(noise, classes=2)
    show("On 100 rows:", {"Bayes error": [noise], "1-NN": [measured], "upper bound": [bound]})
    assert measured == pytest.approx(bound, abs=0.07)


@counterexample("X3")
def test_with_two_rows_it_errs_where_the_best_rule_never_does():
    # The class is the sign of x, so R* = 0, and so is the bound.
    training = Sample(on_a_line([-1, 9]), ["negative", "positive"])
    test = Sample(on_a_line([1]), ["positive"])
    assert error(training, test, k=1) > upper_bound(0, classes=2)
