"""Rows that have items in place of columns: sets and strings."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Set
from itertools import repeat
from operator import add, sub, truediv

from .. import inputs
from ..errors import InputError
from ..search import serving
from ..search.edits import edit_distances
from ..search.ruler import Ruler
from ..textbook import distances
from .base import Metric

Items = frozenset[object]


class Jaccard(Metric[Items], name="jaccard"):
    """Sets, or 0/1 rows as the sets of the columns that hold a 1."""

    formula = distances.jaccard

    def settle(self, X: object) -> tuple[Metric[Items], list[Items]]:
        rows = [tuple(row) if isinstance(row, Iterator) else row for row in inputs.as_rows(X)]
        points = inputs.some(inputs.sets(rows))
        width = 0 if isinstance(rows[0], Set) else len(rows[0])
        return self.replace(layout=self.layout._replace(width=width)), points

    def points(self, X: object) -> list[Items]:
        rows = inputs.as_rows(X)
        width = self.layout.width
        if rows and width is not None and isinstance(rows[0], Set) != (width == 0):
            raise InputError(
                f"row 0 is {'a set' if width else 'not a set'}, unlike the training rows; "
                f"pass a list of {'0/1 rows' if width else 'sets'}"
            )
        return inputs.sets(rows, width)

    def write(self, point: Items) -> object:
        width = self.layout.width
        return tuple(map(point.__contains__, range(width))) if width else point

    def ruler(self) -> Ruler:
        return Ruler(distances.jaccard, _unshared, serving.sets, unrelated=1.0)


class Levenshtein(Metric[str], name="levenshtein"):
    formula = distances.levenshtein

    def points(self, X: object) -> list[str]:
        return inputs.strings(X)

    def ruler(self) -> Ruler:
        return Ruler(distances.levenshtein, edit_distances, serving.strings, exact=True)


def _unshared(query: Items, points: Collection[Items]) -> Iterable[float]:
    """For each point, the items that only it or only the query has, over those that either has."""
    if not query:
        return map(bool, points)
    only_query = list(map(len, map(query.difference, points)))
    either = list(map(add, only_query, map(len, points)))
    only_point = map(sub, either, repeat(len(query)))
    return map(truediv, map(add, only_point, only_query), either)
