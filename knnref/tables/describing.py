"""Decide how to read a table: its target, and the columns that count."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from itertools import compress
from typing import Any

from ..errors import InputError
from .features import Features, choose_features
from .schema import Schema
from .table import Table, quote
from .target import choose_target


def describe(
    table: Table,
    target: str | None,
    features: Iterable[str] = (),
    ignore: Iterable[str] = (),
    categorical: Iterable[str] = (),
    numeric: Iterable[str] = (),
    task: str | None = None,
    note: Callable[[str], None] = lambda text: None,
) -> tuple[Schema, Features, list[Any]]:
    """Decide how to read a table. Returns that, the rows' features and their answers.

    Rows that are blank throughout are left out. `note` hears of each decision.
    """
    if not len(table):
        raise InputError(f"{table.source}: there are no rows; pass one or more")
    table = _without_blank_rows(table)
    for text in table.notes:
        note(text)
    asked = resolve(table, features)
    ignored = resolve(table, ignore)
    categories = resolve(table, categorical)
    numbers = resolve(table, numeric)
    both = [name for name in categories if name in numbers]
    if both:
        raise InputError(
            f"{quote(both[0])} is named in both --categorical and --numeric; choose one"
        )
    reading = labels = None
    if target is not None:
        target = table.names[table.index(target)]
        column, labels = choose_target(
            table, target, task, target in categories, target in numbers, note
        )
        reading = column.reading
    chosen = choose_features(table, target, asked, ignored, categories, numbers, note)
    readings = [column.reading for column in chosen.columns]
    names = table.names
    if not (table.dialect.header or any(table.columns[-1]) or names[-1] in chosen.names):
        names = names[:-1]  # No column, but a stray delimiter that new rows need not have.
    schema = Schema(names, table.dialect, readings, chosen.name_column, reading, labels)
    return schema, chosen, schema.answers(table)


def _without_blank_rows(table: Table) -> Table:
    """If every row is blank one stays, so that the error can say which column is empty."""
    if "" not in table.columns[0]:
        return table
    filled = list(compress(range(len(table)), map(any, zip(*table.columns))))
    return table if len(filled) == len(table) else table.take(filled or [0])


def resolve(table: Table, names: Iterable[str]) -> list[str]:
    """The table's own spelling of each name. "a,b" lists two, and "2-4" is a range of positions."""
    found: list[str] = []
    for name in [names] if isinstance(names, str) else names:
        span = re.fullmatch(r"(\d{1,5})-(\d{1,5})", name)
        unknown = table.find(name) is None
        if unknown and "," in name:
            found += resolve(table, name.split(","))
        elif unknown and span and 0 < int(span[1]) <= int(span[2]) <= len(table.names):
            found += table.names[int(span[1]) - 1 : int(span[2])]
        else:
            found.append(table.names[table.index(name)])
    return list(dict.fromkeys(found))
