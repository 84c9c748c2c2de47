"""Rough cosine distances from one sparse unit vector to all the others, for choosing settings.

Weights are rounded to whole numbers, so every interpreter gets the same bytes. A common key keeps
its weight in every row as one big integer, with a *lane* of 16 bits for each row, so its part of
all the products takes one multiplication. A rare key keeps a list of its rows.

>>> list(RoughCosines([{"sea": 1.0}, {"sea": 0.6, "salt": 0.8}, {"gold": 1.0}]).distances(0))
[0, 102, 255]
"""

from __future__ import annotations

import sys
from array import array
from collections import defaultdict
from collections.abc import Hashable, Sequence

from ..inputs.rows import Sparse

FARTHEST = 255
LEVELS = 240  # A weight of 1. Its square leaves room in a lane for what rounding adds.
# A key has lanes if one row in this many holds it. Its list would take about as long to add.
COMMON = 40
_DISTANCES = bytes([max(0, round(FARTHEST * (1 - high * 256 / LEVELS**2))) for high in range(256)])


class RoughCosines:
    def __init__(self, vectors: Sequence[Sparse]) -> None:
        self._vectors = vectors
        self._holders: defaultdict[Hashable, dict[int, int]] = defaultdict(dict)
        for row, vector in enumerate(vectors):
            for key, weight in vector.items():
                self._holders[key][row] = round(weight * LEVELS)
        self._lanes = {}
        for key, levels in self._holders.items():
            if len(levels) * COMMON >= len(vectors):
                lanes = array("H", bytes(2 * len(vectors)))
                for row, level in levels.items():
                    lanes[row] = level
                self._lanes[key] = int.from_bytes(lanes, sys.byteorder)

    def distances(self, row: int) -> bytes:
        """A byte for each vector, from 0 for the same direction to 255 for no shared key."""
        size = 2 * len(self._vectors)
        rare = array("H", bytes(size))
        total = 0
        for key in self._vectors[row]:
            levels = self._holders[key]
            level = levels[row]
            if key in self._lanes:
                total += level * self._lanes[key]
            else:
                for other, other_level in levels.items():
                    rare[other] += level * other_level
        total += int.from_bytes(rare, sys.byteorder)
        return total.to_bytes(size, "little")[1::2].translate(_DISTANCES)
