"""What is learnt about one column, so that its values become coordinates."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import repeat
from typing import NamedTuple, Union

from .. import preprocessing
from ..tables import Column

SCALES = ("blend", *preprocessing.SCALES)

_PIECES = 64  # Straight pieces that stand for the ranks, so that a model need not look them up.
_NOISE = 2.0**-48  # Values this close, for their size, differ only by rounding.


class Numbers(NamedTuple):
    """A rising line of straight pieces, which meet at the knots.

    >>> Numbers(fill=3, unit=1, knots=[2, 4], heights=[0, 1], slopes=[2, 0.5, 2]).encode([1, None])
    [-2.0, 0.5]
    """

    fill: float  # Stands in for a gap.
    unit: float  # Values are divided by it first, so that nothing overflows.
    knots: list[float]
    heights: list[float]
    slopes: list[float]  # Before each knot, and after the last.

    def encode(self, values: Sequence[float | None], weight: float = 1.0) -> list[float]:
        if len(values) > 1 and 2 * len(distinct := list(set(values))) < len(values):
            encoded = dict(zip(distinct, self.encode(distinct, weight)))  # Each value once.
            return list(map(encoded.__getitem__, values))
        fill, unit, knots, heights, slopes = self
        starts, heights = [knots[0], *knots], [heights[0], *heights]
        xs = [(fill if x is None else x) / unit for x in values]
        pieces = map(bisect_right, repeat(knots), xs)
        return [(heights[i] + slopes[i] * (x - starts[i])) * weight for i, x in zip(pieces, xs)]

    def offset(self) -> float:
        """How large the numbers were before they were centred, measured as a coordinate."""
        return max(map(abs, self.knots)) * max(self.slopes)


AS_IT_IS = Numbers(fill=0.0, unit=1.0, knots=[0.0], heights=[0.0], slopes=[1.0, 1.0])


class Categories(NamedTuple):
    """Each category's code is its place in the list. A gap is the category ""."""

    names: list[str]

    def encode(self, values: Sequence[str | None]) -> list[float]:
        """The codes, with -1 for a category that no training row has."""
        codes: dict[str | None, float] = {c or None: float(n) for n, c in enumerate(self.names)}
        return list(map(codes.get, values, repeat(-1.0)))


class Texts(NamedTuple):
    """Free text. How rare each run of characters is, is counted among the first training rows."""

    counted: int  # Those that came later are too few to change it much.


Axis = Union[Numbers, Categories, Texts]


def learn_axis(column: Column, scale: str) -> Axis:
    if column.kind == "words":
        return Texts(len(column.values))
    if column.kind == "text":
        return Categories(sorted({value or "" for value in column.values}))
    return learn_numbers(column.values, scale)


def learn_numbers(values: Sequence[float | None], scale: str) -> Numbers:
    present = sorted([value for value in values if value is not None])
    scaling = preprocessing.learn_scaling(present, "standard" if scale == "blend" else scale)
    if scale == "blend" and scaling.weight:
        return _blend([value / scaling.unit for value in present], scaling)
    slope = scaling.weight / scaling.spread
    return Numbers(scaling.fill, scaling.unit, [scaling.centre], [0.0], [slope, slope])


def _blend(ascending: Sequence[float], standard: preprocessing.Scaling) -> Numbers:
    """Halfway between a value's standard score and that of its rank.

    Ranks keep a few outliers from squeezing all other rows together. Values keep wide gaps wide.
    """

    def rank(x: float) -> float:
        blur = _NOISE * abs(x)
        return bisect_left(ascending, x - blur) + bisect_right(ascending, x + blur)

    sample = [ascending[(len(ascending) - 1) * i // _PIECES] for i in range(_PIECES + 1)]
    knots = sorted(set(sample))
    ranks = list(map(rank, knots))
    fill, unit, centre, spread, _ = standard
    _, _, middle, width, varies = preprocessing.learn_scaling(map(rank, sample), "standard")
    lifts = [(r - middle) / (2 * width) if varies else 0.0 for r in ranks]
    heights = [(x - centre) / (2 * spread) + lift for x, lift in zip(knots, lifts)]
    # Two knots may lie as close as floats can, and the rise between them must stay finite.
    runs = [max(high - low, _NOISE * spread) for low, high in zip(knots, knots[1:])]
    rises = [(high - low) / run for low, high, run in zip(lifts, lifts[1:], runs)]
    slopes = [1 / (2 * spread) + rise for rise in (0.0, *rises, 0.0)]
    return Numbers(fill, unit, knots, heights, slopes)
