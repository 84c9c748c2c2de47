"""Class imbalance. What does kNN do when one class is rare?

The usual answer: it overlooks that class, and its accuracy hides the fact.

X4 is a tendency. Where the classes overlap, most of a rare row's neighbours belong to the common
class, simply because there are more of them. The larger k is, the surer the rare class is to be
outvoted. The accuracy stays high all the while, since always answering "common" is nearly always
right. So look at each class's *recall*, the share of its rows that are found. Balanced class
weights make a vote count in inverse proportion to the size of its class. They win the rare class
back, at the price of false alarms. A rare class that lies apart from the rest needs no such help.
"""

from random import Random

from hypothesis import given

from knnref import KNeighborsClassifier

from ..kit.claims import TENDENCY, counterexample, declare, measurement
from ..kit.evidence import show
from ..kit.strategies import seeds

declare("X4", "Class imbalance hides a rare class", TENDENCY, [KNeighborsClassifier])


def recalls(rng, gap, k, class_weight=None):
    """Fit 950 common rows and 50 rare ones, in two bell curves whose centres lie `gap` apart."""

    def rows(count, centre):
        return [(rng.gauss(centre, 1), rng.gauss(0, 1)) for _ in range(count)]

    model = KNeighborsClassifier(k, class_weight=class_weight)
    model.fit(rows(950, 0) + rows(50, gap), ["common"] * 950 + ["rare"] * 50)
    return model.score(rows(200, 0), ["common"] * 200), model.score(rows(200, gap), ["rare"] * 200)


@measurement("X4")
@given(seeds)
def test_a_large_k_loses_the_rare_class_and_balanced_weights_win_it_back(seed):
    settings = [(1, None), (75, None), (75, "balanced")]
    common, rare = zip(*[recalls(Random(seed), 1.5, *setting) for setting in settings])
    accuracy = [0.95 * of_common + 0.05 * of_rare for of_common, of_rare in zip(common, rare)]
    show(
        "With one row in 20 rare, and the classes overlapping:",
        {
            "k": [1, 75, "75, balanced"],
            "accuracy": accuracy,
            "recall of common": common,
            "recall of rare": rare,
        },
    )
    assert accuracy[1] > 0.9 and rare[1] < 0.3
    assert rare[2] > 0.5 and common[2] < common[1]


@counterexample("X4")
def test_a_rare_class_that_lies_apart_is_found_without_weights():
    assert min(recalls(Random(0), gap=10, k=75)) > 0.99
