"""`similar`: the rows most like one row, or most like each row of another table."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from ..model import DEFAULTS, SILENT, Listener, NearRow, Options, TableKnn, TableModel, fit, prepare
from ..model.explaining import neighbors
from ..model.reasons import identity, side_by_side
from ..model.table_model import knn_of
from ..tables import Features, Table
from .predicting import Tables, read_new, refuse_settings

USUAL_K = 5
_AT_ONCE = 200  # New rows that are matched before any is shown.


class Similar(NamedTuple):
    """A row and the rows most like it."""

    name: str
    line: int
    values: dict[str, str]
    metric: str
    neighbors: list[NearRow]
    target: str = ""  # That of a stored model, whose rows have labels.

    def __str__(self) -> str:
        return side_by_side(self.name, self.values, self.neighbors, self.target)


def similar(
    data: Table | TableModel, to: str, options: Options = DEFAULTS, listener: Listener = SILENT
) -> Similar:
    """The k rows (5) most like the one called `to`. Rows of 0 and 1 are compared by Jaccard."""
    knn = _knn(data, options, listener)
    k = options.k or USUAL_K
    features = knn.examples.features
    [found] = _similar(knn, features.take([features.row_called(to)]), k + 1)
    others = [near for near in found.neighbors if near.line != found.line]
    return found._replace(neighbors=others[:k])


def match(
    data: Table | TableModel,
    new: Tables,
    options: Options = DEFAULTS,
    listener: Listener = SILENT,
    *,
    to: str | None = None,
) -> Iterator[Similar]:
    """The k rows (5) of `data` most like each `new` row, or like those called `to`."""
    knn = _knn(data, options, listener)
    features = knn.examples.features
    done = 0
    listener.stage("matching")
    for features in read_new(knn.examples, new, listener):
        rows = range(len(features.table)) if to is None else features.rows_called(to)
        knn.core.memory.ready(len(rows), 1)
        for start in range(0, len(rows), _AT_ONCE):
            part = features.take(rows[start : start + _AT_ONCE])
            yield from _similar(knn, part, options.k or USUAL_K)
            done += len(part.table)
            listener.progress(done, 0)
    if to is not None and not done:
        raise features.no_row_called(to)


def _knn(data: Table | TableModel, options: Options, listener: Listener) -> TableKnn:
    if isinstance(data, TableModel):
        refuse_settings(options._replace(k=None))
        return knn_of(data)
    # Here k is how many rows to list, and may be more than there are.
    plain = options._replace(k=1)
    return fit(prepare(data, None, plain, listener), plain, listener)


def _similar(knn: TableKnn, features: Features, k: int) -> Iterator[Similar]:
    for row, found in enumerate(neighbors(knn, features, k)):
        yield Similar(*identity(features, row), knn.settings.metric, found, knn.examples.target)
