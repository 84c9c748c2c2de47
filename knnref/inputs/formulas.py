"""The textbook's functions under their public names: check the input, then call the formula.

In a message about two points, x is row 0 and y is row 1.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import cycle
from typing import TypeVar, cast

from .. import inputs
from ..errors import InputError
from ..textbook import algorithm, distances, regression, votes
from ..textbook.algorithm import Distance
from ..textbook.votes import Label, Neighbor
from . import guards
from .cells import is_number, shown
from .floats import Exact, whole_numbers
from .order import sort_key

Function = TypeVar("Function", bound=Callable[..., object])
T = TypeVar("T")
Row = Iterable[object]
Neighbors = Sequence[Neighbor[Label]]


def wrapping(formula: Callable[..., object]) -> Callable[[Function], Function]:
    """Make `help` and `inspect.getsource` show the formula that a public function wraps."""

    def decorate(function: Function) -> Function:
        vars(function)["__wrapped__"] = formula
        function.__doc__, function.__module__ = formula.__doc__, "knnref"
        return function

    return decorate


def checked(function: T) -> T:
    """The public function that wraps one of the textbook's. Anything else comes back as it is."""
    public = globals().get(getattr(function, "__name__", ""), function)
    return public if getattr(public, "__wrapped__", None) is function else function


# Distances


def _two_vectors(x: Row, y: Row) -> Sequence[Sequence[float]]:
    if type(x) is tuple and type(y) is tuple and len(x) == len(y):  # The usual case, at a glance.
        both = x + y
        if set(map(type, both)) == {float} and math.isfinite(sum(both)):
            return x, y
    return inputs.vectors([x, y])


@wrapping(distances.euclidean)
def euclidean(x: Row, y: Row) -> float:
    return guards.euclidean(*_two_vectors(x, y))


@wrapping(distances.manhattan)
def manhattan(x: Row, y: Row) -> float:
    return guards.manhattan(*_two_vectors(x, y))


@wrapping(distances.chebyshev)
def chebyshev(x: Row, y: Row) -> float:
    return distances.chebyshev(*_two_vectors(x, y))


@wrapping(distances.minkowski)
def minkowski(x: Row, y: Row, p: float) -> float:
    return guards.minkowski(float(inputs.power(p)))(*_two_vectors(x, y))


@wrapping(distances.cosine)
def cosine(x: Row, y: Row) -> float:
    return guards.cosine(*inputs.directions([x, y]))


@wrapping(distances.hamming)
def hamming(x: Row, y: Row) -> float:
    return distances.hamming(*inputs.sequences([x, y]))


@wrapping(distances.jaccard)
def jaccard(x: Row, y: Row) -> float:
    return distances.jaccard(*inputs.sets([x, y]))


@wrapping(distances.gower)
def gower(x: Row, y: Row, ranges: Sequence[float | None]) -> float:
    a, b = inputs.mixed([x, y])
    if isinstance(ranges, Mapping) or len(ranges) != len(a):
        raise InputError(
            f"the ranges are {shown(ranges)}; give a list of {len(a)}, one for each column"
        )
    for column, spread in enumerate(ranges):
        if spread is not None:
            inputs.column_range(spread, column)
            inputs.holds_numbers((a[column], b[column]), column, expected=True)
    return distances.gower(a, b, ranges)


@wrapping(distances.great_circle)
def great_circle(x: Row, y: Row) -> float:
    return distances.great_circle(*inputs.places([x, y]))


@wrapping(distances.levenshtein)
def levenshtein(x: str, y: str) -> float:
    return distances.levenshtein(*inputs.strings([x, y]))


# The algorithm

# How each distance checks a whole table at once, and what then measures the checked rows.
_AT_ONCE: dict[Distance, tuple[Callable[[object], Sequence[object]], Distance]] = {
    euclidean: (inputs.vectors, guards.euclidean),
    manhattan: (inputs.vectors, guards.manhattan),
    chebyshev: (inputs.vectors, distances.chebyshev),
    cosine: (inputs.directions, guards.cosine),
    hamming: (inputs.sequences, distances.hamming),
    jaccard: (inputs.sets, distances.jaccard),
    great_circle: (inputs.places, distances.great_circle),
    levenshtein: (inputs.strings, distances.levenshtein),
}
_NEED_MORE: list[object] = [minkowski, gower]


def _problem(
    known: object, new: object, distance: Distance
) -> tuple[Sequence[object], Sequence[object], Distance]:
    """Training rows, at least one; the rows to compare with them; and a distance between them."""
    if not callable(distance):
        raise InputError(f"distance is {shown(distance)}; pass a function, such as manhattan")
    if distance in _NEED_MORE:
        name = distance.__name__
        raise InputError(f"{name} needs a third argument; pass lambda x, y: {name}(x, y, ...)")
    inputs.same_columns(new, inputs.column_names(known))
    points, queries = inputs.some(inputs.objects(known)), inputs.objects(new)
    for public, (read, formula) in _AT_ONCE.items():
        if distance is public:
            checked = read(points), read(queries)
            read([*points[:1], *queries[:1]])  # The two tables must be alike too.
            return *checked, formula
    rows = cycle(range(len(points)))

    def measure(x: object, y: object) -> float:
        row, measured = next(rows), distance(x, y)
        if not is_number(measured) or math.isnan(measured):
            inputs.distances([0.0] * row + [measured])
        return measured

    return points, queries, measure


def _numbered(labels: Iterable[Label]) -> tuple[list[Label], dict[Label, int]]:
    """The classes in order, and a number for each. Numbers can be sorted, as labels may not."""
    classes = sorted(dict.fromkeys(labels), key=sort_key)
    return classes, {c: number for number, c in enumerate(classes)}


@wrapping(algorithm.predict)
def predict(
    points: Iterable[object],
    labels: Iterable[Label],
    new_points: Iterable[object],
    k: int,
    distance: Distance = euclidean,
) -> list[Label]:
    known, new, measure = _problem(points, new_points, distance)
    given = inputs.labels(labels, len(known))
    classes, numbers = _numbered(given)
    k = inputs.neighbor_count(k, len(known))
    try:
        winners = algorithm.predict(known, [numbers[c] for c in given], new, k, measure)
    except InputError:
        raise
    except ValueError:  # Perhaps from a vote with no voters.
        for point in new:
            inputs.voters(algorithm.nearest_neighbors(known, given, point, k, measure))
        raise
    return [classes[number] for number in winners]


@wrapping(algorithm.sort_by_distance)
def sort_by_distance(distances: Sequence[float], labels: Iterable[Label]) -> list[Neighbor[Label]]:
    given = inputs.one_each(labels, len(distances))
    return algorithm.sort_by_distance(inputs.distances(distances), given)


@wrapping(algorithm.top_k)
def top_k(ranked: Neighbors[Label], k: int) -> list[Neighbor[Label]]:
    return algorithm.top_k(ranked, inputs.whole_number("k", k))


@wrapping(algorithm.nearest_neighbors)
def nearest_neighbors(
    points: Iterable[object],
    labels: Iterable[Label],
    new_point: object,
    k: int,
    distance: Distance = euclidean,
) -> list[Neighbor[Label]]:
    known, [new], measure = _problem(points, [new_point], distance)
    given, k = inputs.labels(labels, len(known)), inputs.neighbor_count(k, len(known))
    return algorithm.nearest_neighbors(known, given, new, k, measure)


# Votes


@wrapping(votes.arg_max)
def arg_max(scores: Mapping[Label, float], neighbors: Neighbors[Label]) -> Label:
    classes, numbers = _numbered(inputs.voters(scores))
    # A class that has a score and no voter comes last in a draw.
    everyone = [*neighbors, *[(math.inf, c) for c in classes]]
    numbered = [(distance, numbers[c]) for distance, c in everyone if c in numbers]
    return classes[votes.arg_max({numbers[c]: scores[c] for c in classes}, numbered)]


@wrapping(votes.majority_vote)
def majority_vote(neighbors: Neighbors[Label]) -> Label:
    classes, numbers = _numbered(c for _, c in inputs.voters(neighbors))
    return classes[votes.majority_vote([(distance, numbers[c]) for distance, c in neighbors])]


@wrapping(votes.inverse_distance)
def inverse_distance(neighbors: Neighbors[Label]) -> list[float]:
    return votes.inverse_distance(guards.invertible(inputs.voters(neighbors)))


@wrapping(votes.inverse_square)
def inverse_square(neighbors: Neighbors[Label]) -> list[float]:
    return votes.inverse_square(guards.invertible(inputs.voters(neighbors)))


@wrapping(votes.weighted_scores)
def weighted_scores(neighbors: Neighbors[Label], weights: Sequence[float]) -> dict[Label, float]:
    return votes.weighted_scores(neighbors, inputs.weights(weights, neighbors))


@wrapping(votes.weighted_vote)
def weighted_vote(neighbors: Neighbors[Label], weights: Sequence[float]) -> Label:
    classes, numbers = _numbered(c for _, c in neighbors)
    numbered = [(distance, numbers[c]) for distance, c in neighbors]
    return classes[votes.weighted_vote(numbered, inputs.weights(weights, neighbors))]


@wrapping(votes.probabilities)
def probabilities(scores: Mapping[Label, float]) -> dict[Label, float]:
    if scores:
        inputs.weights(list(scores.values()), scores)
    return votes.probabilities(scores)


# Regression. The formulas are handed exact numbers, so that each result is rounded only once.


def _values(neighbors: Neighbors[float]) -> list[float]:
    return inputs.targets([y for _, y in inputs.voters(neighbors)], len(neighbors))


def _fractions(neighbors: Neighbors[float]) -> Neighbors[float]:
    from fractions import Fraction

    exact: list[tuple[float, Exact]] = [(0, Fraction(y)) for y in _values(neighbors)]
    return cast("Neighbors[float]", exact)


def _whole(weights: Sequence[float], neighbors: Neighbors[float]) -> list[int]:
    return whole_numbers(map(float, inputs.weights(weights, neighbors)))[0]


@wrapping(regression.mean)
def mean(neighbors: Neighbors[float]) -> float:
    return float(regression.mean(_fractions(neighbors)))


@wrapping(regression.median)
def median(neighbors: Neighbors[float]) -> float:
    return float(regression.median(_fractions(neighbors)))


@wrapping(regression.weighted_mean)
def weighted_mean(neighbors: Neighbors[float], weights: Sequence[float]) -> float:
    return float(regression.weighted_mean(_fractions(neighbors), _whole(weights, neighbors)))


@wrapping(regression.weighted_median)
def weighted_median(neighbors: Neighbors[float], weights: Sequence[float]) -> float:
    return guards.weighted_median(_values(neighbors), _whole(weights, neighbors))
