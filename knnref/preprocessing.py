"""Turn rows of numbers, categories and gaps into vectors that a distance can compare."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from . import inputs
from .errors import InputError
from .inputs.cells import EXACT_WHOLES
from .inputs.floats import in_safe_units
from .inputs.order import sort_key
from .inputs.rows import FloatRow, MixedRow

MOST_COORDINATES = 50_000_000  # For one column of categories, over all the training rows.
NOISE = 8 * 2.0**-53  # What a few roundings can do to a number, as a part of it.


def _quantile(ascending: Sequence[float], fraction: float) -> float:
    below, part = divmod((len(ascending) - 1) * fraction, 1)
    low = ascending[int(below)]
    return low + part * (ascending[int(below) + 1] - low) if part else low


def _mean(values: Sequence[float]) -> float:
    return math.fsum(values) / len(values)


def _median(ascending: Sequence[float]) -> float:
    return _quantile(ascending, 0.5)


def alike(low: float, high: float) -> bool:
    """Equal, or as near as 0.1 + 0.2 is to 0.3. Whole numbers were never rounded."""
    whole = low % 1 == high % 1 == 0 and max(-low, high) < EXACT_WHOLES
    return low == high or (not whole and high - low <= NOISE * max(-low, high))


def _range(ascending: Sequence[float]) -> tuple[float, float]:
    return ascending[0], ascending[-1] - ascending[0]


def _standard(ascending: Sequence[float]) -> tuple[float, float]:
    mean = _mean(ascending)
    return mean, math.sqrt(_mean([(x - mean) * (x - mean) for x in ascending]))


def _robust(ascending: Sequence[float]) -> tuple[float, float]:
    # A column that is mostly one value has equal quartiles, but it still tells rows apart.
    low, high = _quantile(ascending, 0.25), _quantile(ascending, 0.75)
    return _median(ascending), _standard(ascending)[1] if alike(low, high) else high - low


# Each gives a column's centre and spread, from its sorted values.
SCALES = {"standard": _standard, "range": _range, "robust": _robust, "none": None}
IMPUTES = {"median": _median, "mean": _mean}


def _are_numerals(cells: Iterable[object]) -> bool:
    """Are most of the distinct cells numbers as text? The others may be marks of a gap."""
    distinct = set(cells) - {None, ""}
    numerals = 0
    for cell in distinct:
        with suppress(ValueError):
            numerals += isinstance(cell, str) and math.isfinite(float(cell))
    return 2 * numerals > len(distinct)


class Scaling(NamedTuple):
    """One coordinate: weight · (x − centre) / spread. All is in a `unit` that cannot overflow."""

    fill: float
    unit: float
    centre: float
    spread: float
    weight: float

    def encode(self, cells: Sequence[Any]) -> list[list[float]]:
        fill, unit, centre, spread, weight = self
        if not weight:
            return [[0.0] * len(cells)]
        return [[((fill if x is None else x) / unit - centre) / spread * weight for x in cells]]


_Numbers = Scaling  # Its name in released pickles.


def learn_scaling(values: Iterable[float], scale: str, impute: str = "median") -> Scaling:
    """How to fill and scale a column with these values. If it tells no rows apart, it weighs 0."""
    present = sorted(values)
    if not present:
        return Scaling(0.0, 1.0, 0.0, 1.0, weight=0.0)
    ascending, unit = in_safe_units(present, power=2)
    fill = IMPUTES[impute](ascending) * unit
    measure = SCALES[scale]
    if measure is None:
        return Scaling(fill, 1.0, 0.0, 1.0, weight=1.0)
    if alike(ascending[0], ascending[-1]):
        return Scaling(fill, unit, 0.0, 1.0, weight=0.0)
    return Scaling(fill, unit, *measure(ascending), weight=1.0)


def one_hot(
    cells: Sequence[object], categories: Iterable[object], weight: float
) -> list[list[float]]:
    """A column for each category, which holds `weight` in that category's rows and else 0."""
    columns = {category: [0.0] * len(cells) for category in categories}
    for row, cell in enumerate(cells):
        if cell in columns:
            columns[cell][row] = weight
    return list(columns.values())


class _Categories(NamedTuple):
    """One coordinate for each category. One that was never seen is equally far from them all."""

    fill: object
    categories: list[object]
    weight: float

    def encode(self, cells: MixedRow) -> list[list[float]]:
        filled = [self.fill if cell is None else cell for cell in cells]
        return one_hot(filled, self.categories, self.weight)


class Preprocessor:
    """Scales numbers, fills gaps and gives each category a 0/1 column of its own.

    `scale` is "standard" (mean 0, deviation 1), "range" (0 to 1), "robust" (median 0, quartiles
    1 apart) or "none". A gap, `None` or NaN, gets the column's "median" or "mean" as `impute`
    says, or its commonest category. `categorical` lists columns whose numbers are only codes.
    `column_weights` multiplies each column after scaling. Columns go by index, or by name in a
    DataFrame. All is learnt in `fit`, so fit on the training rows alone.

    >>> steps = Preprocessor(scale="range").fit([(10, "red"), (20, "blue"), (50, "red")])
    >>> steps.transform([(30, "blue"), (None, "green")])
    [(0.5, 1.0, 0.0), (0.25, 0.0, 0.0)]
    """

    def __init__(
        self,
        scale: str = "standard",
        impute: str = "median",
        categorical: Iterable[object] = (),
        column_weights: Sequence[float] | Mapping[Any, float] | None = None,
    ) -> None:
        self.scale = inputs.option("scale", scale, SCALES)
        self.impute = inputs.option("impute", impute, IMPUTES)
        if isinstance(categorical, str) or not isinstance(categorical, Iterable):
            raise InputError(f"categorical is {categorical!r}; give a list of columns")
        self.categorical = tuple(categorical)
        self.column_weights = column_weights
        self._columns: list[Scaling | _Categories] = []
        self._numeric: list[bool | None] = []  # `None` where any cell is welcome.
        self._names: list[object] | None = None

    def fit(self, X: Iterable[object]) -> Preprocessor:
        """Learn each column's kind, scale, categories and filling."""
        self._fit(list(zip(*inputs.some(inputs.mixed(X)))), X)
        return self

    def transform(self, X: Iterable[object]) -> list[FloatRow]:
        """The rows as vectors."""
        if not self._columns:
            raise InputError("the preprocessor has no columns; call fit first")
        inputs.same_columns(X, self._names)
        table = list(zip(*inputs.mixed(X, len(self._columns))))
        for index, (cells, numeric) in enumerate(zip(table, self._numeric)):
            if numeric is not None:
                inputs.holds_numbers(cells, index, numeric)
        return self._encode(table)

    def fit_transform(self, X: Iterable[object]) -> list[FloatRow]:
        """`fit`, then `transform`, reading the rows once."""
        table = list(zip(*inputs.some(inputs.mixed(X))))
        self._fit(table, X)
        return self._encode(table)

    @property
    def sources_(self) -> list[int]:
        """For each coordinate of a vector, the index of the column that it came from."""
        widths = [len(column.encode(())) for column in self._columns]
        return [index for index, width in enumerate(widths) for _ in range(width)]

    def for_columns(self, columns: Sequence[int], X: object, width: int) -> Preprocessor:
        """An unfitted copy for plain rows that hold these `columns` of the table X."""
        codes, weights = self._settings(X, width)
        return Preprocessor(
            self.scale,
            self.impute,
            [place for place, column in enumerate(columns) if column in codes],
            [weights[column] for column in columns],
        )

    def _settings(self, X: object, width: int) -> tuple[set[int], list[float]]:
        """The indices of the columns that hold codes, and the weight of every column."""
        names = inputs.column_names(X) or list(range(width))

        def index(column: object) -> int:
            if not type(column).__name__.startswith("bool"):  # A mask would pass for 0 and 1.
                for known in (names, [*range(width)]):
                    if column in known:
                        return known.index(column)
            raise InputError(f"there is no column {column!r}; choose from {names}")

        weights: Any = {} if self.column_weights is None else self.column_weights
        if hasattr(weights, "items"):
            by_index = {index(column): weight for column, weight in weights.items()}
            weights = [by_index.get(column, 1) for column in range(width)]
        if not hasattr(weights, "__len__") or len(weights) != width:
            raise InputError(f"column_weights needs a weight for each of the {width} columns")
        weights = [inputs.weight(f"the weight of column {i}", w) for i, w in enumerate(weights)]
        return {*map(index, self.categorical), *inputs.category_columns(X)}, weights

    def _fit(self, table: list[MixedRow], X: object) -> None:
        codes, weights = self._settings(X, len(table))
        numeric = [None if i in codes else inputs.holds_numbers(c, i) for i, c in enumerate(table)]
        for index, cells in enumerate(table):
            if numeric[index] is False and _are_numerals(cells):
                raise InputError(
                    f"column {index} holds numbers written as text, such as "
                    f"{next(filter(None, cells))!r}; convert them with float(), or list the "
                    "column in `categorical` if they are codes"
                )
            if not numeric[index] and len(set(cells)) * len(cells) > MOST_COORDINATES:
                raise InputError(
                    f"column {index} has {len(set(cells)):,} categories in {len(cells):,} rows, "
                    f"and their product may be {MOST_COORDINATES:,} at most; "
                    "drop the column if it only names the rows, or use metric='gower'"
                )
        self._columns = [
            self._learn([cell for cell in cells if cell is not None], bool(numbers), weight)
            for cells, numbers, weight in zip(table, numeric, weights)
        ]
        self._numeric, self._names = numeric, inputs.column_names(X)

    def _learn(self, cells: list[Any], numbers: bool, weight: float) -> Scaling | _Categories:
        if numbers or not cells:
            scaling = learn_scaling(map(float, cells), self.scale, self.impute)
            return scaling._replace(weight=weight * scaling.weight)
        counts = Counter(cells)
        categories = sorted(counts, key=sort_key)
        commonest = max(categories, key=counts.__getitem__)
        return _Categories(commonest, categories, weight if len(counts) > 1 else 0.0)

    def _encode(self, table: list[MixedRow]) -> list[FloatRow]:
        encoded = (column.encode(cells) for column, cells in zip(self._columns, table))
        return list(zip(*[coordinate for coordinates in encoded for coordinate in coordinates]))
