"""Run the checks, ordinary data first, and report each kind of fault once."""

from __future__ import annotations

import math
import time
from collections.abc import Collection
from typing import NamedTuple

from . import causes, distances, paste, syllabus
from .calls import LoadError
from .choices import Choices
from .diagnosis import Diagnosis
from .excuses import cure
from .judge import Failure, is_among, judge
from .mistakes import Mistake
from .problems import votes
from .problems.building import Check, obvious
from .recognition import Recognition
from .report import Fault, Report, Verdict, changed, contrast
from .subject import Subject
from .syllabus import Problem

_SHARE_OF_LIMIT = 0.05  # A slow kNN gets fewer new points, so that a call takes about this long.
_FEWEST_NEW_POINTS = 4
_MANY_ROWS = 100  # To run out of time on more is slowness, and on fewer an endless loop.
_MOST_CLASSES = 12  # For a kNN that must be called once for each.
_CENT = 0.0051  # How far a mean or a probability is off once it is rounded for display.
_FEWER = "It is slow, so the largest problems had fewer new points."


def examine(
    subject: Subject, seed: int, plain: bool, tasks: Collection[str], keep_going: bool
) -> Report:
    """A kNN that fails only for the type of its arguments is checked again, with another type."""
    known = subject.choices
    edges: list[Fault] = []
    while True:
        examination = _Examination(subject, known, seed, plain)
        report = examination.run(tasks, keep_going)
        if examination.excuse is None:
            faults = [*edges, *report.faults]
            report.faults = sorted(faults, key=lambda fault: fault.verdict == "edge")
            return report
        known, fault = examination.excuse
        edges += [fault] if fault else []


class _Excuse(NamedTuple):
    known: Choices  # The types to check it with.
    fault: Fault | None  # A wrong label is still told. What misleads no one earns only a note.


class _Examination:
    def __init__(self, subject: Subject, known: Choices, seed: int, plain: bool) -> None:
        self._subject = subject
        self._seed = seed
        self.excuse: _Excuse | None = None
        profile = subject.profile
        self._choices = known.without_limit()
        self._doubt = ""
        if not plain and not profile.has_hung:
            recognition = Recognition(subject.ask, profile, known)
            self._choices = recognition.choices
            self._doubt = recognition.doubt
        if profile.reloads:
            subject.forget()
        recipe = subject.recipes.get(profile.task)
        self._report = Report(subject.name, call=str(recipe or ""))
        self._report.choices = self._choices.described()
        self._report.notes = [*self._choices.notes(), *profile.notes]
        self._takes_arrays = profile.uses_numpy
        if known.needs_arrays or (recipe and recipe.arrays):
            self._takes_arrays = True
            self._report.notes.append("It needs NumPy arrays, so it was given those.")
        # Calls of this kind came before the checks, and may have left something behind.
        self._history = [self._choices.relabelled(obvious("ab", profile.width))]
        self._pace = math.inf  # The fewest seconds for one distance so far.
        self._mistakes: list[Mistake] = []
        self._signatures: set[object] = set()
        self._hopeless: set[str] = set()  # Tasks in which any further failure would say nothing.

    def run(self, tasks: Collection[str], keep_going: bool) -> Report:
        report = self._report
        if not self._choices.is_plain_vote:  # What its other functions should then give is unknown.
            tasks = {self._subject.profile.task}.intersection(tasks)
        for check in syllabus.checks(self._choices, self._takes_arrays):
            verdicts = {fault.verdict for fault in report.faults}
            is_settled = "wrong" in verdicts or ("edge" in verdicts and check.is_extreme)
            is_wanted = check.task in tasks and check.task not in self._hopeless
            if is_wanted and (keep_going or not is_settled):
                self._run_check(check)
            if self.excuse:
                return report
        for name in distances.FORMULAS:
            if name in tasks:
                self._run_distance(name)
        return report

    def _run_check(self, check: Check) -> None:
        problems = syllabus.problems(check, self._seed, self._choices)
        if self._subject.profile.is_asked_per_class:
            problems = [each for each in problems if len(set(each.call.labels)) <= _MOST_CLASSES]
        refusals = []
        for problem in problems:
            failure = self._solve(problem, check)
            if failure and failure.kind == "crash" and check.may_refuse:
                self._report.notes.append(check.may_refuse)
                return
            if failure and not failure.reply.is_refusal:
                self._add_or_excuse(check, failure)
                return
            if failure:
                refusals.append(failure)
        if refusals:
            # To turn down an even k, say, is a limit. To turn down everything is not.
            refuses_all = check is votes.BASIC and len(refusals) == len(problems)
            self._add(check, refusals[0], "wrong" if refuses_all else "edge")
        elif problems:
            self._report.passed.append(check.name)

    def _solve(self, problem: Problem, check: Check) -> Failure | None:
        call, rankings = self._within_time(problem)
        start = time.monotonic()
        reply = self._subject.ask(call.request())
        if reply.obstacle:
            raise LoadError(f"cannot load {self._subject.name}: {reply.obstacle}")
        failure = judge(call, reply, rankings, check.minds_changes)
        if not failure:
            self._pace = min(self._pace, (time.monotonic() - start) / call.size)
            self._history.append(call)
        return failure

    def _within_time(self, problem: Problem) -> Problem:
        call, rankings = problem
        if self._pace == math.inf:  # Nothing has been timed yet.
            return problem
        times_over = self._pace * call.size / (_SHARE_OF_LIMIT * self._subject.time_limit)
        step = min(math.ceil(times_over), len(rankings) // _FEWEST_NEW_POINTS)
        if step <= 1:
            return problem
        if _FEWER not in self._report.notes:
            self._report.notes.append(_FEWER)
        return Problem(call._replace(new_points=call.new_points[::step]), rankings[::step])

    def _add_or_excuse(self, check: Check, failure: Failure) -> None:
        verdict = self._verdict(check, failure)
        is_first = verdict == "wrong" and not self._report.faults
        known = is_first and cure(self._subject, self._choices, check, failure, self._seed)
        if not known:
            self._add(check, failure, verdict)
            return
        if isinstance(failure.got, str):  # Text labels gave a wrong answer, and no error.
            self._add(check, failure, "edge")
        self.excuse = _Excuse(known, next(iter(self._report.faults), None))

    def _verdict(self, check: Check, failure: Failure) -> Verdict:
        is_only_slow = failure.kind == "hang" and len(failure.call.points) >= _MANY_ROWS
        # At a draw it may say "tie" or list the winners. Two classes draw only at an even k.
        is_even = len(self._choices.labels) == 2 and failure.call.k % 2 == 0
        is_undecided = not failure.decisive and failure.got not in failure.call.labels
        abstains = is_undecided and (is_even or isinstance(failure.got, (str, list)))
        is_rounded = not failure.call.classifies and is_among(failure.got, failure.expected, _CENT)
        return "edge" if check.is_extreme or is_only_slow or abstains or is_rounded else "wrong"

    def _add(self, check: Check, failure: Failure, verdict: Verdict) -> None:
        if self._is_known(failure):
            return
        diagnosis = Diagnosis(self._subject, self._choices, check, self._seed)
        history = [call for call in self._history if call.task == check.task]
        fault = diagnosis.fault(failure, history, verdict)
        self._report.faults.append(fault)
        if failure.kind != "wrong":
            self._signatures.add(failure.signature)
        if diagnosis.mistake:
            self._mistakes.append(diagnosis.mistake)
        if verdict == "wrong" and failure.kind == "wrong" and self._doubt:
            answer = causes.Answer(failure.call, failure.query, failure.got)
            mistake = diagnosis.mistake
            # Where k is only guessed, a mistake that leaves draws would explain too much.
            if not mistake or (self._choices.k and not causes.forces(mistake, answer)):
                raise LoadError(f"cannot judge {self._subject.name}: {self._doubt}")
        is_unexplained = check is votes.BASIC and verdict == "wrong" and not diagnosis.mistake
        if failure.kind == "hang" or is_unexplained:
            self._hopeless.add(check.task)

    def _is_known(self, failure: Failure) -> bool:
        if failure.kind != "wrong":
            return failure.signature in self._signatures
        answer = causes.Answer(failure.call, failure.query, failure.got)
        return any(causes.explains(mistake, [answer]) for mistake in self._mistakes)

    def _run_distance(self, name: str) -> None:
        miss = distances.miss(name, self._subject.ask, self._seed)
        if miss is None:
            self._report.passed.append(name)
            return
        shown = ", ".join(paste.literal(value) for value in list(miss.request.values())[1:])
        result = f"It should be {distances.FORMULAS[name][0]}. "
        result += contrast(f"{name}({shown}) = {miss.expected:.8g}", miss.reply)
        cause = ""
        is_harmless = miss.is_extreme
        if miss.reply.changed:
            result = changed(miss.reply)
            is_harmless = True
        elif distances.keeps_order(name, self._subject.ask, self._seed):
            is_harmless = True
            if name == "euclidean" and miss.reply.answer == miss.expected**2:
                cause = "The square root is missing, which leaves the rows in the same order."
        code = paste.code(self._subject, [miss.request])
        verdict: Verdict = "edge" if is_harmless else "wrong"
        self._report.faults.append(Fault(name, name, code, "", result, cause, verdict))
