"""What a check is, and three ways to build its problems."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import NamedTuple

from ..calls import Call, Label

Builder = Callable[[Random], Iterable[Call]]

# No ordinary problem has more classes, so a kNN that takes this many has no limit to speak of.
MANY_CLASSES = 24


class Check(NamedTuple):
    """Problems of one kind."""

    name: str
    build: Builder
    task: str = "predict"
    is_extreme: bool = False  # Whether an author could well never meet such data.
    ties: bool = False  # Whether to keep the new points for which several labels are right.
    labels_as_given: bool = False  # Whether the labels are the point, and so cannot be numbered.
    may_refuse: str = ""  # What to note, in place of a fault, if the kNN raises an error.
    minds_changes: bool = False  # Whether it is a fault to leave an argument changed.


def obvious(labels: Sequence[Label], columns: int, seed: int = 0) -> Call:
    """Two clusters, apart by any distance. The first label has one, and the rest the other."""
    random = Random(seed)

    def near(cluster: int) -> list[float]:
        centre = [8 + 4 * cluster if (cluster + column) % 2 else 1 for column in range(columns)]
        return [x + random.randint(1, 99) / 100 for x in centre]

    first, *rest = labels
    others = rest if len(rest) > 1 else rest * 6
    dealt = [first] * max(len(others), 6) + others
    random.shuffle(dealt)
    points = [near(label != first) for label in dealt]
    return Call(points, dealt, [near(cluster) for cluster in (0, 1, 1, 0, 1)], 3)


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
    digits = len(str(rows - 1))  # Labels of unlike lengths have a check of their own.
    return [f"c{row:0{digits}}" for row in range(rows)]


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
