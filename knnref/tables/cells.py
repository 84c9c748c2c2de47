"""What the text of one cell means: a gap, a number, a date, a time or a category.

`fold` comes first: the other functions take folded text.
"""

from __future__ import annotations

import math
import re
import unicodedata
from collections import defaultdict
from collections.abc import Mapping
from functools import cache

GAPS = frozenset({"", "?", "na", "n/a", "#n/a", "<na>", "nan", "nat", "null"})

# The units of times of day and of durations, which say what the two parts of 18:45 are.
HOURS = "h:mm"
MINUTES = "m:ss"

_TYPOGRAPHY = str.maketrans("−–—‘’“”", "---''\"\"")
# Patterns are compiled on first use, so that a process that meets plain numbers starts sooner.
_CODES = "usd|eur|gbp|chf|cad|aud|inr|jpy|cny|sek|nok|dkk|pln|czk|brl|mxn|zar|aed|rs|rp|kr"
CURRENCY = rf"[a-z]{{0,3}}\$|[£¥฿₠-₿]|(?:{_CODES})(?:\.|(?= ))"  # But rs123 names a gene's variant.
_MEASURE = r"(?:sq\.? )?[^\W\d_]{1,8}(?:/[a-z]+)?\.?|m[23]|/[a-z]{2,}"  # kg, km/h, m2 or /month
_UNIT = rf"(?<=\d) ?(%|°[cf]?|{_MEASURE})$|({CURRENCY}) ?"
# Endings that multiply a number. A column that mixes those of one family has it as its unit.
_FAMILIES = {
    "k/m/b": {"": 1, "k": 10**3, "m": 10**6, "b": 10**9, "bn": 10**9},
    "cr/dr": {"cr": 1, "dr": -1},
}
_WIDEST_STEP = 10  # From 120 to 1.2K. A wider one would take more units and codes for factors.
_ACCOUNTANTS_MINUS = r"\((.+)\)|(.+)-"
# Digits come in groups of three, or of two and then three as in India, with one kind of separator.
_NUMBER = {
    mark: (
        rf"(?:[-+] ?)?(?:[1-9]\d?\d?([{other} '])(?:(?:\d{{3}}\1)*|(?:\d\d\1)*)\d{{3}}(?!e)|\d*)"
        rf"(?:[{mark}]\d*)?(?:e[-+]?\d+)?"
    )
    for mark, other in [(".", ","), (",", ".")]
}

_MONTHS = "january february march april may june july august september october november december"
_FIRST_OF_1900S = 69  # As POSIX has it: the year 68 is 2068, and 69 is 1969.
_YEAR = r"(?P<year>\d{4}|\d\d)"
_RECENT_YEAR = r"(?P<year>(?:1[89]|20)\d\d)"  # Beside a month alone, any other is likelier a code.
_SECOND = r"(?P<second>[0-5]\d(?:\.\d+)?)"
_CLOCK = rf"(?P<hour>\d{{1,6}}):(?P<minute>[0-5]\d)(?::{_SECOND})? ?(?P<half>[ap]m)?"
_ZONE = r" ?(?:z|utc|[a-z]{2,3}t)?(?:(?P<sign>[-+])(?P<hours>\d\d?):?(?P<minutes>\d\d)?)?"
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_MONTH_NAME = r"(?P<month>[a-z]{3,9})\.?"
_TIME = rf"(?:(?:t|,? ){_CLOCK}{_ZONE})?"
# As Python and pandas write one.
_DURATION = rf"(?:(?P<days>-?\d{{1,9}}) days?,? \+?|(?P<sign>-))?{_CLOCK}"
_DATES = [
    day + _TIME
    for day in (
        r"(?P<year>\d{4})[-/.] ?(?P<month>\d\d?|[a-z]{3})[-/.] ?(?P<day>\d\d?)\.?",
        r"(?P<year>\d{4}) ?[年년] ?(?P<month>\d\d?) ?[月월](?: ?(?P<day>\d\d?) ?[日일])?",
        r"(?P<first>\d\d?)[-/](?P<other>\d\d?)[-/]" + _YEAR,
        r"(?P<day>\d\d?)\. ?(?P<month>\d\d?)\. ?" + _YEAR,
        f"{_WEEKDAY}{_DAY}[-/ ]?{_MONTH_NAME},?[-/ ]?{_YEAR}",
        f"{_WEEKDAY}{_MONTH_NAME}[-/ ]{_DAY},?[-/ ]{_YEAR}",
    )
] + [
    rf"(?P<year>\d{{4}})(?P<month>\d\d)(?P<day>\d\d)t(?P<hour>\d\d)(?P<minute>\d\d){_SECOND}?{_ZONE}",
    rf"{_RECENT_YEAR}[-/](?P<month>\d\d)",
    rf"(?P<month>\d\d|[a-z]{{3,9}})\.?[-/ ]{_RECENT_YEAR}",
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
    if not text.endswith((".", "0")):
        return text
    return re.sub(r"(?<=[^\W\d])\.$|^(-?\d+)[.,]00?$", r"\1", text)


def split_unit(text: str) -> tuple[str, str]:
    """The text without its currency and its unit, and those two as one unit.

    >>> split_unit("-$12.50"), split_unit("3 kg"), split_unit("$3/day"), split_unit("3")
    (('-12.50', '$'), ('3', 'kg'), ('3', '$/day'), ('3', ''))
    """
    if re.search(rf"\d ?(?:{CURRENCY}) ?\d", text):  # Neither 5€50 nor $5 $50 is 550.
        return text, ""
    parts = re.split(_UNIT, text)  # Text, then the pattern's two groups, then text again.
    units = [unit for place, unit in enumerate(parts) if unit and place % 3]
    return "".join(parts[::3]).strip(), "".join(units)


@cache
def factors(unit: str) -> dict[str, int]:
    """What may be written beside a number in a column of this unit, and what it multiplies by.

    >>> factors("kg"), factors("cr/dr")
    ({'': 1, 'kg': 1}, {'cr': 1, 'dr': -1})
    """
    for family, endings in _FAMILIES.items():
        if unit.endswith(family):
            currencies = "", unit.removesuffix(family)
            return {sign + ending: endings[ending] for sign in currencies for ending in endings}
    return {"": 1, unit: 1}


def shared_unit(sizes: Mapping[str, list[float]]) -> str | None:
    """The one unit for the numbers written with each of these, if a currency or a factor is all
    that parts them.

    >>> shared_unit({"": [0], "$": [5]}), shared_unit({"$m": [2], "$b": [7]})
    ('$', '$k/m/b')
    >>> shared_unit({"": [950], "k": [1.2]}), shared_unit({"": [3000], "k": [2700]})
    ('k/m/b', None)
    """
    currency = max(re.findall(CURRENCY, " ".join(sizes)), default="")
    endings = {unit.removeprefix(currency) for unit in sizes}
    family = next((f for f in _FAMILIES if endings <= {"", *_FAMILIES[f]}), None)
    if endings == {""}:
        return currency
    if family is None or len(endings) < 2:
        return None
    if family == "k/m/b" and not currency:
        # K is also kelvin, M metres and B bytes. A factor takes up where smaller numbers leave off.
        factor = _FAMILIES[family]
        *lower, top = sorted(sizes, key=factor.__getitem__)
        highest = max(max(sizes[ending]) * factor[ending] for ending in lower)
        if min(sizes[top]) * factor[top] > _WIDEST_STEP * highest:
            return None
    return currency + family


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
        value = float(text.replace(separator, "").replace(" ", "").replace(decimal, "."))
    except ValueError:  # No digits.
        return None
    return value if math.isfinite(value) else None


def date(text: str, order: str) -> float | None:
    """Days since 1970 began, in UTC. `order`, "dmy" or "mdy", settles dates such as 1/2/1970.

    >>> date("1/2/1970", "dmy"), date("1/2/1970", "mdy"), date("3 jan 1970 12:00", "mdy")
    (31.0, 1.0, 2.5)
    """
    from datetime import datetime, timedelta

    match = next(filter(None, (pattern.fullmatch(text) for pattern in _date_patterns())), None)
    if match is None:
        return None
    part = defaultdict(str, match.groupdict(""))
    if "first" in part:
        day_first = order == "dmy"
        part["day"] = part["first" if day_first else "other"]
        part["month"] = part["other" if day_first else "first"]
    year = int(part["year"])
    if len(part["year"]) == 2:
        year += 2000 if year < _FIRST_OF_1900S else 1900
    month = _month(part["month"])
    try:
        moment = datetime(year, month, int(part["day"] or 1), _hour(part), int(part["minute"] or 0))
    except ValueError:
        return None
    offset = timedelta(hours=int(part["hours"] or 0), minutes=int(part["minutes"] or 0))
    since = moment - datetime(1970, 1, 1) + timedelta(seconds=float(part["second"] or 0))
    return (since + offset if part["sign"] == "-" else since - offset) / timedelta(days=1)


@cache
def _date_patterns() -> list[re.Pattern[str]]:
    return list(map(re.compile, _DATES))


def time(text: str, unit: str = HOURS) -> float | None:
    """A duration, or the time since midnight, in `HOURS` or in `MINUTES`.

    >>> time("18:45"), time("12:30 am"), time("2 days, 1:00:00"), time("18")
    (18.75, 0.5, 49.0, None)
    >>> time("59:30", MINUTES), time("1:00:30", MINUTES)
    (59.5, 60.5)
    """
    match = re.fullmatch(_DURATION, text) if ":" in text else None
    if match is None:
        return None
    part = match.groupdict("")
    minutes = (int(part["days"] or 0) * 24 + _hour(part)) * 60 + int(part["minute"])
    seconds = minutes * 60 + float(part["second"] or 0)
    per_unit = 60 if unit == MINUTES and part["second"] else 3600
    return (-seconds if part["sign"] else seconds) / per_unit


def _hour(part: Mapping[str, str]) -> int:
    hour = int(part["hour"] or 0)
    return hour % 12 + (12 if part["half"] == "pm" else 0) if part["half"] else hour


def _month(text: str) -> int:
    """The number of a month, from its digits or the start of its name, or else 0."""
    if text.isdecimal():
        return int(text)
    return next((n for n, name in enumerate(_MONTHS.split(), 1) if name.startswith(text)), 0)


def quantity_kind(text: str) -> str | None:
    """Whether `text` is a "number", a "date" or a "time" under any convention.

    >>> [quantity_kind(text) for text in ("$1,5", "2020-01", "18:45", "oslo")]
    ['number', 'date', 'time', None]
    """
    if text.removeprefix("-").replace(".", "", 1).isdecimal():  # The quick way.
        return "number"
    if not re.search(r"\d", text):
        return None
    bare = split_unit(text)[0]
    if any(number(bare, mark) is not None for mark in ".,"):
        return "number"
    if any(date(text, order) is not None for order in ("dmy", "mdy")):
        return "date"
    return None if time(text) is None else "time"


def is_quantity(text: str) -> bool:
    return quantity_kind(text) is not None
