"""The pytest plugin that ends a run with a line for each claim, and the evidence for it."""

import textwrap
from collections import Counter, defaultdict
from functools import wraps
from unittest.mock import patch

import pytest
from hypothesis import is_hypothesis_test

from .claims import CLAIMS, in_order
from .evidence import shown


def claim_of(item):
    return getattr(getattr(item, "function", None), "claim", None)


def verdict_line(claim, outcomes):
    """A verdict is printed only if each check of the claim passed or does not apply."""
    count, total = Counter(outcomes), len(claim.checks)
    if count["failed"]:
        verdict, words = "FAILED", f"{claim.words} ({count['failed']} of {total} checks failed)"
    elif len(outcomes) < total:
        verdict, words = "incomplete", f"{claim.words} ({len(outcomes)} of {total} checks ran)"
    else:
        verdict = claim.verdict
        # The condition comes first, so that the line reads on from "holds if".
        words = f"{claim.condition}: {claim.words}" if claim.condition else claim.words
        if count["skipped"]:
            words += f" ({count['passed']} of {total} checks apply)"
    return f"{claim.id:<5} {verdict:<14}  {words}"


def evidence_lines(item, tries):
    """A check's kind, its name as a sentence, and what it showed on its first input."""
    kind = CLAIMS[claim_of(item)].checks[item.function]
    sentence = item.name.removeprefix("test_").replace("_", " ")
    if kind == "property":
        sentence += f" ({tries} inputs)"
    findings = shown[0] if shown else []
    return [f"      {kind:<14}  {sentence}", *[f"{'':24}{line}" for line in findings]]


class Verdicts:
    def __init__(self, subject):
        self.subject = subject
        self.outcomes = defaultdict(dict)  # By claim, then by test.
        self.evidence = defaultdict(list)  # By claim.
        self.tries = Counter()  # By test: the inputs on which it held.
        self.lessons = set()

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_call(self, item):
        if not (claim_of(item) and is_hypothesis_test(item.function)):
            return (yield)
        body = item.function.hypothesis.inner_test

        @wraps(body)
        def counted(*arguments, **keywords):
            __tracebackhide__ = True
            body(*arguments, **keywords)
            self.tries[item] += 1

        with patch.object(item.function.hypothesis, "inner_test", counted):
            return (yield)

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(self, item, call):
        report = yield
        if claim_of(item) and (call.when == "call" or not report.passed):
            self.outcomes[claim_of(item)][item.name] = report.outcome
            self.lessons.add(item.path)
            if report.passed:
                self.evidence[claim_of(item)] += evidence_lines(item, self.tries[item])
        shown.clear()
        return report

    def pytest_terminal_summary(self, terminalreporter):
        if self.outcomes:
            terminalreporter.section(f"verdicts on {self.subject}")
        skipped = []
        for claim in in_order():
            outcomes = list(self.outcomes[claim.id].values())
            if set(outcomes) == {"skipped"}:
                skipped.append(claim.id)
            elif outcomes:
                terminalreporter.write_line(verdict_line(claim, outcomes), red="failed" in outcomes)
                if len(self.lessons) == 1 or terminalreporter.verbosity > 0:
                    terminalreporter.write_line("\n".join([*self.evidence[claim.id], ""]))
        if skipped:
            terminalreporter.write_line(textwrap.fill(f"Not applicable: {', '.join(skipped)}.", 80))
