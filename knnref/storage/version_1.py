"""Check a file of version 1 that another program has laid out anew.

That version took its checksum with the keys in the order in which they were made. Once they are
sorted, the order of knnref's own fields can be put back, and mostly that of a table's columns and
classes. The order of a user's keys, as in rows that are mappings, is lost for good.
"""

from __future__ import annotations

import warnings
import zlib
from collections import Counter
from collections.abc import Iterator
from typing import Any

from .values import Stored, compact

_FIELDS = [
    "format params rows labels weights numbers added names orders targets",
    "n_neighbors weights metric p ties algorithm class_weight aggregate n_jobs max_rows",
    "settings notes schema axes typed source lines labels cells values",
    "k metric weights scale column_weights class_weight",
    "names dialect features name_column target labels",
    "encoding delimiter header decimal dates keep_case missing",
    "name kind unit",
    "fill unit knots heights slopes",
]


def check(path: object, stored: Stored) -> None:
    """Refuse a file that has changed. Where that can no longer be known, say so."""
    model = stored["model"]
    if _checksum(model) == stored["crc32"]:
        return
    were_sorted = list(model) == sorted(model)  # Version 1 never wrote them so.
    if were_sorted and stored["crc32"] in map(_checksum, _guesses(model)):
        return
    if not were_sorted or not _has_keys_of_its_own(model):
        raise ValueError("it has changed since it was saved")
    warnings.warn(
        f"{path}: its keys were sorted after knnref 2.0 saved it, so its checksum cannot show "
        "whether anything else has changed; if you trust it, save it again",
        stacklevel=5,  # The caller of `knnref.load`.
    )


def _checksum(model: object) -> int:
    return zlib.crc32(compact(model, sort_keys=False).encode())


def _guesses(model: Stored) -> Iterator[object]:
    """The model with its keys in each order that version 1 is likely to have written."""
    ordered = _in_order(model)
    if "schema" not in model:
        yield ordered
        return
    schema = ordered["schema"]
    settings = ordered["settings"]
    columns = [feature["name"] for feature in schema["features"]]
    for part in "cells", "values":
        ordered[part] = _by(ordered[part], [*columns, schema["name_column"]])
    if classes := schema["labels"]:
        sizes: Counter[str] = Counter(model["labels"])
        largest_first = sorted(classes, key=lambda key: (-sizes[classes[key]], classes[key]))
        schema["labels"] = _by(classes, largest_first[::-1])
    weights = settings["column_weights"]
    for order in columns, sorted(weights, key=lambda name: -weights[name]):
        settings["column_weights"] = _by(weights, order)
        yield ordered


def _in_order(value: Any) -> Any:
    if isinstance(value, list):
        return list(map(_in_order, value))
    if not isinstance(value, dict):
        return value
    return _by({key: _in_order(item) for key, item in value.items()}, _fields_of(value))


def _fields_of(record: Stored) -> list[str]:
    """The order of knnref's own fields, if they are this object's keys."""
    return next((order for order in map(str.split, _FIELDS) if record.keys() <= set(order)), [])


def _by(record: Stored, order: list[str]) -> Stored:
    return {**{key: record[key] for key in order if key in record}, **record}


def _has_keys_of_its_own(value: object) -> bool:
    """Whether any object in it has several keys that are not knnref's, and so may have moved."""
    if isinstance(value, dict):
        has_own = len(value) > 1 and not _fields_of(value)
        return has_own or _has_keys_of_its_own(list(value.values()))
    return isinstance(value, list) and any(map(_has_keys_of_its_own, value))
