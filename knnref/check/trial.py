"""Run the checks, and turn a failure into a fault: reproduced, shrunk and explained."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from functools import partial

from . import causes, distances, paste
from .calls import Call, classes
from .judge import Failure, judge
from .problems import Check, cause_by_size, checks, problems
from .report import Fault, Report, contrast, neighbors, outcome
from .shrink import LONG, shrink
from .subject import FIRST_CALL, Subject

_CRASH = (
    "A slip in the code that raised the error, or arguments that it does not expect. `points` and "
    "`new_points` are both lists of points, and each point is a list of numbers. Code that takes "
    "a single new point needs a loop around it."
)
_HANG = "A loop never ends, or the code is very slow. `--time-limit` allows more time."
_CHANGED = "The caller's list is sorted, extended or overwritten in place. Work on a copy."
_SHAPE = (
    "`new_points` is a list of points, and each needs one answer, in order. Look for a `return` "
    "that is missing or inside the loop, and for new points that are skipped or merged."
)
_BATCH = (
    "The answer depends on the other new points in the call. Look for a list, a count or a best "
    "distance that is not reset for each new point, or for answers in the wrong order."
)
_NO_LABEL = (
    "That is not one of the labels. Return the winning label itself, unchanged, and not its "
    "count, its index or a list."
)
_LEAKS = {
    "fresh": "Alone, the last call gets the right answer, so something is kept from the one "
    "before. Look for a global, a class attribute, a default such as `votes=[]`, or a cache.",
    "edit": "The lists were changed and passed again, but their old contents were used. Look for "
    "a cache keyed by `id` or `is`, or a `fit` that keeps what it learnt before.",
    "ask": "The second question gets a wrong answer, so `predict` keeps something from the first.",
}
_RIVAL = "Two models share their data. Keep it on `self`, and not on the class or in a global."
_UNSTEADY = (
    "The call failed once, but not when it was repeated in a new process. The answer depends on "
    "chance, or on many earlier calls."
)


def run(subject: Subject, seed: int, only: Collection[str], keep_going: bool) -> Report:
    report = Report(subject.name, subject.notes)
    history = [subject.adapted(FIRST_CALL)] if "predict" in subject.offers else []
    for check in checks(subject.needs_numbers):
        if check.task in only and (keep_going or report.ok):
            failure = _first_failure(subject, check, seed, history)
            if failure is None:
                report.passed.append(check.name)
            elif failure.kind == "crash" and check.may_refuse:
                report.notes.append(check.may_refuse)
            else:
                report.faults.append(_investigate(subject, check, failure, history))
    for name, (formula, _) in distances.FORMULAS.items():
        if name in only:
            miss = distances.miss(name, subject.ask, seed)
            if miss is None:
                report.passed.append(name)
            else:
                report.faults.append(_distance_fault(subject, name, formula, miss))
    return report


def _first_failure(
    subject: Subject, check: Check, seed: int, history: list[Call]
) -> Failure | None:
    for call, rankings in problems(check, seed):
        call = call if check.labels_as_given else subject.adapted(call)
        failure = judge(call, subject.ask(call.request()), rankings)
        if failure:
            return failure
        history.append(call)
    return None


def _investigate(
    subject: Subject, check: Check, failure: Failure, history: Sequence[Call]
) -> Fault:
    def attempt(call: Call, before: Sequence[Call] = (), afresh: bool = False) -> Failure | None:
        if afresh:
            subject.close()
        for earlier in before:
            subject.ask(earlier.request())
        call = call if check.labels_as_given else subject.adapted(call)
        return judge(call, subject.ask(call.request()))

    def fault(found: Failure, cause: str, before: Sequence[Call] = ()) -> Fault:
        code = paste.code(subject, [call.request() for call in (*before, found.call)])
        return Fault(check.task, check.name, code, neighbors(found), outcome(found), cause)

    call = failure.call
    alone = call if call.mode == "rival" else call._replace(mode="fresh")
    if failure.kind == "hang":  # Each further try would cost the whole time limit.
        cause = f"{_HANG} {check.cause}" if check.ties else _HANG
        return fault(failure._replace(call=alone), cause)
    if repeated := attempt(alone, afresh=True):
        smallest = shrink(repeated, attempt)
        # A kNN that keeps state may have failed on the smaller call only because of earlier ones.
        if not attempt(smallest.call, afresh=True):
            smallest = shrink(repeated, partial(attempt, afresh=True))
        return fault(smallest, _cause(subject, check, smallest))
    same_task = [earlier._replace(mode="fresh") for earlier in history if earlier.task == call.task]
    suspects = same_task[-1:]  # The call just before may have left something behind.
    if call.mode == "fresh":  # So may the very first, as when it fills a cache.
        suspects = same_task[:1] + suspects
    for earlier in suspects:
        if repeated := attempt(call, [earlier], afresh=True):
            if call.mode == "fresh":
                repeated = shrink(repeated, partial(attempt, before=[earlier], afresh=True))
            return fault(repeated, _LEAKS[call.mode], [earlier])
    return fault(failure._replace(call=alone), _UNSTEADY)


def _cause(subject: Subject, check: Check, failure: Failure) -> str:
    call = failure.call
    basic = check is checks()[0]
    if call.mode == "rival":
        return _RIVAL
    if failure.kind == "changed":
        return _CHANGED
    if len(call.new_points) > LONG:
        return check.cause
    if failure.kind == "shape":
        return _SHAPE
    if len(call.new_points) > 1:
        return _BATCH
    if failure.kind == "crash" and basic:
        return _CRASH
    if failure.kind == "crash" or call.task != "predict" or check.labels_as_given or check.ties:
        return check.cause
    if failure.got not in classes(call.labels) and basic:
        return _NO_LABEL
    evidence: list[causes.Evidence] = []
    for probe in map(subject.adapted, causes.probes()):
        answer = subject.ask(probe.request()).answer
        if isinstance(answer, list):
            evidence.append((probe, answer))
    evidence.append((call, [failure.got]))
    known = causes.mistake_behind(evidence) or cause_by_size(call)
    return known or (causes.step_behind(evidence) if basic else check.cause)


def _distance_fault(subject: Subject, name: str, formula: str, miss: distances.Miss) -> Fault:
    cause = f"It should be {formula}."
    if miss.reply.changed:
        cause = _CHANGED
    elif name == "euclidean" and miss.reply.answer == miss.expected**2:
        cause = (
            f"The square root is missing. The order of the rows is the same, but it is {formula}."
        )
    shown = ", ".join(paste.literal(value) for value in list(miss.request.values())[1:])
    result = contrast(f"{name}({shown}) = {miss.expected:.8g}", miss.reply)
    return Fault(name, name, paste.code(subject, [miss.request]), "", result, cause)
