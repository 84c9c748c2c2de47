"""Axes with ticks at round numbers."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from functools import partial
from itertools import count
from typing import NamedTuple

from ..errors import InputError
from .dates import round_dates, written
from .svg import INK, LINE, shortened, tag, text, text_width, told_apart

LARGEST = 1e300  # Beyond it, the ends of an axis could lie further apart than the largest float.
BELOW = 42  # The room that the x axis takes under a frame.
PADDING = 0.05  # Of the range, at each end. More keeps markers off the frame, and wastes room.

# Pixels. More of either is easier to read, and gives fewer ticks.
_TICK_STEP = 36
_LABEL_GAP = 12
_NAME_WIDTH = 160  # Pixels for a column's name in a note, before it is cut short.
_NARROWEST = 1e-13  # Of the values' size. In a narrower range too few floats lie to draw them.
_EXPONENT_COST = 4  # Exponents are harder to read, so they must save this many characters each.
# The bulk leaves out one value in this many at each end. A higher number lets fewer be outliers.
_TAIL = 10
_DIGITS, _MOST_DIGITS = 4, 15  # Significant digits: as a rule, and all that a float holds.


class PixelAxis(NamedTuple):
    """Lays the values from `low` to `high` along `length` pixels."""

    low: float
    high: float
    length: int
    whole: bool = False  # Ticks fall on whole numbers only.
    log: bool = False
    dates: bool = False  # The values count the days since 1970 began.

    def holds(self, value: float) -> bool:
        return self.low <= value <= self.high

    def overrun(
        self, values: Sequence[float], name: object, shown: Sequence[float] = ()
    ) -> list[str]:
        """A sentence on the values' range, if the axis or the `shown` ones fall short of it."""
        low, high = min(values), max(values)
        all_shown = not shown or (min(shown), max(shown)) == (low, high)
        if all_shown and self.holds(low) and self.holds(high):
            return []
        write = self.writer()
        return [f"In all, {shortened(name, _NAME_WIDTH)} runs from {write(low)} to {write(high)}."]

    def writer(self) -> Callable[[float], str]:
        """Writes a value in enough digits to place it within a hundredth of the axis.

        >>> PixelAxis(1013.05, 1013.7, 100).writer()(1013.45678)
        '1013.457'
        """
        step = (self.high - self.low) / 100
        if self.dates:
            return partial(written, step=step)
        size = max(abs(self.low), abs(self.high))
        digits = math.floor(math.log10(size)) - math.floor(math.log10(step)) + 1
        return partial(figure, digits=min(max(digits, _DIGITS), _MOST_DIGITS))

    def place(self, value: float) -> float:
        """How far along the axis a value lies. One that is off the scale stops at the end."""
        value = min(max(value, self.low), self.high)
        if self.log:
            return math.log(value / self.low) / math.log(self.high / self.low) * self.length
        return (value - self.low) / (self.high - self.low) * self.length

    def middles(self, cells: int) -> list[float]:
        """The value in the middle of each of so many equal cells."""
        return [self.low + (self.high - self.low) * ((i + 0.5) / cells) for i in range(cells)]

    def named_middles(self, cells: int) -> list[str]:
        """Those values, in just enough digits to tell them apart.

        >>> PixelAxis(2007, 2009, 100).named_middles(4)
        ['2007.25', '2007.75', '2008.25', '2008.75']
        """
        if self.dates:
            return [written(day, (self.high - self.low) / cells) for day in self.middles(cells)]
        cell_width = Decimal((self.high - self.low) / cells)
        step = Decimal(1).scaleb(cell_width.adjusted() - 1)  # The place of its second digit.
        return _labels([round(Decimal(value) / step) * step for value in self.middles(cells)])

    def ticks(self) -> list[tuple[float, str]]:
        """The place and the label of each tick: as many as fit without crowding.

        >>> [(round(place), label) for place, label in PixelAxis(0.07, 0.32, 250).ticks()]
        [(30, '0.10'), (80, '0.15'), (130, '0.20'), (180, '0.25'), (230, '0.30')]
        """
        ticks: list[tuple[float, str]] = []
        for choice in self._choices():
            if not choice:
                return ticks[:1]
            ticks = [(self.place(value), label) for value, label in choice]
            room = max([_TICK_STEP, *(text_width(label) + _LABEL_GAP for _, label in ticks)])
            if all(b - a >= room for (a, _), (b, _) in zip(ticks, ticks[1:])):
                break
        return ticks

    def _choices(self) -> Iterator[list[tuple[float, str]]]:
        """Ever sparser choices of ticks: the value and the label of each."""
        if self.dates:
            return round_dates(self.low, self.high)
        return (list(zip(map(float, values), _labels(values))) for values in self._round_values())

    def _round_values(self) -> Iterator[list[Decimal]]:
        low, high = Decimal(repr(self.low)), Decimal(repr(self.high))
        if self.log:
            decades = range(low.adjusted(), high.adjusted() + 1)
            for digits in [(1, 2, 5), (1, 3), (1,)]:
                values = [Decimal(digit).scaleb(power) for power in decades for digit in digits]
                yield [value for value in values if low <= value <= high]
            return
        finest = (high - low).adjusted() - 1
        for power in count(max(finest, 0) if self.whole else finest):
            for digit in (1, 2, 5):
                step = Decimal(digit).scaleb(power)
                yield [i * step for i in range(math.ceil(low / step), math.floor(high / step) + 1)]


def around(values: Sequence[float], length: int, name: str, margin: float = PADDING) -> PixelAxis:
    """An axis that holds the values, with a margin at each end."""
    low, high = min(values), max(values)
    size = max(abs(low), abs(high))
    if size > LARGEST:
        raise InputError(f"{name} reaches {size:g}, and an axis ends at {LARGEST:g}; rescale it")
    extra = (high - low) * margin
    if high - low <= max(size * _NARROWEST, 1 / LARGEST):
        extra = size / 10 if size > 1 / LARGEST else 1
    return PixelAxis(low - extra, high + extra, length)


def without_outliers(values: Sequence[float], groups: Sequence[int] = ()) -> list[float]:
    """The values that an axis should hold, so that a few cannot squash the rest into a corner.

    The bulk is the middle 80% of the values, and of each group of ten or more. An outlier lies
    further from the bulk than the bulk is wide. Outliers go only if that halves the axis.

    >>> max(without_outliers([*range(10), 1000])), max(without_outliers([*range(10), 17]))
    (9, 17)
    """
    whole = sorted(values)
    grouped: dict[int, list[float]] = {}
    for value, group in sorted(zip(values, groups)):
        grouped.setdefault(group, []).append(value)
    low, high = _bulk(whole)
    if low == high:  # Mostly one value: count it once.
        whole = sorted(set(whole))
    bulks = [_bulk(whole), *[_bulk(part) for part in grouped.values() if len(part) >= _TAIL]]
    low = min(start for start, _ in bulks)
    high = max(end for _, end in bulks)
    kept = [value for value in whole if low - (high - low) <= value <= high + (high - low)]
    return kept if 2 * (kept[-1] - kept[0]) < whole[-1] - whole[0] else whole


def _bulk(ascending: Sequence[float]) -> tuple[float, float]:
    """The lowest and the highest value, once both tails are left out."""
    tail = len(ascending) // _TAIL
    return ascending[tail], ascending[-1 - tail]


def left_of(y: PixelAxis) -> int:
    """The room that the y axis takes beside a frame."""
    return round(max([0, *(text_width(label) for _, label in y.ticks())])) + LINE + 14


def right_of(x: PixelAxis) -> int:
    """The room that the last label of the x axis may take beside a frame."""
    return round(max([16, *(at + text_width(s) / 2 + 4 - x.length for at, s in x.ticks())]))


def frame(x: PixelAxis, y: PixelAxis, names: Sequence[object]) -> str:
    """A box from (0, 0), with both axes' ticks, labels and names outside it."""
    lines = [f"M0 0h{x.length}v{y.length}H0z"]
    words = []
    for at, label in x.ticks():
        lines.append(f"M{at:.1f} {y.length}v4")
        words.append(text(label, at, y.length + 17, "middle"))
    for at, label in y.ticks():
        lines.append(f"M0 {y.length - at:.1f}h-4")
        words.append(text(label, -7, y.length - at + 4, "end"))
    x_name, y_name = told_apart(names, min(x.length, y.length))
    words.append(text(x_name, x.length / 2, y.length + BELOW - 7, "middle"))
    words.append(text(y_name, -y.length / 2, LINE - left_of(y), "middle", transform="rotate(-90)"))
    return tag("path", d="".join(lines), fill="none", stroke=INK) + "".join(words)


def figure(number: float, digits: int = _DIGITS) -> str:
    """So many significant digits, but a house price in full.

    >>> figure(2 / 3), figure(68571.2)
    ('0.6667', '68571')
    """
    return format(number, ".0f" if 10 ** (digits - 1) <= abs(number) < 1e12 else f".{digits}g")


def _labels(values: list[Decimal]) -> list[str]:
    """The values written out, or with exponents where that is much shorter."""
    plain = [f"{value:f}" for value in values]
    short = [f"{value.normalize():e}".replace("+", "") if value else "0" for value in values]
    saved = sum(map(len, plain)) - sum(map(len, short))
    return short if saved > _EXPONENT_COST * len(values) else plain
