"""Ticks and labels for an axis that counts the days since 1970 began."""

from __future__ import annotations

from collections.abc import Iterator
from datetime import datetime, timedelta

_START = datetime(1970, 1, 1)
_MINUTE, _HOUR, _DAY = 60, 3600, 86400  # In seconds.
_FIRST, _LAST = -719162 * _DAY, 2932897 * _DAY - 1  # The years 1 to 9999, which `datetime` holds.

# The distances between ticks that a calendar makes round.
_SECONDS = (
    *(1, 5, 15, 30),
    *(minutes * _MINUTE for minutes in (1, 5, 15, 30)),
    *(hours * _HOUR for hours in (1, 3, 6, 12)),
    *(days * _DAY for days in (1, 2, 7, 14)),
)
_MONTHS = (1, 2, 3, 6, *(12 * years for years in (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000)))
_MOST_TICKS = 50  # A choice of more could never fit, and so is not worked out.


def written(days: float, step: float) -> str:
    """A moment, as finely as tells it from one that is `step` days later.

    >>> written(19400.5, step=3), written(19400.5, step=0.1)
    ('2023-02-12', '2023-02-12 12:00')
    """
    moment = _moment(days)
    if step >= 1:
        return moment.date().isoformat()
    return moment.isoformat(" ", "minutes" if step >= _MINUTE / _DAY else "seconds")


def round_dates(low: float, high: float) -> Iterator[list[tuple[float, str]]]:
    """Ever sparser choices of ticks between two moments, each tick with its label."""
    first, last = _moment(low), _moment(high)
    for seconds in _SECONDS:
        step = seconds / _DAY
        if high - low < _MOST_TICKS * step:
            counts = range(int(_days(first) // step), int(_days(last) // step) + 1)
            yield [(n * step, written(n * step, step)) for n in counts if low <= n * step <= high]
    for months in _MONTHS:
        counts = range(12 * first.year // months, 12 * (last.year + 1) // months + 1)
        if len(counts) < _MOST_TICKS:
            dates = [divmod(n * months, 12) for n in counts]
            starts = [datetime(year, month + 1, 1) for year, month in dates if 1 <= year <= 9999]
            length = len("2023" if months >= 12 else "2023-02")
            yield [(_days(s), s.isoformat()[:length]) for s in starts if low <= _days(s) <= high]


def _moment(days: float) -> datetime:
    return _START + timedelta(seconds=min(max(round(days * _DAY), _FIRST), _LAST))


def _days(moment: datetime) -> float:
    return (moment - _START) / timedelta(days=1)
