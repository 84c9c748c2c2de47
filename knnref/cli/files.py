"""The flags that say how files are written, and the opening of those files."""

from __future__ import annotations

import os
import re
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from typing import TextIO

from ..errors import InputError
from ..storage import replacing
from ..tables import Dialect, Table, read_chunks, read_table
from ..tables.opening import source_name
from ..tables.table import Like

# The flags that can differ between two files: a name, its value or its choices, and its help.
_FLAGS = (
    ("encoding", "NAME", None, "such as cp1252 (default: utf-8)"),
    ("delimiter", "CHARACTER", None, "what parts the cells: a character, tab or space"),
    ("header", "LINE", None, "the first table's header line, or 0 for none"),
    ("decimal", None, ("point", "comma"), "how to read 1,234 and 1.234"),
    ("dates", None, ("dmy", "mdy"), "how to read 01/02/2024"),
)
_SPELT = {"tab": "\t", "\\t": "\t", "space": " ", "point": ".", "comma": ","}
_OTHER_FORMATS = r"\.(png|jpe?g|gif|webp|bmp|tiff?|pdf|eps|xlsx?|ods|parquet|feather|zip)"


def add_file_flags(command: ArgumentParser, second: bool = False) -> None:
    """Add the flags, and for a command that reads a `second` table, those for that one alone."""
    add = command.add_argument_group("the files").add_argument

    def add_flags(prefix: str) -> None:
        for name, value, choices, purpose in _FLAGS:
            add(
                f"--{prefix}{name}",
                metavar=value,
                choices=choices,
                type=int if name == "header" else str,
                help=f"--{name} for the new rows alone" if prefix else purpose,
            )

    add_flags("")
    purpose = "one more mark of a gap; with none, only a blank is one"
    add("--missing", action="append", metavar="VALUE", help=purpose)
    add("--keep-case", action="store_true", help="count a and A as two categories")
    if second:
        add_flags("new-")


def dialect(arguments: Namespace, new: bool = False) -> Dialect:
    """What the flags say about the first table, or about the `new` rows."""
    given = vars(arguments)

    def flag(name: str) -> str | None:
        own = given.get(f"new_{name}") if new else None
        value: str | None = own or given[name]
        return None if value is None else _SPELT.get(value, value)

    return Dialect(
        encoding=flag("encoding") or "utf-8",
        delimiter=flag("delimiter"),
        header=given.get("new_header" if new else "header"),
        decimal=flag("decimal"),
        dates=flag("dates"),
        keep_case=arguments.keep_case,
        missing=tuple(arguments.missing or ()),
    )


def open_train(arguments: Namespace, path: str, target: str | None) -> Table:
    if path == "-" and _second(arguments) == "-":
        raise InputError("standard input can be read only once; name a file for one of the tables")
    return read_table(path, dialect(arguments), [target] if target else [])


def open_new(arguments: Namespace, path: str, like: Like) -> Iterator[Table]:
    flags = dialect(arguments, new=True)
    # One file is written in one way, and a stored model leaves --header nothing else to mean.
    if flags.header is None and (path == arguments.train or not isinstance(like, Table)):
        flags = flags._replace(header=arguments.header)
    return read_chunks(path, flags, like)


def destination(arguments: Namespace) -> AbstractContextManager[TextIO]:
    """Standard output, or the file that -o names, which is replaced whole or not at all."""
    path = arguments.output
    if path in (None, "-"):
        return nullcontext(sys.stdout)
    _, extension = os.path.splitext(path.lower().removesuffix(".gz"))
    if other := re.fullmatch(_OTHER_FORMATS, extension):
        formats = {"plot": "SVG", "explore": "HTML", "fit": "JSON", "predict": "CSV"}
        json = getattr(arguments, "json", False)
        written = "JSON" if json else formats.get(arguments.command, "text")
        suffix = "txt" if written == "text" else written.lower()
        raise InputError(
            f"{path}: {arguments.command} writes {written}, not {other[1].upper()}; "
            f"end the name in .{suffix}"
        )
    inputs = filter(None, [arguments.train, _second(arguments)])
    return replacing(path, ["/dev/stdin" if name == "-" else name for name in inputs])


def advice(message: str, arguments: Namespace) -> str:
    """The message, and if it advises a flag for the new rows, the flag for those alone."""
    second = _second(arguments)
    names = "|".join(name for name, *_ in _FLAGS)
    flag = re.search(f"--({names})", message)
    if flag and second and second != arguments.train and message.startswith(source_name(second)):
        return f"{message} (--new-{flag[1]} is for this file alone)"
    return message


def _second(arguments: Namespace) -> str | None:
    return getattr(arguments, "new", None) or getattr(arguments, "test", None)
