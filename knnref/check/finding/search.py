"""Go through the candidates and their forms, until one gives a kNN's answers."""

from __future__ import annotations

import re
import time
from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from ..calls import LoadError
from ..loading.sources import Source
from . import blame
from .candidates import Candidate, Candidates
from .forms import Form, forms
from .retries import MOST_RETRIED, RETRIES, usual_widths
from .tries import Agreement, Trier, Try

# Raising any of these may find a rarer call, and makes a file with no kNN take longer.
_MOST_FORMS = 260  # For one candidate.
_MOST_FORMS_OF_CHAIN = 150  # Chains are many.
_MOST_SCORED = 8
_SECONDS = 15.0

_PRINTED = "printed(lambda: {}, labels)"
# A mean is meant if the code speaks of regression, or goes on to compare something with a half.
_REGRESSION = re.compile(
    r"regress|\b(r?mse|mae|r2)\b|squared.error|real.val|[<>]=? *0?\.5\b", re.IGNORECASE
)
_CLASSIFICATION = r"classif|vot|label|\bclass"


class Finding(NamedTuple):
    attempt: Try
    agreement: Agreement = Agreement(0, gives_means=False)


class Search:
    def __init__(self, source: Source, candidates: Candidates, time_limit: float) -> None:
        self._source = source
        self._candidates = candidates
        deadline = time.monotonic() + _SECONDS
        self._failed: list[Try] = []  # For each candidate, the try that got furthest.
        self.trusting = Trier(source, time_limit, deadline, is_trusted=True)
        self._wary = Trier(source, time_limit, deadline, is_trusted=False)
        self._tried: set[object] = set()

    def run(self) -> Finding:
        """The two forms of the manual come first. If one of those is broken, the search ends."""
        found = self._first(self._candidates.documented("predict", "predict"), is_trusted=True)
        if found:
            return found
        for failure in self._failed:
            if blame.is_to_blame(failure, self._wary):
                return Finding(failure)
            if failure.reply.obstacle and blame.is_as_documented(failure):
                raise LoadError(failure.reply.obstacle)
        singles = self._candidates.singles()
        unbuilt = list(self._candidates.unbuilt(singles))
        found = (
            self._first(each for each in singles if each.takes_k and not each.is_regressor)
            or self._first(self._candidates.documented("regress", "predict", regress=True))
            or self._first(each for each in singles if each.takes_k)
            or _best_of(self._each(self._in_time(self._candidates.chains(singles))))
            or self._first(singles)
            or self._first(each.with_authors_options() for each in singles)
            or self._first(filter(None, (each.with_coordinates() for each in singles)))
            or self._first(unbuilt)
            or _best_of(self._each(self._candidates.chains(unbuilt)))
            or self._by_other_results(self._failed)
        )
        to_blame = [each for each in self._failed if blame.is_to_blame(each, self._wary)]
        if found:  # A helper that works does not excuse a function that garbles its answers.
            helper = found.attempt.form.candidate.reach.functions
            to_blame = [
                each
                for each in to_blame
                if each.gives_labels and each.form.candidate.reach.functions > helper
            ]
        if to_blame and self._wary.has_time:  # Or else the right call may not have been tried.
            return Finding(to_blame[0])
        whole = len(self._failed)
        found = (
            found
            or self._first(self._candidates.excerpts())
            or self._by_other_results(self._failed[whole:])
        )
        if found:
            return found
        del self._failed[whole:]  # The reason speaks only of the author's own functions.
        raise LoadError(self._why_not(singles))

    def task(self, found: Finding) -> str:
        """The mean of the labels is regression, unless all that the author wrote says otherwise."""
        candidate = found.attempt.form.candidate
        if not found.agreement.gives_means:
            return "regress" if candidate.is_regressor and found.agreement.share < 1 else "predict"
        if candidate.is_regressor or _REGRESSION.search(self._source.text):
            return "regress"
        return "predict" if candidate.reach.says(_CLASSIFICATION) else "regress"

    def _first(self, candidates: Iterable[Candidate], is_trusted: bool = False) -> Finding | None:
        return next(self._each(candidates, is_trusted), None)

    def _each(self, candidates: Iterable[Candidate], is_trusted: bool = False) -> Iterator[Finding]:
        trier = self.trusting if is_trusted else self._wary
        for candidate in candidates:
            key = tuple(sorted(candidate.callees.items())), candidate.owner, str(candidate.slots)
            if key not in self._tried and self._wary.has_time:
                self._tried.add(key)
                found = _best_of(self._passing(candidate, trier))
                if found:
                    yield found

    def _in_time(self, chains: Iterable[Candidate]) -> Iterator[Candidate]:
        """They are so many that they could leave no time for what comes after them."""
        end = time.monotonic() + _SECONDS / 2
        return takewhile(lambda _: time.monotonic() < end, chains)

    def _passing(self, candidate: Candidate, trier: Trier) -> Iterator[Finding]:
        failed: list[Try] = []
        passed: list[Form] = []
        most = _MOST_FORMS_OF_CHAIN if "vote" in candidate.callees else _MOST_FORMS
        for attempt in trier.each(forms(candidate)[:most], [2]):
            if not attempt.passes:
                failed.append(attempt)
                continue
            found = Finding(attempt, trier.agreement(attempt))
            if blame.may_be_judged(*found):
                yield found
            passed.append(attempt.form)
            if len(passed) == _MOST_SCORED or _leaves_no_doubt(found):
                break
        # Code such as `row[:4]` raises no error on a narrower row, but takes in its label.
        for attempt in trier.each(passed, usual_widths(candidate)):
            if (wider := _judged(attempt, trier)) and wider.agreement.share == 1:
                yield wider
        if passed or not failed:
            return
        for retry in RETRIES:
            is_found = False
            for attempt in retry(failed, trier):
                if judged := _judged(attempt, trier):
                    is_found = True
                    yield judged
                else:
                    failed.append(attempt)
            if is_found:
                return
        # One that is called as its names ask says more than one that stumbles further.
        cheapest = min(each.form.deal.cost for each in failed)
        plainest = [each for each in failed if each.form.deal.cost == cheapest]
        self._failed.append(max(plainest, key=blame.progress))

    def _by_other_results(self, failed: Sequence[Try]) -> Finding | None:
        """It may only print its answers, or give only an accuracy or each label's votes."""
        for failure in failed:
            if not self._wary.has_time:
                break
            options = forms(failure.form.candidate)
            scores = ["{}", "{}[0]", "{}[1]"]
            others = []
            if "print" in failure.form.candidate.reach.names:
                scores.append("printed(lambda: {})[-1]")
                likeliest = [failure.form, *options[:MOST_RETRIED]]
                others += [each._replace(pick=_PRINTED) for each in likeliest]
                singly = [each for each in likeliest if each.one_at_a_time]
                others += [each._replace(pick=f"{_PRINTED}[-1]") for each in singly]
            others += [
                form._replace(best=best, pick=pick)
                for pick in scores
                for form in [each for each in options if each.has_true_labels][:MOST_RETRIED]
                for best in ("max", "min")
            ]
            if failure.form.one_at_a_time:
                others.append(failure.form._replace(best="max", pick="dict({}).get(label, 0)"))
            for form in others:
                for attempt in self._wary.each([form], [len(failure.call.points[0])]):
                    if found := _judged(attempt, self._wary):
                        return found
        return None

    def _why_not(self, singles: Sequence[Candidate]) -> str:
        obstacles = [each.reply.obstacle for each in self._failed if each.reply.obstacle]
        if obstacles:
            return obstacles[0]
        lines = ["no way to call it was found."]
        if not singles:
            lines = ["no function in it could be a kNN. One must take the rows and a new point."]
            failures = self._source.failures
            lines += [f"Left out: {failures[name]}" for name in failures if name != "*"][:1]
        lines += [f"Left out: {why}" for why in self._source.unreadable[:1]]
        signatures = list(dict.fromkeys(map(str, singles))) or self._candidates.functions
        if signatures:
            lines.append(f"Found: {', '.join(signatures)}.")
        likeliest = [each for each in self._failed if "vote" not in each.form.candidate.callees]
        if likeliest:
            furthest = max(likeliest, key=lambda each: each.lines)
            outcome = furthest.reply.trouble or f"{furthest.reply.answer!r:.60}"
            lines.append(f"The try that got furthest, {furthest.form.recipe().ask}, gave {outcome}")
        name = singles[0].names[0] if singles else "your_function"
        lines += [
            "To say how it is called, fill this in, save it, and pass it as --adapter FILE:",
            f"    from submission import {name}",
            "    def predict(points, labels, new_points, k):",
            f"        return [{name}(...) for new_point in new_points]",
        ]
        return "\n".join(lines)


def _judged(attempt: Try, trier: Trier) -> Finding | None:
    if not attempt.passes:
        return None
    found = Finding(attempt, trier.agreement(attempt))
    return found if blame.may_be_judged(*found) else None


def _leaves_no_doubt(found: Finding) -> bool:
    """Rows may be laid out in another way, and NumPy may misread lists without an error."""
    form = found.attempt.form
    may_want_arrays = not form.container.arrays and form.candidate.reach.uses_numpy
    is_single = form.deal.has("labels") and "vote" not in form.candidate.callees
    return is_single and not (found.agreement.has_crashed or may_want_arrays)


def _best_of(options: Iterable[Finding]) -> Finding | None:
    """The first that agrees best. Nothing is tried after a perfect one."""
    best = None
    for found in options:
        if best is None or found.agreement.share > best.agreement.share:
            best = found
        if best.agreement.share == 1:
            break
    return best
