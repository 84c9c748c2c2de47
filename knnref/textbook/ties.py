"""A tie for the last place, which the sources leave open.

`top_k` gives the place to the earliest row, so shuffling the rows can change an answer. Sharing
the place gives each row the vote that it would have on average, over every order of the rows.
"""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction

from .algorithm import top_k
from .votes import Label, Neighbor


def share_tie(ranked: Sequence[Neighbor[Label]], k: int) -> list[Fraction]:
    """Each voter's part of a vote. When m rows tie for the last s places, each of them gets s/m.

    >>> print(*share_tie([(1, "a"), (2, "b"), (2, "b"), (2, "c"), (3, "c")], k=3))
    1 2/3 2/3 2/3
    """
    places = top_k(ranked, k)
    last, _ = places[-1]
    sure = sum(distance < last for distance, _ in ranked)
    tied = sum(distance == last for distance, _ in ranked)
    return [Fraction(1)] * sure + [Fraction(len(places) - sure, tied)] * tied


def shared_scores(ranked: Sequence[Neighbor[Label]], k: int) -> dict[Label, Fraction]:
    """score(c, N) for each class among the voters, with a tie for the last place shared.

    >>> shared_scores([(1, "a"), (2, "b"), (2, "b"), (2, "c"), (3, "c")], k=3)
    {'a': Fraction(1, 1), 'b': Fraction(4, 3), 'c': Fraction(2, 3)}
    """
    scores: dict[Label, Fraction] = {}
    for (_, label), part in zip(ranked, share_tie(ranked, k)):
        scores[label] = scores.get(label, 0) + part
    return scores
