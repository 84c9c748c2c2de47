"""Which checks a kNN gets, and their problems as a kNN with its choices can take them."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from random import Random
from typing import NamedTuple

from . import oracle
from .calls import Call
from .choices import Choices
from .problems import extras, labels, numbers, size, state, votes
from .problems.building import Check


class Problem(NamedTuple):
    call: Call
    rankings: Sequence[oracle.RowOrder]


def checks(choices: Choices, takes_arrays: bool = False) -> list[Check]:
    """The ordinary ones from the most basic on, and then the extremes."""
    found = [*votes.CHECKS, *state.CHECKS]
    if not choices.labels:
        found += labels.CHECKS
    elif not choices.limits_classes:
        found.append(labels.NUMBERED)
    of_numbers = [numbers.BYTES, *numbers.CHECKS] if takes_arrays else numbers.CHECKS
    is_exact = oracle.is_exact(choices.distance)
    found += [check for check in of_numbers if is_exact or not check.is_extreme]
    found += size.CHECKS
    if choices.width:
        found.append(size.WIDER)
    return sorted([*found, *extras.CHECKS], key=lambda check: check.is_extreme)


def adapted(call: Call, check: Check, choices: Choices) -> Call | None:
    """The call for a kNN with these choices, or nothing if it then leaves the check's scope."""
    if check is size.WIDER:
        choices = choices._replace(width=0)
    fitted = choices.applied(call, keep_labels=check.labels_as_given)
    if fitted is None:
        return None
    is_extreme = fitted.k == len(fitted.points) or len(set(fitted.labels)) == 1
    return fitted.for_task(check.task) if check.is_extreme or not is_extreme else None


@lru_cache(maxsize=512)  # Room for every check under a dozen sets of choices.
def problems(check: Check, seed: int, choices: Choices) -> list[Problem]:
    """The check's calls, with only those new points that have a single right answer."""
    found = []
    was_kept = False
    for drawn, all_rankings in _ranked(check, seed, choices.distance, choices.width):
        call = adapted(drawn, check, choices)
        follows_on = drawn.mode in ("edit", "ask")
        if call is None or (follows_on and not was_kept):
            was_kept = False
            continue
        kept = [
            (call.new_points[query], ranking)
            for query, ranking in enumerate(all_rankings)
            if check.ties or oracle.is_decisive(call, query, ranking)
        ]
        was_kept = bool(kept)
        if kept:
            new_points, rankings = zip(*kept)
            found.append(Problem(call._replace(new_points=list(new_points)), rankings))
    return found


@lru_cache(maxsize=256)
def _ranked(check: Check, seed: int, distance: str, width: int) -> list[Problem]:
    """Ranking is the costly part, and is the same whatever the labels, k and the weights are."""
    found = []
    for drawn in check.build(Random(f"{check.name} {seed}")):
        drawn = drawn._replace(task=check.task, labels=list(drawn.labels))
        if len(drawn.points[0]) == 1 and not check.is_extreme:
            drawn = drawn.with_width(2)  # A single feature is an extreme of its own.
        # With k = 0, no call is turned down for having too few rows.
        call = adapted(drawn._replace(k=0), check, Choices(distance=distance, width=width))
        found.append(Problem(drawn, oracle.rankings(call) if call else []))
    return found
