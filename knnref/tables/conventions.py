"""One decimal mark and one order of dates for a whole table."""

from __future__ import annotations

import re
from collections.abc import Sequence

from .table import Dialect, Like

# Each pattern finds the cells that only one convention can read, in text with a cell on each line.
_DECIMALS = {
    mark: rf"\n[^\w\n.,]{{0,4}}(?:(?:0?|\d{{4,}}|\d+(?:[{other} '\xa0\u202f]\d+)+)[{mark}]\d+"
    rf"|\d+[{mark}](?:\d\d?|\d{{4,}}|\d+(?=[eE][-+]?\d))|\d+(?:[{other}]\d{{3}}){{2,}})"
    rf"(?![\d.,])[^\n]{{0,9}}(?=\n)"
    for mark, other in [(".", ","), (",", ".")]
}
_DAY = r"(?:1[3-9]|2\d|3[01])"  # One that cannot be a month.
_MONTH = r"(?:0?[1-9]|1[0-2])"
_YEAR = r"(?:\d\d){1,2}(?![-/\d])"
_ORDERS = {"dmy": rf"\n{_DAY}[-/]{_MONTH}[-/]{_YEAR}", "mdy": rf"\n{_MONTH}[-/]{_DAY}[-/]{_YEAR}"}
_EITHER_ORDER = rf"\n{_MONTH}[-/]{_MONTH}[-/]{_YEAR}"
# Three dates in five show their order. Far fewer in a new file are slips, not another convention.
_DOUBTFUL_VOTE = 0.25


def settle(dialect: Dialect, columns: Sequence[Sequence[str]], like: Like | None) -> Dialect:
    """Fill in what `dialect` leaves open: as most cells show it, or else as in the table `like`.

    >>> settled = settle(Dialect(), [["1,234", "0,5"], ["01/02/2024", "01/13/2024"]], None)
    >>> settled.decimal, settled.dates
    (',', 'mdy')
    """
    text = "\n".join(["", *map("\n".join, columns), ""])
    before = like.dialect if like else Dialect()
    decimal = dialect.decimal
    if decimal is None:
        decimal = _decimal_mark(text, dialect.delimiter, before)
    dates = dialect.dates
    if dates is None:
        dates = _date_order(text, before)
    return dialect._replace(
        decimal=decimal,
        dates=dates,
        keep_case=dialect.keep_case or before.keep_case,
        missing=tuple(dict.fromkeys([*before.missing, *dialect.missing])),
    )


def _decimal_mark(text: str, delimiter: str | None, before: Dialect) -> str | None:
    """The mark that the cells show, or that a like table had, or that the delimiter suggests."""
    if delimiter == "," and "," not in text:
        return "."
    shown = _most(_DECIMALS, text) if "." in text or "," in text else None
    if shown:
        return shown
    if before.decimal and delimiter in (before.delimiter, None):
        return before.decimal
    if delimiter in (",", None):
        return "."
    if delimiter != ";" and "." in text and not re.search(r"\d,\d\d\d", text):
        return "."
    return None


def _date_order(text: str, before: Dialect) -> str | None:
    """The order that the cells show, unless too few of them go against the table before."""
    shown = _most(_ORDERS, text) if re.search(r"/\d|-\d\d?-", text) else None
    if shown and before.dates not in (None, shown):
        doubtful = len(re.findall(_EITHER_ORDER, text))
        if len(re.findall(_ORDERS[shown], text)) <= _DOUBTFUL_VOTE * doubtful:
            return before.dates
    return shown or before.dates


def _most(patterns: dict[str, str], text: str) -> str | None:
    """The convention that the most cells show. A draw goes to the first."""
    shown = [name for name, pattern in patterns.items() if re.search(pattern, text)]
    if len(shown) > 1:
        return max(shown, key=lambda name: len(re.findall(patterns[name], text)))
    return shown[0] if shown else None
