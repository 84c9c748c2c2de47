"""Decide how to read a table: its target, and the columns that count."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from itertools import combinations, compress
from numbers import Integral
from typing import Any

from ..errors import InputError
from .columns import read_column, truths_of
from .conventions import settled
from .features import Features
from .grouping import find_groups
from .roles import Roles, choose_features
from .schema import Schema, quantity_names
from .table import Table, one_or_more, quote
from .target import choose_target

SINGLY = "none"  # The group that holds no rows together.


def describe(
    table: Table,
    target: str | None,
    features: Iterable[str] = (),
    ignore: Iterable[str] = (),
    categorical: Iterable[str] = (),
    numeric: Iterable[str] = (),
    task: str | None = None,
    note: Callable[[str], None] = lambda text: None,
    *,
    text: Iterable[str] = (),
    try_text: bool = False,
    id: str | None = None,
    group: str | None = None,
    time: str | None = None,
) -> tuple[Schema, Features, list[Any]]:
    """Decide how to read a table. Returns that, the rows' features and their answers.

    Rows that are blank throughout are left out. `note` hears of each decision. With `try_text`,
    every column of phrases is a feature. Unless a `group` or a `time` is given, an id that repeats
    is the group.
    """
    if not len(table):
        raise InputError(f"{table.source}: there are no rows; pass one or more")
    table = _without_blank_rows(table)
    for decision in table.notes:
        note(decision)
    asked = resolve(table, features)
    ignored = resolve(table, ignore)
    table = settled(table, _candidates(table, asked, ignored, [target, time]))
    categories = resolve(table, categorical)
    numbers = resolve(table, numeric)
    texts = resolve(table, text)
    _refuse_two_kinds({"--categorical": categories, "--numeric": numbers, "--text": texts})
    reading = labels = None
    if target is not None:
        target = table.name_of(target)
        column, labels = choose_target(
            table, target, task, target in categories, target in numbers, note
        )
        reading = column.reading
    id_column = _one_column(table, id, target, "--id")
    time_column = _one_column(table, time, target, "--time")
    singly = group == SINGLY and table.find(SINGLY) is None
    group_column = None if singly else _one_column(table, group, target, "--group")
    nested = []
    if target is not None and group is None and time is None:
        nested = find_groups(table, target, id_column)
        group_column = nested[0] if nested else None
    ids = [id_column, group_column, *nested]
    roles = Roles(target, asked, ignored, categories, numbers, texts, ids, try_text)
    chosen = choose_features(table, roles, note)
    chosen = chosen._replace(name_column=id_column or chosen.name_column)
    chosen = _read_alone(chosen, [target if labels is None else None, time_column])
    table = chosen.table
    names = table.names
    if not (table.dialect.header or any(table.columns[-1]) or names[-1] in chosen.names):
        names = names[:-1]  # No column, but a stray delimiter that new rows need not have.
    schema = Schema(
        names=names,
        dialect=table.dialect,
        features=[column.reading for column in chosen.columns],
        name_column=chosen.name_column,
        target=reading,
        labels=labels,
        id_column=id_column,
        group_column=group_column,
        time_column=time_column,
        truths=truths_of(chosen.columns),
    )
    return schema, chosen, schema.answers(table)


def _read_alone(features: Features, others: Iterable[str | None]) -> Features:
    """The features as they read when only they and these `others` settle the conventions."""
    table = settled(features.table, [*quantity_names(features.columns), *filter(None, others)])
    if table.dialect == features.table.dialect:
        return features
    truths = truths_of(features.columns)
    columns = [
        read_column(table, column.name, like=column, truths=truths.get(column.name, ()))
        for column in features.columns
    ]
    return features._replace(table=table, columns=columns)


def _refuse_two_kinds(named: dict[str, list[str]]) -> None:
    for one, other in combinations(named, 2):
        if both := [name for name in named[one] if name in named[other]]:
            raise InputError(f"{quote(both[0])} is named in both {one} and {other}; choose one")


def _one_column(table: Table, name: object, target: str | None, flag: str) -> str | None:
    if name is None:
        return None
    found = table.name_of(str(name))
    if found == target:
        raise InputError(f"the target {quote(found)} cannot also be {flag}; name another column")
    return found


def _without_blank_rows(table: Table) -> Table:
    """If every row is blank one stays, so that the error can say which column is empty."""
    if "" not in table.columns[0]:
        return table
    filled = list(compress(range(len(table)), map(any, zip(*table.columns))))
    return table if len(filled) == len(table) else table.take(filled or [0])


def _candidates(
    table: Table, asked: list[str], ignored: list[str], others: list[str | None]
) -> list[str]:
    """The columns that may become features, and the `others` that are named."""
    excluded = {*ignored, *(() if asked else table.unnamed)}
    named = [str(name) for name in others if name is not None]
    return [name for name in asked or table.names if name not in excluded] + named


def resolve(table: Table, names: object) -> list[str]:
    """The table's own spelling of each name. "a,b" lists two, and "2-4" is a range of positions.

    An integer is a name if columns are named by numbers, and otherwise an index from 0.
    """
    found: list[str] = []
    by_index = not any(name.isdecimal() and name not in table.unnamed for name in table.names)
    for given in one_or_more(names):
        name = str(given)
        if isinstance(given, Integral) and by_index:
            found.append(_name_at(table, int(given)))
            continue
        span = re.fullmatch(r"(\d{1,5})-(\d{1,5})", name)
        unknown = table.find(name) is None
        if unknown and "," in name:
            found += resolve(table, name.split(","))
        elif unknown and span and 0 < int(span[1]) <= int(span[2]) <= len(table.names):
            found += table.names[int(span[1]) - 1 : int(span[2])]
        else:
            found.append(table.name_of(name))
    return list(dict.fromkeys(found))


def _name_at(table: Table, index: int) -> str:
    width = len(table.names)
    if not -width <= index < width:
        raise InputError(
            f"{table.source}: there is no column {index}; give a name, or 0 to {width - 1}"
        )
    return table.names[index]
