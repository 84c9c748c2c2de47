"""Flashcard 4. What are the strengths of kNN?

The card's answer: it is easy to interpret, assumes nothing about how the data is distributed,
and trains very fast.

F4a holds. The list of voters is the whole reason for a prediction. Add up their weights by hand
and you get the same answer.

F4b holds if k grows with the number of rows n, while k/n shrinks, as k = √n does (Stone, 1977).
Whatever the distribution, the error then nears the *Bayes error*: that of the best possible rule,
which knows the true chance of each class at each point and answers the likeliest. A fixed k = 1
never outvotes the noise, and a fixed k/n never sees the detail.

F4c holds. Training only stores the rows. It measures no distance.
"""

import math
from collections import Counter
from random import Random
from statistics import fmean

from hypothesis import given
from hypothesis import strategies as st

from knnref import KNeighborsClassifier, predict

from ..kit.claims import (
    HOLDS,
    HOLDS_IF,
    claim,
    counterexample,
    declare,
    measurement,
    worked_example,
)
from ..kit.evidence import show
from ..kit.families import WAVE, Counting, cloud, noisy
from ..kit.oracles import about
from ..kit.strategies import on_a_line, problems, seeds

declare("F4a", "kNN is easy to interpret", HOLDS, [KNeighborsClassifier.explain])
declare("F4b", "kNN suits any distribution", HOLDS_IF, [predict], "k grows with n and k/n shrinks")
declare("F4c", "Training is fast", HOLDS, [KNeighborsClassifier.fit])


@claim("F4a")
@given(problems(), st.sampled_from(["uniform", "distance", "inverse_square"]))
def test_the_explanation_is_enough_to_work_out_the_prediction(problem, weights):
    points, labels, query, k = problem
    model = KNeighborsClassifier(k, weights=weights).fit(points, labels)
    explanation, totals = model.explain(query), Counter()
    for voter in explanation.voters:
        assert voter.label == labels[voter.row]
        assert voter.distance == about(math.dist(query, points[voter.row]))
        totals[voter.label] += voter.weight
    assert explanation.scores == about(dict(totals))
    # The most weight wins. In a draw the nearest voter decides, and then the alphabet.
    leaders = explanation.draw or [max(explanation.scores, key=explanation.scores.get)]
    assert all(totals[leader] == about(max(totals.values())) for leader in leaders)
    _, winner = min((v.distance, v.label) for v in explanation.voters if v.label in leaders)
    assert model.predict([query]) == [winner] == [explanation.prediction]


@worked_example("F4a")
def test_an_explanation_is_a_short_table():
    model = KNeighborsClassifier(3).fit(on_a_line([1, 2, 6, 7]), ["low", "low", "high", "high"])
    explanation = model.explain((3,))
    show(str(explanation))
    assert [voter.row for voter in explanation.voters] == [1, 0, 2]


WORLDS = {
    "a slope": noisy(2, lambda x, y: x + y > 1, noise=0.2),
    "a disc": noisy(2, lambda x, y: math.hypot(x - 0.5, y - 0.5) < 0.35, noise=0.1),
    "a chessboard": noisy(2, lambda x, y: (x > 0.5) != (y > 0.5), noise=0.0),
    "a wave": WAVE,
}
SIZES = [10, 100, 1000]


def excess_errors(rng, world, k_for):
    """For each size of training set, how far kNN's error lies above the Bayes error."""
    new_points = cloud(rng, 150, world.features)

    def typical_error(rows):  # A small sample is a matter of luck, so take the mean of several.
        trainings = [world.sample(rng, rows) for _ in range(math.isqrt(1000 // rows))]
        return fmean(world.error(training, new_points, k_for(rows)) for training in trainings)

    return [typical_error(rows) - world.bayes_error(new_points) for rows in SIZES]


@measurement("F4b")
@given(seeds)
def test_with_k_the_root_of_n_the_error_nears_the_bayes_error_in_very_different_worlds(seed):
    rng = Random(seed)
    excess = {name: excess_errors(rng, world, math.isqrt) for name, world in WORLDS.items()}
    show("The error above the Bayes error:", {"rows": SIZES, **excess})
    few, some, many = map(fmean, zip(*excess.values()))
    assert few > some > many and many < 0.05
    assert all(errors[-1] < 0.12 for errors in excess.values())


@counterexample("F4b")
def test_neither_a_fixed_k_nor_a_fixed_share_of_the_rows_gets_there():
    excess = {
        "a slope, k = 1": excess_errors(Random(0), WORLDS["a slope"], lambda n: 1),
        "a disc, k = 0.8 n": excess_errors(Random(0), WORLDS["a disc"], lambda n: n * 4 // 5),
    }
    show("The error above the Bayes error:", {"rows": SIZES, **excess})
    assert all(errors[-1] > 0.08 for errors in excess.values())


@claim("F4c")
@given(problems())
def test_fitting_measures_no_distance(problem):
    distance = Counting()
    model = KNeighborsClassifier(problem.k, metric=distance).fit(problem.points, problem.labels)
    assert distance.calls == 0
    model.predict([problem.query])
    assert distance.calls > 0  # So the counter was in place all along.
