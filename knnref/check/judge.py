"""Is a reply right?"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from . import oracle
from .calls import Call, Reply

# How far a probability or a mean may be off, as a share of the largest possible. The first is
# what 32-bit floats keep. The second leaves room for the small number that many add to each d.
_TOLERANCE = 1e-6
_WEIGHTED_TOLERANCE = 1e-3


class Failure(NamedTuple):
    kind: Literal["hang", "crash", "changed", "shape", "wrong"]
    call: Call
    reply: Reply
    query: int = 0  # For a wrong answer: which new point got it, what it got, and what is right.
    got: object = None
    expected: Sequence[object] = ()
    decisive: bool = True

    @property
    def signature(self) -> tuple[object, ...]:
        """What a smaller call must share with this one to show the same fault."""
        return self.kind, self.reply.error.partition(":")[0], self.reply.where


def judge(
    call: Call,
    reply: Reply,
    rankings: Sequence[oracle.RowOrder] | None = None,
    minds_changes: bool = False,
) -> Failure | None:
    if reply.error:
        return Failure("hang" if reply.late else "crash", call, reply)
    if reply.changed and minds_changes:
        return Failure("changed", call, reply)
    if not isinstance(reply.answer, list) or len(reply.answer) != len(call.new_points):
        return Failure("shape", call, reply)
    for query, (got, ranking) in enumerate(zip(reply.answer, rankings or oracle.rankings(call))):
        expected = oracle.expected(call, query, ranking)
        if not is_among(got, expected, _tolerance(call)):
            decisive = oracle.is_decisive(call, query, ranking)
            is_plain_vote = call.task == "predict" and call.weights == "equal"
            if decisive or is_plain_vote:  # Only that is judged at a tie.
                return Failure("wrong", call, reply, query, got, expected, decisive)
    return None


def _tolerance(call: Call) -> float:
    share = _WEIGHTED_TOLERANCE if call.weights == "inverse" else _TOLERANCE
    if call.task.startswith("regress"):
        return share * max(abs(float(target)) for target in call.labels)
    return share if call.task.startswith("predict_proba") else 0


def is_among(got: object, options: Iterable[object], tolerance: float) -> bool:
    return any(_agrees(got, right, tolerance) for right in options)


def _agrees(got: object, right: object, tolerance: float) -> bool:
    if isinstance(got, list) and isinstance(right, list):
        return len(got) == len(right) and all(_agrees(*pair, tolerance) for pair in zip(got, right))
    if isinstance(got, (int, float)) and isinstance(right, (int, float)):
        return right - tolerance <= got <= right + tolerance
    return got == right
