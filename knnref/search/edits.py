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
from collections.abc import Collection, Sequence
from itertools import accumulate, islice, repeat
from operator import add, sub

from .bits import masks_by_code

BLOCK = 2**15  # Letters at a time, so that the masks stay in the processor's cache.


def edit_distances(query: str, strings: Collection[str]) -> list[float]:
    distances: list[float] = []
    count = 1 + BLOCK * len(strings) // (1 + len(strings) + sum(map(len, strings)))
    rest = iter(strings)
    while block := list(islice(rest, count)):
        distances += _block(query, block)
    return distances


def _block(query: str, strings: Sequence[str]) -> list[float]:
    # A spare bit before each string holds its table's first column, and stops any carry.
    text, lengths = " " + " ".join(strings), list(map(len, strings))
    letters = int(("0" + "0".join(map("1".__mul__, lengths)))[::-1], 2)
    every = (1 << len(text)) - 1
    spares, places = every ^ letters, _places(query, text)
    rises, falls = letters, 0
    for letter in query:
        same = places[letter]
        level = ((same & rises) + rises) ^ rises | same | falls  # Equal to the cell up and left.
        grown = (falls | every ^ (level | rises) | spares) << 1  # Over the cell above, one back.
        rises = ((rises & level) << 1 | every ^ (level | grown)) & letters
        falls = grown & level & letters
    starts = list(accumulate(map(add, lengths, repeat(1)), initial=0))
    ups, downs = (
        map(bin(mask)[:1:-1].count, repeat("1"), starts, starts[1:]) for mask in (rises, falls)
    )
    return list(map(add, map(sub, ups, downs), repeat(float(len(query)))))


def _places(query: str, text: str) -> dict[str, int]:
    """For each letter of the query, the mask of its places in the text."""
    letters = list(set(query))
    places: dict[str, int] = {}
    for start in range(0, len(letters), 255):  # So that a code fits in a byte.
        some = letters[start : start + 255]
        codes = defaultdict(int, zip(map(ord, some), range(1, 256)))
        masks = masks_by_code(text.translate(codes).encode("latin-1"), len(some) + 1)
        places.update(zip(some, masks[1:]))
    return places
