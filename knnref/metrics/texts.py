"""Rows that hold texts beside their numbers and categories.

`vocabulary.Vocabulary` turns each text into a vector, and `words` says what two of them share.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

from .. import inputs
from ..search import serving
from ..search.ruler import FeatureScale, Ruler
from .base import Metric
from .directions import FrozenSparse
from .records import Category, Mixed
from .vectors import total

TextRow = tuple[Any, ...]  # Numbers and codes, and then a vector for each text.
PLAIN_NUMBER = FeatureScale(category=False, scale=1)


def text_distance(x: FrozenSparse, y: FrozenSparse) -> float:
    """1 − x·y, the cosine distance between unit vectors. Equal ones are exactly 0 apart."""
    if x == y:
        return 0.0
    return max(0.0, 1 - math.fsum([x[run] * y[run] for run in x.keys() & y.keys()]))


class WithTexts(Metric[TextRow]):
    """`Mixed`'s Manhattan distance, plus each text's cosine distance times its weight.

    >>> from .vocabulary import Vocabulary
    >>> vector = Vocabulary(["rent", "fuel"]).vector
    >>> WithTexts([None], [10]).differences((1.0, vector("rent")), (3.0, vector("fuel")))
    [2.0, 10.0]
    """

    def __init__(self, columns: Sequence[Category | None], text_weights: Sequence[float]) -> None:
        self.columns = columns
        self.text_weights = text_weights
        self._mixed = Mixed(1, columns)

    def points(self, X: object) -> list[TextRow]:
        rows = list(map(tuple, inputs.as_rows(X)))
        width = len(self.columns)
        if not width:
            return rows
        numbers = inputs.vectors([row[:width] for row in rows], width)
        return [front + row[width:] for front, row in zip(numbers, rows)]

    def differences(self, x: TextRow, y: TextRow) -> list[float]:
        """How far apart two points lie along each column alone."""
        width = len(self.columns)
        texts = zip(self.text_weights, x[width:], y[width:])
        by_texts = [weight * text_distance(a, b) for weight, a, b in texts]
        return self._mixed.differences(x[:width], y[:width]) + by_texts

    def distance(self, x: TextRow, y: TextRow) -> float:
        return total(self.differences(x, y))

    def magnitude(self, query: TextRow) -> float:
        by_numbers = self._mixed.magnitude(query[: len(self.columns)])
        return by_numbers + self.offset + math.fsum(self.text_weights)

    def ruler(self) -> Ruler:
        features = [
            FeatureScale(category=True, scale=column.cost) if column else PLAIN_NUMBER
            for column in self.columns
        ]
        return Ruler(
            self.distance,
            engines=serving.texts,
            features=features,
            text_weights=self.text_weights,
            unrelated=math.nan if self.columns else total(self.text_weights),
        )
