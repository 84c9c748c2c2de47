"""Roughly the nearest rows, under any distance that is a sum over columns.

Choosing settings needs no exact neighbours, only the same ones on every interpreter. So a column's
numbers are put in bins, and its part of the distance is rounded to a whole number. For each bin,
one big integer holds that part for every row, in a *lane* of 16 bits. Adding one such integer for
each column then measures all the rows at once. The commonest bins are added beforehand, so a row
pays only for the columns in which it has another.

>>> sizes = NumberLanes(codes=[0, 1, 2, 1], positions=[1.0, 2.0, 9.0], p=1)
>>> colours = CategoryLanes(codes=[0, 0, 0, 1])
>>> sums = ColumnSums([(sizes, 1.0), (colours, 2.0)])
>>> distances, rows = sums.nearest(0, k=2, hidden=range(0, 1))
>>> rows, [distance * sums.unit for distance in distances]
([1, 3], [1.0, 3.0])
"""

from __future__ import annotations

import math
import sys
from array import array
from collections import Counter
from collections.abc import Sequence
from functools import cache, cached_property, partial
from operator import getitem

from ..errors import InputError
from .rough import FARTHEST, RoughCosines

MOST_BINS = 255

_HIDDEN = 255  # The high byte of a row that the query may not see.
_HIGHEST_SUM = 256 * _HIDDEN - 1
_HIGH = int(sys.byteorder == "little")  # The place of a lane's high byte.
# A squared difference stops at this many variances. Far rows stay far, and near ones get finer.
_WIDEST_SQUARE = 16
_WIDEST = 1e100  # The squares of more could overflow.
_MOST_SORTED = 10  # Times k. Beyond so many rows at much the same distance, any will do.


class ColumnLanes:
    """One column: a code for each row, and the part of a distance from each code to every row."""

    codes: Sequence[int]
    most: float  # The largest part.

    @cached_property
    def commonest(self) -> int:
        [(code, _)] = Counter(self.codes).most_common(1)
        return code

    def lanes(self, scale: float, code: int) -> int:
        raise NotImplementedError


class NumberLanes(ColumnLanes):
    """The parts are |x − y|, or at p = 2 their squares, between the positions of the bins."""

    def __init__(self, codes: Sequence[int], positions: Sequence[float], p: int) -> None:
        self.codes = bytes(codes)
        self._positions = positions
        self._p = p
        self.most = max(positions) - min(positions)
        if self.most > _WIDEST:
            raise InputError(
                f"a column spans over {_WIDEST:g}, too far to go unscaled; see --scale"
            )
        if p == 2:
            xs = [positions[code] for code in codes]
            mean = math.fsum(xs) / len(xs)
            variance = math.fsum([(x - mean) * (x - mean) for x in xs]) / len(xs)
            self.most = min(self.most * self.most, _WIDEST_SQUARE * variance)

    def lanes(self, scale: float, code: int) -> int:
        x = self._positions[code]
        if self._p == 1:
            parts = [int(abs(x - y) * scale + 0.5) for y in self._positions]
        else:
            squares = [(x - y) * (x - y) for y in self._positions]
            parts = [int((s if s < self.most else self.most) * scale + 0.5) for s in squares]
        return _spread(bytes(self.codes), parts)


class CategoryLanes(ColumnLanes):
    """The part is 1 between two different categories."""

    def __init__(self, codes: Sequence[int]) -> None:
        self.codes = codes
        self._members: dict[int, list[int]] = {}
        for row, code in enumerate(codes):
            self._members.setdefault(code, []).append(row)
        self.most = float(len(self._members) > 1)
        self._unlike = cache(self._find_unlike)

    def lanes(self, scale: float, code: int) -> int:
        return self._unlike(code) * int(scale + 0.5)

    def _find_unlike(self, code: int) -> int:
        unlike = array("H", [1]) * len(self.codes)
        for row in self._members[code]:
            unlike[row] = 0
        return int.from_bytes(unlike, sys.byteorder)


class TextLanes(ColumnLanes):
    """The part is the cosine distance. Each row is a code of its own."""

    most = 1.0

    def __init__(self, cosines: RoughCosines, rows: int) -> None:
        self.codes = range(rows)
        self._distances = cache(cosines.distances)
        self._parts = cache(lambda s: [int(d * s / FARTHEST + 0.5) for d in range(FARTHEST + 1)])

    def lanes(self, scale: float, code: int) -> int:
        return _spread(self._distances(code), self._parts(scale))


class _Changes(dict[int, int]):
    """What each code adds to a column's `usual` lanes. Each is made when it is first needed."""

    def __init__(self, column: ColumnLanes, scale: float) -> None:
        self._make = partial(column.lanes, scale)
        self.usual = self._make(column.commonest)

    def __missing__(self, code: int) -> int:
        self[code] = change = self._make(code) - self.usual
        return change


class ColumnSums:
    """The sum of each column's part times its factor. It reuses lanes from one it is `like`."""

    def __init__(
        self, terms: Sequence[tuple[ColumnLanes, float]], like: ColumnSums | None = None
    ) -> None:
        self._size = len(terms[0][0].codes)
        terms = [(column, factor) for column, factor in terms if column.most * factor]
        # Each part may be rounded up by a half. A power of two is more often the same as before.
        least = math.fsum([c.most * factor for c, factor in terms]) / (
            _HIGHEST_SUM - len(terms) / 2
        )
        self.unit = math.ldexp(1, math.frexp(least)[1])
        self.farthest = sum([int(c.most * factor / self.unit + 0.5) for c, factor in terms])
        known = like._changes if like else {}
        keys = [(column, factor / self.unit) for column, factor in terms]
        self._changes: dict[tuple[ColumnLanes, float], _Changes] = {
            key: known.get(key) or _Changes(*key) for key in keys
        }
        self._codes = [column.codes for column, _ in keys]
        self._usual = sum([changes.usual for changes in self._changes.values()])

    def nearest(self, row: int, k: int, hidden: range) -> tuple[list[int], list[int]]:
        """The distances, in units, and the numbers of the k rows nearest to one of the rows."""
        changes = map(getitem, self._changes.values(), [codes[row] for codes in self._codes])
        total = sum(filter(None, changes), self._usual)
        lanes = total.to_bytes(2 * self._size, sys.byteorder)
        high = bytearray(lanes[_HIGH::2])
        high[hidden.start : hidden.stop] = bytes([_HIDDEN]) * len(hidden)
        find = high.find
        rows = []
        for shell in range(_HIDDEN):  # The rows of one high byte lie in a shell around the query.
            at = find(shell)
            if at >= 0:
                for _ in range(_MOST_SORTED * k):
                    rows.append(at)
                    at = find(shell, at + 1)
                    if at < 0:
                        break
                if len(rows) >= k:
                    break
        distance = memoryview(lanes).cast("H").__getitem__
        rows.sort(key=distance)
        del rows[k:]
        return list(map(distance, rows)), rows


def _spread(codes: bytes, parts: list[int]) -> int:
    """The lanes that hold, for each row, the part for its code."""
    table = array("H", parts).tobytes().ljust(512)
    lanes = bytearray(2 * len(codes))
    lanes[::2] = codes.translate(table[::2])
    lanes[1::2] = codes.translate(table[1::2])
    return int.from_bytes(lanes, sys.byteorder)
