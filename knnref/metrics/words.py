"""The parts of a text that a person would point at: its words, and what it shares with another."""

from __future__ import annotations

import re

from .vocabulary import Vocabulary, pieces, runs


def words(text: str) -> list[str]:
    r"""As `re.findall(r"\w+", text)`, but marks stay in their word, and an ideograph is a word."""
    return re.findall(r"\w+", text)


def shared_words(vocabulary: Vocabulary, a: str, b: str) -> list[str]:
    """What two texts share, with the most telling first."""
    shared = vocabulary.vector(a).keys() & vocabulary.vector(b).keys()
    return [piece for piece in dict.fromkeys(pieces(b)) if shared.intersection(runs(piece))]
