"""The lines of a file, of a gzipped file, of standard input or of an embedded table."""

from __future__ import annotations

import codecs
import io
import os
import re
import sys
import zlib
from collections.abc import Generator
from contextlib import ExitStack
from functools import partial
from typing import TextIO, cast

from ..errors import InputError

MAX_LINE = 1_000_000  # Characters. More would let a file without line breaks fill the memory.

_HEAD = 1 << 16  # Bytes that are searched for the signs of another format, and buffered.
_GZIP = b"\x1f\x8b"
_FORMATS = {
    "an xlsx workbook or another zip archive": rb"PK\x03\x04",
    "an xls workbook": rb"\xd0\xcf\x11\xe0",
    "a Parquet file": rb"PAR1\x15",
    "an Arrow or Feather file": rb"ARROW1\0",
    "a bzip2 or xz archive": rb"BZh\d1AY|\xfd7zXZ",
    "an SQLite database": rb"SQLite format",
    "JSON": rb'\s*(\[\s*[\[{]|\{\s*")',
    "ARFF": rb"(?i)(\s|%[^\n]*\n)*@relation\s",
    "XML or HTML": rb"(?i)\s*<(\?xml|!doctype|html|table)",
}


def source_name(path: str) -> str:
    return "standard input" if path == "-" else path


def read_lines(path: str, encoding: str) -> Generator[str, None, None]:
    source = source_name(path)
    try:
        with ExitStack() as stack:
            file = _open(path, encoding, stack)
            lines = iter(partial(file.readline, MAX_LINE + 1), "")  # Up to the end of the file.
            for number, line in enumerate(lines, 1):
                if len(line) > MAX_LINE:
                    raise InputError(f"{source}, line {number}: more than {MAX_LINE:,} characters")
                if "\0" in line:
                    raise InputError(
                        f"{source}, line {number}: a NUL character, so this is not {encoding} "
                        "text; save it as CSV, or name its encoding with --encoding"
                    )
                yield line
    except UnicodeError:
        raise InputError(
            f"{source}: this is not {encoding} text; save it as CSV UTF-8, or name its encoding, "
            "as in --encoding cp1252 or --encoding utf-16"
        ) from None
    except LookupError:
        raise InputError(f"there is no text encoding called {encoding!r}") from None
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"{source}: {getattr(error, 'strerror', None) or error}") from None


def _open(path: str, encoding: str, stack: ExitStack) -> TextIO:
    if path != "-" and not os.path.isfile(path):
        from .. import datasets

        if path in datasets.NAMES:
            return io.StringIO(datasets.text_of_table(path))
    if path == "-" and sys.stdin is None:
        raise InputError("standard input is closed; name a file")
    raw = cast(io.RawIOBase, sys.stdin.buffer) if path == "-" else io.FileIO(path)
    file = stack.enter_context(io.BufferedReader(raw, _HEAD))
    if codecs.lookup(encoding).name == "utf-8":
        encoding = "utf-8-sig"
    if file.peek().startswith(_GZIP):
        import gzip

        unzipped = stack.enter_context(gzip.GzipFile(fileobj=file))
        _refuse_formats(path, unzipped.peek(_HEAD))
        return stack.enter_context(io.TextIOWrapper(unzipped, encoding, newline=""))
    _refuse_formats(path, file.peek())
    return stack.enter_context(io.TextIOWrapper(file, encoding, newline=""))


def _refuse_formats(path: str, head: bytes) -> None:
    for name, start in _FORMATS.items():
        if re.match(start, head.removeprefix(codecs.BOM_UTF8)):
            raise InputError(f"{source_name(path)}: this is {name}, not CSV; save its table as CSV")
