"""The columns that say which rows belong together, and which came first, as plain numbers."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

from ..errors import InputError
from .columns import read_column
from .roles import is_id_name
from .table import Table, name_key, quote

_PERSON = r"(subject|patient|participant|person|individual|speaker)#?"
_FEWEST_GROUPS = 20  # An id with fewer values, such as that of five shops, is a category.
_OFTEN = 0.9  # An id with more values than this share of its rows repeats only by accident.


def find_group(table: Table, target: str, id_column: str | None) -> str | None:
    """The id that has many values and repeats. Of several, the finest that repeats often."""
    sizes = {}
    for name in table.names if len(table.names) > 2 else ():
        is_id = name == id_column or is_id_name(name) or re.fullmatch(_PERSON, name_key(name))
        if is_id and name != target and table.names.count(name) == 1:
            ids = [value for value in _ids(table, name) if value is not None]
            distinct = set(ids)
            measured = any(re.fullmatch(r"-?\d*[.,]\d+", value) for value in distinct)
            if _FEWEST_GROUPS <= len(distinct) < len(ids) and not measured:
                sizes[name] = len(distinct) <= _OFTEN * len(ids), len(distinct)
    return max(sorted(sizes), key=sizes.__getitem__, default=None)


def group_numbers(table: Table, name: str, named: bool) -> list[int]:
    """A number for each row's group. A gap is a group of one, unless the caller `named` this."""
    ids = _ids(table, name)
    if named:
        _refuse_gaps(table, name, ids, "--group")
    return [len(ids) + row if rank < 0 else rank for row, rank in enumerate(ranks(ids))]


def time_numbers(table: Table, name: str) -> list[int]:
    """Each row's place in time. Rows of one moment have the same."""
    column = read_column(table, name)
    if column.kind in ("text", "tick"):
        raise InputError(
            f"{table.source}: {quote(name)} holds neither dates nor numbers, so it cannot put the "
            "rows in order; name another column in --time"
        )
    _refuse_gaps(table, name, column.values, "--time")
    return ranks(column.values)


def _ids(table: Table, name: str) -> list[str | None]:
    return read_column(table, name, text=True).values


def ranks(values: Sequence[Any]) -> list[int]:
    """Each value's place among the distinct ones, or -1 for a gap."""
    places = {value: place for place, value in enumerate(sorted(set(values) - {None}))}
    return [places.get(value, -1) for value in values]


def _refuse_gaps(table: Table, name: str, values: Sequence[object], flag: str) -> None:
    if None in values:
        problem = f"is a gap, and {flag} needs a value in every row; fill it in, or delete the row"
        raise table.fault(values.index(None), table.index(name), problem)
