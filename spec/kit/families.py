"""Families of random data for the experiments, and the quantities measured on them.

`rng` is a `random.Random`, so a seed fixes the whole experiment.
"""

import math
from collections.abc import Callable
from statistics import fmean
from typing import NamedTuple

from knnref import predict


class Sample(NamedTuple):
    points: list
    labels: list

    def columns(self, chosen):
        return Sample([tuple(point[i] for i in chosen) for point in self.points], self.labels)

    def through(self, preprocessor):
        return Sample(preprocessor.transform(self.points), self.labels)


class World(NamedTuple):
    """A source of rows whose truth is known: `chance(*point)` is the probability of "yes" there."""

    features: int
    chance: Callable

    def sample(self, rng, rows):
        points = cloud(rng, rows, self.features)
        return Sample(points, ["yes" if rng.random() < self.chance(*p) else "no" for p in points])

    def error(self, training, new_points, k):
        """The test error to expect: how likely a new point's label is to differ from kNN's."""
        guesses = zip(answers(training, new_points, k), new_points)
        return fmean(abs((guess == "yes") - self.chance(*point)) for guess, point in guesses)

    def bayes_error(self, new_points):
        """The error of the best possible rule, which always answers the likelier class."""
        return fmean(min(self.chance(*point), 1 - self.chance(*point)) for point in new_points)


def noisy(features, rule, noise):
    """A world in which `rule(*point)` sets the label, which is then flipped with chance `noise`."""
    return World(features, lambda *point: 1 - noise if rule(*point) else noise)


WAVE = World(1, lambda x: 0.5 + 0.4 * math.sin(2 * math.pi * x))


def line(steps):
    """Evenly spaced points from 0 to 1."""
    return [((step + 0.5) / steps,) for step in range(steps)]


def cloud(rng, rows, features):
    """Points spread evenly over the unit cube."""
    return [tuple(rng.random() for _ in range(features)) for _ in range(rows)]


def halves(rng, rows, features=2, noise=0.0):
    """A cloud in which the first feature alone sets the class: "yes" above ½, else "no"."""
    return noisy(features, lambda x, *_: x > 0.5, noise).sample(rng, rows)


def diagonal(rng, rows, stretch=1):
    """A square cut from corner to corner, so that both features matter equally.

    The first is then multiplied by `stretch`, as if it were measured in a smaller unit.
    """
    points = cloud(rng, rows, 2)
    labels = ["low" if x + y < 1 else "high" for x, y in points]
    return Sample([(x * stretch, y) for x, y in points], labels)


def island(size, sea):
    """On a line: `size` rows of "island" from 0 up, with `sea` rows of "sea" on either side."""
    positions = range(-sea, size + sea)
    labels = ["island" if 0 <= x < size else "sea" for x in positions]
    return Sample([(x,) for x in positions], labels)


def answers(training, queries, k):
    """The textbook's `predict`. `math.dist` is Euclidean distance too, and lets samples be big."""
    return predict(*training, queries, k, distance=math.dist)


def disagreement(these, those):
    """The share of places at which two lists of labels differ."""
    return fmean(this != that for this, that in zip(these, those))


def error(training, test, k):
    return disagreement(answers(training, test.points, k), test.labels)


def contrast(distance, query, points):
    """(farthest − nearest) / nearest. Near 0, all the points are about equally far away."""
    distances = [distance(query, point) for point in points]
    return (max(distances) - min(distances)) / min(distances)


class Counting:
    """A distance that counts how often it is called. Counts, unlike times, never vary."""

    def __init__(self, distance=math.dist):
        self.distance, self.calls = distance, 0

    def __call__(self, x, y):
        self.calls += 1
        return self.distance(x, y)
