"""Write a file whole, or not at all."""

from __future__ import annotations

import io
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import TextIO

from ..errors import InputError

_GZIP_LEVEL = 6  # That of the gzip program. A higher one takes far longer, and saves little.


@contextmanager
def replacing(path: str, inputs: Iterable[str] = ()) -> Iterator[TextIO]:
    """Open a UTF-8 file that takes the place of `path` only if the block ends without an error.

    If the name ends in `.gz`, the file is gzipped.
    """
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
        with open(draft, "xb", buffering=0) as file:
            if exists:
                os.chmod(draft, os.stat(target).st_mode)
            with _text_into(file.fileno(), gzipped=path.lower().endswith(".gz")) as text:
                yield text
            os.fsync(file.fileno())
        os.replace(draft, target)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror or error}") from None
    finally:
        with suppress(OSError):
            os.remove(draft)


@contextmanager
def _text_into(descriptor: int, gzipped: bool) -> Iterator[TextIO]:
    """At the end, all of the text has reached the descriptor, which stays open."""
    with open(descriptor, "wb", closefd=False) as file:
        sink: io.BufferedWriter | GzipFile = file
        if gzipped:
            from gzip import GzipFile

            # With no name and no time in it, the same content gives the same file.
            sink = GzipFile("", "wb", _GZIP_LEVEL, file, mtime=0)
        with io.TextIOWrapper(sink, encoding="utf-8", newline="") as text:
            yield text
