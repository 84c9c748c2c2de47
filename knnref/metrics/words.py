"""The parts of a text that a person would point at: its words, and what it shares with another."""

from __future__ import annotations

import math
import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

from .vocabulary import BLANK, Vocabulary, pieces, runs

CUT = "…"  # Stands for the rest of a word.
LEAST_PART = 4  # Characters. A shorter part of a word, such as "ing", is mostly shared by chance.
REMEMBERED_CHARACTERS = 8192  # Enough for everyday Chinese.


def words(text: str) -> list[str]:
    """Stretches of letters, digits and underscores, with their marks. An ideograph is one word.

    >>> words("Sci-Fi, 2nd ed."), words("আমি ভাত"), words("我用Python")
    (['Sci', 'Fi', '2nd', 'ed'], ['আমি', 'ভাত'], ['我', '用', 'Python'])
    """
    if text.isascii():  # This is the same, and quicker.
        return re.findall(r"\w+", text)
    return re.findall(r"\w\S*", "".join(map(_spaced, text)))


@lru_cache(REMEMBERED_CHARACTERS)
def _spaced(character: str) -> str:
    """A space for what parts words, and spaces around what is a word alone."""
    if character.isalnum() or character == "_":
        is_ideograph = unicodedata.name(character, "").startswith("CJK")
        return f" {character} " if is_ideograph else character
    return character if unicodedata.category(character).startswith("M") else " "


def shared_words(vocabulary: Vocabulary, a: str, b: str) -> list[str]:
    """The words of `a` that `b` has too, or their shared parts, with the case folded.

    Those that add most to the two texts' similarity come first. Words with no space between them
    stay together. Texts that share only scraps of words give those, and texts that share no run
    give nothing.

    >>> vocabulary = Vocabulary(["the prize", "the end", "the claim"])
    >>> shared_words(vocabulary, "Claimed the PRIZE!", "the prize to claim")
    ['claim…', 'prize', 'the']
    >>> shared_words(vocabulary, "Action|Sci-Fi", "Drama|Sci-Fi")
    ['sci-fi']
    """
    x = vocabulary.vector(a)
    y = vocabulary.vector(b)
    products = {run: x[run] * y[run] for run in x if run in y and run != BLANK}
    other = " ".join(pieces(b))
    other_words = {*words(other), *other.split()}
    weights: dict[str, float] = {}
    for piece in dict.fromkeys(pieces(a)):
        piece_runs = runs(piece)  # One for each character, which is its middle.
        for start, end, shown in _stretches(piece, other, other_words):
            weight = math.fsum([products.get(run, 0.0) for run in piece_runs[start:end]])
            if weight > weights.get(shown, 0.0):
                weights[shown] = weight
    if not weights:
        weights = {_scrap(str(run)): product for run, product in products.items()}
    # A part that is also shared as a whole word says nothing more.
    telling = [each for each in weights if CUT not in each or each.strip(CUT) not in weights]
    return sorted(telling, key=lambda each: (-weights[each], each))


def _stretches(piece: str, other: str, other_words: set[str]) -> Iterator[tuple[int, int, str]]:
    """The start, the end and the spelling of each stretch of a piece that the other text has."""
    whole: list[tuple[int, int]] = []
    end = 0
    for word in words(piece) or [piece]:  # A piece such as :-) counts as a word.
        start = piece.index(word, end)
        end = start + len(word)
        if word not in other_words:
            first, last = _longest_part(word, other)
            if last - first >= LEAST_PART:
                shown = CUT * (first > 0) + word[first:last] + CUT * (last < len(word))
                yield start + first, start + last, shown
        elif whole and piece[whole[-1][0] : end] in other:
            whole[-1] = whole[-1][0], end
        else:
            whole.append((start, end))
    for start, end in whole:
        yield start, end, piece[start:end]


def _longest_part(word: str, other: str) -> tuple[int, int]:
    """The start and the end of the longest part of a word that the other text has."""
    best = 0
    length = 0
    for start in range(len(word)):
        while start + length < len(word) and word[start : start + length + 1] in other:
            best = start
            length += 1
    return best, best + length


def _scrap(run: str) -> str:
    """A run as a person reads it: " th" is "th…"."""
    return CUT * (run[0] != " ") + run.strip() + CUT * (run[-1] != " ")
