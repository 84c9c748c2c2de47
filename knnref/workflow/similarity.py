"""`similar`: the rows most like one row."""

from __future__ import annotations

import math
from typing import NamedTuple

from ..core import Memory
from ..model import DEFAULTS, SILENT, Listener, NearRow, Options, by_line, prepare
from ..model.learning import given_settings, note_distance
from ..model.reasons import identity, neighbor, side_by_side
from ..model.spaces import space_for
from ..tables import Table


class Similar(NamedTuple):
    """A row and the rows most like it."""

    name: str
    line: int
    values: dict[str, str]
    metric: str
    neighbors: list[NearRow]

    def __str__(self) -> str:
        return side_by_side(self.name, self.values, self.neighbors)


def similar(
    data: Table, to: str, options: Options = DEFAULTS, listener: Listener = SILENT
) -> Similar:
    """The k rows (5) most like the one called `to`. Rows of 0 and 1 are compared by Jaccard."""
    examples = prepare(data, None, options, listener)
    features = examples.features
    row = features.row_called(to)
    if all({0, 1, None}.issuperset(column.values) for column in features.columns):
        options = options._replace(metric=options.metric or "jaccard")
    settings = given_settings(examples, options._replace(k=options.k or 5))
    note_distance(features, settings, listener)
    k, metric, _, scale, column_weights, _ = settings
    space = space_for(metric)(features, metric, scale, column_weights)
    rows, memory = space.rows(features), Memory[None](space.metric())
    with by_line(features.table):
        learnt, points = memory.metric.take(rows)
    memory.add(learnt, points, [None] * len(points))
    (hits,) = memory.nearest([points[row]], min(k + 1, len(points)))
    neighbors = [
        neighbor(space, points[row], points[other], other, distance)
        for distance, other in hits
        if other != row and distance < math.inf
    ]
    return Similar(*identity(features, row), metric, neighbors[:k])
