"""The `knnref` command: a thin layer on `knnref.workflow`."""

from __future__ import annotations

import errno
import io
import os
import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from importlib import import_module

from ..display import printable
from ..errors import InputError
from .arguments import parser
from .files import advice

# A shell reports a process that a signal ended as this status plus the signal's number.
_SIGNALLED = 128
_SIGPIPE = 13  # Windows has no `signal.SIGPIPE`.


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command and return its exit status: 0, 1 for bad input, or 2 for bad arguments."""
    if sys.stdout is None:  # Closed before the start, which is a pipe that nobody reads.
        reader, writer = os.pipe()
        os.close(reader)
        sys.stdout = os.fdopen(writer, "w")
    sys.stderr = sys.stderr or io.StringIO()
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A file or a pipe gets UTF-8, so that no label is lost. A terminal shows what it can.
        encoding = None if sys.stdout.isatty() else "utf-8"
        sys.stdout.reconfigure(encoding=encoding, errors="backslashreplace")
    try:
        with _stopping_cleanly():
            status = _run(argv)
            sys.stdout.flush()
        return status
    except KeyboardInterrupt as stop:
        number: int = stop.args[0] if stop.args else signal.SIGINT
        return _SIGNALLED + number
    except MemoryError:
        return _fail("out of memory; use fewer rows or columns")
    except OSError as error:
        # Python flushes standard output once more as it exits, which would fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if _is_closed_pipe(error):
            return _SIGNALLED + _SIGPIPE
        return _fail(error.strerror or str(error))


def _is_closed_pipe(error: OSError) -> bool:
    """Windows reports one as an invalid argument. It names the file if a path was at fault."""
    as_on_windows = error.errno == errno.EINVAL and error.filename is None
    return isinstance(error, BrokenPipeError) or (sys.platform == "win32" and as_on_windows)


@contextmanager
def _stopping_cleanly() -> Iterator[None]:
    """Treat `kill` and a closed terminal as Ctrl-C, so that workers end and drafts are removed."""
    command = os.getpid()
    received = []

    def stop(number: int, frame: object) -> None:
        if os.getpid() != command:  # A forked worker inherits this handler.
            os._exit(_SIGNALLED + number)
        received.append(number)
        raise KeyboardInterrupt

    with ExitStack() as stack:
        for number in signal.SIGINT, signal.SIGTERM, getattr(signal, "SIGHUP", signal.SIGTERM):
            if signal.getsignal(number) in (signal.SIG_DFL, signal.default_int_handler):
                with suppress(ValueError):  # Only the main thread may set a handler.
                    previous = signal.signal(number, stop)
                    stack.callback(signal.signal, number, previous)
        try:
            yield
        finally:
            if received:  # Whatever else went wrong on the way out came of being interrupted.
                raise KeyboardInterrupt(received[0])


def _run(argv: Sequence[str] | None) -> int:
    try:
        arguments = parser().parse_args(argv)
    except SystemExit as stop:
        return int(stop.code or 0)
    # Each command loads only what it needs.
    if arguments.command == "demo":
        from .demo import main as demo

        demo()
        return 0
    module = arguments.command if arguments.command in ("check", "explore") else "commands"
    try:
        status: int | None = import_module(f".{module}", __name__).run(arguments)
    except InputError as error:
        return _fail(advice(error.with_flags or str(error), arguments))
    return status or 0


def _fail(message: str) -> int:
    print(f"knnref: error: {printable(message)}", file=sys.stderr)
    return 1
