"""The big-integer engine for wide rows, such as images and embeddings, under Euclidean distance.

‖q − x‖² = ‖q‖² + ‖x‖² − 2 q·x, and only the dot product takes work. With the rows rounded to a
`grid`, each feature is a `bits` number of a few digits, and q·x for every row at once is a weighted
sum of those numbers. That gives the exact distance between the *rounded* query and each *rounded*
row. Measure the rows for which it is least, and then only those that rounding could have wronged:

    row   rounded distance   residual   at least
      0                2.0        0.3        1.5   least, so it is measured: truly 2.2
      1                2.6        0.4        2.0   could still win, so it is measured too
      2                3.0        0.1        2.7   ruled out; the query's residual is 0.2

The sum for the *usual* query, which has each feature's commonest code, is made once. A query then
pays only for the features in which it is unusual, so the background of an image costs nothing.

>>> from knnref import NearestNeighbors
>>> bars = [[float(x <= length) for x in range(200)] for length in range(200)]
>>> NearestNeighbors(2, algorithm="bitplanes").fit(bars).kneighbors([bars[50]])
([[0.0, 1.0]], [[50, 49]])

Why that is safe: by the triangle inequality, rounding lengthens a distance by at most the two
residuals. The sums are of whole numbers, and so exact. The `MARGIN` covers the few roundings of
floats in turning a reach into steps.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence
from itertools import compress
from operator import sub

from ..textbook.distances import Vector
from . import bits
from .engine import Engine, Promise
from .grid import Grid, coarsest_grid, sample_of
from .ruler import MARGIN, Measured, Ruler
from .shape import Shape

RESIDUAL_DIGITS = 4  # Knowing each row's own residual halves the rows measured on MNIST.
RESIDUAL_UNITS = 2**RESIDUAL_DIGITS - 1.01  # Just under what those digits hold, to round up in.
# A query has a high fixed price, which only so many features may repay, and so many usually do.
FAIR_WIDTH, GOOD_WIDTH = 12, 32


class Products(Engine):
    def __init__(self, ruler: Ruler, points: Sequence[Vector], shape: Shape) -> None:
        super().__init__(ruler, points, shape)
        grid = coarsest_grid(points)
        self._step = grid.step
        # Half steps for the query cost few more masks, and make its codes the 2q of the formula.
        self._halves = Grid(grid.lows, grid.span, 2 * grid.steps)
        codes, residuals = zip(*map(grid.round, points))
        self._features = bits.numbers(codes, grid.steps.bit_length())

        # Each row's residual is the least of them all, and an excess of up to so many units.
        self._least = min(residuals)
        self._excess = max(residuals) - self._least
        self._unit = max(self._excess, 1) / RESIDUAL_UNITS
        in_units = [bytes([math.ceil((e - self._least) / self._unit)]) for e in residuals]
        [self._excesses] = bits.numbers(in_units, RESIDUAL_DIGITS)

        rounded = [self._halves.round(row)[0] for row in sample_of(points)]
        self._usual = [Counter(column).most_common(1)[0][0] for column in zip(*rounded)]
        squares = [(-1, bits.square(feature)) for feature in self._features]
        self._usual_score = bits.weighted(
            [*zip(self._usual, self._features), *squares], self._everyone
        )

    @classmethod
    def promise(cls, shape: Shape) -> Promise:
        if shape.width < FAIR_WIDTH:
            return Promise.POOR
        return Promise.GOOD if shape.width >= GOOD_WIDTH else Promise.FAIR

    def candidates(self, ruler: Ruler, query: Vector, k: int, budget: float) -> Measured | None:
        everyone = self._everyone
        usual, constant = self._usual_score
        codes, residual = self._halves.round(query)
        weights = list(map(sub, codes, self._usual))
        terms = zip(filter(None, weights), compress(self._features, weights))  # Where not 0.
        score, more = bits.weighted([(1, usual), *terms], everyone)
        # The score is 2 q·x − ‖x‖² less the constants, so a squared distance is `top` − score.
        query_square = round(math.hypot(*codes) ** 2) / 4  # Its codes are in half steps.
        top = query_square - constant - more

        def within(reach: float) -> int:
            steps = (reach / self._step + residual / 2 + self._least) * MARGIN
            limit = top - steps * steps
            if limit <= 0:
                return everyone
            # A row of excess e is out if its square is over (steps + e)², which is no more than
            # steps² + e × (2 steps + the most e).
            weight = math.ceil(self._unit * (2 * steps + self._excess) * MARGIN)
            best, _ = bits.weighted([(1, score), (weight, self._excesses)], everyone)
            return bits.above(best, math.ceil(limit) - 1)

        return self._sift(ruler, query, k, budget, score, within)
