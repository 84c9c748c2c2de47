"""The checker chooses lists and text labels, though a kNN's author may never use either."""

from __future__ import annotations

from collections.abc import Iterator

from . import syllabus
from .choices import NUMBERED, PAIRS, Choices
from .judge import Failure, judge
from .problems.building import Check
from .subject import Subject
from .worker import Profile


def cure(
    subject: Subject, choices: Choices, check: Check, failure: Failure, seed: int
) -> Choices | None:
    """The types of argument with which the check shows no such failure, if there are any."""
    for other in _other_types(choices, check, failure, subject.profile):
        failures = (
            judge(call, subject.ask(call.request()), rankings)
            for call, rankings in syllabus.problems(check, seed, other)
        )
        if not any(each and each.kind in (failure.kind, "crash", "hang") for each in failures):
            return Choices(other.labels, needs_arrays=other.needs_arrays)
    return None


def _other_types(
    choices: Choices, check: Check, failure: Failure, profile: Profile
) -> Iterator[Choices]:
    has_crashed = failure.kind == "crash"
    if has_crashed and profile.uses_numpy and not choices.needs_arrays:
        yield choices._replace(needs_arrays=True)
    if check.labels_as_given or check.task != "predict":
        return
    if choices.labels:
        if profile.speaks_of_two_classes and choices.labels == NUMBERED:
            yield choices._replace(labels=(0, 1))  # Then a rounded mean is a vote.
        return
    if isinstance(failure.got, (int, float)):  # Its code spells its answers out.
        yield from (choices._replace(labels=pair) for pair in PAIRS)
    elif has_crashed or failure.got in failure.call.labels:
        yield choices._replace(labels=NUMBERED)
