"""Standard error: what was decided, and how far the work has come."""

from __future__ import annotations

import sys
import time

from ..display import printable
from ..workflow import Listener

_PAUSE = 0.25  # Seconds between counts. With fewer, they flicker.


class Terminal(Listener):
    """Notes wait until there is something else to show, so that an early error stands alone."""

    def __init__(self) -> None:
        self._notes: list[str] = []
        self._stage = "working"
        self._shown = ""
        self._due = time.monotonic() + _PAUSE

    def note(self, text: str) -> None:
        self._notes.append(text)

    def stage(self, name: str) -> None:
        self._stage = name
        self._show(name)

    def progress(self, done: int, total: int) -> None:
        if time.monotonic() >= self._due and sys.stderr.isatty():
            self.make_way()
            count = f"{done:,} of {total:,}" if total else f"{done:,} rows"
            self._show(f"{self._stage}, {count}")
            self._due = time.monotonic() + _PAUSE

    def _show(self, text: str) -> None:
        if sys.stderr.isatty():
            self.close()
            self._shown = f"knnref: {text} ..."
            print(self._shown, end="", file=sys.stderr, flush=True)

    def make_way(self) -> None:
        """Rub out the progress and show the notes, before something else is written."""
        self.close()
        for note in self._notes:
            print(f"knnref: {printable(note)}", file=sys.stderr)
        self._notes.clear()

    def close(self) -> None:
        if self._shown:
            print("\r" + " " * len(self._shown), end="\r", file=sys.stderr, flush=True)
            self._shown = ""
