"""A model's file is one JSON object, with `format`, `version`, `kind`, `crc32` and `model`.

The checksum is that of `model` as `values.compact` writes it, so a file still opens after another
program has indented it or sorted its keys. It may also be gzipped.
"""

from __future__ import annotations

import json
import os
import zlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import TypeVar, Union

from ..errors import InputError
from .values import Stored, pieces, plain, untagged
from .writing import replacing

FORMAT = "knnref model"
VERSION = 2
_GZIP = b"\x1f\x8b"
_BEFORE_MODEL = '"model":'
_STRIDE = 2**16  # Characters that are copied at once for a checksum: memory against time.

Path = Union[str, "os.PathLike[str]"]
T = TypeVar("T")


def text_of(kind: str, model: Stored) -> str:
    """The content of a model's file."""
    return "".join(_pieces_of(kind, model))


def save(path: Path, kind: str, model: Stored) -> None:
    text = _pieces_of(kind, model)
    with replacing(os.fspath(path)) as file:
        file.writelines(text)


def _pieces_of(kind: str, model: Stored) -> list[str]:
    body = list(pieces(plain(model)))
    head = {"format": FORMAT, "version": VERSION, "kind": kind, "crc32": _checksum(body)}
    opening = json.dumps(head).removesuffix("}")
    return [opening, ",\n", _BEFORE_MODEL, *body, "}\n"]


def load(path: Path, build: Callable[[str, Stored], T]) -> T:
    """Check a model's file, and give what `build` makes of its kind and its content.

    A checksum shows only that a file is as it was written. Its content may still be impossible,
    so whatever goes wrong in `build` is blamed on the file too.
    """
    try:
        stored = _checked(path)
        return build(stored["kind"], stored["model"])
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    except (MemoryError, Warning):
        raise
    except Exception as error:
        if isinstance(error, OSError) and error.strerror:
            raise InputError(f"{path}: {error.strerror}") from None
        raise InputError(f"{path}: the model is damaged ({error}); save it again") from error


def refuse_later(version: int) -> None:
    if version > VERSION:
        raise InputError("a later release of knnref saved this model; upgrade to open it")


def holds_json(path: Path) -> bool:
    """Whether a file starts as a model's does."""
    with suppress(OSError, EOFError, zlib.error):
        return _read(path, 1) == b"{"
    return False


def _read(path: Path, size: int = -1) -> bytes:
    with open(path, "rb") as file:
        if not file.peek().startswith(_GZIP):
            return file.read(size)
        import gzip

        with gzip.open(file) as unzipped:
            return unzipped.read(size)


def _checked(path: Path) -> Stored:
    data = _read(path)
    if f'"{FORMAT}"'.encode() not in data:
        raise InputError("this is not a knnref model; make one with `save` or `knnref fit`")
    text = data.decode("utf-8-sig")
    del data  # It is as large as the model, which is about to be made.
    stored: Stored = json.loads(text, object_hook=untagged)
    refuse_later(stored["version"])
    if _checksum(_model_as_written(text)) == stored["crc32"]:
        return stored
    # Another program may have laid the file out anew, so write its model as knnref would.
    again = json.loads(text)
    if stored["version"] == 1:
        from . import version_1

        version_1.check(path, again)
    elif _checksum(pieces(again["model"])) != stored["crc32"]:
        raise ValueError("it has changed since it was saved")
    return stored


def _model_as_written(text: str) -> Iterable[str]:
    first = text.find(_BEFORE_MODEL) + len(_BEFORE_MODEL)
    end = text.rfind("}")
    return (text[start : min(start + _STRIDE, end)] for start in range(first, end, _STRIDE))


def _checksum(text: Iterable[str]) -> int:
    crc32 = 0
    for piece in text:
        crc32 = zlib.crc32(piece.encode(), crc32)
    return crc32
