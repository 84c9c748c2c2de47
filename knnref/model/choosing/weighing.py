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
from collections.abc import Callable, Sequence
from itertools import repeat
from operator import mul, ne, sub
from typing import NamedTuple

from ..examples import Answer
from ..options import Settings
from .rehearsal import Rehearsal

_NEIGHBORS = 25
_CASES = 400  # Rows that tune the weights. More cost time, and changed little.
_CASE_CELLS = 20_000  # Cases times columns, at most, so that a wide table is quick.
_FEWEST_CASES = 20
_ROUNDS = 2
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


def learn_weights(
    rehearsal: Rehearsal, settings: Settings, etas: dict[str, float], labels: Sequence[Answer]
) -> dict[str, float]:
    """A weight for each of the columns, given their η², under which to predict these labels."""
    numbers = [name for name in etas if not rehearsal.columns[name].holds_text]
    categories = [name for name in etas if rehearsal.columns[name].holds_text]
    names = numbers + categories
    weights = _first_weights([etas[name] for name in names], len(labels))
    if len(names) > len(labels):  # So few rows cannot say more about so many weights.
        return dict(zip(names, weights))
    coordinates = [
        rehearsal.axis(n, settings.scale).encode(rehearsal.columns[n].values) for n in numbers
    ]
    nothing = [()] * len(labels)
    points = list(zip(*coordinates)) or nothing
    codes = list(zip(*[rehearsal.columns[name].values for name in categories])) or nothing
    # The last splits come first, since a large table judges the weights on its first ones.
    rows = [row for split in reversed(rehearsal.splits) for row in split.held_out]
    most = max(min(_CASES, _CASE_CELLS // len(names)), _FEWEST_CASES)
    importance = rehearsal.fairly(most, rows[: len(rows) if rehearsal.is_uneven else most])
    k = min(_NEIGHBORS, *[len(labels) - len(rehearsal.hidden(row)) for row in importance])

    def squares(row: int, other: int) -> list[float]:
        gaps = list(map(sub, points[row], points[other]))
        return [*map(mul, gaps, gaps), *map(ne, codes[row], codes[other])]

    for _ in range(_ROUNDS):
        trial = settings._replace(metric="euclidean", column_weights=dict(zip(names, weights)))
        cases = []
        for row, others in zip(importance, rehearsal.search(trial, importance, k).neighbors):
            near = [labels[other] for other in others]
            if near.count(labels[row]) < len(near):  # Neighbours that all agree teach nothing.
                factors = [rehearsal.factors[rehearsal.examples.labels[other]] for other in others]
                gaps = [squares(row, other) for other in others]
                cases.append(Case(labels[row], importance[row], near, factors, gaps))
        # Two categories differ in two of their 0/1 coordinates.
        sizes = [1] * len(numbers) + [2] * len(categories)
        weights = _improved(weights, sizes, cases, rehearsal.examples.regression)
    return dict(zip(names, weights))


def _first_weights(etas: Sequence[float], rows: int) -> list[float]:
    """The less the best column stands out from chance, the more alike they all start."""
    most = max(etas)
    if most * rows <= _CHANCE:
        return [1.0] * len(etas)
    least = max(_LEAST, _CHANCE / (most * rows))
    return _tidy([max(math.sqrt(eta / most), least) for eta in etas])


def _improved(
    weights: Sequence[float], sizes: Sequence[int], cases: Sequence[Case], regression: bool
) -> list[float]:
    """The weights after one round, from cases that were measured under them."""
    blame = _blame_numbers if regression else _blame_classes
    columns = [list(zip(*case.squares)) for case in cases]
    stretch = [w * w * size for w, size in zip(weights, sizes)]  # Multiplies the squares.
    for _ in range(_STEPS):
        gradients = []
        for case, by_column in zip(cases, columns):
            pulls = _pulls(case, stretch, blame)
            gradients.append([sum(map(mul, pulls, column)) for column in by_column])
        for index, each in enumerate(zip(*gradients)):
            agreement = math.fsum(each) / (math.hypot(*each) or 1) / _AGREED
            stretch[index] *= math.exp(2 * _STRIDE * max(-1.0, min(agreement, 1.0)))
    return _tidy([math.sqrt(factor / size) for factor, size in zip(stretch, sizes)])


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
