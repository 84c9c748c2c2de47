"""Which columns of a table describe its rows, and which only name them."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from ..errors import InputError
from .columns import Column, is_postcode, read_column, refuse_gap_codes
from .features import Features
from .table import Table, listing, name_key, quote

_INDEX_NAME = r"(?i)unnamed: \d+(\.\d+)?|\.\.\.1|__index_level_\d+__"  # pandas, readr and Arrow.
_ID_NAME = (
    r"(?!NO$)(?i:(^|[\W_])(id|idx|row|no|nr)\.?$|^id[\W_]|^(#|(row.?)?index|row.?names?|level_0)$|"
    r"(account|case|code|customer|invoice|order|patient|phone|record|row|sample|serial|user)"
    r".?(id|number)$)|[a-z]I[dD]$"
)
# A capital X is no axis: R gives that name to row names that it reads back.
_AXIS_NAME = r"(?!X$)(?i:[xyzt]\d*|.*(?<![a-z])(age|year|month|week|day|time|rank)s?(?![a-z]).*)"
_FEWEST_COUNTED = 20  # Fewer whole numbers could follow one another by chance.
_MOST_RARE_CATEGORIES = 10  # More keeps the categories of a small table, but also its names.
_FEWEST_PHRASES = 8  # Fewer different phrases, such as "high school", are mere categories.
_FEWEST_LONG_PHRASES = 3  # So few will do if they are tags, or have three words.
_SAMPLED_TEXTS = 200  # Enough to tell phrases from codes.
_UNSPACED = r"[\u0e00-\u0eff\u3040-\u9fff]{4}"  # Thai, Lao, Japanese and Chinese.

_UNIQUE = "mostly unique text"
_ID = "an id"
_INDEX = "an index"
_COUNTER = "a row count"
_NAMING = (_UNIQUE, _ID, _INDEX, _COUNTER)  # The columns that can name the rows, best first.
_NOTED = {
    "text": "read as categories: {} (--categorical)",
    "tick": "read as ticks, where a gap is 0: {} (--numeric, --categorical)",
}


class Roles(NamedTuple):
    """What is settled about the columns before the features are chosen, in the table's spelling."""

    target: str | None
    asked: Sequence[str]
    ignored: Collection[str]
    categorical: Collection[str]
    numeric: Collection[str]
    text: Sequence[str]
    ids: Collection[str | None]  # The id and the group: features only if they are asked for.
    try_text: bool  # Keep every column of phrases, for the model to judge.


def is_id_name(name: str) -> bool:
    return re.search(_ID_NAME, name) is not None


def choose_features(table: Table, roles: Roles, note: Callable[[str], None]) -> Features:
    """The columns that are asked for, or all but those that name the rows or hold nothing."""
    target = roles.target
    asked = roles.asked
    if target in asked or target in roles.text:
        raise InputError(f"the target {quote(target or '')} cannot also be a feature")
    unwanted = {target, *roles.ignored}
    names = [name for name in asked or table.names if name not in unwanted]
    names += [name for name in roles.text if name not in names and name not in unwanted]
    columns: dict[str, Column] = {}
    flaws: dict[str, str] = {}
    for name in names:
        if name in roles.text:
            columns[name] = read_column(table, name, text=True)._replace(kind="words")
        elif name in roles.categorical:
            columns[name] = read_column(table, name, text=True)
        elif name in roles.numeric:
            columns[name] = read_column(table, name, quantity=True)
        elif not asked and name in roles.ids:
            flaws[name] = _ID
        elif not asked and (name in table.unnamed or re.fullmatch(_INDEX_NAME, name)):
            flaws[name] = _INDEX if any(table.cells(name)) else "empty"
        else:
            columns[name], flaw = _as_found(table, name, roles)
            if flaw and not asked:
                flaws[name] = flaw
    if len(flaws) == len(names):  # Then free text is what there is, or a count is a series' x.
        prose = [n for n in flaws if flaws[n] == _UNIQUE and _mostly(_has_parts, columns[n])]
        for name in prose or [name for name in flaws if flaws[name] == _COUNTER]:
            del flaws[name]

    left_out = "; ".join(
        f"{listing([quote(name) for name in flaws if flaws[name] == flaw])} as {flaw}"
        for flaw in dict.fromkeys(flaws.values())
    )
    kept = [columns[name] for name in names if name not in flaws]
    if not kept:
        why = f": left out {left_out}; see --features" if left_out else ""
        raise InputError(f"{table.source}: there is no column to measure distances on{why}")
    for column in kept:
        if column.name not in roles.numeric:
            refuse_gap_codes(table, column)
    if left_out:
        note(f"left out {left_out} (--features)")
    for kind, message in _NOTED.items():
        if found := [quote(c.name) for c in kept if c.kind == kind]:
            note(message.format(listing(found)))
    if codes := [quote(c.name) for c in kept if c.kind == "text" and is_postcode(c.name)]:
        note(f"read as postcodes: {listing(codes)} (--numeric)")

    judged = set(names).difference([c.name for c in kept if _are_names(c)])
    repeats = Counter(table.names)
    for name, cells in zip(table.names, table.columns):
        if name != target and name not in judged and repeats[name] == 1 and _holds_names(cells):
            flaws[name] = _UNIQUE
    return Features(table, kept, _name_column(flaws))


def _as_found(table: Table, name: str, roles: Roles) -> tuple[Column, str | None]:
    """The column as its cells suggest, and any reason to leave it out."""
    column = read_column(table, name)
    flaw = _flaw(column)
    if column.kind == "number" and (name in roles.ids or (not flaw and _is_an_id(column))):
        return read_column(table, name, text=True), flaw  # An id that repeats is no quantity.
    if roles.try_text and column.kind == "text" and flaw in (None, _UNIQUE) and _is_prose(column):
        return column._replace(kind="words"), None
    return (column._replace(kind="words") if flaw == _UNIQUE else column), flaw


def _is_an_id(column: Column) -> bool:
    return is_id_name(column.name) and not any(x % 1 for x in set(column.values) - {None})


def _are_names(column: Column) -> bool:
    return column.kind == "words" and re.search("name|title", name_key(column.name)) is not None


def _name_column(flaws: dict[str, str]) -> str | None:
    """Of the columns that are no features, the one that names the rows best."""

    def preference(name: str) -> tuple[int, bool, str]:
        return _NAMING.index(flaws[name]), "name" not in name_key(name), name

    return min((name for name in flaws if flaws[name] in _NAMING), key=preference, default=None)


def _flaw(column: Column) -> str | None:
    """The clear evidence, if there is any, that the column does not describe its rows."""
    rows = len(column.values)
    distinct = set(column.values)
    if distinct == {None}:
        return "empty"
    if column.kind == "text" and len(distinct) == 1:
        return "constant"
    distinct.discard(None)
    if 2 * len(distinct) <= rows:
        return None
    all_differ = len(distinct) == rows
    many = len(distinct) > _MOST_RARE_CATEGORIES
    if column.kind == "text" and (many or (all_differ and rows > 2)):
        return _ID if is_id_name(column.name) else _UNIQUE
    whole = column.kind == "number" and not any(value % 1 for value in distinct)
    if (whole or column.kind == "text") and is_id_name(column.name):
        return _ID
    consecutive = whole and all_differ and max(distinct) - min(distinct) + 1 == rows
    if consecutive and rows >= _FEWEST_COUNTED and not re.fullmatch(_AXIS_NAME, column.name):
        return _COUNTER
    return None


def _is_prose(column: Column) -> bool:
    """Whether a column holds phrases or tags, and not codes, addresses or a few categories."""
    distinct = set(column.values) - {None}
    if len(distinct) >= min(_FEWEST_PHRASES, len(column.values)):
        return _mostly(_has_words, column)
    return len(distinct) >= _FEWEST_LONG_PHRASES and _mostly(_is_long_or_tags, column)


def _mostly(test: Callable[[str], bool], column: Column) -> bool:
    """Whether most of the column's different texts pass the test."""
    distinct = sorted(set(column.values) - {None})
    sample = distinct[:: len(distinct) // _SAMPLED_TEXTS + 1]
    return 2 * sum(map(test, sample)) > len(sample)


def _has_words(text: str) -> bool:
    """Two words or more, tags such as Action|Drama, or a sentence in a script without spaces."""
    return len(_words(text)) > 1 or (not text.isascii() and re.search(_UNSPACED, text) is not None)


def _is_long_or_tags(text: str) -> bool:
    return len(_words(text)) > (2 if " " in text else 1)


def _words(text: str) -> list[str]:
    return [piece for piece in re.split(r"[\s|;,]", text) if piece[:1].isalpha() and piece[1:]]


def _has_parts(text: str) -> bool:
    return " " in text or _has_words(text)


def _holds_names(cells: Sequence[str]) -> bool:
    """Whether most of the cells differ, and start with a letter."""
    return 2 * sum(cell[:1].isalpha() for cell in set(cells)) > len(cells)
