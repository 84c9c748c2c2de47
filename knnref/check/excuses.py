"""The checker chooses lists and text labels, though a kNN's author may never use either."""

from __future__ import annotations

from collections.abc import Iterator

from . import syllabus
from .choices import NUMBERED, PAIRS, Choices
from .judge import Failure, judge
from .problems.building import Check
from .subject import Subject


def cure(
    subject: Subject, choices: Choices, check: Check, failure: Failure, seed: int
) -> Choices | None:
    """The types of argument with which the check shows no such failure, if there are any."""
    for other in _other_types(choices, check, failure, subject.profile.uses_numpy):
        failures = (
            judge(call, subject.ask(call.request()), rankings)
            for call, rankings in syllabus.problems(check, seed, other)
        )
        if not any(each and each.kind in (failure.kind, "crash", "hang") for each in failures):
            return Choices(other.labels, needs_arrays=other.needs_arrays)
    return None


def _other_types(
    choices: Choices, check: Check, failure: Failure, uses_numpy: bool
) -> Iterator[Choices]:
    has_crashed = failure.kind == "crash"
    if has_crashed and uses_numpy and not choices.needs_arrays:
        yield choices._replace(needs_arrays=True)
    if choices.labels or check.labels_as_given or check.task != "predict":
        return
    if isinstance(failure.got, (int, float)):  # Its code spells its answers out.
        yield from (choices._replace(labels=pair) for pair in PAIRS)
    elif has_crashed or failure.got in failure.call.labels:
        yield choices._replace(labels=NUMBERED)
