"""Send a line to the kNN and wait for its reply, but not for ever."""

from __future__ import annotations

import io
import os
import shlex
import shutil
import signal
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from typing import Union

from .calls import Crash, LoadError
from .limits import within
from .loading.scratch import Scratch, working_in
from .loading.sources import Source, Target
from .worker import Worker

HAS_PROCESSES = sys.platform not in ("emscripten", "wasi")
_LONGEST_LINE = 2**24  # Bytes. The longest right reply has a few thousand.
_LAST_WORDS = 1.0  # Seconds to wait for a program that has closed its output to end.


class Program:
    """A child process."""

    def __init__(self, command: str | Sequence[str]) -> None:
        if not HAS_PROCESSES:
            raise LoadError("this Python cannot start a program; check a file or a function")
        pipe = subprocess.PIPE
        try:
            self._process = subprocess.Popen(
                _words(command), stdin=pipe, stdout=pipe, stderr=pipe, start_new_session=True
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
        """The reply to a line. Raises `OutOfTime` or `Crash`."""

        def talk() -> str:
            assert self._process.stdin and self._process.stdout
            with suppress(OSError, ValueError):  # It has ended. Its output may still say why.
                self._process.stdin.write(f"{line}\n".encode())
                self._process.stdin.flush()
            return self._process.stdout.readline(_LONGEST_LINE).decode("utf-8-sig", "replace")

        reply = within(seconds, talk)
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


def _words(command: str | Sequence[str]) -> str | Sequence[str]:
    on_windows = sys.platform == "win32"
    try:
        words = shlex.split(command, posix=not on_windows) if isinstance(command, str) else command
    except ValueError as error:
        raise LoadError(f"{error}; quote it as you would in a shell") from None
    if not words:
        raise LoadError("the command is empty; give one such as 'node knn.js'")
    if not on_windows:
        return words
    # Windows finds only an .exe by itself, and there a program splits its own command line.
    name = words[0].strip('"')
    program = shutil.which(name) or name
    if isinstance(command, str):
        return f'"{program}"{command.lstrip().removeprefix(words[0])}'
    return [program, *words[1:]]


class Interpreter(Program):
    """A file or a module, in a new Python that finds the same packages as this one."""

    def __init__(self, target: Target) -> None:
        self._scratch = Scratch()
        path = [os.path.abspath(entry) for entry in sys.path]
        code = (
            f"import sys; sys.path[:] = {path!a}; from {__package__}.worker import main; "
            f"main({tuple(target)!a}, {self._scratch.path!a})"
        )
        super().__init__([sys.executable, "-B", "-c", code])

    def close(self) -> None:
        super().close()
        self._scratch.remove()


class InProcess:
    """A kNN in this process. One that was handed over itself stays in the caller's folder."""

    def __init__(self, open_source: Callable[[], Source], chosen: str, moves: bool = True) -> None:
        with _silence():
            self._worker = Worker(open_source, chosen)
        self._scratch = Scratch() if moves else None

    def exchange(self, line: str, seconds: float) -> str:
        with _silence(), working_in(self._scratch.path) if self._scratch else nullcontext():
            return within(seconds, lambda: self._worker.answer(line), interrupt=True)

    def close(self) -> None:
        if self._scratch:
            self._scratch.remove()


Channel = Union[Program, InProcess]


class _Nowhere(io.StringIO):
    def write(self, text: str) -> int:
        return len(text)


@contextmanager
def _silence() -> Iterator[None]:
    streams = sys.stdin, sys.stdout, sys.stderr
    sys.stdin = sys.stdout = sys.stderr = _Nowhere()
    try:
        yield
    finally:
        sys.stdin, sys.stdout, sys.stderr = streams
