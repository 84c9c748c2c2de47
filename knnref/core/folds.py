"""Which rows are held out, and what a model may not see of them.

Rows that belong together are held out together: copies of one row, and the rows of one group, such
as a patient's visits. Where rows have a time, they are predicted from earlier rows alone. Rows are
dealt by what they hold, and never by where they stand in the table.
"""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple, TypeVar

from .. import inputs
from ..errors import InputError
from ..inputs.cells import is_gap
from ..inputs.order import sort_key
from .copies import originals

T = TypeVar("T")

FOLDS = 5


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


def at_most(rows: int, splits: Sequence[Split]) -> list[Split]:
    """The same splits, with about so many held-out rows in all."""
    each = -(-rows // len(splits)) if splits else 0
    return [Split(training, evenly(each, held_out)) for training, held_out in splits]


def evenly(count: int, rows: Sequence[T]) -> list[T]:
    """Up to so many of the rows, at even steps."""
    count = min(count, len(rows))
    return [rows[(2 * i + 1) * len(rows) // (2 * count)] for i in range(count)]


def make_folds(
    X: Iterable[object],
    y: Iterable[object],
    folds: int = FOLDS,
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
    groups = together(rows, labels, None, find_copies)
    if len(set(groups)) < folds:
        groups = range(len(rows))
    order = shuffled(rows, labels, seed, stratify)
    splits = deal(order, groups, None, labels if stratify else None, folds)
    return [list(split.held_out) for split in splits]


def together(
    rows: Sequence[object], labels: Sequence[object], groups: Sequence[int] | None, copies: bool
) -> Sequence[int]:
    """A number for each row, which it shares with its group and, if so asked, with its `copies`."""
    firsts = originals(rows, labels) if copies else range(len(rows))
    if groups is None:
        return firsts
    joined = {group: group for group in groups}  # A row and its copy join their two groups.

    def root(group: int) -> int:
        while joined[group] != group:
            joined[group] = joined[joined[group]]
            group = joined[group]
        return group

    for group, first in zip(groups, firsts):
        low, high = sorted([root(group), root(groups[first])])
        joined[high] = low
    return list(map(root, groups))


def deal(
    order: Sequence[int],
    groups: Sequence[int],
    times: Sequence[int] | None = None,
    classes: Sequence[object] | None = None,
    folds: int = FOLDS,
) -> list[Split]:
    """Up to so many splits. No held-out row has a row of its group among its training rows.

    The groups are dealt in the `order` of their rows, each to the fold with fewest of its class.
    With `times`, each split holds out one period and learns from those before it, latest first.

    >>> [split.held_out for split in deal(range(5), groups=[7, 7, 7, 8, 9], folds=2)]
    [[0, 1, 2], [3, 4]]
    >>> deal(range(3), groups=range(3), times=[30, 10, 20])
    [Split(training=[1, 2], held_out=[0]), Split(training=[1], held_out=[2])]
    """
    splits = []
    if times is None:
        fold_of = _balanced(order, groups, classes or [None] * len(groups), folds)
        for fold in range(folds):
            training = [row for row, own in enumerate(fold_of) if own != fold]
            splits.append(Split(training, [row for row, own in enumerate(fold_of) if own == fold]))
    else:
        period_of = periods(times, folds)
        for period in sorted(set(period_of), reverse=True):
            training = [row for row, own in enumerate(period_of) if own < period]
            known = {groups[row] for row in training}
            later = [row for row, own in enumerate(period_of) if own == period]
            splits.append(Split(training, [row for row in later if groups[row] not in known]))
    return [split for split in splits if split.training and split.held_out]


def periods(times: Sequence[int], folds: int = FOLDS) -> list[int]:
    """Each row's period, of one more than there are folds. They have about as many rows each."""
    ascending = sorted(times)
    # A moment lies where its middle row does, so that a busy one does not swallow the next.
    middles = {t: bisect_left(ascending, t) + bisect_right(ascending, t) for t in set(times)}
    return [middles[time] * (folds + 1) // (2 * len(times)) for time in times]


def _balanced(
    order: Sequence[int], groups: Sequence[int], classes: Sequence[object], folds: int
) -> list[int]:
    sizes = Counter(groups)
    totals = [0] * folds
    by_class: defaultdict[object, list[int]] = defaultdict(lambda: [0] * folds)
    fold_of: dict[int, int] = {}
    for row in sorted(order, key=lambda row: -sizes[groups[row]]):  # The small fill the holes.
        group = groups[row]
        if group not in fold_of:
            of_class = by_class[classes[row]]
            # No fold stays empty while another has two groups.
            *_, fold = min(zip(map(bool, totals), of_class, totals, range(folds)))
            fold_of[group] = fold
            of_class[fold] += sizes[group]
            totals[fold] += sizes[group]
    return [fold_of[group] for group in groups]


def shuffled(
    rows: Sequence[object], labels: Sequence[object], seed: int, by_class: bool = False
) -> list[int]:
    """The rows' indices in a random order that rests only on the seed and on what they hold."""
    classes = _ranks(labels)
    keys = list(zip(classes, _contents(rows, classes)))
    order = sorted(range(len(rows)), key=keys.__getitem__)
    draw = draws(seed)
    order.sort(key=lambda row: (classes[row] if by_class else 0, draw()))
    return order


def draws(seed: int) -> Callable[[], float]:
    """`random` is the one method whose output every Python keeps the same."""
    from random import Random  # A stored model answers sooner without it.

    return Random(inputs.whole_number("seed", seed, least=0)).random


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
