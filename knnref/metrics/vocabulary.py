"""Turns a text into a unit vector, by one rule for every language.

1. Fold the case, split at spaces, and pad each piece with a space at either end.
2. Take each piece's *runs* of three characters: "Sea" has " se", "sea" and "ea ".
3. Weigh a run by (1 + ln count) × idf. Its idf, or inverse document frequency, is
   ½ + ln(texts / texts that have it), so a rare run counts for more. A run that no text has counts
   as one that a single text has.
4. Divide the weights by their Euclidean length.

>>> vocabulary = Vocabulary(["a cat", "a dog", "a cow"])
>>> {run: round(weight, 2) for run, weight in vocabulary.vector("A cat").items()}
{' a ': 0.18, ' ca': 0.57, 'cat': 0.57, 'at ': 0.57}
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain, repeat
from operator import mul, truediv
from sys import intern
from unicodedata import normalize

from .directions import FrozenSparse

RUN = 3  # Characters.
BLANK = ""  # The one run of a text that has no other, which makes blank texts equal.
# The idf of a run that every text has. Less suits the matching of names, where the rarest runs
# decide, and more suits sorting by topic, where common runs tell something too.
LEAST_IDF = 0.5
LN_2 = 0.6931471805599453
LOG_STEPS = 256  # For each doubling. More would make a logarithm finer, and slower to find.


class Vocabulary:
    """How rare each run is among some texts."""

    def __init__(self, texts: Sequence[str]) -> None:
        split = list(map(pieces, texts))
        self._runs = {piece: runs(piece) for piece in set(chain.from_iterable(split))}
        holders = Counter(chain.from_iterable(map(set, map(self._runs_in, split))))
        self._highest = LEAST_IDF + _log(len(texts) or 1)
        self._idf = {run: self._highest - _log(count) for run, count in holders.items()}

    def vector(self, text: str) -> FrozenSparse:
        """The weight of each of the text's runs. Their squares add up to 1."""
        counts = Counter(self._runs_in(pieces(text)))
        idfs = map(self._idf.get, counts, repeat(self._highest))
        weights = list(map(mul, map(_damped, counts.values()), idfs))
        # Unlike `sum` and `math.hypot`, these two round alike on every interpreter.
        length = math.sqrt(math.fsum(map(mul, weights, weights)))
        return FrozenSparse(zip(counts, map(truediv, weights, repeat(length))))

    def _runs_in(self, split: list[str]) -> Iterable[str]:
        known = self._runs.get
        return chain.from_iterable([known(piece) or runs(piece) for piece in split] or [[BLANK]])


def folded(text: str) -> str:
    """The text without its case, and with one spelling for each letter, such as é."""
    return normalize("NFKC", text).casefold()


def pieces(text: str) -> list[str]:
    return folded(text).split()


def runs(piece: str) -> list[str]:
    """The runs of a piece, in order. Each is interned, so all the vectors share one copy."""
    padded = f" {piece} "
    return [intern(padded[start : start + RUN]) for start in range(len(piece))]


@lru_cache(None)
def _damped(count: int) -> float:
    return 1 + _log(count)


@lru_cache(None)
def _log(n: int) -> float:
    """ln n, to within 0.003, from the binary digits of a power of n.

    The last bit of `math.log` differs between systems, and that could turn a tie.

    >>> _log(1), round(_log(10), 2)
    (0.0, 2.3)
    """
    power: int = n**LOG_STEPS
    return (power.bit_length() - 1) / LOG_STEPS * LN_2
