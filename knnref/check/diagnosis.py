"""Turn a failure into a fault: repeated on its own, made small, and explained if it can be."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import partial

from . import causes, paste, syllabus
from .calls import Call
from .choices import Choices
from .judge import Failure, judge
from .mistakes import MISTAKES, Mistake
from .problems.building import Check
from .report import Fault, Verdict, neighbors, outcome
from .shrink import shrink
from .subject import Subject

_REPEATS = 3  # Before blaming an earlier call, so that chance is not taken for it.
_MOST_DISTANCES = 20_000  # A larger call is too slow to put to every suspected mistake.

_KEPT = "Alone, the last call gets the right answer, so something is kept from the one before."
_SHARED = "One model gets the right answer until a second is fitted, so the two share their data."
_FIRST_ONLY = "Only the first new point is answered, as when `return` is inside the loop."
_TOGETHER = "Asked alone, that new point gets the right answer."
_UNSTEADY = "It does not go wrong every time that this call is made."


class Diagnosis:
    def __init__(self, subject: Subject, choices: Choices, check: Check, seed: int) -> None:
        self._subject = subject
        self._choices = choices
        self._check = check
        self._seed = seed
        self.mistake: Mistake | None = None

    def fault(self, failure: Failure, history: Sequence[Call], verdict: Verdict) -> Fault:
        """`history` holds the earlier calls of the same task."""
        call = failure.call
        alone = call if call.mode == "rival" else call._replace(mode="fresh")
        before: list[Call] = []
        cause = ""
        remark = ""
        if failure.kind == "hang":  # Each further try would cost the whole time limit.
            shown = failure._replace(call=alone)
        elif repeated := self._attempt(alone, afresh=True):
            shown = self._smallest(repeated)
            cause = self._cause(repeated, shown)
            if shown.kind == "wrong" and self._is_right_alone(shown):
                remark = _TOGETHER
        elif leak := self._leak(call, history):
            earlier, shown = leak
            before = [earlier]
            cause = _KEPT
        else:
            shown = failure._replace(call=alone)
            remark = _UNSTEADY
        code = paste.code(self._subject, [each.request() for each in (*before, shown.call)])
        result = f"{outcome(shown)} {remark}".strip()
        check = self._check
        return Fault(check.task, check.name, code, neighbors(shown), result, cause, verdict)

    def _attempt(
        self, call: Call, before: Sequence[Call] = (), afresh: bool = False
    ) -> Failure | None:
        fitted = syllabus.adapted(call, self._check, self._choices)
        if fitted is None:
            return None
        if afresh:
            self._subject.forget()
        for earlier in before:
            self._subject.ask(earlier.request())
        reply = self._subject.ask(fitted.request())
        return judge(fitted, reply, minds_changes=self._check.minds_changes)

    def _smallest(self, failure: Failure) -> Failure:
        smallest = shrink(failure, self._attempt)
        # A kNN that keeps state may have failed on the smaller call only because of earlier ones.
        if self._attempt(smallest.call, afresh=True):
            return smallest
        return shrink(failure, partial(self._attempt, afresh=True))

    def _is_right_alone(self, failure: Failure) -> bool:
        call = failure.call
        if len(call.new_points) == 1:
            return False
        return not self._attempt(call._replace(new_points=[call.new_points[failure.query]]))

    def _leak(self, call: Call, history: Sequence[Call]) -> tuple[Call, Failure] | None:
        """An earlier call after which this one always fails, though it never does alone."""
        suspects = list(history[-1:])
        if call.mode == "fresh":  # The very first call may have filled a cache, too.
            suspects += history[:1]
        for suspect in suspects:
            earlier = suspect._replace(mode="fresh")
            after = partial(self._attempt, before=[earlier], afresh=True)
            failure = after(call)
            if failure and self._differs_steadily(call, earlier):
                return earlier, shrink(failure, after) if call.mode == "fresh" else failure
        return None

    def _differs_steadily(self, call: Call, earlier: Call) -> bool:
        return all(
            self._attempt(call, [earlier], afresh=True)
            and not self._attempt(call._replace(mode="fresh"), afresh=True)
            for _ in range(_REPEATS)
        )

    def _cause(self, original: Failure, smallest: Failure) -> str:
        if original.call.mode == "rival":
            is_right_without = not self._attempt(original.call._replace(mode="fresh"), afresh=True)
            return _SHARED if is_right_without else ""
        if original.kind == "shape":
            first = original.call._replace(new_points=original.call.new_points[:1])
            return "" if judge(first, original.reply) else _FIRST_ONLY
        self.mistake = self._mistake(original, smallest)
        return self.mistake.cause if self.mistake else ""

    def _mistake(self, original: Failure, smallest: Failure) -> Mistake | None:
        if smallest.kind != "wrong" or not smallest.call.classifies:
            return None
        evidence = [causes.Answer(each.call, each.query, each.got) for each in (smallest, original)]
        suspects = [each for each in MISTAKES if each.warning in smallest.reply.warning]
        suspects = [each for each in suspects if causes.explains(each, evidence)]
        if suspects:
            evidence += self._answers(self._fitted(causes.probes()))
            suspects = [each for each in suspects if causes.explains(each, evidence)]
        if not suspects:
            return None
        problems = syllabus.problems(self._check, self._seed, self._choices)
        evidence += self._answers(problem.call for problem in problems)
        if any(each.loses_digits for each in suspects):
            evidence += self._answers(self._fitted(causes.fine_probes()))
        return causes.best(suspects, evidence)

    def _fitted(self, probes: Iterable[Call]) -> Iterable[Call]:
        fitted = filter(None, map(self._choices.applied, probes))
        return (call.for_task(self._check.task) for call in fitted)

    def _answers(self, calls: Iterable[Call]) -> list[causes.Answer]:
        found: list[causes.Answer] = []
        for call in calls:
            if call.mode == "fresh" and call.size <= _MOST_DISTANCES:
                reply = self._subject.ask(call.request())
                if reply.late:
                    break
                found += causes.answers(call, reply.answer)
        return found
