"""Send a line to the kNN and wait for its reply, but not for ever.

The wait happens in a thread and needs no signal, so it works on every operating system.
"""

from __future__ import annotations

import json
import os
import queue
import signal
import subprocess
import sys
import threading
import warnings
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Protocol

from .calls import Crash, LoadError
from .worker import Worker

_LONGEST_LINE = 2**24  # Bytes. The longest right reply has a few thousand.
_LAST_WORDS = 1.0  # Seconds to wait for a program that has closed its output to end.


class Channel(Protocol):
    def exchange(self, line: str, seconds: float) -> str:
        """The reply to a line, or for "" the greeting. Raises `TimeoutError` or `Crash`."""

    def close(self) -> None: ...


class Program:
    """A child process."""

    def __init__(self, command: str | Sequence[str]) -> None:
        pipe = subprocess.PIPE
        try:
            self._process = subprocess.Popen(
                command, stdin=pipe, stdout=pipe, stderr=pipe, start_new_session=True
            )
        except OSError as error:
            raise LoadError(f"{error.strerror}; check the program's name and path") from error
        self._said: deque[str] = deque(maxlen=20)
        self._listener = threading.Thread(target=self._listen, daemon=True)
        self._listener.start()

    def _listen(self) -> None:
        assert self._process.stderr
        with self._process.stderr as errors:
            while line := errors.readline(1000):
                self._said.append(line.decode(errors="replace").strip())

    def exchange(self, line: str, seconds: float) -> str:
        def talk() -> str:
            assert self._process.stdin and self._process.stdout
            with suppress(OSError, ValueError):  # It has ended. Its output may still say why.
                self._process.stdin.write(f"{line}\n".encode() if line else b"")
                self._process.stdin.flush()
            return self._process.stdout.readline(_LONGEST_LINE).decode("utf-8-sig", "replace")

        reply = _within(seconds, talk)
        if reply:
            return reply
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(_LAST_WORDS)
        self._listener.join(_LAST_WORDS)
        said = [text for text in list(self._said) if text]
        telling = [text for text in said if "error" in text.lower()] or said
        ended = f"the process ended with status {self._process.returncode}"
        raise Crash(": ".join([ended, *telling[-1:]]))

    def close(self) -> None:
        """End the process and those that it started, such as the program behind a script."""
        if sys.platform == "win32":
            command = ["taskkill", "/F", "/T", "/PID", str(self._process.pid)]
            subprocess.run(command, capture_output=True)
        else:
            with suppress(OSError):
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.kill()
        self._process.wait()
        for pipe in (self._process.stdin, self._process.stdout):
            with suppress(OSError):
                assert pipe
                pipe.close()


def python(place: str, chosen: str) -> Program:
    """A file or a module, in a new interpreter that finds the same packages as this one."""
    path = [os.path.abspath(entry) for entry in sys.path]
    code = f"import sys; sys.path[:] = {path!a}; from {__package__}.worker import main; "
    return Program([sys.executable, "-B", "-c", f"{code}main({place!a}, {chosen!a})"])


class InProcess:
    """A module, a class or a function that is already in this process."""

    def __init__(self, target: object) -> None:
        self._worker = Worker(target)

    def exchange(self, line: str, seconds: float) -> str:
        if not line:
            return json.dumps(self._worker.greeting)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # Only answers are judged.
            return _within(seconds, lambda: self._worker.answer(line), interrupt=True)

    def close(self) -> None:
        pass


def _within(seconds: float, work: Callable[[], str], interrupt: bool = False) -> str:
    results: queue.SimpleQueue[str | BaseException] = queue.SimpleQueue()

    def run() -> None:
        try:
            results.put(work())
        except BaseException as error:
            results.put(error)

    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    try:
        result = results.get(timeout=min(seconds, threading.TIMEOUT_MAX))
    except queue.Empty:
        if interrupt:
            _interrupt(thread)
        raise TimeoutError from None
    if isinstance(result, BaseException):
        raise result
    return result


def _interrupt(thread: threading.Thread) -> None:
    """Raise `SystemExit` in a thread. Only CPython can, and elsewhere it runs until Python ends."""
    with suppress(ImportError, AttributeError):
        import ctypes

        stop = ctypes.pythonapi.PyThreadState_SetAsyncExc
        stop(ctypes.c_ulong(thread.ident or 0), ctypes.py_object(SystemExit))
