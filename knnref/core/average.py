"""The voters decide on a number, or on one for each of several targets."""

from __future__ import annotations

import math
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from itertools import accumulate
from operator import mul
from typing import Any, Literal

from .. import inputs
from ..errors import InputError
from ..inputs.floats import whole_numbers
from ..inputs.guards import weighted_median
from .pools import FEW, Ballot, tally
from .voters import Voters, some_weight

Target = Any  # A float, a tuple of them for several targets, or what `pool` has made of many.


class Average:
    """What the mean and the median share: several targets are averaged one at a time."""

    def read(self, y: Iterable[object], count: int, like: Target = None) -> list[Target]:
        targets: list[Target] = inputs.several_targets(y, count)
        given = _how_many(targets[0])
        known = _how_many(like)
        if like is not None and given != known:
            raise InputError(f"row 0 has {given} target(s), but the training rows have {known}")
        return targets

    def check(self, labels: Iterable[Target]) -> None:
        pass

    def pool(self, ballots: list[Ballot[Target]]) -> list[Ballot[Target]]:
        targets, counts = zip(*ballots)
        if not isinstance(targets[0], tuple):
            return self._pool(ballots)
        pooled = zip(*[self._pool(list(zip(column, counts))) for column in zip(*targets)])
        return [(tuple([target for target, _ in each]), each[0][1]) for each in pooled]

    def decide(self, voters: Voters[Target], ks: Sequence[int], memory: object) -> list[Target]:
        """The average for each k."""
        if not isinstance(voters.labels[0], tuple):
            return self._averages(voters.labels, voters, ks)
        columns = [self._averages(column, voters, ks) for column in zip(*voters.labels)]
        return list(map(list, zip(*columns)))

    def _pool(self, ballots: list[Ballot[Target]]) -> list[Ballot[Target]]:
        raise NotImplementedError

    def _averages(
        self, targets: Sequence[Target], voters: Voters[Target], ks: Sequence[int]
    ) -> list[float]:
        raise NotImplementedError


def _how_many(target: Target) -> int | str:
    return len(target) if isinstance(target, tuple) else "a single"


class Mean(Average):
    def _pool(self, ballots: list[Ballot[Target]]) -> list[Ballot[Target]]:
        """Identical rows vote as one, with their exact mean."""
        from fractions import Fraction

        values, denominator = whole_numbers([target for target, _ in ballots])
        counts, unit = whole_numbers([count for _, count in ballots])
        mean = Fraction(sum(map(mul, counts, values)), (sum(counts) or 1) * denominator)
        return [(mean, Fraction(sum(counts), unit))]

    def _averages(
        self, targets: Sequence[Target], voters: Voters[Target], ks: Sequence[int]
    ) -> list[float]:
        """Σ wᵢ yᵢ / Σ wᵢ from running totals, which give every k in one pass."""
        values, denominator = whole_numbers(targets)
        sums = [0, *accumulate(map(mul, voters.weights, values))]
        totals = [0, *accumulate(voters.weights)]
        means = []
        for sure, end, places, tied in map(voters.places, ks):
            total = some_weight(totals[sure] * (tied - places) + totals[end] * places)
            means.append(
                (sums[sure] * (tied - places) + sums[end] * places) / (total * denominator)
            )
        return means


class Run:
    """The targets of many identical rows, sorted, with the weight up to each."""

    def __init__(self, ballots: list[Ballot[float]]) -> None:
        self.ballots = sorted(ballots)
        self.values = [value for value, _ in self.ballots]
        self.running = [0, *accumulate(whole_numbers([count for _, count in self.ballots])[0])]


class Median(Average):
    def _pool(self, ballots: list[Ballot[Target]]) -> list[Ballot[Target]]:
        """Identical rows vote as one `Run`. A few that came or went since stand beside it."""
        (first, _), *others = ballots
        if isinstance(first, Run):
            if len(others) <= FEW:
                return ballots
            ballots = first.ballots + others
        merged = tally(ballots)
        return [(Run(merged), sum([count for _, count in merged]))]

    def _averages(
        self, targets: Sequence[Target], voters: Voters[Target], ks: Sequence[int]
    ) -> list[float]:
        median = _median_of_runs if Run in map(type, targets) else weighted_median
        medians = []
        for weights in map(voters.seated, ks):
            some_weight(sum(weights))
            medians.append(median(targets[: len(weights)], weights))
        return medians


def _median_of_runs(targets: Sequence[Target], weights: Sequence[int]) -> float:
    """The textbook's weighted median, found by bisection, where a run's values share its weight.

    >>> _median_of_runs([Run([(1.0, 1), (2.0, 1), (3.0, 1)]), 9.0], weights=[3, 1])
    2.5
    """
    runs = [(t, w) for t, w in zip(targets, weights) if isinstance(t, Run) and w]
    single = Run([(t, w) for t, w in zip(targets, weights) if not isinstance(t, Run)])
    common = math.lcm(*[run.running[-1] for run, _ in runs])
    scaled = [(single, common), *[(run, w * common // run.running[-1]) for run, w in runs]]

    def weight_up_to(value: float) -> int:
        return sum([w * run.running[bisect_right(run.values, value)] for run, w in scaled])

    def lowest_reaching(goal: int) -> float:
        """The lowest value such that twice the weight up to it is at least `goal`."""
        found = math.inf
        for run, _ in scaled:
            low, high = 0, len(run.values)
            while low < high:
                middle = (low + high) // 2
                if 2 * weight_up_to(run.values[middle]) >= goal:
                    found, high = min(found, run.values[middle]), middle
                else:
                    low = middle + 1
        return found

    total = weight_up_to(math.inf)
    return weighted_median([lowest_reaching(total), lowest_reaching(total + 1)], [1, 1])


Aggregate = Literal["mean", "median"]
AGGREGATES: dict[Aggregate, Average] = {"mean": Mean(), "median": Median()}
