"""CSV that holds no formula for a spreadsheet to run."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterable
from itertools import chain, repeat

_FORMULA = r'[\s"]*[-+=@＝＋－＠]'
# Signs alone, or a signed amount: nothing that can call a function or name a cell.
_HARMLESS = r"[-+]+|[=@]|[-+] ?[$€£¥₹]?[\d.,' \xa0\u202f]+(?:[eE][-+]?\d+)? ?[%$€£¥₹]?"


def neutralise(cell: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run as a formula.

    A spreadsheet may also start a cell after a semicolon or a tab, whatever the quotes say.

    >>> [neutralise(cell) for cell in ("=1+1", "ok;=1+1", "-3.5", "-", "<=50K")]
    ["'=1+1", "ok;'=1+1", '-3.5', '-', '<=50K']
    """
    if ";" in cell or "\t" in cell:
        cell = re.sub(r"(?<=[;\t])[^;\t]+", lambda part: neutralise(part[0]), cell)
    return "'" + cell if re.match(_FORMULA, cell) and not re.fullmatch(_HARMLESS, cell) else cell


def csv_text(rows: Iterable[Iterable[str]], figures: Iterable[Iterable[str]] = ()) -> str:
    """Rows of text as CSV, with formulas neutralised. Each may go on with our own `figures`."""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(
        [*map(_safe, row), *more] for row, more in zip(rows, chain(figures, repeat(())))
    )
    return text.getvalue()


def _safe(cell: str) -> str:
    # On Python 3.9 the writer leaves a lone carriage return unquoted, which would start a row.
    return neutralise(cell).replace("\r\n", "\n").replace("\r", "\n")
