"""Text for the terminal, and for a picture."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable, Sequence

# Ordinary writing has these: a soft hyphen, the joiners of Persian and emoji, and direction marks.
_UNSEEN = "\xad\u200c\u200d\u200e\u200f"


def printable(text: object) -> str:
    r"""The text with its control characters spelt out, so that it cannot steer a terminal.

    >>> print(printable("red\x1b[0m\n"))
    red\x1b[0m\n
    >>> printable("Très\xa0bien") == "Très\xa0bien"  # Spaces of every kind stay.
    True
    """
    return "".join(c if _is_harmless(c) else ascii(c)[1:-1] for c in str(text))


def _is_harmless(c: str) -> bool:
    return c.isprintable() or c in _UNSEEN or unicodedata.category(c) == "Zs"


def table(rows: Iterable[Sequence[object]]) -> str:
    """Rows as aligned columns. A column whose cells below the first are numbers aligns right.

    >>> print(table([("name", "age"), ("Ruth", 63), ("Jefferson", 9)]))
    name       age
    Ruth        63
    Jefferson    9
    """
    columns = []
    for column in zip(*rows):
        cells = list(map(printable, column))
        width = max(map(_width, cells))
        right = all(map(_is_figure, cells[1:]))
        padding = [" " * (width - _width(cell)) for cell in cells]
        columns.append([pad + cell if right else cell + pad for cell, pad in zip(cells, padding)])
    return "\n".join("  ".join(line).rstrip() for line in zip(*columns))


def _width(text: str) -> int:
    wide = sum(unicodedata.east_asian_width(c) in "WF" for c in text)
    return len(text) + wide - sum(unicodedata.combining(c) > 0 or c in _UNSEEN for c in text)


def _is_figure(cell: str) -> bool:
    return not cell.strip("0123456789.+-%e/")
