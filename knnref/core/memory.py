"""The training rows, with their labels and weights, and the ones nearest to a query.

A row keeps its number for as long as it stays, and no number is used twice.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain, count, filterfalse, islice
from typing import Generic, NamedTuple

from .. import inputs
from ..errors import InputError
from ..inputs.cells import shown
from ..inputs.order import sort_key
from ..metrics import AnyMetric, Layout
from ..search import REST, Algorithm, Finder, Hit
from ..textbook.votes import Label
from .pools import FEW, Ballot, Pool


class Snapshot(NamedTuple):
    """All that it takes to make a memory again, under any metric. It holds no index."""

    rows: Sequence[object]
    labels: Sequence[object]
    weights: Sequence[float] | None = None
    numbers: Sequence[int] | None = None  # Unless they count up from 0.
    added: int = 0  # How many rows there have ever been.
    names: list[object] | None = None
    orders: Sequence[tuple[int, list[object]]] = ()
    targets: list[object] | None = None


class Memory(Generic[Label]):
    def __init__(
        self, metric: AnyMetric, algorithm: Algorithm = "auto", max_rows: int | None = None
    ) -> None:
        self.metric = metric
        self.algorithm = algorithm
        self.max_rows = max_rows
        self.points: dict[int, object] = {}
        self.labels: dict[int, Label] = {}
        self.weights: dict[int, float] = {}  # The sample weights that are not 1.
        self.targets: list[object] | None = None  # The names of several, if they came with names.
        self.added = self._oldest = 0
        self._start_afresh()

    def _start_afresh(self) -> None:
        """Make anew all that follows from the rows."""
        self.finder = Finder(self.points, self.metric.ruler(), self.algorithm, self.metric.gathers)
        self._sizes: dict[Label, int] | None = None
        self._pools: dict[Pool[Label], dict[object, list[Ballot[Label]]]] = {}

    def __len__(self) -> int:
        return len(self.points)

    def class_sizes(self) -> dict[Label, int]:
        """How many rows each class has, with the classes in order."""
        if not self._sizes:
            sizes = Counter(self.labels.values())
            self._sizes = {c: sizes[c] for c in sorted(sizes, key=sort_key)}
        return self._sizes

    # Rows come and go. Whatever interrupts that, even Ctrl-C, leaves a whole model.

    def add(
        self,
        metric: AnyMetric,  # As it stands with these points, from `Metric.take`.
        points: Sequence[object],
        labels: Sequence[Label],
        weights: Sequence[float] | None = None,
        rows: Sequence[int] | None = None,
    ) -> None:
        before, added = self.metric, self.added
        rows = rows or range(added, added + len(points))
        if len(rows) > 1:
            rows = list(rows)  # The tables then share one object for each number.
        try:
            self.added = rows[-1] + 1
            self.points.update(zip(rows, points))
            self.labels.update(zip(rows, labels))
            if weights:
                self.weights.update([(row, w) for row, w in zip(rows, weights) if w != 1])
            if len(self.points) == len(rows):
                self.metric = metric
                self._start_afresh()
            else:
                self._use(metric)
                self.finder.add(rows, points)
                self._recount(rows, sign=1)
        except BaseException:
            self._drop(rows)
            self.metric, self.added = before, added
            self._start_afresh()
            raise
        self.limit(self.max_rows)

    def limit(self, max_rows: int | None) -> None:
        """From now on, let the oldest rows leave when there are more than so many."""
        self.max_rows = max_rows
        if max_rows is not None and len(self.points) > max_rows:
            while self._oldest not in self.points:
                self._oldest += 1
            oldest = filter(self.points.__contains__, count(self._oldest))
            self._remove([*islice(oldest, len(self.points) - max_rows)])

    def remove(self, rows: Iterable[int]) -> None:
        if not isinstance(rows, Iterable):
            raise InputError(f"rows is {shown(rows)}; give a list of row numbers, such as [0]")
        leaving = dict.fromkeys([inputs.whole_number("a row number", row, 0) for row in rows])
        for row in leaving:
            if row not in self.points:
                cause = "is removed already" if row < self.added else "has not been added"
                raise InputError(f"row {row} {cause}; `rows_` lists those that the model has")
        self._remove(list(leaving))

    def _remove(self, rows: list[int]) -> None:
        gone = [self.points[row] for row in rows]
        try:
            self._recount(rows, sign=-1)
            for row, point in zip(rows, gone):
                self.finder.remove(row, point)
            self._drop(rows)
            self._use(self.metric.forget(gone, self.points.values()))
        except BaseException:
            self._drop(rows)
            self.metric = self.metric.forget(gone, self.points.values())
            self._start_afresh()
            raise

    def _drop(self, rows: Iterable[int]) -> None:
        for row in rows:
            self.points.pop(row, None)
            self.labels.pop(row, None)
            self.weights.pop(row, None)

    def _use(self, metric: AnyMetric) -> None:
        if metric is not self.metric:
            self.metric = metric
            self.finder.retune(metric.ruler())

    def _recount(self, rows: Sequence[int], sign: int) -> None:
        """Keep the classes' sizes and the pools in step with rows that come (1) or go (-1)."""
        if sizes := self._sizes:
            for label in map(self.labels.__getitem__, rows):
                if label not in sizes or sizes[label] + sign == 0:  # The classes change.
                    self._sizes = None
                    break
                sizes[label] += sign
        if not self._pools:
            return
        changes: dict[object, list[Ballot[Label]]] = {}
        for row in rows:
            changes.setdefault(self.points[row], []).append(self.ballot(row, sign))
        for pool, pooled in self._pools.items():
            if REST in pooled:
                pooled[REST] = pool([*pooled[REST], *chain(*changes.values())])
            for point in changes.keys() & pooled.keys():
                ballots = pooled.pop(point) + changes[point]
                if self.finder.rows_at(point) - len(changes[point]) > FEW:
                    pooled[point] = pool(ballots)

    # Storing

    def snapshot(self, packed: bool = False) -> Snapshot:
        """If `packed`, a large table of numbers has an array for each row, which is far smaller."""
        numbers, layout = list(self.points), self.metric.layout
        write = self.metric.packer(len(self)) if packed else self.metric.write
        return Snapshot(
            rows=list(map(write, self.points.values())),
            labels=list(self.labels.values()),
            weights=[self.weights.get(row, 1.0) for row in numbers] if self.weights else None,
            numbers=numbers if len(numbers) < self.added else None,
            added=self.added,
            names=layout.names,
            orders=layout.orders,
            targets=self.targets,
        )

    def restore(self, snapshot: Snapshot) -> None:
        """Take the rows of a snapshot, in a memory that has had none."""
        self.metric = self.metric.replace(layout=Layout(None, snapshot.names, snapshot.orders))
        if snapshot.rows:
            metric, points = self.metric.take(snapshot.rows)
            labels: Sequence[Label] = snapshot.labels  # type: ignore[assignment]
            self._oldest = snapshot.numbers[0] if snapshot.numbers else 0
            self.add(metric, points, labels, snapshot.weights, snapshot.numbers)
        self.added, self.targets = max(self.added, snapshot.added), snapshot.targets

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.metric, self.algorithm, self.max_rows), self.snapshot(packed=True)

    __setstate__ = restore

    # Searching

    def ready(self, queries: int, k: int) -> None:
        """Prepare for a batch of queries, each of which needs k rows."""
        if k > len(self.points):
            if not self.points:
                raise InputError("the model has no rows; call fit first")
            inputs.neighbor_count(k, len(self.points))
        self.finder.expect(queries, k)

    def nearest(self, queries: Sequence[object], k: int, exact: bool = True) -> list[list[Hit]]:
        """For each query, exactly k rows, by distance and then by number.

        Unless `exact`, the rows are the same but their distances may be estimates.
        """
        self.ready(len(queries), k)
        return [self.rows_of(self.finder.nearest(query, k, exact), k) for query in queries]

    def nearest_others(self, rows: Sequence[int], k: int, exact: bool = True) -> list[list[Hit]]:
        """For each of these training rows, the k nearest of the others."""
        self.ready(0, 1)
        inputs.neighbor_count(k, len(self.points) - 1)
        found = self.nearest([self.points[row] for row in rows], k + 1, exact)
        return [[hit for hit in hits if hit[1] != row][:k] for row, hits in zip(rows, found)]

    def within(self, queries: Sequence[object], radius: float) -> list[list[Hit]]:
        """For each query, the rows at `radius` or nearer, in the same order."""
        self.ready(len(queries), 1)
        return [self.rows_of(self.finder.within(query, radius), len(self)) for query in queries]

    def rows_of(self, hits: list[Hit], most: int) -> list[Hit]:
        """The first rows that the hits stand for, each with its distance."""
        rest = []
        if hits and hits[-1][1] == REST:
            others = filterfalse(self.finder.before_the_rest(hits).__contains__, self.points)
            rest = [(hits[-1][0], row) for row in islice(others, most)]
            hits = hits[:-1]
        if copies := self.finder.copies:
            hits = [
                (d, row) for d, first in hits for row in islice(copies.get(first, [first]), most)
            ]
        return sorted(hits + rest)[:most]

    def ballot(self, row: int, sign: int = 1) -> Ballot[Label]:
        return self.labels[row], sign * self.weights.get(row, 1)

    def pooled(self, first: int, pool: Pool[Label]) -> list[Ballot[Label]]:
        """The few ballots of a large group of identical rows; or for `REST`, of all the rows."""
        pooled = self._pools.setdefault(pool, {})
        key = REST if first == REST else self.points[first]
        if key not in pooled:
            rows = self.points if first == REST else self.finder.copies[first]
            pooled[key] = pool(list(map(self.ballot, rows)))
        return pooled[key]
