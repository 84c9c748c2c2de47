"""Flashcard 10. When is Manhattan distance the better choice?

The card's answer: when there are many features.

F10 is a tendency, and it needs noise with heavy tails: readings that are now and then wildly off.
The more features there are, the surer a row is to hold a wild one. Squaring lets that one
difference drown all the others, so Euclidean distance suffers more. When the noise is Gaussian,
Manhattan is no better.

The usual argument is that Manhattan keeps more contrast between the nearest row and the farthest
(Aggarwal, Hinneburg and Keim, 2001). That proves nothing alone: squaring the Euclidean distance
raises the contrast even more, and changes no neighbour.
"""

import math
from random import Random

from hypothesis import given

from knnref import euclidean, manhattan, predict

from ..kit.claims import TENDENCY, counterexample, declare, measurement, worked_example
from ..kit.evidence import show
from ..kit.families import cloud, contrast, disagreement
from ..kit.strategies import seeds

declare("F10", "Manhattan is better in high dimensions", TENDENCY, [manhattan, euclidean])

FEATURES = [2, 60]


def errors(noise, features, distances):
    """The error of 1-NN under each distance, on two classes that differ a little in each feature.

    The gap between the classes shrinks as features are added, so that the task stays hard.
    """
    labels, gap = [0, 1] * 3, 5 / math.sqrt(features)
    guesses = {distance: [] for distance in distances}
    for _ in range(100):
        points, new_points = [
            [[label * gap + noise() for _ in range(features)] for label in labels] for _ in range(2)
        ]
        for distance in distances:
            guesses[distance] += predict(points, labels, new_points, 1, distance)
    return [disagreement(guesses[distance], labels * 100) for distance in distances]


def manhattans_lead(caption, noise):
    """How much less Manhattan errs than Euclidean distance, with few features and with many."""
    by_l1, by_l2 = zip(*[errors(noise, features, [manhattan, euclidean]) for features in FEATURES])
    show(caption, {"features": FEATURES, "Manhattan": by_l1, "Euclidean": by_l2})
    return [l2 - l1 for l1, l2 in zip(by_l1, by_l2)]


@measurement("F10")
@given(seeds)
def test_with_heavy_tails_manhattan_pulls_ahead_as_features_are_added(seed):
    rng = Random(seed)
    with_few, with_many = manhattans_lead(
        "The error when one reading in 20 has 20 times the usual noise:",
        lambda: rng.gauss(0, 10 if rng.random() < 0.05 else 0.5),
    )
    assert with_many > max(with_few, 0) + 0.05


@counterexample("F10")
def test_with_gaussian_noise_it_does_not():
    rng = Random(0)
    _, with_many = manhattans_lead("The error under Gaussian noise:", lambda: rng.gauss(0, 1))
    assert with_many <= 0


@worked_example("F10")
def test_more_contrast_need_not_mean_better_neighbours():
    def squared(x, y):
        return euclidean(x, y) ** 2

    query, *points = cloud(Random(0), rows=50, features=100)
    contrasts = {d.__name__: [contrast(d, query, points)] for d in (euclidean, manhattan, squared)}
    show("(farthest − nearest) / nearest, over 100 features:", contrasts)
    assert contrasts["euclidean"] < contrasts["manhattan"] < contrasts["squared"]
    by_square, by_root = [sorted(points, key=lambda p: d(query, p)) for d in (squared, euclidean)]
    assert by_square == by_root
