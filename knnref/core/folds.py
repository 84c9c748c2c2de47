"""Deal rows into folds by what they hold, never by where they stand in the table."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple, TypeVar

from .. import inputs
from ..errors import InputError
from ..inputs.cells import is_gap
from ..inputs.order import sort_key
from .copies import originals

T = TypeVar("T")


class Split(NamedTuple):
    """The rows to learn from, and the rows to predict."""

    training: Sequence[int]
    held_out: Sequence[int]


def out_of_fold(splits: Iterable[Split], predict: Callable[[Split], Iterable[T]]) -> dict[int, T]:
    """What `predict` says of each held-out row, in the order of the rows."""
    answers: dict[int, T] = {}
    for split in splits:
        answers.update(zip(split.held_out, predict(split)))
    return {row: answers[row] for row in sorted(answers)}


def make_folds(
    X: Iterable[object],
    y: Iterable[object],
    folds: int = 5,
    *,
    seed: int = 0,
    stratify: bool = True,
    find_copies: bool = True,
) -> list[list[int]]:
    """The indices of the rows that each fold holds out.

    With `stratify`, each class is dealt evenly. Shuffling the table moves no row to another fold.
    With `find_copies`, a row's copies go where it goes, or they would give its answer away.

    >>> labels = ["a", "a", "a", "a", "b", "b"]
    >>> [[labels[row] for row in fold] for fold in make_folds([[x] for x in range(6)], labels, 2)]
    [['a', 'a', 'b'], ['a', 'a', 'b']]
    """
    rows = inputs.some(inputs.as_rows(X))
    labels = inputs.labels(y, len(rows))
    if inputs.whole_number("folds", folds, least=2) > len(rows):
        raise InputError(f"{len(rows)} rows cannot fill {folds} folds; use fewer folds")
    original = originals(rows, labels) if find_copies else []
    if len(set(original)) < folds:
        original = list(range(len(rows)))
    dealt = sorted(set(original))
    order = shuffled([rows[n] for n in dealt], [labels[n] for n in dealt], seed, stratify)
    fold_of = {dealt[place]: turn % folds for turn, place in enumerate(order)}
    held_out: list[list[int]] = [[] for _ in range(folds)]
    for row, first in enumerate(original):
        held_out[fold_of[first]].append(row)
    return held_out


def shuffled(
    rows: Sequence[object], labels: Sequence[object], seed: int, by_class: bool = False
) -> list[int]:
    """The rows' indices in a random order that rests only on the seed and on what they hold."""
    classes = _ranks(labels)
    keys = list(zip(classes, _contents(rows, classes)))
    order = sorted(range(len(rows)), key=keys.__getitem__)
    from random import Random  # A stored model answers sooner without it.

    # `random` is the one method whose output every Python keeps the same.
    draw = Random(inputs.whole_number("seed", seed, least=0)).random
    order.sort(key=lambda row: (classes[row] if by_class else 0, draw()))
    return order


def _contents(rows: Sequence[Any], classes: list[int]) -> Sequence[Any]:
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
