"""The labels of many identical rows, kept so that thousands vote at the price of a few.

Identical rows lie at one distance and so get one weight. A crowd's `ballots` are pairs of a label
and a count of rows, which give exactly the result that the rows would give one by one.
"""

from __future__ import annotations

import math
from bisect import bisect_left, bisect_right, insort
from collections import Counter
from collections.abc import Sequence
from typing import Any, Protocol

from ..floats import whole_numbers
from ..textbook.regression import median
from ..textbook.votes import Neighbor

FEW = 48  # Up to this many identical rows vote one by one.
LARGEST_TERM = 1e290  # Beyond it, a sum of targets might overflow.


class Crowd(Protocol):
    def __init__(self, labels: list[Any]) -> None: ...

    def add(self, label: Any) -> None: ...

    def ballots(self, without: Sequence[Any]) -> list[tuple[Any, int]]:
        """The ballots of all the rows, but for one row with each label in `without`."""


class Tally:
    """For a vote, only the count of each label matters."""

    def __init__(self, labels: list[Any]) -> None:
        self._counts = Counter(labels)

    def add(self, label: Any) -> None:
        self._counts[label] += 1

    def ballots(self, without: Sequence[Any]) -> list[tuple[Any, int]]:
        return list((self._counts - Counter(without) if without else self._counts).items())


class Total:
    """For a mean, only the sum matters: a few rows carry all of it, and the others carry 0.

    >>> Total([1e20, 1.0, 2.0, 3.0]).ballots(without=[3.0])
    [(1e+20, 1), (3.0, 1), (0.0, 1)]
    """

    def __init__(self, labels: list[Any]) -> None:
        self._parts, self._size = _exact_sum(labels), len(labels)

    def add(self, label: Any) -> None:
        self._parts, self._size = _exact_sum([*self._parts, label]), self._size + 1

    def ballots(self, without: Sequence[Any]) -> list[tuple[Any, int]]:
        parts = _exact_sum([*self._parts, *[-y for y in without]]) if without else self._parts
        return [*[(part, 1) for part in parts], (0.0, self._size - len(without) - len(parts))]


def _exact_sum(values: list[float]) -> list[float]:
    """Floats that add up to the exact sum. Each holds 53 more bits, so 40 always suffice."""
    parts: list[float] = []
    while rest := math.fsum([*values, *[-part for part in parts]]):
        parts.append(rest)
    return parts


class Run:
    """For a median, the sorted values vote as one label, a list, which `median_of_runs` takes."""

    def __init__(self, labels: list[Any]) -> None:
        self._values = sorted(labels)

    def add(self, label: Any) -> None:
        insort(self._values, label)

    def ballots(self, without: Sequence[Any]) -> list[tuple[Any, int]]:
        values = self._values[:] if without else self._values
        for value in without:
            del values[bisect_left(values, value)]
        return [(values, len(values))]


def median_of_runs(neighbors: Sequence[Neighbor[Any]], weights: Sequence[float]) -> float:
    """The textbook's weighted median, where the values of a sorted list share its weight.

    >>> median_of_runs([(0, [1.0, 2.0, 3.0]), (0, 9.0)], weights=[3, 1])
    2.5
    """
    runs = [label if isinstance(label, list) else [label] for _, label in neighbors]
    common = math.lcm(*map(len, runs))
    each = [weight * common // len(run) for weight, run in zip(whole_numbers(weights)[0], runs)]
    total = sum([weight * len(run) for weight, run in zip(each, runs)])
    candidates = [run for run in runs if len(run) > 1]
    candidates.append(sorted([run[0] for run in runs]))

    def lowest_reaching(goal: int) -> float:
        """The lowest value such that twice the weight up to it is at least `goal`."""
        found = math.inf
        for values in candidates:
            low, high = 0, len(values)
            while low < high:
                middle = (low + high) // 2
                value = values[middle]
                if 2 * sum([w * bisect_right(run, value) for w, run in zip(each, runs)]) >= goal:
                    found, high = min(found, value), middle
                else:
                    low = middle + 1
        return found

    return median([(0, lowest_reaching(total)), (0, lowest_reaching(total + 1))])
