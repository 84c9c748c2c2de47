"""Declare a claim, and mark the tests that are the evidence for its verdict."""

import re
from dataclasses import dataclass, field

from hypothesis import HealthCheck, Phase, settings

HOLDS, HOLDS_IF, CAN_HAPPEN, TENDENCY = "holds", "holds if", "can happen", "tendency"

# The kinds of check without which a verdict may not be given.
EVIDENCE = {
    HOLDS: {"property"},
    HOLDS_IF: {"property", "counterexample"},
    CAN_HAPPEN: {"property", "witness"},
    TENDENCY: {"measurement", "counterexample"},
}


def _profile(tries, experiments, **options):
    common = {"deadline": None, "database": None, "suppress_health_check": list(HealthCheck)}
    common.update(report_multiple_bugs=False, phases=[Phase.explicit, Phase.generate, Phase.shrink])
    return {
        "property": {**common, "max_examples": tries, **options},
        "measurement": {**common, "max_examples": experiments, **options},
    }


PROFILES = {
    "default": _profile(100, 4, derandomize=True),
    "thorough": _profile(300, 12, derandomize=False),
    "quick": _profile(30, 1, derandomize=True, phases=[Phase.explicit, Phase.generate]),
}
profile = "default"  # conftest.py sets this before any lesson is imported.


@dataclass
class Claim:
    id: str
    words: str
    verdict: str
    code: list  # The functions and classes of knnref that the claim is about.
    condition: str
    checks: dict = field(default_factory=dict)  # Each test, and which kind of check it is.

    @property
    def summary(self):
        return f"{self.words}, if {self.condition}" if self.condition else self.words


CLAIMS = {}


def declare(id, words, verdict, code, condition=""):
    if id in CLAIMS:
        raise ValueError(f"{id} is declared twice; give the new claim an id of its own")
    CLAIMS[id] = Claim(id, words, verdict, code, condition)


def in_order():
    """The claims as a reader counts them: F2 before F10, and flashcards before the chapter."""

    def place(id):
        source, number, part = re.fullmatch(r"(\D+)(\d+)(\D*)", id).groups()
        return source, int(number), part

    return [CLAIMS[id] for id in sorted(CLAIMS, key=place)]


def _check(id, kind, effort=1):
    def register(test):
        if options := PROFILES[profile].get(kind):
            test = settings(**{**options, "max_examples": options["max_examples"] * effort})(test)
        CLAIMS[id].checks[test] = kind
        test.claim = id
        return test

    return register


def claim(id, effort=1):
    """A property: true of every input that `@given` can make. `effort` multiplies the tries."""
    return _check(id, "property", effort)


def measurement(id):
    """A property that runs a whole experiment on random data, and so gets only a few tries."""
    return _check(id, "measurement")


def counterexample(id):
    """One fixed input on which the claim, as people state it, is false."""
    return _check(id, "counterexample")


def witness(id):
    """One fixed input on which the thing that can happen does."""
    return _check(id, "witness")


def worked_example(id):
    """One fixed input with a known answer."""
    return _check(id, "worked example")
