"""One decimal mark and one order of dates for a whole table, from the columns that are used."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import chain, compress
from operator import not_

from .cells import CURRENCY, GAPS, fold, is_quantity
from .table import Dialect, Like, Table

_BEFORE_DIGITS = rf"[^\w\n.,]{{0,4}}(?:(?i:{CURRENCY})[^\w\n.,]{{0,4}})?"
# Each pattern finds the cells that only one convention can read, in text with a cell on each line.
_DECIMALS = {
    mark: rf"\n{_BEFORE_DIGITS}(?:(?:0?|\d{{4,}}|\d+(?:[{other} '\xa0\u202f]\d+)+)[{mark}]\d+"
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
_SAMPLE = 50  # Cells that tell a column of quantities from one of text. More are surer, and slower.
_CONVENTIONS = ("decimal", "dates")


def settled(table: Table, names: Iterable[str] | None = None, like: Like | None = None) -> Table:
    """The table with the conventions that these columns show, whatever any other column does.

    Records that are `like` an earlier table need not share a source, so they settle nothing.
    """
    dialect = table.dialect._replace(**dict.fromkeys(table.inferred))  # type: ignore[arg-type]
    inferred = [name for name in _CONVENTIONS if getattr(dialect, name) is None]
    used = range(len(table.names)) if names is None else list(map(table.index, names))
    if dialect.delimiter:
        for chunk in filter(None, [table.first_chunk, table]):
            dialect = settle(dialect, [chunk.columns[index] for index in used], like)
    else:
        written = [_written(table, index) for index in used]
        dialect = _follow(dialect, written, like) if like else settle(dialect, written, None)
    follows = like is not None and not dialect.delimiter
    return table.replace(dialect=dialect, inferred=inferred, follows_another=follows)


def settle(dialect: Dialect, columns: Sequence[Sequence[str]], like: Like | None) -> Dialect:
    """Fill in what `dialect` leaves open: as most cells show it, or else as in the table `like`.

    >>> found = settle(Dialect(), [["1,234", "0,5"], ["01/02/2024", "01/13/2024"]], None)
    >>> found.decimal, found.dates
    (',', 'mdy')
    """
    before = like.dialect if like else Dialect()
    texts = list(map(_lines, columns))
    decimal = dialect.decimal or _decimal_mark(texts, dialect.delimiter, before)
    dates = dialect.dates or _date_order(texts, before)
    return _inheriting(dialect, before, decimal, dates)


def _follow(dialect: Dialect, columns: Sequence[Sequence[str]], like: Like) -> Dialect:
    """The conventions of the table `like`, less any that a cell goes against.

    Without one, each cell is read in the only way that it can be, or else is refused.
    """
    before = like.dialect
    text = _lines(list(chain.from_iterable(columns)))
    decimal: str | None = before.decimal or "."
    if any(mark != decimal for mark in _marks_shown(text)):
        decimal = None
    dates = before.dates
    if any(order != dates for order in _orders_shown(text)):
        dates = None
    return _inheriting(dialect, before, dialect.decimal or decimal, dialect.dates or dates)


def _inheriting(
    dialect: Dialect, before: Dialect, decimal: str | None, dates: str | None
) -> Dialect:
    return dialect._replace(
        decimal=decimal,
        dates=dates,
        keep_case=dialect.keep_case or before.keep_case,
        missing=tuple(dict.fromkeys([*before.missing, *dialect.missing])),
    )


def _decimal_mark(texts: Sequence[str], delimiter: str | None, before: Dialect) -> str | None:
    """The mark that the cells show, or that a like table had, or that the delimiter suggests."""
    if delimiter == "," and not any("," in text for text in texts):
        return "."
    if shown := _most(texts, _marks_shown, _DECIMALS):
        return shown
    if before.decimal and delimiter in (before.delimiter, None):
        return before.decimal
    if delimiter in (",", None):
        return "."
    has_point = any("." in text for text in texts)
    if delimiter != ";" and has_point and not _count(r"\d,\d\d\d", texts):
        return "."
    return None


def _date_order(texts: Sequence[str], before: Dialect) -> str | None:
    """The order that the cells show, unless too few of them go against the table before."""
    shown = _most(texts, _orders_shown, _ORDERS)
    if shown and before.dates not in (None, shown):
        doubtful = _count(_EITHER_ORDER, texts)
        if _count(_ORDERS[shown], texts) <= _DOUBTFUL_VOTE * doubtful:
            return before.dates
    return shown or before.dates


def _most(
    texts: Sequence[str], shown_in: Callable[[str], list[str]], patterns: dict[str, str]
) -> str | None:
    """The convention that the most cells show, in columns of quantities. The first wins a draw."""
    shown = {name for text in texts for name in shown_in(text)}
    if len(shown) < 2:
        return next(iter(shown), None)
    quantities = list(filter(_holds_quantities, texts))
    return max(patterns, key=lambda name: _count(patterns[name], quantities))


def _marks_shown(text: str) -> list[str]:
    """The decimal marks that some cell needs. Quick searches rule most columns out."""
    possible = {
        ".": "." in text or ("," in text and re.search(r",\d\d\d,", text)),
        ",": "," in text or ("." in text and re.search(r"\.\d\d\d\.", text)),
    }
    return [mark for mark in _DECIMALS if possible[mark] and re.search(_DECIMALS[mark], text)]


def _orders_shown(text: str) -> list[str]:
    possible = "/" in text or ("-" in text and re.search(r"-\d\d?-", text))
    return [order for order in _ORDERS if possible and re.search(_ORDERS[order], text)]


def _holds_quantities(text: str) -> bool:
    distinct = sorted(set(text.splitlines()))
    sample = set(map(fold, distinct[:: len(distinct) // _SAMPLE + 1])) - GAPS
    return 2 * sum(map(is_quantity, sample)) > len(sample)


def _count(pattern: str, texts: Sequence[str]) -> int:
    return sum(len(re.findall(pattern, text)) for text in texts)


def _lines(cells: Sequence[str]) -> str:
    """A column as the text that the patterns search."""
    return "\n" + "\n".join(cells) + "\n"


def _written(table: Table, column: int) -> list[str]:
    """The cells that were given as text."""
    cells = table.columns[column]
    numerals = table.numerals.get(table.names[column])
    return list(compress(cells, map(not_, numerals))) if numerals else cells
