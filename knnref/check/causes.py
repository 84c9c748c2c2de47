"""Name the mistake: try the usual ones, and see which gives all the answers that the kNN gave."""

from __future__ import annotations

import math
import statistics
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from random import Random

from . import oracle
from .calls import Call, Coordinates, Label, classes
from .problems.building import own_labels, scattered

# A mistake is known by the labels that it can give for a new point.
Mistake = Callable[[Call, Coordinates], Iterable[Label]]
Formula = Callable[[Coordinates, Coordinates], float]


def probes() -> Iterator[Call]:
    """Calls on which no two of the mistakes give the same answers."""
    random = Random(0)
    yield scattered(random, 1, rows=10, columns=4, queries=30, labels=own_labels(10))
    for k in (3, 4, 7):
        yield scattered(random, k, rows=13, columns=4, queries=20, labels="abc")


def _ranking(call: Call, query: Coordinates, formula: Formula = math.dist) -> oracle.RowOrder:
    return oracle.rank([formula(query, point) for point in call.points])


def _measuring(formula: Formula) -> Mistake:
    return lambda call, query: oracle.winners(_ranking(call, query, formula), call.labels, call.k)


def _summing(
    term: Callable[[float, float], float], then: Callable[[float], float] = float
) -> Mistake:
    return _measuring(lambda x, y: then(sum(map(term, x, y))))


def _with_columns(columns: slice) -> Mistake:
    return _measuring(lambda x, y: math.dist(x[columns], y[columns]))


def _scaling(spread: Callable[[Sequence[float]], float]) -> Mistake:
    def mistake(call: Call, query: Coordinates) -> Iterable[Label]:
        units = [spread(column) or 1 for column in zip(*call.points)]
        scaled = _measuring(lambda x, y: math.hypot(*[(a - b) / u for a, b, u in zip(x, y, units)]))
        return scaled(call, query)

    return mistake


def _clipping(call: Call, query: Coordinates) -> Iterable[Label]:
    clipped = [min(max(x, min(column)), max(column)) for x, column in zip(query, zip(*call.points))]
    return _measuring(math.dist)(call, clipped)


def _voting(vote: Callable[[list[Label], int], Iterable[Label]]) -> Mistake:
    """A mistake made with the labels once they are rightly sorted, nearest first."""
    return lambda call, query: vote([call.labels[i] for i in _ranking(call, query).rows], call.k)


def _most(labels: Sequence[Label], pick: Callable[[Iterable[int]], int] = max) -> list[Label]:
    votes = Counter(labels)
    count = pick(votes.values()) if votes else 0
    return [label for label in votes if votes[label] == count]


def _without_row(row: int) -> Mistake:
    def mistake(call: Call, query: Coordinates) -> Iterable[Label]:
        rows = [i for i in _ranking(call, query).rows if i != row % len(call.points)]
        return _most([call.labels[i] for i in rows[: call.k]])

    return mistake


def _as_text(call: Call, query: Coordinates) -> Iterable[Label]:
    rows = sorted(range(len(call.points)), key=lambda i: str(math.dist(query, call.points[i])))
    return _most([call.labels[i] for i in rows[: call.k]])


def _weighted(call: Call, query: Coordinates) -> Iterable[Label]:
    weighted = call._replace(task="predict_weighted", new_points=[query])
    right = oracle.expected(weighted, 0, _ranking(call, query))
    return [label for label in call.labels if label in right]


def _cosine(x: Coordinates, y: Coordinates) -> float:
    return -sum(a * b for a, b in zip(x, y)) / (math.hypot(*x) * math.hypot(*y) or 1)


_SQUARE = "Square each difference, and then add them up: √ Σ (xᵢ − yᵢ)²."
_COUNT = "Count the k nearest labels, and return the one with the highest count."
_SCALED = "kNN measures the features as they are given, and scaling is a separate step."

_MISTAKES: dict[str, Mistake] = {
    "Only the nearest row counts, whatever k is.": _voting(lambda c, k: c[:1]),
    "k + 1 rows vote. Take exactly k.": _voting(lambda c, k: _most(c[: k + 1])),
    "Only k − 1 rows vote. Take exactly k.": _voting(lambda c, k: _most(c[: max(k - 1, 1)])),
    "k is ignored, and 3 rows always vote.": _voting(lambda c, k: _most(c[:3])),
    "k is ignored, and 5 rows always vote.": _voting(lambda c, k: _most(c[:5])),
    "Every row votes. Keep only the k nearest.": _voting(lambda c, k: _most(c)),
    "The nearest row is skipped, as if it were the new point itself.": _voting(
        lambda c, k: _most(c[1 : k + 1]) + _most(c[1:k])
    ),
    "The farthest rows vote. Sort by distance from small to large.": _voting(
        lambda c, k: _most(c[-k:])
    ),
    "The first k rows vote, wherever they lie. Sort the labels together with the distances, and "
    "keep the sorted result.": lambda call, _: _most(call.labels[: call.k]),
    f"Only the k-th nearest row counts. {_COUNT}": _voting(lambda c, k: c[k - 1 : k]),
    f"The class with the fewest votes wins. {_COUNT}": _voting(lambda c, k: _most(c[:k], min)),
    "The neighbours' largest label wins, as in `max(votes)`. Compare the counts, as in "
    "`max(votes, key=votes.get)`.": _voting(lambda c, k: classes(c[:k])[-1:]),
    f"The neighbours' smallest label wins. {_COUNT}": _voting(lambda c, k: classes(c[:k])[:1]),
    f"The neighbours' median label wins. {_COUNT}": _voting(
        lambda c, k: sorted(c[:k], key=classes(c).index)[(k - 1) // 2 : k // 2 + 1]
    ),
    "Nearer rows count for more. In the plain vote, each of the k has one vote.": _weighted,
    "Nearer rows count for more, by their rank. Each of the k has one vote.": _voting(
        lambda c, k: _most([label for place in range(k) for label in c[: place + 1]])
    ),
    "The first row is never a neighbour. Start the loop at 0.": _without_row(0),
    "The last row is never a neighbour. The loop ends one row early.": _without_row(-1),
    "The distances are sorted as text, where 10 comes before 9.": _as_text,
    f"The differences are added up before they are squared, so they cancel. {_SQUARE}": _summing(
        lambda a, b: a - b, abs
    ),
    f"The differences keep their signs. {_SQUARE}": _summing(lambda a, b: a - b),
    f"The differences keep their signs, as in yᵢ − xᵢ. {_SQUARE}": _summing(lambda a, b: b - a),
    f"The distance is Manhattan's, Σ |xᵢ − yᵢ|. {_SQUARE}": _summing(lambda a, b: abs(a - b)),
    f"The values are added, not subtracted. {_SQUARE}": _summing(lambda a, b: (a + b) ** 2),
    f"The values are squared before they are subtracted. {_SQUARE}": _summing(
        lambda a, b: abs(a * a - b * b)
    ),
    f"Only one of the two values is squared. {_SQUARE}": _summing(lambda a, b: a - b * b),
    f"The values lose their signs. {_SQUARE}": _summing(lambda a, b: (abs(a) - abs(b)) ** 2),
    "The values are cut to whole numbers.": _summing(lambda a, b: (int(a) - int(b)) ** 2),
    "The distances are cut to whole numbers.": _measuring(lambda x, y: int(math.dist(x, y))),
    "The distances are rounded to whole numbers.": _measuring(lambda x, y: round(math.dist(x, y))),
    f"Only the largest difference counts. {_SQUARE}": _measuring(
        lambda x, y: max(abs(a - b) for a, b in zip(x, y))
    ),
    f"The distance is the cosine's, which ignores length. {_SQUARE}": _measuring(_cosine),
    "The last feature is left out, as if it were the label.": _with_columns(slice(-1)),
    "The first feature is left out.": _with_columns(slice(1, None)),
    "Only the first feature counts. Is there a `return` inside the loop?": _with_columns(slice(1)),
    "Only the first two features count.": _with_columns(slice(2)),
    "Only the last feature counts. Is there an `=` for a `+=`?": _with_columns(slice(-1, None)),
    "New points are clipped to the range of the rows. Measure them as they are.": _clipping,
    f"The features are standardised. {_SCALED}": _scaling(statistics.pstdev),
    f"The features are scaled to their ranges. {_SCALED}": _scaling(lambda x: max(x) - min(x)),
}


_SEARCH = (
    "Even at k = 1 a farther row is chosen, so look at the distance and the search. A tree must "
    "also visit the far side of a split, if a nearer row could lie there."
)
_VOTE = "At k = 1 it finds the right row, so look at how the k nearest are kept and counted."

Evidence = tuple[Call, Sequence[object]]  # A call, and the answers that it got.


def mistake_behind(evidence: Sequence[Evidence]) -> str:
    """Of the mistakes that account for every answer, the one that allows the fewest others.

    The probes come first in the evidence, and the call that failed comes last.
    """

    def latitude(cause: str) -> int:
        return sum(
            len({*_MISTAKES[cause](call, q)}) for call, _ in evidence for q in call.new_points
        )

    if all(_accounts_for(each, _right) for each in evidence[:-1]):
        return ""  # The probes went well, so the mistake is peculiar to the call that failed.
    fitting = [c for c in _MISTAKES if all(_accounts_for(each, _MISTAKES[c]) for each in evidence)]
    return min(fitting, key=latitude, default="")


def step_behind(evidence: Sequence[Evidence]) -> str:
    """For want of a known mistake: whether to look at the search or at the vote."""
    wrong = [call for call, answers in evidence if not _accounts_for((call, answers), _right)]
    return _SEARCH if any(call.k == 1 for call in wrong) else _VOTE


def _right(call: Call, query: Coordinates) -> Iterable[Label]:
    return oracle.valid(_ranking(call, query), call.labels, call.k)


def _accounts_for(evidence: Evidence, mistake: Mistake) -> bool:
    call, answers = evidence
    return all(got in list(mistake(call, query)) for query, got in zip(call.new_points, answers))
