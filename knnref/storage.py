"""Models as JSON files: saved whole or not at all, checked for damage, and never run as code.

A file is one object with `format`, `version`, `kind`, `crc32` and `model`. What JSON lacks is an
object with a single key that starts with `$`.

>>> print(json.dumps(_plain([(1, "a"), {2}, {3: 0.1}, math.inf])))
[{"$tuple": [1, "a"]}, {"$set": [2]}, {"$map": [[3, 0.1]]}, {"$float": "inf"}]
"""

from __future__ import annotations

import json
import math
import os
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from contextlib import contextmanager, suppress
from itertools import chain
from typing import Any, TextIO, TypeVar, Union

from .errors import InputError
from .inputs.cells import shown
from .inputs.order import sort_key

FORMAT = "knnref model"
VERSION = 2
_HEAD = 200  # Bytes in which the format must be named: room for indenting, and no long search.

Path = Union[str, "os.PathLike[str]"]
Stored = dict[str, Any]
T = TypeVar("T")

_ALWAYS_JSON = {str, int, bool, type(None)}
_NUMPY_SCALARS = ("bool", "int", "uint", "float", "str")
_TAGS: dict[str, Callable[[Any], object]] = {
    "$tuple": tuple,
    "$set": frozenset,
    "$map": dict,
    "$float": float,
}


def text_of(kind: str, model: Stored) -> str:
    """The content of a model's file."""
    body = _compact(_plain(model))
    head = {"format": FORMAT, "version": VERSION, "kind": kind, "crc32": zlib.crc32(body.encode())}
    opening = json.dumps(head).removesuffix("}")
    return f'{opening},\n"model":{body}}}\n'


def save(path: Path, kind: str, model: Stored) -> None:
    text = text_of(kind, model)
    with replacing(os.fspath(path)) as file:
        file.write(text)


def load(path: Path, build: Callable[[str, Stored], T]) -> T:
    """Check a model's file, and give what `build` makes of its kind and its content."""
    try:
        with open(path, "rb") as file:
            data = file.read()
    except OSError as error:
        raise InputError(f"{path}: {error.strerror or error}") from None
    if f'"{FORMAT}"'.encode() not in data[:_HEAD]:
        raise InputError(
            f"{path}: this is not a knnref model; make one with `save` or `knnref fit`"
        )
    try:
        stored = json.loads(data, object_hook=_untagged)
        refuse_later(stored["version"])
        if not _is_intact(data, stored["crc32"]):
            raise ValueError("it has changed since it was saved")
        return build(stored["kind"], stored["model"])
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError) as error:
        raise InputError(f"{path}: the model is damaged ({error}); save it again") from None


def refuse_later(version: int) -> None:
    if version > VERSION:
        raise InputError("a later release of knnref saved this model; upgrade to open it")


def _is_intact(data: bytes, crc32: object) -> bool:
    """Whether the model in a file still has the checksum that it was saved with."""
    _, _, rest = data.partition(b'"model":')
    body = rest.rstrip()[:-1]  # Without the brace that closes the file.
    if zlib.crc32(body) == crc32:
        return True
    # Indenting a file does no harm, but then its model must be written out again to be checked.
    return zlib.crc32(_compact(json.loads(data)["model"]).encode()) == crc32


def _compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"), allow_nan=False)


def _plain(value: object) -> object:
    """The value in JSON's own types."""
    if type(value) in _ALWAYS_JSON:
        return value
    if type(value) is float:
        return value if math.isfinite(value) else {"$float": repr(value)}
    if type(value) is list:
        return value if _is_json(value) else list(map(_plain, value))
    if type(value) is tuple:
        return {"$tuple": _plain(list(value))}
    if isinstance(value, Set):
        return {"$set": _plain(sorted(value, key=sort_key))}
    if isinstance(value, Mapping):
        if all(type(key) is str and not key.startswith("$") for key in value):
            return {key: _plain(item) for key, item in value.items()}
        return {"$map": [[_plain(key), _plain(item)] for key, item in value.items()]}
    if hasattr(value, "item") and type(value).__name__.startswith(_NUMPY_SCALARS):
        return _plain(value.item())
    what = "a function" if callable(value) else shown(value)
    raise InputError(
        f"JSON cannot hold {what}, so the model was not saved; use knnref's own metrics and "
        "weights, and labels that are text, numbers or tuples of them, or else pickle the model"
    )


def _is_json(items: list[Any]) -> bool:
    """Whether a list, or a list of lists, can be written as it is, which is much quicker."""
    is_table = set(map(type, items)) <= {list}
    cells = chain.from_iterable(items) if is_table else items
    others = [cell for cell in cells if type(cell) not in _ALWAYS_JSON]
    return set(map(type, others)) <= {float} and all(map(math.isfinite, others))


def _untagged(stored: Stored) -> object:
    tag = next(iter(stored), "")
    return _TAGS[tag](stored[tag]) if tag in _TAGS else stored


@contextmanager
def replacing(path: str, inputs: Iterable[str] = ()) -> Iterator[TextIO]:
    """Open a UTF-8 file that takes the place of `path` only if the block ends without an error."""
    if os.path.basename(path) in ("", ".", "..") or os.path.isdir(path):
        raise InputError(f"{path}: this names a folder; give the name of a file to write")
    exists = os.path.exists(path)
    if exists and any(os.path.exists(name) and os.path.samefile(name, path) for name in inputs):
        raise InputError(f"{path}: this is one of the inputs; write to another file")
    if exists and not (os.path.isfile(path) and os.access(path, os.W_OK)):
        raise InputError(f"{path}: this is not a file that can be replaced; write to another file")
    target = os.path.realpath(path)
    draft = os.path.join(os.path.dirname(target), f".knnref-{os.urandom(6).hex()}.tmp")
    try:
        with open(draft, "x", encoding="utf-8", newline="") as file:
            if exists:
                os.chmod(draft, os.stat(target).st_mode)
            yield file
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, target)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror or error}") from None
    finally:
        with suppress(OSError):
            os.remove(draft)
