"""Rough cosine distances from one sparse unit vector to all the others, for choosing settings.

Weights, none of them negative, are rounded to whole *levels*, so every interpreter gets the same
bytes. A common key keeps its level in every row as one big integer, with a *lane* of 16 bits for
each row, so its part of all the products takes one addition. A rare key keeps a list of its rows.

A byte is within a few units of the truth for vectors of up to some thousands of keys. Beyond that,
the levels are too coarse for more than the order.

>>> list(RoughCosines([{"sea": 1.0}, {"sea": 0.6, "salt": 0.8}, {"gold": 1.0}]).distances(0))
[0, 102, 255]
"""

from __future__ import annotations

import sys
from array import array
from collections import defaultdict
from collections.abc import Hashable, Sequence
from functools import lru_cache
from itertools import cycle
from operator import mul

from ..inputs.rows import Sparse
from .lanes import LANE_LIMIT

FARTHEST = 255
LEVELS = 240  # A weight of 1. Its square leaves room in a lane for what rounding adds.
# Added in turn before rounding down, so that many equal weights do not all err in one direction.
DITHER = [sixteenths / 16 for sixteenths in (7, 9, 1, 15, 5, 11, 3, 13)]
# A key has lanes if one row in this many holds it. More would save a little time, for more memory.
COMMON = 80
HIGH_BYTES = slice(1 if sys.byteorder == "little" else 0, None, 2)


class RoughCosines:
    def __init__(self, vectors: Sequence[Sparse]) -> None:
        self._vectors = vectors
        self._levels = list(map(_levels, vectors))
        self._rare: defaultdict[Hashable, dict[int, int]] = defaultdict(dict)
        rare = self._rare
        for row, (vector, levels) in enumerate(zip(vectors, self._levels)):
            for key, level in zip(vector, levels):
                rare[key][row] = level
        self._common: dict[Hashable, int] = {}
        for key in [key for key in rare if len(rare[key]) * COMMON >= len(vectors)]:
            lanes = self._empty_lanes()
            for row, level in rare.pop(key).items():
                lanes[row] = level
            self._common[key] = int.from_bytes(lanes, sys.byteorder)

    def _empty_lanes(self) -> array[int]:
        return array("H", [0]) * len(self._vectors)

    def distances(self, row: int) -> bytes:
        """A byte for each vector, from 0 for the same one to 255 for one that shares no key."""
        by_rare = self._empty_lanes()
        by_level: dict[int, int] = {}  # Keys of one level are added first, and multiplied once.
        for key, level in zip(self._vectors[row], self._levels[row]):
            if lanes := self._common.get(key):
                by_level[level] = by_level[level] + lanes if level in by_level else lanes
            else:
                for other, other_level in self._rare[key].items():
                    by_rare[other] += level * other_level
        total: int = sum(map(mul, by_level, by_level.values()))
        total += int.from_bytes(by_rare, sys.byteorder)
        products = total.to_bytes(2 * len(by_rare), sys.byteorder)[HIGH_BYTES]
        return products.translate(_distances_of_products(products[row]))


def _levels(vector: Sparse, scale: int = LEVELS) -> bytes:
    """Its squares fit in a lane, and so does its product with any other (Cauchy and Schwarz)."""
    levels = bytes([int(x * scale + dither) for x, dither in zip(vector.values(), cycle(DITHER))])
    if sum(map(mul, levels, levels)) > LANE_LIMIT:  # It takes tens of thousands of keys.
        return _levels(vector, scale * 7 // 8)
    return levels


@lru_cache(None)
def _distances_of_products(own: int) -> bytes:
    """A table for `translate`, in which a vector's product with itself is at distance 0."""
    shares = [min(1.0, product / max(own, 1)) for product in range(256)]
    return bytes([round(FARTHEST * (1 - share)) for share in shares])
