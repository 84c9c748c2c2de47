"""A large table of wide rows, kept in 1, 4 or 8 bytes a number, where a tuple of floats takes 32.

Each row takes the smallest form that holds every one of its numbers exactly, so no distance
changes. A packed row takes about three times as long to measure, so small tables stay tuples.

>>> pack([0.0, 128, 255]), pack([0.5, -2]), pack([0.1, 2])
(b'\\x00\\x80\\xff', Packed('f', [0.5, -2.0]), Packed('d', [0.1, 2.0]))
"""

from __future__ import annotations

import math
import struct
from array import array
from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from ..textbook.distances import Vector

WIDE = 100  # Features. Narrower rows are searched by engines that measure many more of them.
LARGE = 2**20  # Numbers, which take 32 MB as tuples.
# A stored table is packed sooner, since nothing is measured there. The price is a readable file.
WIDE_TO_STORE = 32
LARGE_TO_STORE = 2**16

if TYPE_CHECKING:
    _Floats = array[float]
else:
    _Floats = array


class Packed(_Floats):
    """An array of floats that is never changed, and so can be a key."""

    __slots__ = ()

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(self.tobytes())


def floats(row: Vector, form: str) -> Packed:
    """The numbers as C's floats ("f") or doubles ("d")."""
    return Packed(form, struct.pack(f"{len(row)}{form}", *row))


def pack(row: Vector) -> Vector:
    """The row in its smallest form. It must hold plain, finite numbers."""
    with suppress(TypeError, ValueError):  # Unless they are all integers from 0 to 255.
        return bytes(row)  # type: ignore[arg-type]
    with suppress(ValueError):
        if sum(row) % 1 == 0:  # They may be such integers, written as floats.
            whole = bytes(map(math.floor, row))
            if math.dist(whole, row) == 0:
                return whole
    with suppress(OverflowError):
        singles = floats(row, "f")
        if math.dist(singles, row) == 0:
            return singles
    return floats(row, "d")


def as_array(row: Vector) -> array[Any]:
    """The packed row as a standard array, which a pickle can hold without naming this module."""
    packed = row if isinstance(row, (bytes, Packed)) else pack(row)
    return array(packed.typecode if isinstance(packed, Packed) else "B", packed)


def _holds_bytes(row: Any, width: int) -> bool:
    """Is this a plain array of bytes? Then no number needs checking."""
    if isinstance(row, (list, tuple, bytes)) or hasattr(row, "mask"):
        return False
    with suppress(TypeError, ValueError), memoryview(row) as view:
        return (view.format, view.shape) == ("B", (width,))
    return False


def read(rows: Sequence[Any], width: int) -> list[Vector]:
    """Pack rows one at a time, so that they are never all in memory as floats.

    If any of them is not plainly right, give none, and leave it to `inputs` to convert or refuse.
    """
    points: list[Vector] = []
    try:
        for given in rows:
            if _holds_bytes(given, width):
                points.append(bytes(given))
                continue
            row = given.tolist() if hasattr(given, "tolist") else given
            if not isinstance(row, (list, tuple)) or len(row) != width:
                return []
            # Text, a gap or any other odd cell shows in the sum, which is quicker than each cell.
            total = sum(row)
            if type(total) not in (int, float) or not math.isfinite(total):
                return []
            points.append(pack(row))
    except (TypeError, OverflowError, struct.error):
        return []
    return points
