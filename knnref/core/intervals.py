"""A range around a regression's prediction: normalised conformal prediction.

Where the neighbours disagree, the error tends to be larger. So measure each held-out row's error
in units of its neighbours' spread. If 90% of those are at most 1.4, then 1.4 spreads on either
side of a new prediction hold the truth about 90% of the time.
"""

from __future__ import annotations

import math
from collections.abc import Collection, Iterable, Sequence
from fractions import Fraction
from operator import mul
from typing import NamedTuple
from weakref import WeakKeyDictionary

from ..errors import InputError
from ..inputs.cells import is_number, shown
from ..inputs.floats import whole_numbers
from ..inputs.order import sort_key
from .average import Mean
from .folds import Split, at_most, deal, evenly, out_of_fold, shuffled, together
from .knn import Knn
from .memory import Memory
from .pools import Ballot
from .sweeps import sweep

LEAST_WITNESSES = 10  # The spread of fewer neighbours is mostly noise.
MOST_HELD_OUT = 4000  # Enough to set a coverage of 90% to within a point.
FLOOR = 0.25  # This much of the mean spread is added to each, since neighbours may agree by luck.


Miss = tuple[float, float]  # A held-out row's error, and the spread of its neighbours.


class Calibration(NamedTuple):
    """Held-out errors in ascending order, each divided by `floor` plus its row's spread."""

    floor: float
    errors: list[float]

    def half_width(self, spread: float, coverage: float) -> float:
        if not (is_number(coverage) and 0 < coverage < 1):
            raise InputError(f"coverage is {shown(coverage)}; give a share, such as 0.9 for 90%")
        # A new row is as likely to fall into any one of the n + 1 gaps between the n errors.
        place = math.ceil(round((len(self.errors) + 1) * coverage, 9))
        if place > len(self.errors):
            raise InputError(
                f"{len(self.errors):,} held-out rows cannot vouch for a coverage of {coverage}; "
                "lower the coverage, or add rows"
            )
        return self.errors[max(place, 1) - 1] * (spread + self.floor)


_CALIBRATIONS: WeakKeyDictionary[Knn[float], tuple[object, Calibration, float]]
_CALIBRATIONS = WeakKeyDictionary()


def calibration_of(misses: Collection[Miss]) -> Calibration:
    floor = FLOOR * math.fsum([spread / len(misses) for _, spread in misses]) or 1.0
    return Calibration(floor, sorted([abs(error) / (spread + floor) for error, spread in misses]))


def lowest_end(targets: Iterable[float]) -> float:
    """Counts and prices are never negative, so no range of them starts below 0."""
    return 0.0 if min(targets) >= 0 else -math.inf


def intervals(
    knn: Knn[float], queries: Sequence[object], coverage: float
) -> list[tuple[float, float]]:
    """The low and the high end for each query. The first call for these rows calibrates."""
    rows = knn.memory.added, len(knn.memory)
    if _CALIBRATIONS.get(knn, [None])[0] != rows:
        _CALIBRATIONS[knn] = rows, _calibrate(knn), lowest_end(knn.memory.labels.values())
    _, calibration, lowest = _CALIBRATIONS[knn]
    halves = [calibration.half_width(spread, coverage) for spread in spreads(knn, queries)]
    return [(max(y - half, lowest), y + half) for y, half in zip(knn.predict(queries), halves)]


def _calibrate(knn: Knn[float]) -> Calibration:
    """Hold out each row in turn. If some are copies, which would give it away, hold out folds."""
    memory = knn.memory
    rows = [row for row in memory.points if memory.weights.get(row, 1)]
    if rows and isinstance(memory.labels[rows[0]], tuple):
        raise InputError("an interval is for a single target; fit it on a flat list of numbers")
    cells = [memory.metric.write(memory.points[row]) for row in rows]
    labels = [memory.labels[row] for row in rows]
    groups = together(cells, labels, None, copies=True)
    if len(set(groups)) == len(rows):
        return calibration_of(left_out_misses(knn))

    def misses(split: Split) -> list[Miss | None]:
        others: Memory[float] = Memory(memory.metric, memory.algorithm)
        others.restore(memory.snapshot())
        others.remove([rows[n] for n in split.held_out])
        part = Knn(others, min(knn.k, len(others)), knn.decider, knn.ties, knn.weighting)
        return [miss_of(part, memory.points[rows[n]], labels[n]) for n in split.held_out]

    splits = at_most(MOST_HELD_OUT, deal(shuffled(cells, labels, seed=0), groups))
    return calibration_of(list(filter(None, out_of_fold(splits, misses).values())))


def left_out_misses(knn: Knn[float]) -> list[Miss]:
    """Leave out each training row in turn, or an even sample of them."""
    labels = knn.memory.labels
    points = knn.memory.points
    rows = [row for row in points if knn.memory.weights.get(row, 1)]
    if len(rows) > MOST_HELD_OUT:  # By what they hold, so that their order does not matter.
        rows.sort(key=lambda row: (labels[row], sort_key(points[row])))
        rows = evenly(MOST_HELD_OUT, rows)
    others = knn.with_k(min(knn.k, len(points) - 1) or 1)
    knn.memory.ready(2 * len(rows), others.k)
    return list(filter(None, [miss_of(others, points[row], labels[row], [row]) for row in rows]))


def miss_of(
    knn: Knn[float], query: object, truth: float, without: Sequence[int] | None = None
) -> Miss | None:
    """`None` for a row on which nobody can vote, since that says nothing about errors."""
    try:
        [held_out] = sweep(knn, [query], [knn.k], [knn.weighting], without)
        [guess] = held_out.answers()
        [spread] = spreads(knn, [query], without)
    except InputError:
        return None
    return truth - guess, spread


def spreads(
    knn: Knn[float], queries: Sequence[object], without: Sequence[int] | None = None
) -> list[float]:
    """For each query, the standard deviation of its neighbours' targets."""
    k = max(knn.k, min(LEAST_WITNESSES, len(knn.memory) - 1))
    witnesses = Knn(knn.memory, k, _Spread(), knn.ties)
    deviations = []
    for each in sweep(witnesses, queries, [k], [None], without):
        voters = each.voters(None)
        rows, total, squares = _sums(list(zip(voters.labels, voters.seated(k))))
        deviations.append(_root(squares / rows - (total / rows) ** 2) if rows else 0.0)
    return deviations


class _Spread(Mean):
    def pool(self, ballots: list[Ballot[float]]) -> list[Ballot[float]]:
        """Three ballots, some of them perhaps negative, can have exactly the `_sums` of any."""
        rows, total, squares = _sums(ballots)
        return [(0.0, rows - squares), (1.0, (squares + total) / 2), (-1.0, (squares - total) / 2)]


def _sums(ballots: list[Ballot[float]]) -> tuple[Fraction, Fraction, Fraction]:
    """Σ w, Σ w y and Σ w y², with no rounding."""
    ys, y_unit = whole_numbers([y for y, _ in ballots])
    weights, unit = whole_numbers([count for _, count in ballots])
    weighted = list(map(mul, weights, ys))
    return (
        Fraction(sum(weights), unit),
        Fraction(sum(weighted), unit * y_unit),
        Fraction(sum(map(mul, weighted, ys)), unit * y_unit * y_unit),
    )


def _root(square: Fraction) -> float:
    """The square root, even of what is too large or too small for a float."""
    numerator, denominator = square.as_integer_ratio()
    return math.isqrt(numerator * denominator << 128) / (denominator << 64)
