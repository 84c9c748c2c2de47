"""What the checker found, and how it reads on one screen."""

from __future__ import annotations

import textwrap
from collections.abc import Sequence
from typing import Literal, NamedTuple

from ..display import printable, table
from . import oracle
from .calls import Reply
from .judge import Failure
from .paste import literal

_WIDTH = 80
_CODE = 700  # Characters. A longer call would push the rest of a fault off the screen.
_ROWS = 7  # The most neighbours to list.

Verdict = Literal["right", "edge", "wrong", "unchecked"]
STATUS: dict[Verdict, int] = {"right": 0, "edge": 1, "wrong": 1, "unchecked": 2}


class Fault(NamedTuple):
    task: str  # Such as "predict" or "euclidean".
    check: str  # The kind of problem that showed it, such as "timestamps".
    code: str  # The smallest failing call, to paste into Python or into a program's input.
    neighbors: str  # The rows, nearest first, if the fault is a wrong answer.
    outcome: str  # What was expected, and what came.
    cause: str  # Empty, unless a kNN with this very fault gives the same answers.
    verdict: Verdict = "wrong"  # Or "edge", if it shows only at an extreme.


class Report:
    """True if no fault was found. As text, it is what `knnref check` prints."""

    def __init__(self, name: str, call: str = "", reason: str = "") -> None:
        self.name = name
        self.call = call  # How it was called.
        self.reason = reason  # Why it could not be checked.
        self.faults: list[Fault] = []  # The worst first.
        self.choices: list[str] = []  # How it departs from the plain kNN, and was checked so.
        self.notes: list[str] = []
        self.passed: list[str] = []  # The names of the checks.

    @property
    def verdict(self) -> Verdict:
        if self.reason:
            return "unchecked"
        return self.faults[0].verdict if self.faults else "right"

    @property
    def ok(self) -> bool:
        return self.verdict == "right"

    def __bool__(self) -> bool:
        return self.ok

    def __repr__(self) -> str:
        if self.reason:
            return "\n".join(map(printable, self.reason.split("\n")))
        parts = self._faults() if self.faults else self._passes()
        remarks = [f"Choice: {choice}" for choice in self.choices]
        remarks += [f"Note: {note}" for note in self.notes]
        parts.append("\n".join(map(_wrapped, remarks)))
        return "\n\n".join(filter(None, parts))

    def _passes(self) -> list[str]:
        return [
            f"{printable(self.name)}: no fault found.",
            _wrapped(f"It was called as: {self.call}") if self.call else "",
            _wrapped(f"It passed {len(self.passed)} checks: {'; '.join(self.passed)}."),
        ]

    def _faults(self) -> list[str]:
        first, *others = self.faults
        place = first.task if first.check == first.task else f"{first.task} ({first.check})"
        heading = f"{printable(self.name)}: a fault in {place}."
        if first.verdict == "edge":
            heading += " It is right on ordinary data."
        lines = [first.outcome]
        if first.cause:
            lines.append(f"Likely cause: {first.cause}")
        lines += [f"Also wrong: {each.check}. {each.cause or each.outcome}" for each in others]
        return [heading, _code(first), first.neighbors, "\n".join(map(_wrapped, lines))]

    def line(self, name_width: int = 0) -> str:
        """The verdict and the gist of it, for a list of many."""
        if self.reason:
            gist = self.reason.partition("\n")[0].split(f" {self.name}: ", 1)[-1]
        elif self.faults:
            first = self.faults[0]
            gist = f"{first.check}: {first.cause or first.outcome}"
        else:
            gist = " ".join(self.choices)
        return printable(f"{self.name:{name_width}}  {self.verdict:9}  {gist}".rstrip())

    def as_dict(self) -> dict[str, object]:
        return {
            "target": self.name,
            "verdict": self.verdict,
            "call": self.call,
            "choices": self.choices,
            "faults": [fault._asdict() for fault in self.faults],
            "notes": self.notes,
            "reason": self.reason,
        }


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
    formula = oracle.formula_of(call)
    new_point = call.new_points[failure.query]
    distances = [formula(new_point, call.points[ranking.rows[place]]) for place in places]
    digits = next(
        digits
        for digits in range(3, 18)
        if len({f"{d:.{digits}g}" for d in distances}) == len({f"{d:.12g}" for d in distances})
    )
    tied = ranking.last_place(call.k)
    rows: list[Sequence[object]] = [("nearest", "row", "distance", "label", "")]
    for place, distance in zip(places, distances):
        row = ranking.rows[place]
        role = "votes" if place < call.k else ""
        if place in tied and tied.stop > call.k:
            role = "may vote"
        label = _short(literal(call.labels[row]), 30)
        rows.append((place + 1, row, f"{distance:.{digits}g}", label, role))
    return table(rows)


def outcome(failure: Failure) -> str:
    reply = failure.reply
    count = len(failure.call.new_points)
    if failure.kind == "changed":
        return changed(reply)
    if failure.kind == "shape":
        answers = "1 answer" if count == 1 else f"{count} answers"
        sentences = [contrast(f"a list of {answers}, one for each new point", reply)]
    else:
        right = " or ".join(dict.fromkeys(map(_value, failure.expected)))
        which = f" for new_points[{failure.query}]" if count > 1 else ""
        sentences = [contrast(right + which, reply._replace(answer=failure.got))]
    if reply.changed:
        sentences.append(changed(reply))
    if reply.warning:
        sentences.append(f"It warned: {_short(reply.warning, 80)}.")
    return " ".join(sentences)


def changed(reply: Reply) -> str:
    return f"The call changed its argument `{reply.changed}`."


def contrast(expected: str, reply: Reply) -> str:
    if reply.late:
        return f"It gave {reply.error}."
    if reply.error:
        where = f" ({_short(reply.where, 120)})" if reply.where else ""
        return f"It failed on valid input: {_short(reply.error, 160)}{where}"
    return f"Expected {expected}, got {_value(reply.answer)}."


def _value(value: object) -> str:
    def rounded(item: object) -> object:
        return float(f"{item:.8g}") if isinstance(item, float) else item

    return _short(literal(list(map(rounded, value)) if isinstance(value, list) else rounded(value)))
