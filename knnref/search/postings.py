"""The big-integer engine for sparse rows, such as word counts, under cosine distance.

Between unit vectors the distance is 1 − q·x, and only the query's own words add to q·x. Keep, for
each word, its weight in every row as a `bits` number, rounded up. A weighted sum of the query's
numbers then bounds q·x from above, for every row at once. Measure the rows with the highest bounds,
and then only those whose bound reaches the k-th best product of those:

    row    sea   salt   bound, for the query (sea 0.8, salt 0.6)
      0    0.6    0.6    0.84   highest, so it is measured first: its true product is 0.79
      1    1.0      0    0.80   could still win, so it is measured too
      2      0    0.7    0.42   ruled out

>>> from knnref import NearestNeighbors
>>> texts = [{"the": 1, x: 2, x + 1: 2} for x in range(100)]
>>> model = NearestNeighbors(2, metric="cosine", algorithm="bitplanes").fit(texts)
>>> model.kneighbors([{7: 1, 8: 1, 9: 0.5}], return_distance=False)
[[7, 8]]

Why that is safe: every weight is rounded up, and then they are multiplied and added exactly. A
word with a negative weight counts as another word, which leaves out only negative products. The
`MARGIN` covers the few roundings of floats.

Rows that share no word with the query all lie at 1, and are never measured one by one.
"""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Hashable, Sequence

from ..inputs.rows import Sparse
from . import bits
from .bits import RARE
from .engine import Engine
from .ruler import MARGIN, Measured, Ruler
from .shape import Shape

# Halving either of these saves a tenth of the adding, but leaves long texts far more to measure.
LEVELS = 63  # A row's weight is a whole number of these parts of the word's highest.
UNITS = 400  # A product of 1 is this many units of the sum, for each word of the query.
LEAST_WEIGHT = 1e-9  # A word's highest weight counts as at least this, so that its unit is not 0.


class Weights:
    """Each word's weight in every row."""

    def __init__(self, vectors: Sequence[Sparse]) -> None:
        self._size = len(vectors)
        self._everyone = (1 << self._size) - 1
        # Each of these holds the words of positive weight, and then those of negative weight.
        self._rare: list[dict[Hashable, dict[int, float]]] = [defaultdict(dict), defaultdict(dict)]
        self._common: list[dict[Hashable, tuple[float, bits.Number]]] = [{}, {}]
        for row, vector in enumerate(vectors):
            for word, weight in vector.items():
                self._rare[weight < 0][word][row] = abs(weight)
        for rare, common in zip(self._rare, self._common):
            for word in [word for word in rare if len(rare[word]) * RARE >= self._size]:
                common[word] = self._rounded(rare.pop(word))

    def _rounded(self, weights: dict[int, float]) -> tuple[float, bits.Number]:
        """A unit, and the weights as whole numbers of it."""
        unit = max(*weights.values(), LEAST_WEIGHT) / LEVELS * MARGIN
        levels = {row: math.ceil(weight / unit) for row, weight in weights.items()}
        return unit, bits.number_of(levels, self._size)

    def products(self, query: Sparse, units: float) -> bits.Number:
        """At least q·x for every row, where a product of 1 is so many `units`.

        It is 0 for a row that has none of the query's words with the same sign.
        """
        terms = []
        products: defaultdict[int, float] = defaultdict(float)  # Over the rare words, by row.
        for word, weight in query.items():
            negative = weight < 0
            weight = abs(weight)
            if common := self._common[negative].get(word):
                unit, number = common
                terms.append((math.ceil(weight * unit * units), number))
            elif rare := self._rare[negative].get(word):
                for row, other in rare.items():
                    products[row] += weight * other
        if products:  # The rare words make one number between them.
            unit, number = self._rounded(products)
            terms.append((math.ceil(unit * units), number))
        bounds, _ = bits.weighted(terms, self._everyone)
        return bounds


class Postings(Engine):
    def __init__(self, ruler: Ruler, points: Sequence[Sparse], shape: Shape) -> None:
        super().__init__(ruler, points, shape)
        self._weights = Weights(points)

    def candidates(self, ruler: Ruler, query: Sparse, k: int, budget: float) -> Measured | None:
        units = UNITS * len(query)
        bounds = self._weights.products(query, units)
        sharing = bits.above(bounds, 0)
        if not ruler.leaves_out_strangers(query):  # Some weights are negative.
            opposite = {word: -weight for word, weight in query.items()}
            sharing |= bits.above(self._weights.products(opposite, units=1), 0)

        def within(reach: float) -> int:
            least = (1 - reach) * units / MARGIN
            return bits.above(bounds, int(least)) if least > 0 else self._everyone

        return self._sift(ruler, query, k, budget, bounds, within, self._everyone ^ sharing)
