"""A table's kNN as the values of a JSON file: its settings, its rows, and its axes."""

from __future__ import annotations

import os
from collections import OrderedDict
from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from .. import inputs
from ..tables import Column, Features, Schema, Table
from ..tables.columns import truths_of
from .adjusting import NO_TREND, Trend
from .axes import Axis, Categories, Numbers, Texts, learn_numbers
from .examples import Examples
from .options import PLAIN_TEXT_WEIGHT, Settings
from .table_knn import TableKnn
from .trend import Curve, Levels

if TYPE_CHECKING:
    from ..storage import Stored

_SLOW_TREND = 1000  # Rows. From so many, each one's trend is stored, since that halves the loading.


def to_stored(knn: TableKnn) -> Stored:
    stored = stored_parts(knn.examples, knn.settings, knn.axes, knn.trend)
    if len(knn.examples.labels) >= _SLOW_TREND:
        stored["trend"]["values"] = knn.trend_values
    return stored


def stored_parts(
    examples: Examples, settings: Settings, axes: Sequence[Axis], trend: Trend = NO_TREND
) -> Stored:
    """No cell is stored but those of the features, the target and a column named as the id."""
    features = examples.features
    schema = examples.schema
    table = features.table
    shown = [*features.names, *filter(None, [schema.id_column])]
    return {
        "settings": {**settings._asdict(), "column_weights": OrderedDict(settings.column_weights)},
        "schema": schema.to_json(),
        "axes": [axis._asdict() for axis in axes],
        "source": os.path.basename(table.source),
        "lines": table.lines,
        "labels": examples.labels,
        "groups": examples.groups,
        "times": examples.times,
        "find_copies": examples.find_copies,
        "trend": {
            "terms": {name: [t._asdict() for t in terms] for name, terms in trend.terms.items()},
            "unit": trend.unit,
        },
        "cells": {name: table.cells(name) for name in shown},
        # What the cells mean is kept too, so that it does not rest on how a later release reads.
        "values": {
            column.name: column.values
            for column in features.columns
            if column.values != _plainly(table.cells(column.name))
        },
    }


def from_stored(stored: Stored) -> TableKnn:
    if "trend" not in stored:
        stored = _from_version_1(stored)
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
    features = Features(table, columns, schema.id_column)
    examples = Examples(
        schema, features, stored["labels"], stored["groups"], stored["times"], stored["find_copies"]
    )
    axes = [_made(axis, Numbers, Categories, Texts) for axis in stored["axes"]]
    terms = stored["trend"]["terms"]
    trend = Trend(
        {name: [_made(term, Curve, Levels) for term in terms[name]] for name in terms},
        stored["trend"]["unit"],
    )
    settings = Settings(**stored["settings"])
    _check(features, settings, axes)
    return TableKnn(examples, settings, axes, trend, stored["trend"].get("values"))


def _check(features: Features, settings: Settings, axes: Sequence[Axis]) -> None:
    """Refuse now what building the kNN would pass over, and an answer would then trip on."""
    for weight in *settings.column_weights.values(), settings.trend_weight, settings.adjustment:
        inputs.weight("a weight", weight)
    table = features.table
    inputs.neighbor_count(settings.k, len(table))
    for name in [*features.names, *filter(None, [features.name_column])]:
        table.index(name)
    lengths = {len(table), *map(len, table.columns), *(len(c.values) for c in features.columns)}
    texts = [*table.columns, *(c.values for c in features.columns if c.holds_text)]
    is_text = all({str, type(None)}.issuperset(map(type, cells)) for cells in texts)
    if len(lengths) > 1 or not 0 < len(axes) == len(features.columns) or not is_text:
        raise ValueError("its columns do not fit one another")


def _made(fields: Stored, *kinds: Any) -> Any:
    """The one of these kinds of record that has these fields."""
    [kind] = [kind for kind in kinds if set(kind._fields) == set(fields)]
    return kind(**fields)


def _from_version_1(stored: Stored) -> Stored:
    """Its column of names becomes the id. Its rule for numbers beside free text is gone."""
    schema = {**stored["schema"], "id_column": stored["schema"]["name_column"]}
    settings = dict(stored["settings"])
    kinds = [reading["kind"] for reading in schema["features"]]
    texts = {"counted": len(stored["labels"])}
    axes = [texts if kind == "words" else axis for kind, axis in zip(kinds, stored["axes"])]
    if "words" in kinds and not set(kinds) <= {"words", "text"}:
        weights = {}
        for place, reading in enumerate(schema["features"]):
            name = reading["name"]
            weights[name] = PLAIN_TEXT_WEIGHT if reading["kind"] == "words" else 1.0
            if reading["kind"] not in ("words", "text"):
                values = stored["values"].get(name) or _plainly(stored["cells"][name])
                axes[place] = learn_numbers(values, "blend")._asdict()
        settings.update(metric="manhattan", scale="blend", column_weights=weights)
    newer = {"groups": None, "times": None, "find_copies": True, "trend": NO_TREND._asdict()}
    return {**stored, **newer, "schema": schema, "settings": settings, "axes": axes}


def _plainly(cells: list[str]) -> list[float | None]:
    """The cells' numbers, if each is a plain number or blank."""
    with suppress(ValueError):
        return [float(cell) if cell else None for cell in cells]
    return []
