"""Trends. What is a house worth, if it is larger than all those that it is compared with?

kNN's answer: the mean of their prices, which is too little.

X15 is a tendency: a mean of neighbours lags behind a trend. It is the value at the middle of the
neighbours, and not at the query. Inside the data they lie on both sides, and their errors mostly
cancel. At the edge they all lie on one side, and beyond it the answer stops moving. There is no
lag where the neighbours lie evenly around the query.

The remedy is an appraiser's: adjust each neighbour's value y for how it differs from the query,
to y + g(query) − g(neighbour), and then take the mean. The trend g is *additive*: it is a sum with
one term for each feature, so each feature's part in an adjustment can be read off.

X16 holds if g is the true trend. The adjustment then removes the lag, wherever the neighbours lie.
A fitted g is only near the truth, but it still helps, and the neighbours supply what it misses.
Where the trend does not go on as g says, the adjustment makes the answer worse.
knnref/model/trend.py fits such a g to a table.
"""

import math
from random import Random
from statistics import fmean

from hypothesis import given
from hypothesis import strategies as st

from knnref import mean, nearest_neighbors

from ..kit.claims import HOLDS_IF, TENDENCY, claim, counterexample, declare, measurement
from ..kit.evidence import show
from ..kit.families import cloud, line
from ..kit.oracles import about
from ..kit.strategies import on_a_line, seeds, small_numbers, vector

declare("X15", "A mean of neighbours lags behind a trend, most at the edge", TENDENCY, [mean])
declare(
    "X16",
    "Adjusting each neighbour for a trend removes the lag",
    HOLDS_IF,
    [mean],
    "the true trend is used",
)


def plain(points, values, query, k):
    return mean(nearest_neighbors(points, values, query, k))


def adjusted(points, values, query, k, g):
    moved = [y + g(*query) - g(*point) for point, y in zip(points, values)]
    return plain(points, moved, query, k)


def fitted_line(points, values):
    """The straight line of least squares, through rows with one feature."""
    xs = [x for (x,) in points]
    mean_x, mean_y = fmean(xs), fmean(values)
    covariance = fmean((x - mean_x) * (y - mean_y) for x, y in zip(xs, values))
    slope = covariance / fmean((x - mean_x) ** 2 for x in xs)
    return lambda x: mean_y + slope * (x - mean_x)


def samples(rng, truth):
    """Twenty training sets. Each has 40 rows between 0 and 1, whose values are a little off."""
    for _ in range(20):
        points = cloud(rng, rows=40, features=1)
        yield points, [rng.gauss(truth(*point), 0.2) for point in points]


@measurement("X15")
@given(seeds)
def test_the_answer_is_too_high_at_the_low_edge_and_too_low_at_the_high_edge(seed):
    trainings = list(samples(Random(seed), lambda x: 10 * x))
    bias = {
        x: fmean(plain(*training, (x,), k=9) - 10 * x for training in trainings)
        for x in (0.0, 0.5, 1.0, 1.2)
    }
    show("For y = 10x, on rows from 0 to 1, at k = 9:", {"x": bias, "answer − y": bias.values()})
    assert bias[0.0] > 0.7 and bias[1.0] < -0.7
    assert abs(bias[0.5]) < 0.3
    assert bias[1.2] == about(bias[1.0] - 2)  # The truth has risen by 2, and the answer has not.


@counterexample("X15")
def test_neighbours_that_lie_evenly_around_the_query_do_not_lag():
    assert plain(on_a_line([1, 2, 4, 5]), [10, 20, 40, 50], (3,), k=4) == 30


@claim("X16")
@given(st.lists(vector(2), min_size=1, max_size=6), vector(2), small_numbers, st.data())
def test_the_true_trend_gives_the_true_value_from_any_neighbours(points, query, slope, data):
    def g(size, age):
        return slope * size - age**2

    k = data.draw(st.integers(1, len(points)))
    values = [100 + g(*point) for point in points]  # So g need not know the level.
    assert adjusted(points, values, query, k, g) == about(100 + g(*query))


@measurement("X16")
@given(seeds)
def test_a_fitted_line_and_the_neighbours_do_better_together_than_either_alone(seed):
    def truth(x):
        return 10 * x + math.cos(2 * math.pi * x)

    misses = {"the neighbours": [], "the line": [], "adjusted neighbours": []}
    for training in samples(Random(seed), truth):
        g = fitted_line(*training)
        for query in line(8):
            answers = plain(*training, query, 9), g(*query), adjusted(*training, query, 9, g)
            for method, answer in zip(misses, answers):
                misses[method].append(abs(answer - truth(*query)))
    neighbors, trend, both = errors = [fmean(each) for each in misses.values()]
    show("The mean error on a slope with a wave in it:", zip(misses, zip(errors)))
    assert both < 0.8 * min(neighbors, trend)


@counterexample("X16")
def test_a_trend_that_levels_off_is_carried_too_far():
    ages, heights = on_a_line([4, 8, 12, 16]), [100, 125, 150, 175]
    g = fitted_line(ages, heights)
    answers = plain(ages, heights, (40,), k=1), adjusted(ages, heights, (40,), k=1, g=g)
    show("The height in cm at 40, from ages 4 to 16:", zip(["plain", "adjusted"], zip(answers)))
    assert answers == (175, 325)
