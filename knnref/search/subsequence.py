"""The big-integer engine for edit distance.

The letters that an edit leaves alone are a common subsequence of the two strings, and each other
letter of the longer one costs an edit. So the longest common subsequence bounds the distance:

    query    row       in common   bound
    kitten   mitten    itten       6 − 5   lowest, so it is measured first: it is 1 away
    kitten   sitting   ittn        7 − 4   ruled out

Its table is simpler than the edit distance's, since neighbouring cells differ by 0 or 1. With one
mask over the rows for each difference, four operations fill a cell for every row at once. And with
the strings centred on one another, r edits can pair letters along only r + 1 of its diagonals
(after Ukkonen, 1985). So a narrow band comes first, and a wider one only if the k-th is farther.

>>> from knnref import NearestNeighbors
>>> words = [a + b + c for a in "bcfhmprs" for b in "aeiou" for c in ("t", "tten", "tting")]
>>> model = NearestNeighbors(2, metric="levenshtein", algorithm="bitplanes").fit(words)
>>> [words[row] for row in model.kneighbors(["sittin"])[1][0]]
['sitten', 'sitting']

Why that is safe: count places from each string's middle, n // 2 of n letters. An edit pairs the
starts of the query (m letters) and the row (n) at some offset s, and the ends at an offset e, with
s + e = n % 2 − m % 2. To pass through an offset t takes |t − s| + |t − e| ≥ |2t − s − e| edits,
which sets the band. Letters that share a kind count as equal, which only lowers the bound.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import cycle, groupby

from . import bits
from .engine import Engine
from .ruler import Measured, Ruler
from .scan import improve
from .shape import Shape

LETTER_KINDS = 64  # Each has a mask for each place. At 32, twice the rows were measured.
FIRST_REACH = 4  # In edits. Nearly every misspelt word or name has five neighbours so near.
MOST_REACH = 500  # A wider band takes longer than the scan.
STRING_SEEDS = 4  # The most rows to measure first, for each neighbour: see `engine.SIFT_SEEDS`.
LETTER_SAMPLE = 2000  # Strings to rank the letters by. More would hardly change the common ones.
REMEMBERED_LENGTHS = 128  # Of queries. Each keeps a few masks, which saves making them again.


class Subsequence(Engine):
    def __init__(self, ruler: Ruler, points: Sequence[str], shape: Shape) -> None:
        super().__init__(ruler, points, shape)
        # The longest come first, so that the masks of the outer places are short.
        lengths = list(map(len, points))
        self._order = sorted(range(len(points)), key=lengths.__getitem__, reverse=True)
        # Deal the letters out among the kinds, commonest first. Any other letter is of kind 0.
        sample = "".join(points[:: len(points) // LETTER_SAMPLE + 1])
        letters = [ord(letter) for letter, _ in Counter(sample).most_common()]
        self._kinds = defaultdict(int, zip(letters, cycle(reversed(range(LETTER_KINDS)))))
        self._groups: list[tuple[int, int, bytes]] = []  # A length, its rows' mask, their letters.
        done = 0
        for length, rows in groupby(self._order, lengths.__getitem__):
            strings = list(map(points.__getitem__, rows))
            mask = ((1 << len(strings)) - 1) << done
            self._groups.append((length, mask, self._coded("".join(strings))))
            done += len(strings)
        self._masks = lru_cache(None)(self._make_masks)
        self._excess = lru_cache(REMEMBERED_LENGTHS)(self._make_excess)

    def _coded(self, text: str) -> bytes:
        return text.translate(self._kinds).encode("latin-1")

    def _make_masks(self, place: int) -> list[int]:
        """For each kind of letter, the rows that have it so far from their middle."""
        column = b"".join(
            [text[place + n // 2 :: n] for n, _, text in self._groups if 0 <= place + n // 2 < n]
        )
        return bits.masks_by_code(column, LETTER_KINDS) if column else [0] * LETTER_KINDS

    def _make_excess(self, length: int) -> bits.Number:
        """By how many letters each row is longer than that, if it is."""
        longer = [(n - length, mask) for n, mask, _ in self._groups if n > length]
        digits = range(longer[0][0].bit_length() if longer else 0)
        return [sum([mask for extra, mask in longer if extra >> digit & 1]) for digit in digits]

    def candidates(self, ruler: Ruler, query: str, k: int, budget: float) -> Measured | None:
        def measure(mask: int) -> Measured:
            rows = list(map(self._order.__getitem__, bits.members(mask)))
            return improve(ruler, self._points, query, k, rows, found)

        left = self._everyone
        found: Measured = []
        band = -1
        reach = FIRST_REACH
        while band < reach:
            band = reach
            if band > MOST_REACH:
                return None
            bounds = self._bounds(self._coded(query), band)
            seeds = bits.lowest(bounds, left, k, STRING_SEEDS * k)
            if bits.count(seeds) > budget + STRING_SEEDS * k:
                return None
            found = measure(seeds)
            left ^= seeds
            reach = int(found[k - 1][0])
        left ^= left & bits.above(bounds, reach)
        return None if bits.count(left) > budget else measure(left)

    def _bounds(self, query: bytes, reach: int) -> bits.Number:
        """A bound that holds for every row within `reach` edits."""
        everyone = self._everyone
        length = len(query)
        longest, _, _ = self._groups[0]
        # Places count from each string's middle. The query's first letter pairs with none before:
        band_start = -(length // 2) - (reach + length % 2) // 2
        first = max(-(longest // 2), band_start)
        end = min(longest - longest // 2, (length + reach + 2) // 2)
        columns = list(map(self._masks, range(first, end)))
        unpaired = [everyone] * len(columns)  # Where the table does not rise from the left.
        missed = []  # For each letter of the query, the rows whose subsequence it does not extend.
        for i, kind in enumerate(query):
            start = band_start + i - first
            gain = 0  # Where the table rises from above.
            for j in range(max(start, 0), min(start + reach + 1, len(columns))):
                free = unpaired[j]
                paired = free & (columns[j][kind] | gain)
                unpaired[j] = free ^ paired | gain
                gain = paired
            missed.append(gain ^ everyone)
        # The bound is the letters missed, which are numbers of one digit, plus the excess length.
        lowest, *higher = self._excess(length) or [0]
        return bits.add([[*missed, lowest], *zip(higher)])
