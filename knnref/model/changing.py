"""Rows come and go in a table's kNN. Its settings, its scaling and its trend's shapes stay."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from ..errors import InputError
from ..tables import Column, Features, Table, read_column
from ..tables.columns import truths_of
from ..tables.grouping import group_numbers, time_numbers
from ..tables.records import unsettled_table
from ..tables.table import quote
from ..tables.target import spellings
from .axes import Categories, Numbers, Texts, learn_axis
from .examples import Examples
from .table_knn import TableKnn

_RECOUNT = 1.1  # How rare each run of a text is, is counted again once the rows grow by this much.


def with_rows(knn: TableKnn, records: object) -> TableKnn:
    """The kNN with these rows too. It is the same object, unless it had to be built again."""
    old = knn.examples
    more = _read(old, records)
    knn.queries(more.features)  # So that a row that the metric refuses is named by its own place.
    everyone = _joined(old, more)
    rows = len(everyone.labels)
    axes = []
    for axis, new, whole in zip(knn.axes, more.features.columns, everyone.features.columns):
        is_stale = isinstance(axis, Texts) and rows > _RECOUNT * axis.counted
        is_short = isinstance(axis, Categories) and {v or "" for v in new.values} - {*axis.names}
        axes.append(learn_axis(whole, knn.settings.scale) if is_stale or is_short else axis)
    if axes == knn.axes and knn.space.scaled:
        knn.extend(more, everyone)
        return knn
    return TableKnn(everyone, knn.settings, axes, knn.trend)


def without_rows(knn: TableKnn, ids: Iterable[object]) -> TableKnn:
    """A kNN without the rows that have these ids, or anything that only they had."""
    old = knn.examples
    if old.schema.id_column is None:
        raise InputError("this model's rows have no ids; learn it with a column in --id")
    own = old.features.table.cells(old.schema.id_column)
    given = [ids] if isinstance(ids, str) or not isinstance(ids, Iterable) else list(ids)
    if not given:
        return knn
    gone = _as_written(given, set(own) - {""})
    kept = old.take([row for row, cell in enumerate(own) if cell not in gone])
    if not kept.labels:
        raise InputError("that would leave the model with no rows, so none was removed")

    settings = knn.settings._replace(k=min(knn.settings.k, len(kept.labels)))
    if kept.schema.labels is not None:
        classes = set(kept.labels)
        labels = {key: label for key, label in kept.schema.labels.items() if label in classes}
        kept = kept._replace(schema=kept.schema._replace(labels=labels))
        if isinstance(settings.class_weight, Mapping):
            weights = {c: w for c, w in settings.class_weight.items() if c in classes}
            settings = settings._replace(class_weight=weights)
    columns = kept.features.columns
    kept = kept._replace(schema=kept.schema._replace(truths=truths_of(columns)))
    axes = [
        axis if isinstance(axis, Numbers) else learn_axis(column, settings.scale)
        for axis, column in zip(knn.axes, columns)
    ]
    return TableKnn(kept, settings, axes, knn.trend.within(columns))


def _as_written(ids: Iterable[object], cells: set[str]) -> set[str]:
    """The cells that hold these ids. Case counts, as it does in a key, but 7.0 is 7."""
    whole = {cell.removesuffix(".0"): cell for cell in cells}
    found = set()
    for given in ids:
        text = str(given).strip()
        cell = text if text in cells else whole.get(text.removesuffix(".0"))
        if cell is None:
            raise InputError(f"no row has the id {quote(text)}, so none was removed")
        found.add(cell)
    return found


def _read(old: Examples, records: object) -> Examples:
    """The new rows, under a schema that knows any new class."""
    schema = old.schema
    required = [name for name in (old.target, schema.id_column) if name]
    optional = [
        name for name in (schema.name_column, schema.group_column, schema.time_column) if name
    ]
    features = schema.read(unsettled_table(records, needed=[*old.features.names, *required]))
    table = features.table
    for name in required:
        table.index(name)
    if schema.id_column and "" in (ids := table.cells(schema.id_column)):
        problem = "is a gap, and a row that is added needs its id; fill it in"
        raise table.fault(ids.index(""), table.index(schema.id_column), problem)
    labels = schema.answers(table)
    if old.target and None in labels:
        problem = "is a gap, and a row that is added needs its target; fill it in"
        raise table.fault(labels.index(None), table.index(old.target), problem)
    if schema.labels is not None:
        seen = spellings(table, read_column(table, old.target, text=True))
        new = {key: label for key, label in seen.items() if label in labels}
        schema = schema._replace(labels={**new, **schema.labels})
    present = [name for name in optional if table.find(name) is not None]
    groups = times = list(range(len(table)))
    if schema.group_column in present:
        groups = group_numbers(table, schema.group_column or "", named=False)
    if schema.time_column in present:
        times = time_numbers(table, schema.time_column or "")
    return Examples(schema, features, labels, groups, times)


def _joined(old: Examples, more: Examples) -> Examples:
    """The new rows form groups of their own, come later, and are numbered after the old ones."""
    known = old.features
    new = more.features.table
    names = list(dict.fromkeys([*known.names, *filter(None, [known.name_column])]))
    blanks = [""] * len(new)
    cells = [
        known.table.cells(name) + (blanks if new.find(name) is None else new.cells(name))
        for name in names
    ]
    lines = _followed(known.table.lines, list(range(len(new))))
    table = Table(known.table.source, names, cells, lines, known.table.dialect)
    columns: list[Column] = [
        column._replace(values=column.values + other.values)
        for column, other in zip(known.columns, more.features.columns)
    ]
    groups = old.groups and _followed(old.groups, more.groups or [])
    if groups and old.schema.group_column == old.schema.id_column:  # Only then are they known.
        groups = group_numbers(table, old.schema.id_column or "", named=False)
    return old._replace(
        schema=more.schema._replace(truths=truths_of(columns)),
        features=Features(table, columns, known.name_column),
        labels=old.labels + more.labels,
        groups=groups,
        times=old.times and _followed(old.times, more.times or []),
    )


def _followed(numbers: list[int], more: list[int]) -> list[int]:
    start = max(numbers) + 1
    return numbers + [start + number for number in more]
