"""What the checker found, and how it reads on one screen."""

from __future__ import annotations

import textwrap
from collections.abc import Sequence
from typing import NamedTuple

from ..display import printable, table
from . import oracle
from .calls import Reply
from .judge import Failure
from .paste import literal

_WIDTH = 80
_CODE = 700  # Characters. A longer call would push the rest of a fault off the screen.
_ROWS = 7  # The most neighbours to list.


class Fault(NamedTuple):
    task: str  # Such as "predict" or "euclidean".
    check: str  # The kind of problem that showed it, such as "timestamps".
    code: str  # The smallest failing call, to paste into Python or into a program's input.
    neighbors: str  # The rows, nearest first, if the fault is a wrong answer.
    outcome: str  # What was expected, and what came.
    cause: str


class Report:
    """True if no fault was found. As text, it is what `knnref check` prints."""

    def __init__(self, name: str, notes: Sequence[str] = ()) -> None:
        self.name = name
        self.faults: list[Fault] = []
        self.notes = list(notes)
        self.passed: list[str] = []  # The names of the checks.

    @property
    def ok(self) -> bool:
        return not self.faults

    def __bool__(self) -> bool:
        return self.ok

    def __repr__(self) -> str:
        if self.ok:
            parts = [f"{printable(self.name)}: no fault found."]
            parts.append(
                _wrapped(f"It passed {len(self.passed)} checks: {'; '.join(self.passed)}.")
            )
        else:
            first, *others = self.faults
            check = f" ({first.check})" if first.check != first.task else ""
            parts = [f"{printable(self.name)}: a fault in {first.task}{check}.", _code(first)]
            parts.append(first.neighbors)
            lines = [first.outcome, f"Likely cause: {first.cause}"]
            lines += [f"Also wrong: {fault.check}. {fault.outcome}" for fault in others]
            parts.append("\n".join(map(_wrapped, lines)))
        parts.append("\n".join(_wrapped(f"Note: {note}") for note in self.notes))
        return "\n\n".join(filter(None, parts))


def _code(fault: Fault) -> str:
    if len(fault.code) <= _CODE:
        return "\n".join(map(printable, fault.code.splitlines()))
    lines = [_short(printable(line), _WIDTH) for line in fault.code.splitlines()]
    return "\n".join([*lines, "(This is cut short. `--save FILE` writes the whole call.)"])


def _wrapped(text: str) -> str:
    return textwrap.fill(printable(text), _WIDTH, break_on_hyphens=False)


def _short(text: str, width: int = 60) -> str:
    return text if len(text) <= width else f"{text[: width - 12]} … {text[-9:]}"


def neighbors(failure: Failure) -> str:
    """The rows nearest to the new point that got a wrong answer, around the last that votes."""
    if failure.kind != "wrong":
        return ""
    call = failure.call
    [ranking] = oracle.rankings(call._replace(new_points=[call.new_points[failure.query]]))
    places = list(range(min(len(ranking.rows), call.k + 2)))
    if len(places) > _ROWS:
        places = places[:2] + places[2 - _ROWS :]
    distances = [oracle.distance(call, failure.query, ranking.rows[place]) for place in places]
    digits = next(
        digits
        for digits in range(3, 18)
        if len({f"{d:.{digits}g}" for d in distances}) == len({f"{d:.12g}" for d in distances})
    )
    tied = ranking.last_place(call.k)
    rows: list[Sequence[object]] = [("nearest", "row", "distance", "label", "")]
    for place, distance in zip(places, distances):
        row = ranking.rows[place]
        role = "may vote" if place in tied and tied.stop > call.k else "votes" * (place < call.k)
        label = _short(literal(call.labels[row]), 30)
        rows.append((place + 1, row, f"{distance:.{digits}g}", label, role))
    return table(rows)


def outcome(failure: Failure) -> str:
    count = len(failure.call.new_points)
    if failure.kind == "shape":
        expected = f"a list of {count} answer{'s' * (count > 1)}, one for each new point"
        return contrast(expected, failure.reply)
    right = " or ".join(dict.fromkeys(map(_value, failure.expected)))
    which = f" for new_points[{failure.query}]" if count > 1 else ""
    return contrast(right + which, failure.reply._replace(answer=failure.got))


def contrast(expected: str, reply: Reply) -> str:
    if reply.late:
        return f"It gave {reply.error}."
    if reply.error:
        where = f" ({_short(reply.where, 120)})" if reply.where else ""
        return f"It failed on valid input: {_short(reply.error, 160)}{where}"
    if reply.changed:
        return f"The call changed its argument `{reply.changed}`."
    return f"Expected {expected}, got {_value(reply.answer)}."


def _value(value: object) -> str:
    def rounded(item: object) -> object:
        return float(f"{item:.8g}") if isinstance(item, float) else item

    return _short(literal(list(map(rounded, value)) if isinstance(value, list) else rounded(value)))
