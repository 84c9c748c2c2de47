"""The columns that say which rows belong together, and which came first, as plain numbers."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

from ..errors import InputError
from .columns import read_column
from .roles import is_id_name
from .table import Table, name_key, quote

_PERSON = (
    r"(subj|patient|participant|person|individual|speaker|user(name)?|customer|client|email)"
    r"(id|no|number|#|name|email)?|emailaddress|pid|uid|mrn|subject(id|no|number|#)"
)
_FEWEST_PEOPLE = 5
_FEWEST_GROUPS = 20  # Any other id with fewer values, such as that of ten shops, is a category.
_SPACES_IN_PROSE = 2  # A subject may be a person, or the line above a letter.
_OFTEN = 0.9  # An id with more values than this share of its rows repeats only by accident.


def find_groups(table: Table, target: str, id_column: str | None) -> list[str]:
    """The finest id that has many values and repeats, with any that it lies within, coarsest first.

    So visits lie within patients, and the patient is the group.
    """
    ids = {}
    for name in sorted(table.names) if len(table.names) > 2 else ():
        is_person = re.fullmatch(_PERSON, name_key(name))
        is_id = is_person or name == id_column or is_id_name(name) or name_key(name) == "subject"
        if is_id and name != target and table.names.count(name) == 1:
            values = _ids(table, name)
            if _repeats(values, _FEWEST_PEOPLE if is_person else _FEWEST_GROUPS):
                ids[name] = values
    if not ids:
        return []
    sizes = {name: len(set(values)) for name, values in ids.items()}
    finest = max(ids, key=lambda name: (sizes[name] <= _OFTEN * len(table), sizes[name]))
    around = [name for name in ids if len(set(zip(ids[finest], ids[name]))) == sizes[finest]]
    return sorted(around, key=sizes.__getitem__)


def _repeats(values: list[str | None], fewest: int) -> bool:
    """Whether there are so many ids, some more than once, and none a measurement or a phrase."""
    filled = [value for value in values if value is not None]
    distinct = set(filled)
    measured = any(re.fullmatch(r"-?\d*[.,]\d+", value) for value in distinct)
    worded = 2 * sum(value.count(" ") >= _SPACES_IN_PROSE for value in distinct) > len(distinct)
    return fewest <= len(distinct) < len(filled) and not (measured or worded)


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
