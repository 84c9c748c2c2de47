"""The textbook's functions under their public names: check the input, then call the formula.

In a message about two points, x is row 0 and y is row 1.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import cycle
from typing import TypeVar, cast

from ..errors import InputError
from ..textbook import algorithm, distances, regression, votes
from ..textbook.algorithm import Distance
from ..textbook.votes import Label, Neighbor
from . import answers, frames, guards, rows, values
from .cells import is_number, shown
from .floats import Exact, whole_numbers
from .order import sort_key

Function = TypeVar("Function", bound=Callable[..., object])
T = TypeVar("T")
AnyRow = Iterable[object]
NeighborList = Sequence[Neighbor[Label]]

# Each public function, by the `id` of its formula, since what is looked up may not be hashable.
_WRAPPERS: dict[int, object] = {}


def wrapping(formula: Callable[..., object]) -> Callable[[Function], Function]:
    """Make `help` and `inspect.getsource` show the formula that a public function wraps."""

    def decorate(function: Function) -> Function:
        vars(function)["__wrapped__"] = formula
        function.__doc__ = formula.__doc__
        function.__module__ = "knnref"
        _WRAPPERS[id(formula)] = function
        return function

    return decorate


def checked(function: T) -> T:
    """The public function that wraps one of the textbook's. Anything else comes back as it is."""
    return cast("T", _WRAPPERS.get(id(function), function))


# Distances


def _two_vectors(x: AnyRow, y: AnyRow) -> Sequence[Sequence[float]]:
    if type(x) is tuple and type(y) is tuple and len(x) == len(y):  # The usual case, at a glance.
        both = x + y
        if set(map(type, both)) == {float} and math.isfinite(sum(both)):
            return x, y
    return rows.vectors([x, y])


@wrapping(distances.euclidean)
def euclidean(x: AnyRow, y: AnyRow) -> float:
    return guards.euclidean(*_two_vectors(x, y))


@wrapping(distances.manhattan)
def manhattan(x: AnyRow, y: AnyRow) -> float:
    return guards.manhattan(*_two_vectors(x, y))


@wrapping(distances.chebyshev)
def chebyshev(x: AnyRow, y: AnyRow) -> float:
    return distances.chebyshev(*_two_vectors(x, y))


@wrapping(distances.minkowski)
def minkowski(x: AnyRow, y: AnyRow, p: float) -> float:
    return guards.minkowski(float(values.power(p)))(*_two_vectors(x, y))


@wrapping(distances.cosine)
def cosine(x: AnyRow, y: AnyRow) -> float:
    return guards.cosine(*rows.directions([x, y]))


@wrapping(distances.hamming)
def hamming(x: AnyRow, y: AnyRow) -> float:
    return distances.hamming(*rows.sequences([x, y]))


@wrapping(distances.jaccard)
def jaccard(x: AnyRow, y: AnyRow) -> float:
    return distances.jaccard(*rows.sets([x, y]))


@wrapping(distances.gower)
def gower(x: AnyRow, y: AnyRow, ranges: Sequence[float | None]) -> float:
    a, b = rows.mixed([x, y])
    if isinstance(ranges, Mapping) or len(ranges) != len(a):
        raise InputError(
            f"the ranges are {shown(ranges)}; give a list of {len(a)}, one for each column"
        )
    for column, spread in enumerate(ranges):
        if spread is not None:
            values.column_range(spread, column)
            rows.holds_numbers((a[column], b[column]), column, expected=True)
    return distances.gower(a, b, ranges)


@wrapping(distances.great_circle)
def great_circle(x: AnyRow, y: AnyRow) -> float:
    return distances.great_circle(*rows.places([x, y]))


@wrapping(distances.levenshtein)
def levenshtein(x: str, y: str) -> float:
    return distances.levenshtein(*rows.strings([x, y]))


# The algorithm

# How each distance checks a whole table at once, and what then measures the checked rows.
_AT_ONCE: dict[Distance, tuple[Callable[[object], Sequence[object]], Distance]] = {
    euclidean: (rows.vectors, guards.euclidean),
    manhattan: (rows.vectors, guards.manhattan),
    chebyshev: (rows.vectors, distances.chebyshev),
    cosine: (rows.directions, guards.cosine),
    hamming: (rows.sequences, distances.hamming),
    jaccard: (rows.sets, distances.jaccard),
    great_circle: (rows.places, distances.great_circle),
    levenshtein: (rows.strings, distances.levenshtein),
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
    rows.same_columns(new, frames.column_names(known))
    points = rows.some(rows.objects(known))
    queries = rows.objects(new)
    for public, (read, formula) in _AT_ONCE.items():
        if distance is public:
            tables = read(points), read(queries)
            read([*points[:1], *queries[:1]])  # The two tables must be alike too.
            return *tables, formula
    row_numbers = cycle(range(len(points)))  # The textbook measures the rows in their order.

    def measure(x: object, y: object) -> float:
        row = next(row_numbers)
        measured = distance(x, y)
        if not is_number(measured) or math.isnan(measured):
            raise values.not_a_distance(measured, row)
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
    given = answers.labels(labels, len(known))
    classes, numbers = _numbered(given)
    k = values.neighbor_count(k, len(known))
    try:
        winners = algorithm.predict(known, [numbers[c] for c in given], new, k, measure)
    except InputError:
        raise
    except ValueError:  # Perhaps from a vote with no voters.
        for point in new:
            values.voters(algorithm.nearest_neighbors(known, given, point, k, measure))
        raise
    return [classes[number] for number in winners]


@wrapping(algorithm.sort_by_distance)
def sort_by_distance(distances: Sequence[float], labels: Iterable[Label]) -> list[Neighbor[Label]]:
    given = answers.one_each(labels, len(distances))
    return algorithm.sort_by_distance(values.distances(distances), given)


@wrapping(algorithm.top_k)
def top_k(ranked: NeighborList[Label], k: int) -> list[Neighbor[Label]]:
    return algorithm.top_k(ranked, values.whole_number("k", k))


@wrapping(algorithm.nearest_neighbors)
def nearest_neighbors(
    points: Iterable[object],
    labels: Iterable[Label],
    new_point: object,
    k: int,
    distance: Distance = euclidean,
) -> list[Neighbor[Label]]:
    known, [new], measure = _problem(points, [new_point], distance)
    given = answers.labels(labels, len(known))
    k = values.neighbor_count(k, len(known))
    return algorithm.nearest_neighbors(known, given, new, k, measure)


# Votes


@wrapping(votes.arg_max)
def arg_max(scores: Mapping[Label, float], neighbors: NeighborList[Label]) -> Label:
    classes, numbers = _numbered(values.voters(scores))
    # A class that has a score and no voter comes last in a draw.
    everyone = [*neighbors, *[(math.inf, c) for c in classes]]
    numbered = [(distance, numbers[c]) for distance, c in everyone if c in numbers]
    return classes[votes.arg_max({numbers[c]: scores[c] for c in classes}, numbered)]


@wrapping(votes.majority_vote)
def majority_vote(neighbors: NeighborList[Label]) -> Label:
    classes, numbers = _numbered(c for _, c in values.voters(neighbors))
    return classes[votes.majority_vote([(distance, numbers[c]) for distance, c in neighbors])]


@wrapping(votes.inverse_distance)
def inverse_distance(neighbors: NeighborList[Label]) -> list[float]:
    return votes.inverse_distance(guards.invertible(values.voters(neighbors)))


@wrapping(votes.inverse_square)
def inverse_square(neighbors: NeighborList[Label]) -> list[float]:
    return votes.inverse_square(guards.invertible(values.voters(neighbors)))


@wrapping(votes.weighted_scores)
def weighted_scores(neighbors: NeighborList[Label], weights: Sequence[float]) -> dict[Label, float]:
    return votes.weighted_scores(neighbors, values.weights(weights, neighbors))


@wrapping(votes.weighted_vote)
def weighted_vote(neighbors: NeighborList[Label], weights: Sequence[float]) -> Label:
    classes, numbers = _numbered(c for _, c in neighbors)
    numbered = [(distance, numbers[c]) for distance, c in neighbors]
    return classes[votes.weighted_vote(numbered, values.weights(weights, neighbors))]


@wrapping(votes.probabilities)
def probabilities(scores: Mapping[Label, float]) -> dict[Label, float]:
    if scores:
        values.weights(list(scores.values()), scores)
    return votes.probabilities(scores)


# Regression. The formulas are handed exact numbers, so that each result is rounded only once.


def _targets(neighbors: NeighborList[float]) -> list[float]:
    return answers.targets([y for _, y in values.voters(neighbors)], len(neighbors))


def _fractions(neighbors: NeighborList[float]) -> NeighborList[float]:
    from fractions import Fraction

    exact: list[tuple[float, Exact]] = [(0, Fraction(y)) for y in _targets(neighbors)]
    return cast("NeighborList[float]", exact)


def _whole(weights: Sequence[float], neighbors: NeighborList[float]) -> list[int]:
    numerators, _ = whole_numbers(map(float, values.weights(weights, neighbors)))
    return numerators


@wrapping(regression.mean)
def mean(neighbors: NeighborList[float]) -> float:
    return float(regression.mean(_fractions(neighbors)))


@wrapping(regression.median)
def median(neighbors: NeighborList[float]) -> float:
    return float(regression.median(_fractions(neighbors)))


@wrapping(regression.weighted_mean)
def weighted_mean(neighbors: NeighborList[float], weights: Sequence[float]) -> float:
    return float(regression.weighted_mean(_fractions(neighbors), _whole(weights, neighbors)))


@wrapping(regression.weighted_median)
def weighted_median(neighbors: NeighborList[float], weights: Sequence[float]) -> float:
    return guards.weighted_median(_targets(neighbors), _whole(weights, neighbors))
