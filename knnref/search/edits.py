"""The edit distance from one string to many, with all their letters side by side in one integer.

Neighbouring cells of the textbook's table differ by −1, 0 or 1. So two masks over the strings'
letters hold a whole row of every table: where it rises, and where it falls. A dozen operations
make the next row (Myers, 1999; Hyyrö, Fredriksson and Navarro, 2005, for many strings). The last
row starts at the length of the query, and its rises and falls lead from there to the distance.

>>> edit_distances("kitten", ["sitting", "", "kitten"])
[3.0, 6.0, 0.0]

These are whole numbers, so they are the textbook's own.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from itertools import accumulate, islice, repeat
from operator import add, sub

from .bits import masks_by_code

LETTERS_AT_ONCE = 2**15  # More take fewer steps, but their masks leave the processor's cache.
MOST_CODES = 255  # A letter's code must fit in a byte, and 0 stands for any other letter.


def edit_distances(query: str, strings: Collection[str]) -> list[float]:
    distances: list[float] = []
    total_length = sum(map(len, strings)) + len(strings)  # With a spare bit for each.
    count = 1 + LETTERS_AT_ONCE * len(strings) // (1 + total_length)
    rest = iter(strings)
    while block := list(islice(rest, count)):
        distances += _block(query, block)
    return distances


def _block(query: str, strings: Sequence[str]) -> list[float]:
    # A spare bit before each string holds its table's first column, and stops any carry.
    text = " " + " ".join(strings)
    lengths = list(map(len, strings))
    spelt = "0" + "0".join(map("1".__mul__, lengths))  # The text, with a 1 for each letter.
    letters = int(spelt[::-1], 2)
    every = (1 << len(text)) - 1
    spares = every ^ letters
    places = _masks_by_letter(query, text)
    rises = letters  # The first row of each table is 0, 1, 2, ...
    falls = 0
    for letter in query:
        same = places[letter]
        level = ((same & rises) + rises) ^ rises | same | falls  # Equal to the cell up and left.
        grown = (falls | every ^ (level | rises) | spares) << 1  # Over the cell above, one back.
        rises = ((rises & level) << 1 | every ^ (level | grown)) & letters
        falls = grown & level & letters
    starts = list(accumulate(map(add, lengths, repeat(1)), initial=0))
    changes = map(sub, _counts(rises, starts), _counts(falls, starts))
    return list(map(add, changes, repeat(float(len(query)))))


def _counts(mask: int, starts: list[int]) -> Iterable[int]:
    """How many bits are set from each start to the next."""
    lowest_first = f"{mask:b}"[::-1]
    return map(lowest_first.count, repeat("1"), starts, starts[1:])


def _masks_by_letter(query: str, text: str) -> dict[str, int]:
    """For each letter of the query, the mask of its places in the text."""
    letters = list(set(query))
    places: dict[str, int] = {}
    for start in range(0, len(letters), MOST_CODES):
        some = letters[start : start + MOST_CODES]
        codes = defaultdict(int, zip(map(ord, some), range(1, MOST_CODES + 1)))
        masks = masks_by_code(text.translate(codes).encode("latin-1"), len(some) + 1)
        places.update(zip(some, masks[1:]))
    return places
