"""Keep a function that is only being tried from doing harm. It stops slips, not malice."""

from __future__ import annotations

import os
import shutil
import sys
import tempfile
import weakref
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

_WRITING = os.O_WRONLY | os.O_RDWR
# Python's audit events, with how many of their first arguments are paths that get changed.
_CHANGES = {"os.remove": 1, "os.rmdir": 1, "os.mkdir": 1, "shutil.rmtree": 1, "os.rename": 2}
_REACHING_OUT = ("os.system", "subprocess.Popen", "socket.connect", "socket.getaddrinfo")

_confining: list[Path] = []  # The folder, while `confined` lasts. A hook cannot be removed.


class Scratch:
    """A new folder, which lasts until it is removed or this object is dropped."""

    def __init__(self) -> None:
        self.path = tempfile.mkdtemp(prefix="knnref-")
        self.remove = weakref.finalize(self, shutil.rmtree, self.path, ignore_errors=True)


@contextmanager
def working_in(folder: str) -> Iterator[None]:
    before = os.getcwd()
    os.chdir(folder)
    try:
        yield
    finally:
        os.chdir(before)


@contextmanager
def confined() -> Iterator[None]:
    """Refuse to change a file outside the working folder, to start a program, or to go online."""
    _install_hook()
    _confining.append(Path.cwd().resolve())
    try:
        yield
    finally:
        _confining.pop()


@cache
def _install_hook() -> None:
    sys.addaudithook(_audit)


def _audit(event: str, arguments: tuple[object, ...]) -> None:
    if not _confining:
        return
    if event in _REACHING_OUT:
        raise PermissionError(f"{event} is not allowed while the call is being found")
    paths = arguments[: _CHANGES.get(event, 0)]
    if event == "open" and isinstance(arguments[2], int) and arguments[2] & _WRITING:
        paths = arguments[:1]
    for path in paths:
        if isinstance(path, (str, bytes, os.PathLike)) and path != os.devnull:
            file = Path(os.fsdecode(path)).resolve()
            if not file.is_relative_to(_confining[-1]):
                raise PermissionError(f"{file} may not be changed while the call is being found")
