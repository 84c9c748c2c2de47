"""The labels of many identical rows, kept so that thousands vote at the price of a few.

Identical rows lie at one distance, and so get one weight. So do rows that share nothing with the
query. A decider's `pool` shortens their ballots to a few that give exactly the same result. A
ballot of negative weight takes a row out again.
"""

from __future__ import annotations

from collections.abc import Callable

from ..inputs.floats import Exact
from ..textbook.votes import Label

FEW = 48  # Up to this many identical rows vote one by one. Beyond it, pooling them is quicker.

Ballot = tuple[Label, Exact]  # A label, and the rows or the sample weight behind it.
Pool = Callable[[list[Ballot[Label]]], list[Ballot[Label]]]


def tally(ballots: list[Ballot[Label]]) -> list[Ballot[Label]]:
    """One ballot for each label, with the exact sum of its weights.

    >>> tally([("a", 1), ("b", 1), ("a", 1), ("b", -1)])
    [('a', 2)]
    """
    from fractions import Fraction

    totals: dict[Label, Exact] = {}
    for label, count in ballots:
        totals[label] = totals.get(label, 0) + (Fraction(count) if type(count) is float else count)
    return [(label, total) for label, total in totals.items() if total]
