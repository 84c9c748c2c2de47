"""A table's kNN as the values of a JSON file: its settings, its rows, and its axes."""

from __future__ import annotations

import os
from collections import OrderedDict
from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from ..tables import Column, Features, Schema, Table
from ..tables.columns import truths_of
from .axes import Axis, Categories, Numbers
from .examples import Examples
from .options import Settings
from .table_knn import TableKnn

if TYPE_CHECKING:
    from ..storage import Stored


def to_stored(knn: TableKnn) -> Stored:
    return stored_parts(knn.examples, knn.settings, knn.space.axes)


def stored_parts(examples: Examples, settings: Settings, axes: Sequence[Axis]) -> Stored:
    schema, features, labels = examples
    table = features.table
    shown = [*features.names, *filter(None, [features.name_column])]
    return {
        "settings": {**settings._asdict(), "column_weights": OrderedDict(settings.column_weights)},
        "schema": schema.to_json(),
        "axes": [axis._asdict() for axis in axes],
        "source": os.path.basename(table.source),
        "lines": table.lines,
        "labels": labels,
        "cells": {name: table.cells(name) for name in shown},
        # What the cells mean is kept too, so that it does not rest on how a later release reads.
        "values": {
            column.name: column.values
            for column in features.columns
            if column.values != _plainly(table.cells(column.name))
        },
    }


def from_stored(stored: Stored) -> TableKnn:
    schema = Schema.from_json(stored["schema"])
    cells = stored["cells"]
    values = stored["values"]
    table = Table(
        stored["source"], list(cells), list(cells.values()), stored["lines"], schema.dialect
    )
    columns = [
        Column(name, kind, values.get(name) or _plainly(cells[name]), unit)
        for name, kind, unit in schema.features
    ]
    schema = schema._replace(truths=truths_of(columns))  # Release 2.0 stored none.
    examples = Examples(schema, Features(table, columns, schema.name_column), stored["labels"])
    axes = [Categories(**axis) if "names" in axis else Numbers(**axis) for axis in stored["axes"]]
    return TableKnn(examples, Settings(**stored["settings"]), axes)


def _plainly(cells: list[str]) -> list[float | None]:
    """The cells' numbers, if each is a plain number or blank."""
    with suppress(ValueError):
        return [float(cell) if cell else None for cell in cells]
    return []
