"""How much each column should count.

1. Start from what each column alone says about the target: the square root of its η².
2. Find the neighbours of some rows, and let them vote with weights that fall with distance.
3. Raise the weight of a column if stretching it pushes the misleading neighbours away, and lower
   it if that pushes the helpful ones away. Move only as far as the rows agree on the direction.
4. Repeat from 2, since the neighbours have changed.

Step 3 descends the gradient of the leave-one-out error, as neighbourhood components analysis does
(Goldberger and others, 2004). It finds columns that matter only together, or that repeat another.
The constants did best of those tried on 36 public tables that the benchmark does not use.
"""

from __future__ import annotations

import math
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import repeat
from operator import mul
from typing import NamedTuple

from ..tables import Column
from .examples import Answer

BINS = 10
NEIGHBORS = 40
ROUNDS = 2
_STEPS = 3  # In each round.
_STRIDE = 0.2  # The most that a step changes a weight's logarithm.
_AGREED = 1.5  # A gradient this many standard errors from 0 earns the full stride.
_FALL = 1.5  # A vote weighs 1 / (squared distance) to this power.
_SOFTENING = 0.02  # Of the mean squared distance, added so that an exact match is not alone.
_CHANCE = 12  # Noise gives an η² of up to this over the rows: three standard errors, for ten bins.
_LEAST = 0.05  # No column starts with less, as a share of the greatest weight.


class Case(NamedTuple):
    """A row and its neighbours."""

    label: Answer
    importance: float
    labels: list[Answer]
    factors: list[float]  # The neighbours' class weights.
    squares: list[list[float]]  # For each neighbour, its squared difference in each column.


def eta_squared(column: Column, labels: Sequence[Answer], regression: bool, bins: int) -> float:
    """The share of the target's variance that lies between the column's groups, beyond chance.

    Numbers are grouped into bins of equal size. A class counts as a 0/1 column.

    >>> eta_squared(Column("x", "text", list("ppqq")), list("aabb"), False, BINS)
    1.0
    >>> eta_squared(Column("x", "number", [1, 2, 1, 2]), [5, 5, 9, 9], True, BINS)
    0.0
    """
    groups, rows = column.values, len(labels)
    if column.kind != "text" and len(set(groups)) > bins:
        ascending = sorted([value for value in groups if value is not None])
        groups = [x if x is None else bisect_left(ascending, x) * bins // rows for x in groups]
    sizes = Counter(groups)
    if regression:
        mean = math.fsum(labels) / rows
        members: dict[object, list[float]] = {group: [] for group in sizes}
        for group, label in zip(groups, labels):
            members[group].append(label - mean)
        total = math.fsum([(label - mean) ** 2 for label in labels])
        between = math.fsum([math.fsum(each) ** 2 / len(each) for each in members.values()])
    else:
        chance = sum([n * n for n in Counter(labels).values()]) / rows
        cells = Counter(zip(groups, labels)).items()
        total = rows - chance
        between = math.fsum([n * n / sizes[group] for (group, _), n in cells]) - chance
    if not total or len(sizes) == rows:
        return 0.0
    return max(0.0, round(1 - (1 - between / total) * (rows - 1) / (rows - len(sizes)), 9))


def first_weights(etas: Sequence[float], rows: int) -> list[float]:
    """The less the best column stands out from chance, the more alike they all start."""
    most = max(etas)
    if most * rows <= _CHANCE:
        return [1.0] * len(etas)
    least = max(_LEAST, _CHANCE / (most * rows))
    return _tidy([max(math.sqrt(eta / most), least) for eta in etas])


def improved(weights: Sequence[float], cases: Sequence[Case], regression: bool) -> list[float]:
    """The weights after one round, from cases that were measured under them."""
    blame = _blame_numbers if regression else _blame_classes
    columns = [list(zip(*case.squares)) for case in cases]
    stretch = [1.0] * len(weights)  # Multiplies the squares.
    for _ in range(_STEPS):
        gradients = []
        for case, by_column in zip(cases, columns):
            pulls = _pulls(case, stretch, blame)
            gradients.append([sum(map(mul, pulls, column)) for column in by_column])
        for index, each in enumerate(zip(*gradients)):
            agreement = math.fsum(each) / (math.hypot(*each) or 1) / _AGREED
            stretch[index] *= math.exp(2 * _STRIDE * max(-1.0, min(agreement, 1.0)))
    return _tidy([weight * math.sqrt(factor) for weight, factor in zip(weights, stretch)])


def _pulls(
    case: Case, stretch: list[float], blame: Callable[[Case, list[float]], list[float]]
) -> list[float]:
    """For each neighbour, how fast the case's error falls as its squared distance grows."""
    squares = list(map(sum, map(map, repeat(mul), repeat(stretch), case.squares)))
    mean = sum(squares) / len(squares)
    if not 0 < mean < math.inf:
        return [0.0] * len(squares)
    softened = [square / mean + _SOFTENING for square in squares]
    votes = [factor * square**-_FALL for factor, square in zip(case.factors, softened)]
    total = sum(votes) or 1.0
    shares = [vote / total for vote in votes]
    scale = case.importance / mean
    return [scale * s * b / d for s, b, d in zip(shares, blame(case, shares), softened)]


def _blame_numbers(case: Case, shares: list[float]) -> list[float]:
    """How much each neighbour draws the prediction away from the truth."""
    errors = [label - case.label for label in case.labels]
    error = sum(map(mul, shares, errors))
    return [(each - error) * error for each in errors]


def _blame_classes(case: Case, shares: list[float]) -> list[float]:
    if len(set(case.labels)) == 1:
        return [0.0] * len(shares)
    errors = dict.fromkeys(case.labels, 0.0)
    for label, share in zip(case.labels, shares):
        errors[label] += share
    errors[case.label] = errors.get(case.label, 0.0) - 1
    blames = [errors[label] for label in case.labels]
    mean = sum(map(mul, shares, blames))
    return [each - mean for each in blames]


def _tidy(weights: list[float]) -> list[float]:
    """The greatest is 1, and each has two digits, so that it can be read and typed again."""
    most = max(weights)
    return [float(f"{weight / most:.2g}") for weight in weights]
