"""Name a cause only if a kNN with that very mistake gives the answers that this one gave."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from random import Random
from typing import NamedTuple

from . import oracle
from .calls import Call
from .judge import is_among
from .mistakes import Mistake
from .problems.building import own_labels, scattered

_TOLERANCE = 1e-6  # For a mistake that gives a mean.


class Answer(NamedTuple):
    """What the kNN gave for one new point of a call."""

    call: Call
    query: int
    got: object


@cache
def probes() -> list[Call]:
    """Calls on which no two of the grosser mistakes give the same answers."""
    random = Random(0)
    return [
        scattered(random, 1, rows=10, columns=5, queries=30, labels=own_labels(10)),
        *(scattered(random, k, rows=13, columns=5, queries=20, labels="abc") for k in (3, 4, 7)),
        scattered(random, 5, rows=13, columns=5, queries=20),
        scattered(random, 3, rows=61, queries=20),
        scattered(random, 1, rows=320, queries=6, labels=own_labels(320)),
    ]


@cache
def fine_probes() -> list[Call]:
    """Ever smaller values, which show at what place digits are lost."""
    random = Random(0)
    call = scattered(random, 1, rows=12, queries=12, labels=own_labels(12))
    return [_shrunk(call, 10**places) for places in range(1, 14)]


def _shrunk(call: Call, times: int) -> Call:
    """The odd factor gives each value more digits, for rounding to take away."""
    return call.with_rows(lambda row: [x * 0.937 / times for x in row])


def answers(call: Call, answer: object) -> Iterator[Answer]:
    if isinstance(answer, list) and len(answer) == len(call.new_points):
        yield from (Answer(call, query, got) for query, got in enumerate(answer))


def explains(mistake: Mistake, evidence: Iterable[Answer]) -> bool:
    return all(is_among(each.got, _options(mistake, each), _TOLERANCE) for each in evidence)


def forces(mistake: Mistake, answer: Answer) -> bool:
    """Whether it gives this answer and no other, where a draw would explain several."""
    return len(_options(mistake, answer)) == 1 and explains(mistake, [answer])


def best(mistakes: Sequence[Mistake], evidence: Sequence[Answer]) -> Mistake | None:
    """Of those that give every answer, the one that leaves the least open, if only one does."""
    right = _right_answers(evidence)
    errors = sum(each.got not in valid for each, valid in zip(evidence, right))
    latitudes = {}
    for mistake in mistakes:
        if not explains(mistake, evidence):
            continue
        options = [_options(mistake, each) for each in evidence]
        # Where lost digits make every row tie, any answer fits. But a kNN that chose among those
        # by chance would be wrong far more often than this one was.
        errors_by_chance = sum(len(each - set(ok)) / len(each) for each, ok in zip(options, right))
        if not mistake.loses_digits or errors_by_chance <= 2 * errors:
            latitudes[mistake] = sum(len(each) > 1 for each in options), sum(map(len, options))
    tightest = [each for each in latitudes if latitudes[each] == min(latitudes.values())]
    return tightest[0] if len({each.cause for each in tightest}) == 1 else None


def _right_answers(evidence: Sequence[Answer]) -> list[Sequence[object]]:
    found = []
    for call, query, _ in evidence:
        formula = oracle.formula_of(call)
        ranking = oracle.rank([formula(call.new_points[query], point) for point in call.points])
        found.append(oracle.expected(call, query, ranking))
    return found


def _options(mistake: Mistake, answer: Answer) -> set[object]:
    try:
        return set(mistake.twin(answer.call, answer.query))
    except (ValueError, ArithmeticError, LookupError):  # It would crash, and this kNN did not.
        return set()
