"""Flashcard 3. Does the choice of k matter less on a large data set, or on a small one?

The card's answer: on a large one.

F3 is a tendency, and it needs clean labels. Two values of k then disagree only in a strip along
the true boundary, and more rows make that strip thinner. With noisy labels it fails. However
many rows there are, k = 1 copies a wrong label as often as labels are wrong, while a large k
outvotes it.
"""

from random import Random
from statistics import fmean

from hypothesis import given
from hypothesis import strategies as st

from knnref import predict

from ..kit.claims import TENDENCY, counterexample, declare, measurement
from ..kit.families import answers, cloud, disagreement, halves
from ..kit.strategies import seeds

declare("F3", "With more data, the choice of k matters less", TENDENCY, [predict])


def effect_of_k(rng, rows, k, queries, noise=0.0):
    """The share of new points on which k neighbours and one neighbour disagree."""
    training, new_points = halves(rng, rows, noise=noise), cloud(rng, queries, 2)
    return disagreement(answers(training, new_points, 1), answers(training, new_points, k))


@measurement("F3")
@given(seed=seeds, k=st.integers(15, 19))
def test_on_clean_labels_k_matters_less_with_800_rows_than_with_25(seed, k):
    rng = Random(seed)
    # A sample of 25 rows is a matter of luck, so take the mean of many.
    with_few = fmean(effect_of_k(rng, rows=25, k=k, queries=25) for _ in range(80))
    with_many = effect_of_k(rng, rows=800, k=k, queries=200)
    assert with_many < with_few - 0.02


@counterexample("F3")
def test_when_a_fifth_of_the_labels_are_wrong_k_still_decides_a_fifth_of_the_answers():
    assert 0.13 < effect_of_k(Random(0), rows=2000, k=15, queries=150, noise=0.2) < 0.3
