"""kNNs that each make one usual mistake."""

from __future__ import annotations

from array import array
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from . import oracle
from .calls import Call, Coordinates, Label, classes
from .oracle import Formula

# A kNN with one mistake. It gives its possible answers for the new point with this index.
Twin = Callable[[Call, int], Iterable[object]]


class Mistake(NamedTuple):
    cause: str
    twin: Twin
    # For a mistake that strikes as rounding happens to fall: the warning that shows that it did.
    warning: str = ""
    loses_digits: bool = False  # Then it must also be borne out on ever smaller values.
    weighs: bool = False  # Then it is a mistake only if the plain vote is asked for.


def _distances(call: Call, query: int, formula: Formula | None = None) -> list[float]:
    formula = formula or oracle.formula_of(call)
    return [formula(call.new_points[query], point) for point in call.points]


def _by_keys(call: Call, keys: Sequence[float]) -> set[Label]:
    return oracle.winners(oracle.rank(keys), call.labels, call.k)


def _right(call: Call, query: int) -> set[Label]:
    return _by_keys(call, _distances(call, query))


def _nearest_first(call: Call, query: int) -> list[Label]:
    return [call.labels[row] for row in oracle.rank(_distances(call, query)).rows]


def _most(labels: Sequence[Label], pick: Callable[[Iterable[int]], int] = max) -> list[Label]:
    votes = Counter(labels)
    count = pick(votes.values()) if votes else 0
    return [label for label in votes if votes[label] == count]


# Mistakes in the distance.


def _measuring(formula: Formula) -> Twin:
    return lambda call, query: _by_keys(call, _distances(call, query, formula))


def _summing(term: Callable[[float, float], float]) -> Twin:
    return _measuring(lambda x, y: sum(map(term, x, y)))


def _seeing(change: Callable[[Coordinates], Coordinates]) -> Twin:
    def twin(call: Call, query: int) -> Iterable[Label]:
        return _right(call._replace(new_points=[call.new_points[query]]).with_rows(change), 0)

    return twin


def _with_columns(columns: slice) -> Twin:
    return _seeing(lambda row: row[columns])


def _with_values(change: Callable[[float], float]) -> Twin:
    return _seeing(lambda row: list(map(change, row)))


def _with_distances(change: Callable[[float], float]) -> Twin:
    return lambda call, query: _by_keys(call, list(map(change, _distances(call, query))))


def _by(distance: str) -> Twin:
    return lambda call, query: _right(call._replace(distance=distance), query)


def _clipping(call: Call, query: int) -> Iterable[Label]:
    cells = zip(call.new_points[query], zip(*call.points))
    clipped = [min(max(x, min(column)), max(column)) for x, column in cells]
    return _right(call._replace(new_points=[clipped]), 0)


def _dot(x: Coordinates, y: Coordinates) -> float:
    return sum(float(a) * b for a, b in zip(x, y))


# The order of the sum decides how it rounds.
_EXPANSIONS: list[Formula] = [
    lambda x, y: sum(a * a - 2 * a * b + b * b for a, b in zip(x, y)),
    lambda x, y: _dot(x, x) - 2 * _dot(x, y) + _dot(y, y),
    lambda x, y: _dot(y, y) - 2 * _dot(x, y) + _dot(x, x),
    lambda x, y: _dot(x, x) + _dot(y, y) - 2 * _dot(x, y),
]


def _expanded(total: Formula, below_zero: float | None) -> Twin:
    def formula(x: Coordinates, y: Coordinates) -> float:
        square = total(x, y)
        return below_zero if square < 0 and below_zero is not None else square

    twin = _measuring(formula)
    return lambda call, query: twin(call, query) if call.distance == "euclidean" else ()


def _in_bytes(total: Callable[[list[int]], int], sign: int) -> Twin:
    wrapped = _measuring(lambda x, y: total([sign * int(a - b) % 256 for a, b in zip(x, y)]))
    return lambda call, query: (wrapped if call.dtype == "uint8" else _right)(call, query)


_FAR = 1e300
_SQUARE = "Square each difference, and then add them up: √ Σ (xᵢ − yᵢ)²."
_SCALED = "kNN measures the features as they are given, and scaling is a separate step."
_LIMITS = (10, 16, 20, 32, 50, 64, 100, 128, 200, 255, 256, 500, 512, 1000, 1024)
_without_matches = _with_distances(lambda d: d or _FAR)


def _of_distance() -> Iterator[Mistake]:
    formulas: dict[str, Twin] = {
        "The differences are added up before they are squared, so they cancel.": _measuring(
            lambda x, y: abs(sum(a - b for a, b in zip(x, y)))
        ),
        "The distance is Manhattan's, Σ |xᵢ − yᵢ|.": _by("manhattan"),
        "Only the largest difference counts.": _by("chebyshev"),
        "The distance is the cosine's, which ignores length.": _by("cosine"),
        "The values are added, not subtracted.": _summing(lambda a, b: (a + b) ** 2),
        "The values are squared and then subtracted.": _summing(lambda a, b: abs(a * a - b * b)),
        "Only one of the two values is squared.": _summing(lambda a, b: a - b * b),
        "The values lose their signs.": _with_values(abs),
    }
    yield from (Mistake(f"{cause} {_SQUARE}", twin) for cause, twin in formulas.items())
    for term in (lambda a, b: a - b, lambda a, b: b - a):
        yield Mistake("The differences keep their signs as they are added up.", _summing(term))
    yield Mistake(f"The features are standardised. {_SCALED}", _by("standardised"))
    yield Mistake(f"The features are scaled to their ranges. {_SCALED}", _by("ranges"))
    yield Mistake("It measures Euclidean distance, whatever is asked for.", _by("euclidean"))
    yield Mistake("New points are clipped to the range of the rows.", _clipping)
    yield Mistake(
        "The last feature is left out, as if it were the label.", _with_columns(slice(-1))
    )
    yield Mistake("The first feature is left out.", _with_columns(slice(1, None)))
    yield Mistake("Only the first feature counts.", _with_columns(slice(1)))
    yield Mistake("Only the last feature counts.", _with_columns(slice(-1, None)))
    for count in (2, 3, 4):
        yield Mistake(f"Only the first {count} features count.", _with_columns(slice(count)))
    for count in _LIMITS:
        yield Mistake("The features past a fixed limit are left out.", _with_columns(slice(count)))


def _of_arithmetic() -> Iterator[Mistake]:
    for what, twin in (("distances", _with_distances), ("values", _with_values)):
        yield Mistake(f"The {what} are cut to whole numbers.", twin(int), loses_digits=True)
        for places in range(13):
            cause = f"The {what} are rounded to {places} places."
            yield Mistake(cause, twin(partial(round, ndigits=places)), loses_digits=True)
    cause = "The values are held as 32-bit floats, which keep 7 digits. Use 64-bit floats."
    yield Mistake(cause, _seeing(lambda row: array("f", row)), loses_digits=True)
    cause = "The distance is worked out as x·x − 2x·y + y·y, whose terms cancel. Subtract first."
    for total in _EXPANSIONS:
        for below_zero in (None, 0, _FAR):  # Such a result is kept, raised to 0, or lost.
            yield Mistake(cause, _expanded(total, below_zero), loses_digits=True)
    yield Mistake(
        "At an exact match, √(x·x − 2x·y + y·y) is the root of a rounding error below 0. That is "
        "NaN, so the nearest row is lost. Subtract first.",
        lambda call, query: [*_right(call, query), *_without_matches(call, query)],
        warning="invalid value",
    )
    cause = "On 8-bit pixels, a difference or its square wraps around at 256. Convert to floats."
    totals: list[Callable[[list[int]], int]] = [
        lambda gaps: sum(gap * gap % 256 for gap in gaps),
        lambda gaps: sum(gap * gap for gap in gaps) % 256,
        lambda gaps: sum(gap * gap for gap in gaps),
        lambda gaps: sum(gaps) % 256,
        sum,
    ]
    yield from (Mistake(cause, _in_bytes(total, sign)) for total in totals for sign in (1, -1))


# Mistakes in who votes.


def _with_k(change: Callable[[int], int]) -> Twin:
    def twin(call: Call, query: int) -> Iterable[Label]:
        return _right(call._replace(k=max(1, min(change(call.k), len(call.points)))), query)

    return twin


def _with_rows(rows: slice) -> Twin:
    def twin(call: Call, query: int) -> Iterable[Label]:
        fewer = call._replace(points=call.points[rows], labels=call.labels[rows])
        return _right(fewer._replace(k=min(call.k, len(fewer.points))), query)

    return twin


def _voting(vote: Callable[[list[Label], int], Iterable[object]]) -> Twin:
    """A mistake made with the labels once they are rightly sorted, nearest first."""
    return lambda call, query: vote(_nearest_first(call, query), call.k)


def _as_text(call: Call, query: int) -> Iterable[Label]:
    rows = sorted(zip(map(str, _distances(call, query)), call.labels), key=lambda row: row[0])
    return _most([label for _, label in rows[: call.k]])


def _keyed_by_distance(call: Call, query: int) -> Iterable[Label]:
    labels = dict(zip(_distances(call, query), call.labels))
    return _most([labels[distance] for distance in sorted(labels)[: call.k]])


def _found_by_index(call: Call, query: int) -> Iterable[Label]:
    distances = _distances(call, query)
    return _most([call.labels[distances.index(d)] for d in sorted(distances)[: call.k]])


def _match_overrules(call: Call, query: int) -> Iterable[Label]:
    matches = [label for label, d in zip(call.labels, _distances(call, query)) if d == 0]
    return matches or _right(call, query)


def _keeping_distances(call: Call, query: int) -> Iterable[Label]:
    keys = [d for earlier in range(query + 1) for d in _distances(call, earlier)]
    return _by_keys(call._replace(labels=list(call.labels) * (query + 1)), keys)


def _keeping_votes(call: Call, query: int) -> Iterable[Label]:
    return _most([c for each in range(query + 1) for c in _nearest_first(call, each)[: call.k]])


def _fixed(k: int) -> Twin:
    return _with_k(lambda _: k)


def _capped(limit: int) -> Twin:
    return _with_k(lambda k: min(k, limit))


def _below_rows(call: Call, query: int) -> Iterable[object]:
    return _capped(len(call.points) - 1)(call, query)


def _of_search() -> Iterator[Mistake]:
    twins: dict[str, Twin] = {
        "Only the nearest row counts, whatever k is.": _fixed(1),
        "k + 1 rows vote. Take exactly k.": _with_k(lambda k: k + 1),
        "Only k − 1 rows vote. Take exactly k.": _with_k(lambda k: k - 1),
        "An even k is raised by 1. It is as valid as an odd one.": _with_k(lambda k: k | 1),
        "An even k is lowered by 1. It is as valid as an odd one.": _with_k(lambda k: (k - 1) | 1),
        "k is kept below the number of rows, though it may equal it.": _below_rows,
        "Every row votes. Keep only the k nearest.": _voting(lambda c, k: _most(c)),
        "The nearest row is skipped, as if it were the new point itself.": _voting(
            lambda c, k: _most(c[1 : k + 1]) + _most(c[1:k])
        ),
        "The farthest rows vote. Sort by distance from small to large.": _voting(
            lambda c, k: _most(c[-k:])
        ),
        "The first k rows vote, wherever they lie.": lambda call, _: _most(call.labels[: call.k]),
        "The first row is never a neighbour.": _with_rows(slice(1, None)),
        "The last row is never a neighbour.": _with_rows(slice(-1)),
        "The distances are sorted as text, where 10 comes before 9.": _as_text,
        "Rows at distance 0 are skipped. Each is a neighbour like any other.": _without_matches,
        "A row at distance 0 overrules the vote, where it should have one vote.": _match_overrules,
        "Of rows at the same distance only the last is kept, as in a dict keyed by distance.": (
            _keyed_by_distance
        ),
        "The first row at a distance votes for all at that distance, as with `list.index`.": (
            _found_by_index
        ),
        "The list of distances is not reset for each new point.": _keeping_distances,
        "The votes are not reset for each new point.": _keeping_votes,
    }
    yield from (Mistake(cause, twin) for cause, twin in twins.items())
    for k in range(3, 12):  # Two rows draw so often that they would explain other faults too.
        yield Mistake(f"k is ignored, and {k} rows always vote.", _fixed(k))
    for limit in _LIMITS:
        yield Mistake("A large k is capped.", _capped(limit))
        yield Mistake("The rows past a fixed limit are left out.", _with_rows(slice(limit)))


# Mistakes in the vote, and in handing its winner back.


def _counting(vote: Callable[[list[Label]], Iterable[object]]) -> Twin:
    return _voting(lambda labels, k: vote(labels[:k]))


def _mean(voters: Sequence[Label]) -> float:
    return sum(map(float, voters)) / len(voters)


def _median(voters: list[Label]) -> list[Label]:
    in_order = sorted(voters, key=classes(voters).index)
    return in_order[(len(voters) - 1) // 2 : len(voters) // 2 + 1]


def _by_rank(voters: list[Label]) -> list[Label]:
    return _most([label for place in range(len(voters)) for label in voters[: place + 1]])


def _absolute_majority(voters: list[Label]) -> list[Label]:
    return [label for label in set(voters) if 2 * voters.count(label) > len(voters)] or voters[:1]


def _in_a_byte(voters: list[Label]) -> list[Label]:
    votes = {label: count % 256 for label, count in Counter(voters).items()}
    return [label for label in votes if votes[label] == max(votes.values())]


def _weighted(call: Call, query: int) -> Iterable[object]:
    ranking = oracle.rank(_distances(call, query))
    return oracle.expected(call._replace(weights="inverse"), query, ranking)


def _returning(change: Callable[[Label], object]) -> Twin:
    return lambda call, query: map(change, _right(call, query))


def _cut_to(length: int) -> Twin:
    return _returning(lambda label: label[:length] if isinstance(label, str) else label)


def _cut_like_first(call: Call, query: int) -> Iterable[object]:
    return _cut_to(len(str(call.labels[0])))(call, query)


def _cut_like_first_answer(call: Call, query: int) -> Iterable[object]:
    return [cut for first in _right(call, 0) for cut in _cut_to(len(str(first)))(call, query)]


def _of_vote() -> Iterator[Mistake]:
    counts: dict[str, Callable[[list[Label]], Iterable[object]]] = {
        "Only the k-th nearest row counts.": lambda c: c[-1:],
        "The class with the fewest votes wins.": lambda c: _most(c, min),
        "The neighbours' largest label wins, as in `max(votes)`.": lambda c: classes(c)[-1:],
        "The neighbours' smallest label wins.": lambda c: classes(c)[:1],
        "The neighbours' median label wins.": _median,
        "The last class to be counted wins, as when the best count is never updated.": (
            lambda c: list(Counter(c))[-1:]
        ),
        "The labels are averaged.": lambda c: [_mean(c)],
        "The labels are averaged, and the mean is rounded.": lambda c: [round(_mean(c))],
        "The labels are averaged, and the mean is rounded down.": lambda c: [int(_mean(c))],
        "The number of votes is returned in place of the label.": lambda c: [c.count(_most(c)[0])],
        "A class needs over half of the votes, or the nearest row decides.": _absolute_majority,
        "The count of votes wraps around at 256.": _in_a_byte,
        "A label such as 0 or '' is taken for no label, and is not counted.": (
            lambda c: _most(list(filter(None, c)) or c)
        ),
    }
    remedy = "Count the k nearest labels, and return the one with the highest count."
    yield from (Mistake(f"{cause} {remedy}", _counting(vote)) for cause, vote in counts.items())
    remedy = "In the plain vote, each has one vote."
    yield Mistake(f"Nearer rows count for more. {remedy}", _weighted, weighs=True)
    cause = f"Nearer rows count for more, by their rank. {remedy}"
    yield Mistake(cause, _counting(_by_rank), weighs=True)


def _of_labels() -> Iterator[Mistake]:
    yield Mistake(
        "Labels come back as text, as from `str` or the levels of an R factor. Convert them back.",
        _returning(str),
    )
    for whole in (int, round):
        yield Mistake("Labels come back as whole numbers.", _returning(_on_floats(whole)))
    yield Mistake(
        "A label's place among the classes is returned in place of the label.",
        lambda call, query: map(classes(call.labels).index, _right(call, query)),
    )
    for twin in [_cut_like_first, _cut_like_first_answer, *map(_cut_to, [*range(1, 16), *_LIMITS])]:
        yield Mistake("Labels are cut short, as in an array of fixed-width text.", twin)


def _on_floats(change: Callable[[float], int]) -> Callable[[Label], object]:
    return lambda label: change(label) if isinstance(label, float) else label


MISTAKES = [*_of_distance(), *_of_arithmetic(), *_of_search(), *_of_vote(), *_of_labels()]
