"""Deal rows into folds by what they hold, never by where they stand in the table."""

from __future__ import annotations

import random
from collections.abc import Iterable, Sequence
from typing import Any

from .. import checks
from ..checks.cells import is_gap
from ..errors import InputError
from ..order import sort_key


def make_folds(
    X: Iterable[object],
    y: Iterable[object],
    folds: int = 5,
    *,
    seed: int = 0,
    stratify: bool = True,
) -> list[list[int]]:
    """The indices of the rows that each fold holds out.

    With `stratify`, each class is dealt evenly. Shuffling the table moves no row to another fold.

    >>> labels = ["a", "a", "a", "a", "b", "b"]
    >>> [[labels[row] for row in fold] for fold in make_folds([[x] for x in range(6)], labels, 2)]
    [['a', 'a', 'b'], ['a', 'a', 'b']]
    """
    rows = checks.some(checks.rows(X))
    classes = _ranks(checks.labels(y, len(rows)))
    if checks.whole_number("folds", folds, least=2) > len(rows):
        raise InputError(f"{len(rows)} rows cannot fill {folds} folds; use fewer folds")
    keys = list(zip(classes, _contents(rows, classes)))
    order = sorted(range(len(rows)), key=keys.__getitem__)
    # `random` is the one method whose output every Python keeps the same.
    draw = random.Random(checks.whole_number("seed", seed, least=0)).random
    order.sort(key=lambda row: (classes[row] if stratify else 0, draw()))
    return [sorted(order[fold::folds]) for fold in range(folds)]


def _contents(rows: list[Any], classes: list[int]) -> Sequence[Any]:
    """A sort key for each row. Ranks ignore units, and the columns go in an order of their own."""
    rows = [row.tolist() if hasattr(row, "tolist") else row for row in rows]
    if all(isinstance(row, (list, tuple)) for row in rows) and len(set(map(len, rows))) == 1:
        try:
            columns = list(map(_ranks, zip(*rows)))
            columns.sort(
                key=lambda ranks: sorted([c * len(rows) + r for c, r in zip(classes, ranks)])
            )
            return [(sorted(ranks), ranks) for ranks in zip(*columns)] or rows
        except TypeError:
            pass  # Cells that cannot be hashed, for a user's own distance.
    return list(map(sort_key, rows))


def _ranks(cells: Sequence[Any]) -> list[int]:
    """Each cell's place among the distinct values, or -1 for a gap."""
    distinct = set(cells)
    if set(map(type, distinct)) <= {float, int}:
        ascending = sorted([value for value in distinct if value == value])
    else:
        ascending = sorted([value for value in distinct if not is_gap(value)], key=sort_key)
    places = {value: place for place, value in enumerate(ascending)}
    return [places.get(cell, -1) for cell in cells]
