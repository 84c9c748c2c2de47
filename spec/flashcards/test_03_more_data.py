"""Flashcard 3. Does the choice of k matter less on a large data set, or on a small one?

The card's answer: on a large one.

F3 is a tendency. With more rows, the k nearest lie closer to the query, so two values of k poll
nearly the same spot and come to agree. That is so even when labels are noisy, as long as both are
large enough to outvote the noise. A very small k is the exception. However many rows there are,
k = 1 copies a wrong label as often as labels are wrong.
"""

from random import Random
from statistics import fmean

from hypothesis import given
from hypothesis import strategies as st

from knnref import predict

from ..kit.claims import TENDENCY, counterexample, declare, measurement
from ..kit.evidence import show
from ..kit.families import answers, cloud, disagreement, halves
from ..kit.strategies import seeds

declare("F3", "With more data, the choice of k matters less", TENDENCY, [predict])

SIZES = [25, 200, 2000]


def effect_of_k(rng, rows, ks, noise):
    """The share of new points on which two values of k disagree."""
    shares = []
    for _ in range(2000 // rows):  # A small sample is a matter of luck, so take the mean of many.
        training, new_points = halves(rng, rows, noise=noise), cloud(rng, 20 + rows // 8, 2)
        shares.append(disagreement(*[answers(training, new_points, k) for k in ks]))
    return fmean(shares)


@measurement("F3")
@given(seed=seeds, noise=st.sampled_from([0.2, 0.1, 0.0]))
def test_k_15_and_k_21_come_to_agree_as_rows_are_added(seed, noise):
    rng = Random(seed)
    effect = {rows: effect_of_k(rng, rows, (15, 21), noise) for rows in SIZES}
    show(f"With {noise:.0%} of labels flipped:", {"rows": SIZES, "disagreement": effect.values()})
    assert effect[2000] < effect[25] / 2


@counterexample("F3")
def test_k_1_goes_on_disagreeing_with_k_15_as_often_as_labels_are_wrong():
    effect = {rows: effect_of_k(Random(0), rows, (1, 15), noise=0.2) for rows in SIZES}
    show("With 20% of labels flipped:", {"rows": SIZES, "disagreement": effect.values()})
    assert 0.13 < effect[2000] < 0.3
