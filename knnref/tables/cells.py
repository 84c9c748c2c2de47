"""What the text of one cell means: a gap, a number, a date or a category.

`fold` comes first: the other functions take folded text.
"""

from __future__ import annotations

import math
import re
import unicodedata

GAPS = frozenset({"", "?", "na", "n/a", "#n/a", "<na>", "nan", "nat", "null"})

_TYPOGRAPHY = str.maketrans("−–—‘’“”", "---''\"\"")
# Patterns are compiled on first use, so that a process that meets plain numbers starts sooner.
_UNIT = r"[$€£¥₹]|(?<=\d) ?(?:%|°[cf]?|[^\W\d_]{1,8}(?:/[a-z]+)?)$"
_ACCOUNTANTS_MINUS = r"\((.+)\)|(.+)-"
# Digits come in groups of three, or of two and then three as in India, with one kind of separator.
_NUMBER = {
    mark: (
        rf"[-+]?(?:[1-9]\d?\d?([{other} '])(?:(?:\d{{3}}\1)*|(?:\d\d\1)*)\d{{3}}(?!e)|\d*)"
        rf"(?:[{mark}]\d*)?(?:e[-+]?\d+)?"
    )
    for mark, other in [(".", ","), (",", ".")]
}

_MONTHS = "january february march april may june july august september october november december"
_FIRST_OF_1900S = 69  # As POSIX has it: the year 68 is 2068, and 69 is 1969.
_YEAR = r"(?P<year>\d{4}|\d\d)"
_TIME = (
    r"(?:(?:t|,? )(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>[0-5]\d(?:\.\d+)?))?"
    r" ?(?P<half>[ap]m)? ?(?:z|utc|gmt|(?P<sign>[-+])(?P<hours>\d\d):?(?P<minutes>\d\d)?)?)?"
)
_DATES = [
    day + _TIME
    for day in (
        r"(?P<year>\d{4})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)",
        r"(?P<first>\d\d?)[-/](?P<other>\d\d?)[-/]" + _YEAR,
        r"(?P<day>\d\d?)\.(?P<month>\d\d?)\." + _YEAR,
        r"(?P<day>\d\d?)(?:st|nd|rd|th)?[- ](?P<month>[a-z]{3,9})\.?,?[- ]" + _YEAR,
        r"(?P<month>[a-z]{3,9})\.? (?P<day>\d\d?)(?:st|nd|rd|th)?,? " + _YEAR,
    )
]


def fold(text: str, keep_case: bool = False) -> str:
    """`text` without the differences that people overlook: case, spacing and typography.

    >>> fold("  Ｏ’Brien   Street ")
    "o'brien street"
    """
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).translate(_TYPOGRAPHY)
    return " ".join((text if keep_case else text.casefold()).split())


def category(text: str) -> str:
    """One spelling for "yes" and "yes.", and for "1" and "1.0"."""
    return re.sub(r"(?<=[^\W\d])\.$|^(-?\d+)[.,]00?$", r"\1", text)


def split_unit(text: str) -> tuple[str, str]:
    """The text without its currency sign or unit, and that unit.

    >>> split_unit("-$12.50"), split_unit("3 kg"), split_unit("3")
    (('-12.50', '$'), ('3', 'kg'), ('3', ''))
    """
    unit = re.search(_UNIT, text)
    if unit is None:
        return text, ""
    return (text[: unit.start()] + text[unit.end() :].lstrip()).strip(), unit[0].strip()


def number(text: str, decimal: str) -> float | None:
    """The finite number that `text` spells with this decimal mark, if it spells one.

    >>> number("1,234.5", "."), number("1.234,5", ","), number("(7)", "."), number("1,5", ".")
    (1234.5, 1234.5, -7.0, None)
    """
    if negative := re.fullmatch(_ACCOUNTANTS_MINUS, text):
        text = "-" + (negative[1] or negative[2])
    match = re.fullmatch(_NUMBER[decimal], text)
    if match is None:
        return None
    separator = match[1] or " "  # Of the thousands.
    try:
        value = float(text.replace(separator, "").replace(decimal, "."))
    except ValueError:  # No digits.
        return None
    return value if math.isfinite(value) else None


def date(text: str, order: str) -> float | None:
    """Days since 1970 began, in UTC. `order`, "dmy" or "mdy", settles dates such as 1/2/1970.

    >>> date("1/2/1970", "dmy"), date("1/2/1970", "mdy"), date("3 jan 1970 12:00", "mdy")
    (31.0, 1.0, 2.5)
    """
    from datetime import datetime, timedelta

    match = next(filter(None, (re.fullmatch(pattern, text) for pattern in _DATES)), None)
    if match is None:
        return None
    part = match.groupdict("")
    if "first" in part:
        day_first = order == "dmy"
        part["day"] = part["first" if day_first else "other"]
        part["month"] = part["other" if day_first else "first"]
    year = int(part["year"])
    if len(part["year"]) == 2:
        year += 2000 if year < _FIRST_OF_1900S else 1900
    month = _month(part["month"])
    hour = int(part["hour"] or 0)
    if part["half"]:
        hour = hour % 12 + (12 if part["half"] == "pm" else 0)
    try:
        moment = datetime(year, month, int(part["day"]), hour, int(part["minute"] or 0))
    except ValueError:
        return None
    offset = timedelta(hours=int(part["hours"] or 0), minutes=int(part["minutes"] or 0))
    since = moment - datetime(1970, 1, 1) + timedelta(seconds=float(part["second"] or 0))
    return (since + offset if part["sign"] == "-" else since - offset) / timedelta(days=1)


def _month(text: str) -> int:
    """The number of a month, from its digits or the start of its name, or else 0."""
    if text.isdecimal():
        return int(text)
    return next((n for n, name in enumerate(_MONTHS.split(), 1) if name.startswith(text)), 0)


def is_quantity(text: str) -> bool:
    """Whether `text` is a number or a date under any convention."""
    bare = split_unit(text)[0]
    return any(number(bare, mark) is not None for mark in ".,") or any(
        date(text, order) is not None for order in ("dmy", "mdy")
    )
