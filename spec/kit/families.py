"""Families of random data for the experiments, and the quantities measured on them.

`rng` is a `random.Random`, so a seed fixes the whole experiment.
"""

import math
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


def cloud(rng, rows, features):
    """Points spread evenly over the unit cube."""
    return [tuple(rng.random() for _ in range(features)) for _ in range(rows)]


def halves(rng, rows, features=2, noise=0.0):
    """A cloud in which the first feature alone sets the class: "low" below ½, else "high".

    Each label is then flipped with probability `noise`.
    """
    points = cloud(rng, rows, features)
    return Sample(
        points, ["low" if (x < 0.5) != (rng.random() < noise) else "high" for x, *_ in points]
    )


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
