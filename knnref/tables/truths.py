"""True, yes and 1 are one value, and so are False, no and 0."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence

from .cells import category, fold

FALSE = ("false", "no", "n", "f", "0")
TRUE = ("true", "yes", "y", "t", "1")
_PAIRS = list(zip(FALSE, TRUE))
_MEANINGS = {**dict.fromkeys(FALSE, False), **dict.fromkeys(TRUE, True)}
_MERGED = set(_MEANINGS) - {"f", "t"}  # Beside n or y, those two are likelier to be codes.


def truth_spellings(categories: Iterable[str | None]) -> list[str]:
    """How a column writes false and true, or nothing unless it has one way to write each.

    Beside other categories, a letter or a digit is a code like them.

    >>> truth_spellings(["yes", "maybe", "no"]), truth_spellings(["0", "1", "2"])
    (['no', 'yes'], [])
    """
    distinct = set(filter(None, categories))
    false = [text for text in distinct if text.lower() in FALSE]
    true = [text for text in distinct if text.lower() in TRUE]
    if len(false) != 1 or len(true) != 1:
        return []
    are_words = len(false[0]) > 1 and len(true[0]) > 1
    return false + true if are_words or len(distinct) == 2 else []


def one_spelling(categories: Collection[str]) -> Sequence[str]:
    """The false and true to keep, in a column of truth values that are written in several ways.

    >>> one_spelling({"yes", "no", "1"}), one_spelling({"yes", "no"}), one_spelling({"f", "t", "n"})
    (('no', 'yes'), (), ())
    """
    if len(categories) <= 2 or not _MERGED.issuperset(categories):
        return ()
    return next((pair for pair in _PAIRS if pair[0] in categories and pair[1] in categories), ())


def respelt(cells: Sequence[str], spellings: Sequence[str]) -> list[str]:
    """The cells, with each truth value as one of these two `spellings`.

    >>> respelt(["True", "0.0", "maybe"], ["no", "yes"])
    ['yes', 'no', 'maybe']
    """
    meanings = {cell: _MEANINGS.get(category(fold(cell))) for cell in set(cells) - set(spellings)}
    changes = {cell: spellings[truth] for cell, truth in meanings.items() if truth is not None}
    return list(map(changes.get, cells, cells))
