"""End Python code that runs on and on, without a signal, so on every operating system."""

from __future__ import annotations

import queue
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from types import FrameType
from typing import Any, TypeVar

from .loading.bytecode import is_authors

Result = TypeVar("Result")

_GLANCE = 0.1  # Seconds between looks for Ctrl-C, which does not end a wait on Windows.


class OutOfTime(BaseException):
    """It is no `Exception`, so that the kNN's own `except` lets it pass."""


def within(seconds: float, work: Callable[[], Result], interrupt: bool = False) -> Result:
    """Do the work in a thread, or under Pyodide, which has none, with an eye on each line.

    With `interrupt`, the thread is ended when time runs out or the user presses Stop.
    """
    results: queue.SimpleQueue[Result | BaseException] = queue.SimpleQueue()
    deadline = time.monotonic() + seconds

    def run() -> None:
        try:
            results.put(work())
        except BaseException as error:
            results.put(error)

    thread = threading.Thread(target=run, daemon=True)
    try:
        with suppress(RuntimeError):  # There are no threads.
            thread.start()
        if thread.ident is None:
            with _tracing(lambda _: time.monotonic() > deadline):
                return work()
        result = _wait(results, deadline)
    except BaseException:
        if interrupt and thread.ident:
            _interrupt(thread)
        raise
    if isinstance(result, BaseException):
        raise result
    return result


def _wait(results: queue.SimpleQueue[Result], deadline: float) -> Result:
    while (left := deadline - time.monotonic()) > 0:
        with suppress(queue.Empty):
            return results.get(timeout=min(left, _GLANCE))
    raise OutOfTime


def _interrupt(thread: threading.Thread) -> None:
    """Only CPython can raise an error in a thread. Elsewhere it runs until Python ends."""
    with suppress(ImportError, AttributeError):
        import ctypes

        stop = ctypes.pythonapi.PyThreadState_SetAsyncExc
        stop(ctypes.c_ulong(thread.ident or 0), ctypes.py_object(KeyboardInterrupt))
        thread.join(_GLANCE)


@contextmanager
def counting_lines(most: int, lines: set[object]) -> Iterator[None]:
    """Collect the author's lines that run, and raise `OutOfTime` after this many steps."""
    steps = 0

    def is_over(frame: FrameType) -> bool:
        nonlocal steps
        if frame.f_code.co_filename != "<string>":  # As a library writes while it is imported.
            lines.add((frame.f_code.co_name, frame.f_lineno))
        steps += 1
        return steps > most

    with _tracing(is_over):
        yield


@contextmanager
def _tracing(is_over: Callable[[FrameType], bool]) -> Iterator[None]:
    def on_line(frame: FrameType, event: str, argument: object) -> Any:
        if is_over(frame):
            raise OutOfTime
        return on_line

    def on_call(frame: FrameType, event: str, argument: object) -> Any:
        return on_line if is_authors(frame.f_code.co_filename) else None

    before = sys.gettrace()
    sys.settrace(on_call)
    try:
        yield
    finally:
        sys.settrace(before)
