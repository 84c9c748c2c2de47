"""Python's values as JSON's, and back. What JSON lacks is an object with one key, such as `$set`.

>>> print(*pieces(plain([(1, "a"), {2}, {3: 0.1}, math.inf, array("f", [1, 2])])), sep="")
[{"$tuple":[1,"a"]},{"$set":[2]},{"$map":[[3,0.1]]},{"$float":"inf"},{"$float32":"AACAPwAAAEA="}]

An array is its little-endian bytes in base64. So is a long list of floats, if that is shorter:
`$list` then marks it, and NaN stands for `None`.

JSON's objects have no order, so a dict is written with its keys sorted. Where the order matters,
store an `OrderedDict`, which is written as a `$map`.
"""

from __future__ import annotations

import binascii
import json
import math
import sys
from array import array
from collections import OrderedDict
from collections.abc import Callable, Iterator, Mapping, Set
from functools import partial
from itertools import chain
from typing import Any

from ..errors import InputError
from ..inputs.cells import shown
from ..inputs.order import sort_key

Stored = dict[str, Any]

LONG = 1000  # Floats. A shorter list stays readable, whatever room that takes.
_BATCH = 100  # Items of a list that are written at once: memory against time.
_ALWAYS_JSON = {str, int, bool, type(None)}
_NUMPY_SCALARS = ("bool", "int", "uint", "float", "str")
_ARRAY_TAGS = {"B": "$uint8", "f": "$float32", "d": "$float64"}

# Writing


def plain(value: object) -> object:
    """The value in JSON's own types, but for arrays, which wait for `pieces`."""
    if type(value) in _ALWAYS_JSON:
        return value
    if type(value) is array and value.typecode in _ARRAY_TAGS:
        return value
    if type(value) is float:
        return value if math.isfinite(value) else {"$float": repr(value)}
    if type(value) is list:
        if not _is_json(value):
            return list(map(plain, value))
        return _shortest(value)
    if type(value) is tuple:
        return {"$tuple": plain(list(value))}
    if isinstance(value, Set):
        return {"$set": plain(sorted(value, key=sort_key))}
    if isinstance(value, Mapping):
        are_names = all(type(key) is str and not key.startswith("$") for key in value)
        if are_names and not isinstance(value, OrderedDict):
            return {key: plain(item) for key, item in value.items()}
        return {"$map": [[plain(key), plain(item)] for key, item in value.items()]}
    if hasattr(value, "item") and type(value).__name__.startswith(_NUMPY_SCALARS):
        return plain(value.item())
    what = "a function" if callable(value) else shown(value)
    raise InputError(
        f"JSON cannot hold {what}, so the model was not saved; use knnref's own metrics and "
        "weights, and labels that are text, numbers or tuples of them, or else pickle the model"
    )


def _is_json(items: list[Any]) -> bool:
    """Whether a list, or a list of short lists, can be written as it is, which is much quicker."""
    is_table = set(map(type, items)) == {list} and max(map(len, items)) < LONG
    cells = chain.from_iterable(items) if is_table else items
    others = [cell for cell in cells if type(cell) not in _ALWAYS_JSON]
    return set(map(type, others)) <= {float} and all(map(math.isfinite, others))


def _shortest(items: list[Any]) -> object:
    """A long list of floats and gaps as an array, unless a sample of it is shorter as text."""
    if len(items) < LONG or not set(map(type, items)) <= {float, type(None)}:
        return items
    numbers = array("d", [math.nan if item is None else item for item in items])
    singles = array("f", numbers)
    if array("d", singles).tobytes() == numbers.tobytes():
        numbers = singles
    sample = slice(None, None, len(items) // LONG)
    is_shorter = len(compact(numbers[sample])) < len(compact(items[sample]))
    return {"$list": numbers} if is_shorter else items


def pieces(value: object) -> Iterator[str]:
    """`compact(value)` a little at a time, so that a large model needs little memory."""
    if isinstance(value, dict):
        yield "{"
        for place, key in enumerate(sorted(value)):
            yield f"{',' if place else ''}{compact(key)}:"
            yield from pieces(value[key])
        yield "}"
    elif isinstance(value, list):
        yield "["
        for start in range(0, len(value), _BATCH):
            yield ("," if start else "") + compact(value[start : start + _BATCH])[1:-1]
        yield "]"
    else:
        yield compact(value)


def compact(value: object, sort_keys: bool = True) -> str:
    """A plain value as ASCII text, with no spaces between its parts."""
    return json.dumps(
        value, separators=(",", ":"), allow_nan=False, sort_keys=sort_keys, default=_tagged
    )


def _tagged(numbers: array[Any]) -> Stored:
    text = binascii.b2a_base64(_little_endian(numbers).tobytes(), newline=False).decode()
    return {_ARRAY_TAGS[numbers.typecode]: text}


def _little_endian(numbers: array[Any]) -> array[Any]:
    """From this machine's order of bytes to the file's, or back."""
    if sys.byteorder == "big":
        numbers = numbers[:]
        numbers.byteswap()
    return numbers


# Reading


def _array(typecode: str, text: str) -> array[Any]:
    return _little_endian(array(typecode, binascii.a2b_base64(text)))


def _with_gaps(numbers: array[float]) -> list[float | None]:
    return [None if math.isnan(number) else number for number in numbers]


_TAGS: dict[str, Callable[[Any], object]] = {
    "$tuple": tuple,
    "$set": frozenset,
    "$map": dict,
    "$float": float,
    "$list": _with_gaps,
    **{tag: partial(_array, typecode) for typecode, tag in _ARRAY_TAGS.items()},
}


def untagged(stored: Stored) -> object:
    """What an object of JSON stands for."""
    tag = next(iter(stored), "")
    return _TAGS[tag](stored[tag]) if tag in _TAGS else stored
