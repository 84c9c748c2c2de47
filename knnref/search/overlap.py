"""The big-integer engine for Jaccard distance.

Keep, for each item, the mask of the rows that hold it. Adding the masks of the query's items
counts what every row shares with it. A query of q items and a row of s that share i are at
distance 1 − i/(q + s − i), so to come within d, a row needs s ≤ i/(1 − d) − q + i. With q = 3
and d = 1/2, a row that shares 3 may have 6 items, one that shares 2 may have 3, and one that
shares 1 has no chance.

>>> from knnref import NearestNeighbors
>>> pairs = [{x, x + 1} for x in range(100)]
>>> model = NearestNeighbors(2, metric="jaccard", algorithm="bitplanes").fit(pairs)
>>> model.kneighbors([{7, 8, 9, 200}])
([[0.5, 0.5]], [[7, 8]])

Why that is safe: the counts are exact, and the limit on s is rounded upward by a wide margin.
"""

from __future__ import annotations

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate
from operator import or_

from ..textbook.algorithm import Point
from . import bits
from .bits import RARE
from .engine import SIFT_SEEDS, Engine
from .ruler import MARGIN, Measured, Ruler
from .scan import improve
from .shape import Shape


class Overlap(Engine):
    def __init__(self, ruler: Ruler, points: Sequence[Point], shape: Shape) -> None:
        super().__init__(ruler, points, shape)
        holders = defaultdict(list)
        by_size = defaultdict(list)
        for row, point in enumerate(points):
            by_size[len(point)].append(row)
            for item in point:
                holders[item].append(row)
        self._rare = {item: rows for item, rows in holders.items() if len(rows) * RARE < self._size}
        self._common = {
            item: bits.mask_of(rows, self._size)
            for item, rows in holders.items()
            if item not in self._rare
        }
        self._sizes = sorted(by_size)
        masks = [bits.mask_of(by_size[size], self._size) for size in self._sizes]
        self._up_to = [0, *accumulate(masks, or_)]  # The rows of the first so many sizes.
        self._row_sizes: bits.Number = [
            sum([mask for size, mask in zip(self._sizes, masks) if size >> digit & 1])
            for digit in range(self._sizes[-1].bit_length())
        ]

    def candidates(self, ruler: Ruler, query: Point, k: int, budget: float) -> Measured | None:
        def measure(mask: int) -> Measured:
            return improve(ruler, self._points, query, k, bits.members(mask), found)

        masks = [self._common.get(item) or self._rare_mask(item) for item in query]
        shared = bits.add([masks])
        found: Measured = []
        left = self._everyone
        reach = 1.0
        while left:  # Take the rows that share the most, then those that share the next most.
            rows = left
            count = 0
            for digit in reversed(shared):
                count *= 2
                if ones := rows & digit:
                    rows = ones
                    count += 1
            if count == 0:  # All of these lie at 1, but for an empty set from an empty query.
                return found if query else measure(self._up_to[bisect_right(self._sizes, 0)])
            left ^= rows
            if reach >= 1 and bits.count(rows) > SIFT_SEEDS * k:
                seeds = bits.lowest(self._row_sizes, rows, k, k)  # The smallest sets lie nearest.
                rows ^= seeds
                found = measure(seeds)
                reach = ruler.reach(found[k - 1][0])
            if reach < 1:
                largest = count / (1 - reach) * MARGIN - len(query) + count
                if largest < count:
                    break
                rows &= self._up_to[bisect_right(self._sizes, largest)]
            if rows:
                found = measure(rows)
                reach = ruler.reach(found[k - 1][0]) if len(found) >= k else 1.0
        return found

    def _rare_mask(self, item: Point) -> int:
        return bits.mask_of(self._rare[item], self._size) if item in self._rare else 0
