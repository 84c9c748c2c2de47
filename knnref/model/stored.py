"""A `TableModel` as the values of a JSON file: its settings, its rows, and its axes."""

from __future__ import annotations

import os
from contextlib import suppress

from ..storage import Stored
from ..tables import Column, Features, Schema, Table
from .axes import Categories, Numbers
from .examples import Examples
from .model import TableModel
from .options import Settings

KIND = "TableModel"


def to_stored(model: TableModel) -> Stored:
    schema, features, labels = model.examples
    table = features.table
    shown = [*features.names, *filter(None, [features.name_column])]
    return {
        "settings": model.settings._asdict(),
        "notes": model.notes,
        "schema": schema.to_json(),
        "axes": [axis._asdict() for axis in model.space.axes],
        "typed": model.typed,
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


def from_stored(stored: Stored) -> TableModel:
    schema, cells, values = Schema.from_json(stored["schema"]), stored["cells"], stored["values"]
    table = Table(
        stored["source"], list(cells), list(cells.values()), stored["lines"], schema.dialect
    )
    columns = [
        Column(name, kind, values.get(name) or _plainly(cells[name]), unit)
        for name, kind, unit in schema.features
    ]
    examples = Examples(schema, Features(table, columns, schema.name_column), stored["labels"])
    axes = [Categories(**axis) if "names" in axis else Numbers(**axis) for axis in stored["axes"]]
    model = TableModel(examples, Settings(**stored["settings"]), axes)
    model.notes, model.typed = stored["notes"], stored["typed"]
    return model


def _plainly(cells: list[str]) -> list[float | None]:
    """The cells' numbers, if each is a plain number or blank."""
    with suppress(ValueError):
        return [float(cell) if cell else None for cell in cells]
    return []
