"""What a check is, and two ways to build its problems."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from random import Random
from typing import NamedTuple

from .. import oracle
from ..calls import Call, Label

Builder = Callable[[Random], Iterable[Call]]


class Check(NamedTuple):
    """Problems of one kind, and the likely cause if they are the first that a kNN fails."""

    name: str
    cause: str
    build: Builder
    task: str = "predict"
    ties: bool = False  # Whether to keep the new points for which several labels are right.
    labels_as_given: bool = False  # Whether the labels are the point, and so cannot be numbered.
    may_refuse: str = ""  # What to note, in place of a fault, if the kNN raises an error.


class Problem(NamedTuple):
    call: Call
    rankings: Sequence[oracle.RowOrder]


@lru_cache(maxsize=128)  # Room for every check under two seeds.
def problems(check: Check, seed: int) -> list[Problem]:
    """The check's calls, with only those new points that have a single right answer."""
    found = []
    for call in check.build(Random(f"{check.name} {seed}")):
        call = call._replace(task=check.task, labels=list(call.labels))
        kept = [
            (call.new_points[query], ranking)
            for query, ranking in enumerate(oracle.rankings(call))
            if check.ties or oracle.is_decisive(call, query, ranking)
        ]
        if kept:
            new_points, rankings = zip(*kept)
            found.append(Problem(call._replace(new_points=list(new_points)), rankings))
    return found


def scattered(
    random: Random,
    k: int,
    *,
    rows: int = 20,
    columns: int = 2,
    queries: int = 12,
    labels: Sequence[Label] = "ab",
    cell: Callable[[int], float] | None = None,
) -> Call:
    """Labels at random on points at random, so that a wrong neighbour often changes the vote.

    `cell` draws a value for a column. If there are as many labels as rows, each is used once.
    """
    draw = cell or (lambda _: random.randint(-99, 99) / 10)
    points = [[draw(column) for column in range(columns)] for _ in range(rows + queries)]
    dealt = [labels[row % len(labels)] for row in range(rows)]
    random.shuffle(dealt)
    return Call(points[:rows], dealt, points[rows:], k)


def own_labels(rows: int) -> list[Label]:
    """A label for each row, so that at k = 1 every wrong neighbour shows."""
    return [f"c{row}" for row in range(rows)]


def in_line(labels: Sequence[Label], k: int, distances: Sequence[float] = ()) -> Iterable[Call]:
    """Rows at these distances from one new point, by default 1, 2, 3 and so on.

    They come in both orders, and with the labels' sorted order both ways, so that no rule for
    ties and draws can give a wrong kNN the right answer every time.
    """
    points = [[float(d), 1.0] for d in distances or range(1, len(labels) + 1)]
    names = sorted(set(labels), key=str)
    swapped = dict(zip(names, reversed(names)))
    for dealt in (list(labels), [swapped[label] for label in labels]):
        for step in (1, -1):
            yield Call(points[::step], dealt[::step], [[0.0, 1.0]], k)
