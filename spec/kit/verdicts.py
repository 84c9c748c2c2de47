"""The pytest plugin that ends a run with a line for each claim."""

from collections import Counter, defaultdict

import pytest

from .claims import in_order


def claim_of(item):
    return getattr(getattr(item, "function", None), "claim", None)


def verdict_line(claim, outcomes):
    """A verdict is printed only if each check of the claim passed or does not apply."""
    count, total = Counter(outcomes), len(claim.checks)
    verdict, words, note = claim.verdict, claim.summary, ""
    if count["failed"]:
        verdict, note = "FAILED", f" ({count['failed']} of {total} checks failed)"
    elif len(outcomes) < total:
        verdict, note = "incomplete", f" ({len(outcomes)} of {total} checks ran)"
    elif not count["passed"]:
        verdict, words = "not applicable", claim.words
    elif count["skipped"]:
        note = f" ({count['passed']} of {total} checks apply)"
    return f"{claim.id:<5} {verdict:<14}  {words}{note}"


class Verdicts:
    def __init__(self, subject):
        self.subject = subject
        self.outcomes = defaultdict(dict)  # By claim, then by test.

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(self, item, call):
        report = yield
        if claim_of(item) and (call.when == "call" or not report.passed):
            self.outcomes[claim_of(item)][item.name] = report.outcome
        return report

    def pytest_terminal_summary(self, terminalreporter):
        if self.outcomes:
            terminalreporter.section(f"verdicts on {self.subject}")
        for claim in in_order():
            if outcomes := list(self.outcomes[claim.id].values()):
                line = verdict_line(claim, outcomes)
                terminalreporter.write_line(line, red="failed" in outcomes)
