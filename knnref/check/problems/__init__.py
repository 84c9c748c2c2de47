"""The checks, from the most basic on, so that the first to fail says the most about the cause."""

from __future__ import annotations

from . import extras, labels, numbers, size, state, votes
from .building import Check, problems
from .size import cause_by_size

__all__ = ["Check", "cause_by_size", "checks", "problems"]


def checks(needs_numbers: bool = False) -> list[Check]:
    """Every check for a kNN that takes any label, or for one that takes only integers."""
    of_labels = [labels.NUMBERED] if needs_numbers else labels.CHECKS
    return [*votes.CHECKS, *state.CHECKS, *of_labels, *numbers.CHECKS, *size.CHECKS, *extras.CHECKS]
