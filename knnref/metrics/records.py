"""Rows that hold categories, where a column is compared for equality."""

from __future__ import annotations

import math
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import lru_cache, partial
from itertools import chain, compress, repeat
from operator import itemgetter, ne, sub
from typing import NamedTuple

from .. import inputs
from ..errors import InputError
from ..inputs import guards
from ..inputs.cells import EXACT_WHOLES, shown
from ..inputs.rows import Record
from ..search import serving
from ..search.ruler import Feature, Ruler
from ..textbook import distances
from ..textbook.distances import Vector
from .base import Metric
from .vectors import Minkowski, Vectors

Span = tuple[float, float]  # A column's lowest and highest number.
NO_NUMBERS = math.inf, -math.inf
MOST_ONE_HOT = 24  # Up to so many categories in all, measuring 0/1 coordinates is the quicker way.


class Hamming(Metric[Record], name="hamming"):
    formula = distances.hamming

    def points(self, X: object) -> list[Record]:
        points = inputs.sequences(X, self.layout.width)
        return [inputs.hashable(point, f"row {row}") for row, point in enumerate(points)]

    def ruler(self) -> Ruler:
        def measure(query: Record, points: Collection[Record]) -> Iterable[float]:
            return map(sum, map(map, repeat(ne), repeat(query), points))

        features = [Feature(True, 1)] * (self.layout.width or 0)
        return Ruler(distances.hamming, measure, (130, 25), serving.hamming, features=features)


class Gower(Metric[Record], name="gower"):
    """Numbers, categories and gaps. Each column's range is that of the training rows."""

    formula, learns = distances.gower, True
    numeric: Sequence[bool | None] = ()  # Which columns hold numbers. `None` for only gaps.
    spans: Sequence[Span] = ()
    ranges: Sequence[float | None] = ()

    def settle(self, X: object) -> tuple[Metric[Record], list[Record]]:
        marked = inputs.category_columns(X)
        orders = [(column, order) for column, order in marked.items() if order]
        layout = self.layout._replace(orders=orders or self.layout.orders)
        metric, points = Metric.settle(self.replace(layout=layout), X)
        for column, order in marked.items():
            if not order and inputs.holds_numbers([point[column] for point in points], column):
                raise InputError(
                    f"column {column} is a category of numbers, which Gower distance would "
                    "subtract; convert it with astype(str), or with astype(float) if that is meant"
                )
        return metric, points

    def points(self, X: object) -> list[Record]:
        table = inputs.mixed(X, self.layout.width)
        if table and self.layout.orders:
            columns = list(zip(*table))
            for column, order in self.layout.orders:
                columns[column] = _ranks(columns[column], column, order)
            table = list(zip(*columns))
        for column, (cells, numeric) in enumerate(zip(zip(*table), self.numeric)):
            inputs.holds_numbers(cells, column, numeric)
        return table

    def write(self, point: Record) -> object:
        row = list(point)
        for column, order in self.layout.orders:
            row[column] = None if row[column] is None else order[int(row[column])]
        return tuple(row)

    def learn(self, points: Sequence[Record]) -> Gower:
        numeric, spans = [], []
        for column, cells in enumerate(zip(*points)):
            known = self.numeric[column] if self.numeric else None
            numeric.append(inputs.holds_numbers(cells, column, known))
            spans.append(_span(cells, self.spans[column] if self.spans else NO_NUMBERS))
        return self._with(numeric, spans)

    def forget(self, gone: Sequence[Record], kept: Collection[Record]) -> Gower:
        spans = list(self.spans)
        for column, cells in enumerate(zip(*gone)):
            cell_of = itemgetter(column)
            if any(end in cells and end not in map(cell_of, kept) for end in spans[column]):
                spans[column] = _span(map(cell_of, kept), NO_NUMBERS)
        return self._with(self.numeric, spans)

    def _with(self, numeric: Sequence[bool | None], spans: list[Span]) -> Gower:
        if (numeric, spans) == (self.numeric, self.spans):
            return self
        ranges = [
            inputs.column_range(high - low, column) if low <= high else None
            for column, (low, high) in enumerate(spans)
        ]
        return self.replace(numeric=numeric, spans=spans, ranges=ranges)

    def distance(self, x: Record, y: Record) -> float:
        return distances.gower(x, y, self.ranges)

    def magnitude(self, query: Record) -> float:
        sizes = [abs(x) / spread for x, spread in zip(query, self.ranges) if x and spread]
        return max(sizes, default=0.0)

    def ruler(self) -> Ruler:
        # An index works in floats, so it passes over a column of longer numbers than they hold.
        features = [
            Feature(False, spread if max(-low, high) < EXACT_WHOLES else math.inf)
            if spread
            else Feature(True, 1)
            for spread, (low, high) in zip(self.ranges, self.spans)
        ]
        distance = partial(distances.gower, ranges=self.ranges)
        return Ruler(distance, engines=serving.gower, features=features)


def _span(cells: Iterable[object], known: Span) -> Span:
    numbers = [cell for cell in cells if isinstance(cell, (float, int))]
    return min([known[0], *numbers]), max([known[1], *numbers])


def _ranks(cells: Record, column: int, order: list[object]) -> Record:
    ranks = {None: None, **{category: float(rank) for rank, category in enumerate(order)}}
    for row, cell in enumerate(cells):
        if cell not in ranks:
            raise InputError(
                f"row {row}, column {column} is {shown(cell)}, which has no place in the order "
                f"{shown(order)}; correct it, or write None for a gap"
            )
    return tuple(map(ranks.__getitem__, cells))


class Category(NamedTuple):
    """A column of codes from 0 to `size` - 1. Two different codes are `cost` apart."""

    cost: float
    size: int


class Mixed(Vectors):
    """Minkowski distance, at p = 1, 2 or ∞, where some columns hold the codes of categories.

    A query may hold any other code, for a category that no training row has.

    >>> Mixed(2, [None, Category(cost=4, size=900)]).distance((1.0, 17.0), (4.0, 512.0))
    5.0
    """

    def __init__(self, p: float, columns: Sequence[Category | None]) -> None:
        self.p, self.columns = p, columns
        self._costs = [(i, column.cost) for i, column in enumerate(columns) if column]

    def differences(self, x: Vector, y: Vector) -> list[float]:
        """How far apart two points lie along each column alone."""
        gaps = list(map(abs, map(sub, x, y)))
        for column, cost in self._costs:
            gaps[column] = gaps[column] and cost
        return gaps

    def distance(self, x: Vector, y: Vector) -> float:
        return guards.minkowski(self.p)(self.differences(x, y), [0.0] * len(x))

    def magnitude(self, query: Vector) -> float:
        numbers = tuple([0.0 if column else x for x, column in zip(query, self.columns)])
        return Minkowski(self.p).magnitude(numbers) + self.offset

    def ruler(self) -> Ruler:
        p, plain = self.p, Minkowski(self.p).ruler()
        categories = [column for column in self.columns if column]
        numbers_of = _picker([i for i, column in enumerate(self.columns) if not column])
        codes_of = _picker([i for i, column in enumerate(self.columns) if column])
        if sum(size for _, size in categories) <= MOST_ONE_HOT:
            one_hot = lru_cache(4096)(partial(_one_hot, [_corners(c, p) for c in categories]))

            def embed(point: Vector) -> Vector:
                return numbers_of(point) + one_hot(codes_of(point))

            return Ruler(self.distance, plain.measure, plain.cost, plain.engines, p=p, embed=embed)

        costs = [cost * cost if p == 2 else cost for cost, _ in categories]
        count = len(self.columns) - len(categories)
        numbers, codes = itemgetter(slice(count)), itemgetter(slice(count, None))

        def measure(query: Vector, points: Collection[Vector]) -> Iterable[float]:
            apart: Iterable[float] = repeat(0.0)
            if count:
                apart = plain.measure(numbers(query), list(map(numbers, points)))
            unlike = map(map, repeat(ne), repeat(codes(query)), map(codes, points))
            paid = map(compress, repeat(costs), unlike)
            if p == 2:
                return map(math.hypot, apart, map(math.sqrt, map(sum, paid)))
            return map(sum, paid, apart) if p == 1 else map(max, map(chain, paid, zip(apart)))

        return Ruler(
            self.distance,
            measure,
            (400, plain.cost[1] + 10),
            serving.mixed,
            p=p,
            embed=lambda point: numbers_of(point) + codes_of(point),
            features=[Feature(False, 1)] * count + [Feature(True, cost) for cost, _ in categories],
            slack=1e-150,
        )


def _corners(category: Category, p: float) -> dict[float, Vector]:
    """A point for each code, and under -1 for any other, all `cost` apart."""
    side, codes = category.cost / 2 ** (1 / p), range(category.size)
    corners: dict[float, Vector] = {a: tuple([side * (a == b) for b in codes]) for a in codes}
    # The point (-x, ..., -x) lies equally far from every corner. This x makes that the cost.
    n = category.size
    x = side / n * {1: 1, 2: math.sqrt(1 + n) - 1, math.inf: 0}[p]
    return {**corners, -1: (-x,) * n}


def _one_hot(corners: list[dict[float, Vector]], codes: Vector) -> tuple[float, ...]:
    return tuple(
        [x for code, corner in zip(codes, corners) for x in corner.get(code) or corner[-1]]
    )


def _picker(columns: list[int]) -> Callable[[Vector], tuple[float, ...]]:
    if len(columns) > 1:  # Only then does `itemgetter` give a tuple.
        return itemgetter(*columns)
    return lambda point: tuple([point[column] for column in columns])
