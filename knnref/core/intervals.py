"""A range around a regression's prediction: normalised conformal prediction.

Where the neighbours disagree, the error tends to be larger. So measure each held-out row's error
in units of its neighbours' spread. If 90% of those are at most 1.4, then 1.4 spreads on either
side of a new prediction hold the truth about 90% of the time.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple
from weakref import WeakKeyDictionary

from ..errors import InputError
from ..inputs.cells import is_number, shown
from ..inputs.order import sort_key
from .average import Mean
from .knn import Knn
from .pools import Ballot
from .sweeps import sweep

LEAST_WITNESSES = 10  # The spread of fewer neighbours is mostly noise.
MOST_HELD_OUT = 4000  # Enough to set a coverage of 90% to within a point.
FLOOR = 0.25  # This much of the mean spread is added to each, since neighbours may agree by luck.


class Calibration(NamedTuple):
    """Held-out errors in ascending order, each divided by `floor` plus its row's spread."""

    floor: float
    errors: list[float]

    def interval(self, prediction: float, spread: float, coverage: float) -> tuple[float, float]:
        if not (is_number(coverage) and 0 < coverage < 1):
            raise InputError(f"coverage is {shown(coverage)}; give a share, such as 0.9 for 90%")
        # A new row is as likely to fall into any one of the n + 1 gaps between the n errors.
        place = math.ceil(round((len(self.errors) + 1) * coverage, 9))
        if place > len(self.errors):
            raise InputError(
                f"{len(self.errors):,} held-out rows cannot vouch for a coverage of {coverage}; "
                "lower the coverage, or add rows"
            )
        half = self.errors[max(place, 1) - 1] * (spread + self.floor)
        return prediction - half, prediction + half


_CALIBRATIONS: WeakKeyDictionary[Knn[float], tuple[object, Calibration]] = WeakKeyDictionary()


def calibration_of(errors: Sequence[float], spreads: Sequence[float]) -> Calibration:
    floor = FLOOR * math.fsum([spread / len(spreads) for spread in spreads]) or 1.0
    return Calibration(floor, sorted([abs(e) / (s + floor) for e, s in zip(errors, spreads)]))


def intervals(
    knn: Knn[float], queries: Sequence[object], coverage: float
) -> list[tuple[float, float]]:
    """The low and the high end for each query. The first call for these rows calibrates."""
    rows = knn.memory.added, len(knn.memory)
    if _CALIBRATIONS.get(knn, [None])[0] != rows:
        _CALIBRATIONS[knn] = rows, calibrate(knn)
    interval = _CALIBRATIONS[knn][1].interval
    return [interval(y, s, coverage) for y, s in zip(knn.predict(queries), spreads(knn, queries))]


def calibrate(knn: Knn[float]) -> Calibration:
    """Hold out each training row in turn, or an even sample of them."""
    labels, points = knn.memory.labels, knn.memory.points
    rows = [row for row in points if knn.memory.weights.get(row, 1)]
    if rows and isinstance(labels[rows[0]], tuple):
        raise InputError("an interval is for a single target; fit it on a flat list of numbers")
    if len(rows) > MOST_HELD_OUT:  # By what they hold, so that their order does not matter.
        rows.sort(key=lambda row: (labels[row], sort_key(points[row])))
        rows = [rows[(2 * i + 1) * len(rows) // (2 * MOST_HELD_OUT)] for i in range(MOST_HELD_OUT)]
    others = knn.with_k(min(knn.k, len(points) - 1) or 1)
    knn.memory.ready(2 * len(rows), others.k)
    errors: list[float] = []
    units: list[float] = []
    for row in rows:
        with suppress(InputError):  # A row on which nobody can vote says nothing about errors.
            [held_out] = sweep(others, [points[row]], [others.k], [knn.weighting], [row])
            [guess] = held_out.answers()
            units += spreads(others, [points[row]], without=[row])
            errors.append(labels[row] - guess)
    return calibration_of(errors, units)


def spreads(
    knn: Knn[float], queries: Sequence[object], without: Sequence[int] | None = None
) -> list[float]:
    """For each query, the standard deviation of its neighbours' targets."""
    k = max(knn.k, min(LEAST_WITNESSES, len(knn.memory) - 1))
    witnesses = Knn(knn.memory, k, _Spread(), knn.ties)
    deviations = []
    for each in sweep(witnesses, queries, [k], [None], without):
        voters = each.voters(None)
        _, deviation = _moments(list(zip(voters.labels, voters.seated(k))))
        deviations.append(deviation)
    return deviations


class _Spread(Mean):
    def pool(self, ballots: list[Ballot[float]]) -> list[Ballot[float]]:
        """Two targets can have the mean and the deviation of any number."""
        (mean, deviation), half = _moments(ballots), sum([count for _, count in ballots]) / 2
        return [(mean - deviation, half), (mean + deviation, half)]


def _moments(ballots: list[Ballot[float]]) -> tuple[float, float]:
    total = sum([count for _, count in ballots]) or 1
    parts = [(y, float(count / total)) for y, count in ballots]
    mean = math.fsum([y * part for y, part in parts])
    unit = max([abs(y - mean) for y, _ in parts]) or 1.0  # So that no square overflows.
    variance = math.fsum([((y - mean) / unit) ** 2 * part for y, part in parts])
    return mean, unit * math.sqrt(max(variance, 0))
