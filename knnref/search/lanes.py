"""The big-integer engine for a few thousand rows, under Euclidean distance.

Like `products`, it finds the exact distance from the rounded query to every rounded row. But here
each row has a *lane* of 16 bits in one integer for each feature, so a feature's part of q·x takes
one multiplication. That is more work for each row than bit planes are, but far fewer steps, and the
index is so quick to build that it can keep up with a stream.

    feature 1   [ 3 | 0 | 1 ]      ‖x‖² − 2 (2 × feature 1 + 1 × feature 2) + ‖q‖²
    feature 2   [ 1 | 2 | 1 ]      = [ 1 | 5 | 1 ], the squared distances from q = (2, 1)

The high byte of each lane then sorts the rows into shells, which are measured from the inside out.

>>> from knnref import NearestNeighbors
>>> corners = [[x >> bit & 1 for bit in range(9)] for x in range(512)]
>>> NearestNeighbors(1, algorithm="bitplanes").fit(corners).kneighbors([[1, 1, 0.25] + [0] * 6])
([[0.25]], [[3]])

It is safe for the reasons that `products` gives. The grid is so coarse that no lane overflows.
"""

from __future__ import annotations

import math
import struct
from collections.abc import Sequence
from operator import mul

from ..textbook.distances import Vector
from .engine import Engine, Promise
from .grid import Grid, sample_of, windows
from .ruler import MARGIN, Measured, Ruler
from .scan import improve
from .shape import Shape

MOST_FEATURES = 64  # With more, the grid that fits in a lane is too coarse to rule much out.
# Its work grows with the rows faster than any other engine's. It is usually the quickest up to so
# many for each feature that counts, unless those are so few that a tree is.
GOOD_ROWS_PER_FEATURE = 500
LEAST_CUT = 3
MOST_ROWS = 50_000  # With more it is not the quickest even in a stream.
LANE_LIMIT = 2**16 - 1
SHELLS = 256  # The values of a lane's high byte. Each spans as many squared steps.
MOST_LANE_STEPS = 255.9  # Its square lies in the last shell.
# Keep the grid until it has rounded this many times the points that it now holds. Keeping it
# longer saves rounding, but holds on to points that have left, and the data may drift off it.
GRID_LIFE = 2

# Codes, residual, ‖x‖², and the point itself, which keeps its `id` from being used again.
Rounded = tuple[bytes, float, int, Vector]


class Lanes(Engine):
    renewal = 0.15

    def __init__(
        self, ruler: Ruler, points: Sequence[Vector], shape: Shape, old: Lanes | None = None
    ) -> None:
        super().__init__(ruler, points, shape)
        width = shape.width
        steps = math.isqrt(LANE_LIMIT // width)
        self._grid: Grid = old._grid if old else Grid(*windows(sample_of(points)), steps)
        self._rounded: dict[int, Rounded] = old._rounded if old else {}  # By each point's `id`.
        known = self._rounded.get
        codes, residuals, squares, _ = zip(*[known(id(x)) or self._round(x) for x in points])
        self._worst = max(residuals)
        table = b"".join(codes)
        lanes = bytearray(2 * len(points))
        self._features = []  # Each holds twice its codes, for the 2 q·x of the formula.
        for feature in range(width):
            lanes[::2] = table[feature::width]
            self._features.append(int.from_bytes(lanes, "little") << 1)
        self._squares = int.from_bytes(struct.pack(f"<{len(points)}H", *squares), "little")
        self._ones = int.from_bytes(b"\1\0" * len(points), "little")

    def renewed(self, ruler: Ruler, points: Sequence[Vector]) -> Engine:
        """Round only the new points, until so many have come that the grid may no longer suit."""
        grid_suits = len(self._rounded) < GRID_LIFE * len(points)
        return Lanes(ruler, points, self._shape, self if grid_suits else None)

    def _round(self, point: Vector) -> Rounded:
        codes, residual = self._grid.round(point)
        rounded = codes, residual, sum(map(mul, codes, codes)), point
        self._rounded[id(point)] = rounded
        return rounded

    @classmethod
    def promise(cls, shape: Shape) -> Promise:
        if shape.width > MOST_FEATURES or shape.rows > MOST_ROWS:
            return Promise.POOR
        is_small = shape.rows <= GOOD_ROWS_PER_FEATURE * shape.cut
        return Promise.GOOD if is_small and shape.cut >= LEAST_CUT else Promise.FAIR

    def candidates(self, ruler: Ruler, query: Vector, k: int, budget: float) -> Measured | None:
        codes, residual = self._grid.round(query)
        squares = self._squares + self._ones * sum(map(mul, codes, codes))
        squares -= sum(map(mul, self._features, codes))
        high_bytes = squares.to_bytes(2 * self._size, "little")[1::2]
        find = high_bytes.find
        found: Measured = []
        rows: list[int] = []
        shell = 0
        last = SHELLS - 1
        while shell <= last:
            row = -1
            while (row := find(shell, row + 1)) >= 0:
                rows.append(row)
            shell += 1
            if len(rows) > budget + k:
                return None
            if not found and len(rows) >= k:  # The k-th of these settles which shell is the last.
                found = improve(ruler, self._points, query, k, rows, found)
                rows = []
                reach = ruler.reach(found[k - 1][0])
                steps = (reach / self._grid.step + residual + self._worst) * MARGIN
                last = int(min(steps, MOST_LANE_STEPS) ** 2) // SHELLS
        return improve(ruler, self._points, query, k, rows, found)
