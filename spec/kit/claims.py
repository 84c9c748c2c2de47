"""Declare a claim, and mark the tests that are the evidence for its verdict."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from hypothesis import HealthCheck, Phase, settings

HOLDS, HOLDS_IF, CAN_HAPPEN, TENDENCY = "holds", "holds if", "can happen", "is a tendency"

# Every verdict needs a property or a measurement. Most need these kinds of check too.
EVIDENCE = {
    HOLDS: set(),
    HOLDS_IF: {"counterexample"},
    CAN_HAPPEN: {"witness"},
    TENDENCY: {"measurement", "counterexample"},
}


class Profile(NamedTuple):
    tries: int  # Inputs for each property.
    experiments: int  # Runs of each measurement.
    seeded: bool = True
    shrinks: bool = True


PROFILES = {
    "default": Profile(100, 3),
    "thorough": Profile(300, 12, seeded=False),
    "quick": Profile(30, 1, shrinks=False),
}
profile = PROFILES["default"]  # conftest.py sets this before any lesson is imported.


@dataclass
class Claim:
    id: str
    words: str
    verdict: str
    code: list  # The functions and classes of knnref that the claim is about.
    condition: str
    checks: dict = field(default_factory=dict)  # Each test, and which kind of check it is.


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


def _check(id, kind, tries=0):
    def register(test):
        if tries:
            test = settings(
                max_examples=tries,
                derandomize=profile.seeded,
                phases=[Phase.explicit, Phase.generate, *[Phase.shrink] * profile.shrinks],
                deadline=None,
                database=None,
                report_multiple_bugs=False,
                suppress_health_check=list(HealthCheck),
            )(test)
        CLAIMS[id].checks[test] = kind
        test.claim = id
        return test

    return register


def claim(id, effort=1):
    """A property: true of every input that `@given` can make. `effort` multiplies the tries."""
    return _check(id, "property", profile.tries * effort)


def measurement(id):
    """A property that runs a whole experiment on random data, and so gets only a few tries."""
    return _check(id, "measurement", profile.experiments)


def counterexample(id):
    """One fixed input on which the claim, as people state it, is false."""
    return _check(id, "counterexample")


def witness(id):
    """One fixed input on which the thing that can happen does."""
    return _check(id, "witness")


def worked_example(id):
    """One fixed input with a known answer."""
    return _check(id, "worked example")
