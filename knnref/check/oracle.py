"""The right answers, by brute force in whole numbers. It shares no code with knnref's own kNN."""

from __future__ import annotations

import math
import statistics
from collections import Counter
from collections.abc import Callable, Sequence
from fractions import Fraction
from operator import mul, sub
from typing import NamedTuple

from .calls import Call, Coordinates, Label, classes

# Squared distances that agree to one part in this many count as tied. That covers rounding in
# 64-bit floats and `math.isclose`, and is still finer than 32-bit floats can tell apart.
_TIE = 10**8

# The usual weights. Under the first two, exact matches vote alone.
_WEIGHTS: tuple[Callable[[float], float], ...] = (
    lambda d: 1 / d,
    lambda d: 1 / d / d,
    lambda d: 1 / (1 + d),
)
_WEIGHTED_DRAW = 0.98  # A class this near the best share may win: many add a little to each d.


Formula = Callable[[Coordinates, Coordinates], float]

# For each distance that whole numbers can rank: a number that grows with it, from the differences.
_EXACT: dict[str, Callable[[list[int]], int]] = {
    "euclidean": lambda gaps: sum(map(mul, gaps, gaps)),
    "manhattan": lambda gaps: sum(map(abs, gaps)),
    "chebyshev": lambda gaps: max(map(abs, gaps)),
    "minkowski": lambda gaps: sum([abs(gap) ** 3 for gap in gaps]),
}
_SPREADS: dict[str, Callable[[Sequence[float]], float]] = {
    "standardised": statistics.pstdev,
    "ranges": lambda column: max(column) - min(column),
}


class RowOrder(NamedTuple):
    """The rows by their distance from one new point, nearest first."""

    rows: list[int]
    keys: Sequence[float]  # For each of them, a number that grows with the distance.

    def last_place(self, k: int) -> range:
        """The places in the ranking that tie with the k-th."""
        key = self.keys[k - 1]
        first, last = k - 1, k
        while first > 0 and (key - self.keys[first - 1]) * _TIE <= abs(key):
            first -= 1
        while last < len(self.keys) and (self.keys[last] - key) * _TIE <= abs(key):
            last += 1
        return range(first, last)


def rank(keys: Sequence[float]) -> RowOrder:
    rows = sorted(range(len(keys)), key=keys.__getitem__)
    return RowOrder(rows, [keys[row] for row in rows])


def rankings(call: Call) -> list[RowOrder]:
    """A ranking for each new point. Every float is a fraction, so one unit makes them all whole."""
    if not is_exact(call.distance):
        formula = formula_of(call)
        # Cosine distances near 0 have few good digits, so they tie as numbers near 1 do.
        floor = 1 if call.distance == "cosine" else 0
        return [rank([floor + formula(x, y) for y in call.points]) for x in call.new_points]
    ratios = [[x.as_integer_ratio() for x in row] for row in (*call.points, *call.new_points)]
    unit = max(denominator for row in ratios for _, denominator in row)  # Each is a power of 2.
    whole = [
        [numerator * (unit // denominator) for numerator, denominator in row] for row in ratios
    ]
    points = whole[: len(call.points)]
    queries = whole[len(call.points) :]
    key = _EXACT[call.distance]
    return [rank([key(list(map(sub, query, point))) for point in points]) for query in queries]


def is_exact(distance: str) -> bool:
    return distance in _EXACT


def is_defined(call: Call) -> bool:
    """The cosine needs points that have a direction, and scaling needs features that vary."""
    if call.distance == "cosine":
        return all(map(any, [*call.points, *call.new_points]))
    return is_exact(call.distance) or all(len(set(column)) > 1 for column in zip(*call.points))


def formula_of(call: Call) -> Formula:
    """The call's distance, in floats."""
    if call.distance in _SPREADS:
        units = [_SPREADS[call.distance](column) or 1 for column in zip(*call.points)]
        return lambda x, y: math.hypot(*[(a - b) / unit for a, b, unit in zip(x, y, units)])
    return _FORMULAS[call.distance]


def _cosine(x: Coordinates, y: Coordinates) -> float:
    lengths = math.hypot(*x) * math.hypot(*y) or 1
    return round(1 - math.fsum(map(mul, x, y)) / lengths, 14)


_FORMULAS: dict[str, Formula] = {
    "euclidean": math.dist,
    "manhattan": lambda x, y: math.fsum(map(abs, map(sub, x, y))),
    "chebyshev": lambda x, y: max(map(abs, map(sub, x, y))),
    "minkowski": lambda x, y: math.pow(sum(abs(a - b) ** 3 for a, b in zip(x, y)), 1 / 3),
    "cosine": _cosine,
}


def winners(ranking: RowOrder, labels: Sequence[Label], k: int) -> set[Label]:
    """The classes that lead or draw when some, all or none of the rows tied for last place vote."""
    places = ranking.last_place(k)
    if places.stop == k:
        return _leaders(Counter([labels[row] for row in ranking.rows[:k]]))
    sure = Counter(labels[row] for row in ranking.rows[: places.start])
    tied = Counter(labels[ranking.rows[place]] for place in places)
    found = _leaders(sure + tied)
    seats = k - places.start
    for label in sure + tied:
        # Seat this class's tied rows first, and then as many others as cannot overtake it.
        taken = min(seats, tied[label])
        votes = sure[label] + taken
        room = sum(min(tied[other], votes - sure[other]) for other in tied if other != label)
        if votes >= max(sure.values(), default=0) and room >= seats - taken:
            found.add(label)
    return found | _leaders(sure)


def _leaders(votes: Counter[Label]) -> set[Label]:
    most = max(votes.values(), default=0)
    return {label for label in votes if votes[label] == most}


def valid(ranking: RowOrder, labels: Sequence[Label], k: int) -> set[Label]:
    """The winners and, if there are several, whatever growing or shrinking k then gives."""
    found = winners(ranking, labels, k)
    if len(found) > 1:
        for step in (1, 2, -1, -2):
            stop = len(labels) + 1 if step > 0 else 0
            for other in range(k + step, stop, step):
                more = winners(ranking, labels, other)
                found |= more
                if len(more) == 1:
                    break
        found |= winners(ranking, labels, 1)
    return found


def valid_labels(
    points: Sequence[Coordinates], labels: Sequence[Label], new_point: Coordinates, k: int
) -> set[Label]:
    """Every label that a right kNN may give, whichever usual way it settles ties and draws.

    >>> valid_labels([[1], [2], [3]], ["a", "b", "b"], [0], k=3)
    {'b'}
    >>> sorted(valid_labels([[1], [2], [3], [4]], ["a", "b", "a", "c"], [0], k=2))
    ['a', 'b']
    """
    [ranking] = rankings(Call(points, labels, [new_point], k))
    return valid(ranking, labels, k)


def expected(call: Call, query: int, ranking: RowOrder) -> Sequence[object]:
    """The right answers for one new point: labels, lists of probabilities, or means."""
    if call.classifies and call.weights == "equal":
        return classes(list(valid(ranking, call.labels, call.k)))
    voters = [call.labels[row] for row in ranking.rows[: call.k]]
    formula = formula_of(call)
    distances = [formula(call.new_points[query], call.points[i]) for i in ranking.rows[: call.k]]
    exact_matches = [label for label, d in zip(voters, distances) if d == 0]
    if call.weights == "falling":
        return classes(_unbeaten(voters) + exact_matches)
    weightings = _weightings(distances) if call.weights == "inverse" else [[1.0] * call.k]
    tallies = [_shares(voters, weights) for weights in weightings]
    if call.task.startswith("regress"):
        return [float(sum(Fraction(y) * share for y, share in t.items())) for t in tallies]
    if call.task.startswith("predict_proba"):
        return [[float(t.get(label, 0)) for label in classes(call.labels)] for t in tallies]
    leaders = []
    for shares in tallies:
        enough = _WEIGHTED_DRAW * max(shares.values())
        leaders += [label for label, share in shares.items() if share >= enough]
    return classes(leaders + exact_matches)


def _unbeaten(voters: Sequence[Label]) -> list[Label]:
    """Under weights that fall with distance, a class loses to one that is never behind it."""
    tallies = [Counter(voters[:end]) for end in range(1, len(voters) + 1)]

    def beats(rival: Label, label: Label) -> bool:
        leads = [votes[rival] - votes[label] for votes in tallies]
        return min(leads) >= 0 and leads[-1] > 0

    names = classes(voters)
    return [label for label in names if not any(beats(rival, label) for rival in names)]


def _weightings(distances: Sequence[float]) -> list[list[float]]:
    if 0 in distances:
        return [[float(d == 0) for d in distances], list(map(_WEIGHTS[-1], distances))]
    return [list(map(weight, distances)) for weight in _WEIGHTS]


def _shares(voters: Sequence[Label], weights: Sequence[float]) -> dict[Label, Fraction]:
    shares = dict.fromkeys(voters, Fraction(0))
    total = sum(map(Fraction, weights))
    for label, weight in zip(voters, weights):
        shares[label] += Fraction(weight) / total
    return shares


def is_decisive(call: Call, query: int, ranking: RowOrder) -> bool:
    """Whether no rule for ties and draws is needed to answer for this new point."""
    if ranking.last_place(call.k).stop > call.k:
        return False
    if not call.classifies:
        return True
    if call.weights == "falling" and len(set(ranking.keys[: call.k])) < call.k:
        return False  # Weights by rank then depend on the order of the rows.
    if call.weights == "equal":
        return len(winners(ranking, call.labels, call.k)) == 1
    return len(expected(call, query, ranking)) == 1
