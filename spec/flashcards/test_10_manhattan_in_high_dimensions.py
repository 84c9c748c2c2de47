"""Flashcard 10. When is Manhattan distance the better choice?

The card's answer: when there are many features.

F10 is a tendency. With many independent features all distances grow alike, and Manhattan keeps
more contrast between the nearest point and the farthest (Aggarwal, Hinneburg and Keim, 2001).
But contrast is not accuracy. Squaring makes Euclidean distance dread one large difference and
forgive many small ones. Which of those marks a stranger depends on the data, not on its width.
"""

from random import Random
from statistics import fmean

from hypothesis import given
from hypothesis import strategies as st

from knnref import euclidean, manhattan, predict

from ..kit.claims import TENDENCY, counterexample, declare, measurement, worked_example
from ..kit.families import cloud, contrast
from ..kit.strategies import seeds

declare("F10", "Manhattan is better in high dimensions", TENDENCY, [manhattan, euclidean])

ORIGIN = (0,) * 100
OFF_A_LITTLE_EVERYWHERE = (1,) * 100  # Manhattan 100, Euclidean 10.
OFF_A_LOT_IN_ONE = (50,) + (0,) * 99  # Manhattan 50, Euclidean 50.


@measurement("F10")
@given(seed=seeds, features=st.integers(50, 100))
def test_manhattan_keeps_more_contrast_in_a_wide_cloud(seed, features):
    rng = Random(seed)
    clouds = [cloud(rng, 30, features) for _ in range(40)]

    def mean_contrast(distance):
        return fmean(contrast(distance, query, points) for query, *points in clouds)

    assert mean_contrast(manhattan) > 1.05 * mean_contrast(euclidean)


@worked_example("F10")
def test_manhattan_is_right_when_noise_is_one_wild_reading():
    points, labels = [OFF_A_LOT_IN_ONE, OFF_A_LITTLE_EVERYWHERE], ["twin", "stranger"]
    assert predict(points, labels, [ORIGIN], 1, manhattan) == ["twin"]
    assert predict(points, labels, [ORIGIN], 1, euclidean) == ["stranger"]


@counterexample("F10")
def test_manhattan_is_wrong_when_noise_is_a_little_jitter_in_every_reading():
    points, labels = [OFF_A_LITTLE_EVERYWHERE, OFF_A_LOT_IN_ONE], ["twin", "stranger"]
    assert predict(points, labels, [ORIGIN], 1, manhattan) == ["stranger"]
    assert predict(points, labels, [ORIGIN], 1, euclidean) == ["twin"]
    assert contrast(manhattan, ORIGIN, points) < contrast(euclidean, ORIGIN, points)
