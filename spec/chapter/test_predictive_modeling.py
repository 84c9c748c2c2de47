"""Predictive modelling. What can the nearest examples tell us about a new one?

The chapter's answer: its class, the probability of each class, or a number.

M3 holds. The k most similar examples decide, and the others might as well not be there.

M4 holds. Each class's share of the votes is a probability: the shares are never negative, they
add up to 1, and the predicted class has the largest. With a small k the estimate is coarse. As the
rows and k grow, it nears the true probability.

M5 holds. The mean or the median of the neighbours' values is a regression. It cannot leave their
range, so kNN never extrapolates, and it follows any change of unit in the target.
"""

import math
import statistics
from random import Random

import pytest
from hypothesis import assume, example, given
from hypothesis import strategies as st

from knnref import (
    datasets,
    inverse_square,
    mean,
    median,
    nearest_neighbors,
    predict,
    probabilities,
    weighted_mean,
    weighted_median,
    weighted_scores,
    weighted_vote,
)
from knnref.check import valid_labels

from ..kit.claims import HOLDS, claim, declare, measurement, worked_example
from ..kit.evidence import show
from ..kit.families import WAVE, line
from ..kit.oracles import about, rows_within_kth_distance
from ..kit.strategies import neighbor_lists, ordinary_numbers, problems, seeds, small_numbers

declare("M3", "The most similar examples classify a new one", HOLDS, [predict, nearest_neighbors])
declare("M4", "Neighbours estimate probabilities", HOLDS, [probabilities])
declare("M5", "Neighbours give a regression", HOLDS, [mean, median, weighted_mean, weighted_median])

CUSTOMERS, RESPONDED, NAMES, _ = datasets.credit()  # Age, income and number of cards.
DAVID = (37, 50, 2)


@claim("M3")
@given(problems())
def test_rows_beyond_the_kth_distance_have_no_say(knn, problem):
    points, labels, query, k = problem
    assume(len(valid_labels(*problem)) == 1)  # Try another problem if a tie could decide this one.
    near = rows_within_kth_distance(points, query, k)
    relabelled = [f"near {c}" if row in near else "far" for row, c in enumerate(labels)]
    assert knn.classify(points, relabelled, query, k) == f"near {knn.classify(*problem)}"


@worked_example("M3")
def test_three_neighbours_say_that_david_will_take_the_offer_and_five_that_he_will_not(knn):
    assert knn.classify(CUSTOMERS, RESPONDED, DAVID, k=3) == "Yes"
    assert knn.classify(CUSTOMERS, RESPONDED, DAVID, k=5) == "No"


@worked_example("M3")
def test_davids_neighbours():
    distances, names = zip(*nearest_neighbors(CUSTOMERS, NAMES, DAVID, k=5))
    show("From David:", {"customer": names, "distance": distances})
    assert names == ("Rachael", "John", "Norah", "Jefferson", "Ruth")
    assert distances == pytest.approx((15, 15.1658, 15.7480, 122.0041, 152.2399), abs=0.0001)


@claim("M4")
@given(neighbor_lists(), st.booleans())
def test_shares_of_the_vote_are_probabilities(neighbors, weighted):
    weights = inverse_square(neighbors) if weighted else [1] * len(neighbors)
    shares = probabilities(weighted_scores(neighbors, weights))
    assert min(shares.values()) >= 0
    assert math.fsum(shares.values()) == about(1)
    assert shares[weighted_vote(neighbors, weights)] == max(shares.values())


@measurement("M4")
@given(seeds)
def test_they_near_the_true_probability_as_the_rows_and_k_grow(seed):
    def typical_miss(rows, k):
        training, misses = WAVE.sample(rng, rows), []
        for point in line(30):
            neighbors = nearest_neighbors(*training, point, k, distance=math.dist)
            estimate = probabilities(weighted_scores(neighbors, [1] * k)).get("yes", 0)
            misses.append(abs(estimate - WAVE.chance(*point)))
        return statistics.fmean(misses)

    rng, sizes, ks = Random(seed), [10, 200, 4000], [1, 15, 250]
    misses = list(map(typical_miss, sizes, ks))
    show("The mean gap between estimate and truth:", {"rows": sizes, "k": ks, "gap": misses})
    assert misses[2] < 0.05 < misses[0] / 3


@worked_example("M4")
def test_two_of_davids_three_neighbours_said_yes():
    neighbors = nearest_neighbors(CUSTOMERS, RESPONDED, DAVID, k=3)
    assert probabilities(weighted_scores(neighbors, [1, 1, 1])) == {"Yes": 2 / 3, "No": 1 / 3}


@claim("M5")
@given(neighbor_lists(ordinary_numbers))
def test_the_mean_and_the_median_stay_within_the_neighbours_range(neighbors):
    values = [value for _, value in neighbors]
    assert mean(neighbors) == about(statistics.mean(values))
    assert median(neighbors) == about(statistics.median(values))
    assert min(values) <= mean(neighbors) <= max(values)


@claim("M5")
@given(neighbor_lists(small_numbers), small_numbers, small_numbers)
def test_they_follow_a_change_of_unit_in_the_target(neighbors, factor, shift):
    converted = [(distance, factor * value + shift) for distance, value in neighbors]
    assert mean(converted) == about(factor * mean(neighbors) + shift)
    assert median(converted) == about(factor * median(neighbors) + shift)


@claim("M5")
@given(st.lists(st.tuples(small_numbers, st.integers(1, 4)), min_size=1, max_size=6))
@example([(10, 2), (20, 1), (90, 1)])  # Exactly half the weight lies on 10.
@example([(10, 3), (20, 1), (90, 1)])
@example([(10, 1), (20, 1), (90, 3)])
def test_a_weight_of_3_is_the_same_as_three_copies(values_and_weights):
    neighbors = [(1, value) for value, _ in values_and_weights]
    weights = [weight for _, weight in values_and_weights]
    copies = [value for value, weight in values_and_weights for _ in range(weight)]
    for unit in (1, 0.25):  # Only the weights' proportions matter.
        scaled = [weight * unit for weight in weights]
        assert weighted_mean(neighbors, scaled) == statistics.mean(copies)
        assert weighted_median(neighbors, scaled) == statistics.median(copies)


@worked_example("M5")
def test_davids_income_from_his_age_and_cards():
    points = [(age, cards) for age, _, cards in CUSTOMERS]
    incomes = [income for _, income, _ in CUSTOMERS]
    neighbors = nearest_neighbors(points, incomes, (37, 2), k=3)
    assert (mean(neighbors), median(neighbors)) == (125 / 3, 40)
