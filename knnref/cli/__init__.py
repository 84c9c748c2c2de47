"""The `knnref` command: a thin layer on `knnref.workflow`."""

from __future__ import annotations

import io
import os
import sys
from collections.abc import Sequence

from ..errors import InputError
from ..text import printable
from .arguments import parser


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command and return its exit status: 0, 1 for bad input, or 2 for bad arguments."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A file or a pipe gets UTF-8, so that no label is lost. A terminal shows what it can.
        encoding = None if sys.stdout.isatty() else "utf-8"
        sys.stdout.reconfigure(encoding=encoding, errors="backslashreplace")
    try:
        status = _run(argv)
        sys.stdout.flush()
        return status
    except KeyboardInterrupt:
        return 130
    except InputError as error:
        return _fail(str(error))
    except MemoryError:
        return _fail("out of memory; use fewer rows or columns")
    except OSError as error:
        # Python flushes standard output once more as it exits, which would fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141 if isinstance(error, BrokenPipeError) else _fail(error.strerror or str(error))


def _run(argv: Sequence[str] | None) -> int:
    try:
        arguments = parser().parse_args(argv)
    except SystemExit as stop:
        return int(stop.code or 0)
    # Each command loads only what it needs.
    if arguments.command == "demo":
        from ..demo import main as demo

        demo()
    else:
        from .commands import run

        run(arguments)
    return 0


def _fail(message: str) -> int:
    print(f"knnref: error: {printable(message)}", file=sys.stderr)
    return 1
