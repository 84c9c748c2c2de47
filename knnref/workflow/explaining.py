"""`explain` and `similar`: neighbours by name, in the file's own units."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

from ..estimators.neighbors import NearestNeighbors
from ..tables import Features, Table
from ..textbook.votes import probabilities
from .options import DEFAULTS, SILENT, Listener, Options
from .problem import Problem, Tables, described
from .space import Point, Space, by_line


class Neighbor(NamedTuple):
    """A row near another. Only a voter has a label and a share of the vote."""

    name: str
    line: int
    values: dict[str, str]  # Its features, as written.
    distance: float
    differences: dict[str, float]  # The distance along each column alone, largest first.
    label: Any = None
    share: float | None = None


class Reasons(NamedTuple):
    """A new row, its prediction, and the vote behind it."""

    name: str
    line: int
    values: dict[str, str]
    k: int
    prediction: Any
    probabilities: dict[str, float]  # Empty for a regression.
    voters: list[Neighbor]
    notes: list[str]  # On a tie for the last place, and on a drawn vote.


class Similar(NamedTuple):
    """A row and the rows most like it."""

    name: str
    line: int
    values: dict[str, str]
    metric: str
    neighbors: list[Neighbor]


def explain(
    train: Table,
    new: Tables,
    target: str,
    options: Options = DEFAULTS,
    listener: Listener = SILENT,
    *,
    row: str | None = None,
) -> Iterator[Reasons]:
    """Explain the prediction for each `new` row, or for those called `row`.

    If `new` comes from the same file as `train`, the default is the rows that have no target.
    """
    problem = Problem(train, target, options, listener)
    chunks = problem.read(new)
    model, space, done = problem.fit(), problem.space, 0
    unanswered = set(train.lines).difference(problem.table.lines)
    features = problem.features
    for features in chunks:
        if row is not None:
            chosen = features.take(features.rows_called(row))
        elif unanswered and features.table.source == train.source:
            lines = enumerate(features.table.lines)
            chosen = features.take([index for index, line in lines if line in unanswered])
        else:
            chosen = features
        for index, point in enumerate(space.place(chosen)):
            with by_line(chosen.table, [index]):
                vote = model.explain(point)
            voters = [
                _neighbor(space, point, v.row, v.distance)._replace(label=v.label, share=v.share)
                for v in vote.voters
            ]
            shares: dict[Any, float] = probabilities(vote.scores) if vote.scores else {}
            k, notes = model.n_neighbors, vote.notes()
            yield Reasons(*_identity(chosen, index), k, vote.prediction, shares, voters, notes)
            done += 1
            listener.progress(done, 0)
    if row is not None and not done:
        raise features.no_row_called(row)


def similar(
    data: Table, to: str, options: Options = DEFAULTS, listener: Listener = SILENT
) -> Similar:
    """The k rows (5) most like the one called `to`. Rows of 0 and 1 are compared by Jaccard."""
    _, features, _ = described(data, None, options, listener)
    row = features.row_called(to)
    binary = all({0, 1, None}.issuperset(column.values) for column in features.columns)
    space = Space(features, options.metric or ("jaccard" if binary else "euclidean"), options.scale)
    space.describe(listener)
    k, point = options.k or 5, space.points[row]
    index = NearestNeighbors(min(k + 1, len(features.table)), metric=space.metric).fit(space.points)
    [distances], [others] = index.kneighbors([point])
    neighbors = [
        _neighbor(space, point, other, distance)
        for other, distance in zip(others, distances)
        if other != row and distance < math.inf
    ]
    return Similar(*_identity(features, row), space.metric, neighbors[:k])


def _identity(features: Features, row: int) -> tuple[str, int, dict[str, str]]:
    return features.row_name(row), features.table.lines[row], features.written(row)


def _neighbor(space: Space, point: Point, row: int, distance: float) -> Neighbor:
    differences = space.differences(point, space.points[row])
    return Neighbor(*_identity(space.features, row), distance, differences)
