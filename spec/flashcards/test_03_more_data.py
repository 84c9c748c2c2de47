"""Flashcard 3. Does the choice of k matter less on a large data set, or on a small one?

The card's answer: on a large one.

F3 is a tendency. With more rows, the k nearest lie closer to the query, so two values of k poll
nearly the same spot and come to agree. That is so even when labels are noisy, as long as both are
large enough to outvote the noise. A very small k is the exception. However many rows there are,
k = 1 copies a wrong label as often as labels are wrong, so its disagreement has a floor.
"""

from random import Random
from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from knnref import predict

from ..kit.claims import TENDENCY, counterexample, declare, measurement
from ..kit.evidence import show
from ..kit.families import answers, cloud, disagreement, halves
from ..kit.strategies import seeds

declare("F3", "With more data, the choice of k matters less", TENDENCY, [predict])

SIZES = [25, 50, 100, 200]


def effect_of_k(rng, ks, noise, runs):
    """For each size of training set, the share of new points on which two values of k disagree."""

    def one_run(rows):
        training, new_points = halves(rng, rows, features=1, noise=noise), cloud(rng, 10, 1)
        return disagreement(*[answers(training, new_points, k) for k in ks])

    # A small sample is a matter of luck, so take the mean of many.
    effect = {rows: fmean(one_run(rows) for _ in range(runs)) for rows in SIZES}
    show(
        f"k = {ks[0]} against k = {ks[1]}, with {noise:.0%} of labels flipped, over {runs} runs:",
        {"rows": SIZES, "disagreement": [f"{share:.0%}" for share in effect.values()]},
    )
    return effect


@measurement("F3")
@given(seed=seeds, noise=st.sampled_from([0.2, 0.1, 0.0]))
def test_two_large_values_of_k_come_to_agree_as_rows_are_added(seed, noise):
    effect = effect_of_k(Random(seed), (15, 21), noise, runs=50)
    assert effect[200] < effect[25] / 2


@counterexample("F3")
def test_with_one_neighbour_the_disagreement_stops_falling_at_the_share_of_wrong_labels():
    effect = effect_of_k(Random(0), (1, 15), noise=0.2, runs=250)
    assert effect[25] > 0.25
    assert [effect[100], effect[200]] == pytest.approx([0.2, 0.2], abs=0.025)
