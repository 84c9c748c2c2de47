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
from ..inputs.rows import FloatRow, MixedRow
from ..search import serving
from ..search.ruler import FeatureScale, Ruler
from ..textbook import distances
from ..textbook.distances import Vector
from .base import Metric
from .vectors import Minkowski, Vectors, total

Span = tuple[float, float]  # A column's lowest and highest number.
Picker = Callable[[Vector], FloatRow]  # Takes some of the columns of a point.
Mismatch = Iterable[bool]
NO_NUMBERS = math.inf, -math.inf
MOST_ONE_HOT = 24  # Up to so many categories in all, measuring 0/1 coordinates is the quicker way.
REMEMBERED_CODES = 4096  # Combinations of codes whose coordinates are kept: memory against time.
UNSEEN = -1  # Stands for every code that no training row has.
SQUARES_SLACK = 1e-150  # A cost below this may be lost, since its square underflows.
UNIT_CATEGORY = FeatureScale(category=True, scale=1)


class Hamming(Metric[MixedRow], name="hamming"):
    formula = distances.hamming

    def points(self, X: object) -> list[MixedRow]:
        points = inputs.sequences(X, self.layout.width)
        return [inputs.hashable(point, f"row {row}") for row, point in enumerate(points)]

    def ruler(self) -> Ruler:
        def measure(query: MixedRow, points: Collection[MixedRow]) -> Iterable[float]:
            return map(sum, _mismatches(query, points))

        features = [UNIT_CATEGORY] * (self.layout.width or 0)
        return Ruler(distances.hamming, measure, serving.hamming, features=features)


def _mismatches(query: Iterable[object], points: Iterable[Iterable[object]]) -> Iterable[Mismatch]:
    """For each point, whether each of its cells differs from the query's."""
    return map(map, repeat(ne), repeat(query), points)


class Gower(Metric[MixedRow], name="gower"):
    """Numbers, categories and gaps. Each column's range is that of the training rows."""

    formula = distances.gower
    learns = True
    numeric: Sequence[bool | None] = ()  # Which columns hold numbers. `None` for only gaps.
    spans: Sequence[Span] = ()
    ranges: Sequence[float | None] = ()

    def settle(self, X: object) -> tuple[Metric[MixedRow], list[MixedRow]]:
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

    def points(self, X: object) -> list[MixedRow]:
        table = inputs.mixed(X, self.layout.width)
        if table and self.layout.orders:
            columns = list(zip(*table))
            for column, order in self.layout.orders:
                columns[column] = _places_in_order(columns[column], column, order)
            table = list(zip(*columns))
        for column, (cells, numeric) in enumerate(zip(zip(*table), self.numeric)):
            inputs.holds_numbers(cells, column, numeric)
        return table

    def write(self, point: MixedRow) -> object:
        row = list(point)
        for column, order in self.layout.orders:
            row[column] = None if row[column] is None else order[int(row[column])]
        return tuple(row)

    def learn(self, points: Sequence[MixedRow]) -> Gower:
        numeric = []
        spans = []
        for column, cells in enumerate(zip(*points)):
            known = self.numeric[column] if self.numeric else None
            numeric.append(inputs.holds_numbers(cells, column, known))
            spans.append(_span(cells, self.spans[column] if self.spans else NO_NUMBERS))
        return self._with(numeric, spans)

    def forget(self, gone: Sequence[MixedRow], kept: Collection[MixedRow]) -> Gower:
        spans = list(self.spans)
        for column, cells in enumerate(zip(*gone)):
            cell_of = itemgetter(column)
            # A span shrinks only if one of its ends has left, and no other row holds that value.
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

    def distance(self, x: MixedRow, y: MixedRow) -> float:
        return distances.gower(x, y, self.ranges)

    def magnitude(self, query: MixedRow) -> float:
        sizes = [abs(x) / spread for x, spread in zip(query, self.ranges) if x and spread]
        return max(sizes, default=0.0)

    def ruler(self) -> Ruler:
        features = list(map(_feature_scale, self.ranges, self.spans))
        distance = partial(distances.gower, ranges=self.ranges)
        return Ruler(distance, engines=serving.gower, features=features)


def _feature_scale(spread: float | None, span: Span) -> FeatureScale:
    if not spread:  # Categories, or a single number.
        return UNIT_CATEGORY
    low, high = span
    # An index works in floats, so it passes over a column of longer numbers than they hold.
    return FeatureScale(False, spread if max(-low, high) < EXACT_WHOLES else math.inf)


def _span(cells: Iterable[object], known: Span) -> Span:
    numbers = [cell for cell in cells if isinstance(cell, (float, int))]
    return min([known[0], *numbers]), max([known[1], *numbers])


def _places_in_order(cells: MixedRow, column: int, order: list[object]) -> MixedRow:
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
        self.p = p
        self.columns = columns
        self._costs = [(i, column.cost) for i, column in enumerate(columns) if column]

    def differences(self, x: Vector, y: Vector) -> list[float]:
        """How far apart two points lie along each column alone."""
        gaps = list(map(abs, map(sub, x, y)))
        for column, cost in self._costs:
            if gaps[column]:
                gaps[column] = cost
        return gaps

    def distance(self, x: Vector, y: Vector) -> float:
        gaps = self.differences(x, y)
        return total(gaps) if self.p == 1 else guards.minkowski(self.p)(gaps, [0.0] * len(x))

    def magnitude(self, query: Vector) -> float:
        numbers = tuple([0.0 if column else x for x, column in zip(query, self.columns)])
        return Minkowski(self.p).magnitude(numbers) + self.offset

    def ruler(self) -> Ruler:
        categories = [column for column in self.columns if column]
        numbers_of = _picker([i for i, column in enumerate(self.columns) if not column])
        codes_of = _picker([i for i, column in enumerate(self.columns) if column])
        if sum(category.size for category in categories) <= MOST_ONE_HOT:
            return self._ruler_by_corners(categories, numbers_of, codes_of)
        return self._ruler_by_codes(categories, numbers_of, codes_of)

    def _ruler_by_corners(
        self, categories: list[Category], numbers_of: Picker, codes_of: Picker
    ) -> Ruler:
        """Give each category a coordinate, so that a plain Minkowski distance is the estimate."""
        corners = [_corners(category, self.p) for category in categories]

        @lru_cache(REMEMBERED_CODES)
        def coordinates(codes: Vector) -> FloatRow:
            chosen = [known.get(code) or known[UNSEEN] for code, known in zip(codes, corners)]
            return tuple(chain.from_iterable(chosen))

        def embed(point: Vector) -> Vector:
            return numbers_of(point) + coordinates(codes_of(point))

        plain = Minkowski(self.p).ruler()
        return Ruler(self.distance, plain.measure, plain.engines, p=self.p, embed=embed)

    def _ruler_by_codes(
        self, categories: list[Category], numbers_of: Picker, codes_of: Picker
    ) -> Ruler:
        """Measure the numbers as usual, and add the cost of each code that differs."""
        p = self.p
        plain = Minkowski(p).ruler()
        terms = [cost * cost if p == 2 else cost for cost, _ in categories]
        number_count = len(self.columns) - len(categories)
        front = itemgetter(slice(number_count))
        back = itemgetter(slice(number_count, None))

        def embed(point: Vector) -> Vector:
            """The numbers at the front, and the codes at the back."""
            return numbers_of(point) + codes_of(point)

        def measure(query: Vector, points: Collection[Vector]) -> Iterable[float]:
            # Each of these has one entry for each point. Maps keep the loops out of Python.
            by_numbers: Iterable[float] = repeat(0.0)
            if number_count:
                by_numbers = plain.measure(front(query), list(map(front, points)))
            mismatches = _mismatches(back(query), map(back, points))
            code_terms = map(compress, repeat(terms), mismatches)
            if p == 1:  # by_numbers + Σ cost
                return map(sum, code_terms, by_numbers)
            if p == 2:  # √(by_numbers² + Σ cost²)
                by_codes = map(math.sqrt, map(sum, code_terms))
                return map(math.hypot, by_numbers, by_codes)
            number_terms = zip(by_numbers)  # max(by_numbers, cost, cost, ...)
            return map(max, map(chain, code_terms, number_terms))

        features = [FeatureScale(category=False, scale=1)] * number_count
        features += [FeatureScale(category=True, scale=cost) for cost, _ in categories]
        return Ruler(
            self.distance,
            measure,
            serving.mixed,
            p=p,
            embed=embed,
            features=features,
            slack=SQUARES_SLACK,
        )


def _corners(category: Category, p: float) -> dict[float, Vector]:
    """A point for each code, and one for any unseen code, all `cost` apart.

    >>> _corners(Category(cost=2, size=2), p=1)
    {0: (1.0, 0.0), 1: (0.0, 1.0), -1: (-0.5, -0.5)}
    """
    n = category.size
    side = category.cost / 2 ** (1 / p)  # Two corners differ by this in each of two coordinates.
    corners: dict[float, Vector] = {}
    for code in range(n):
        corners[code] = tuple([side if axis == code else 0.0 for axis in range(n)])
    # The point (-x, ..., -x) lies equally far from every corner. Choose x to make that the cost.
    if p == 1:  # (side + x) + (n − 1) x = 2 side
        x = side / n
    elif p == 2:  # (side + x)² + (n − 1) x² = 2 side²
        x = side / n * (math.sqrt(1 + n) - 1)
    else:  # side + x = side
        x = 0.0
    corners[UNSEEN] = (-x,) * n
    return corners


def _picker(columns: list[int]) -> Picker:
    if len(columns) > 1:  # Only then does `itemgetter` give a tuple.
        return itemgetter(*columns)
    return lambda point: tuple([point[column] for column in columns])
