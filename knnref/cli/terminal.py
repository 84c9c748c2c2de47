"""Standard error: what was decided, and how far the work has come."""

from __future__ import annotations

import sys
import time

from ..display import printable
from ..workflow import Listener

# Seconds before progress first shows, and between its updates. With fewer, quick jobs flicker.
_PAUSE = 0.25


class Terminal(Listener):
    """Notes wait until there is something else to show, so that an early error stands alone."""

    def __init__(self) -> None:
        self._notes: list[str] = []
        self._progress = ""
        self._due = time.monotonic() + _PAUSE

    def note(self, text: str) -> None:
        self._notes.append(text)

    def progress(self, done: int, total: int) -> None:
        if time.monotonic() >= self._due and sys.stderr.isatty():
            self.make_way()
            self._progress = f"knnref: {done:,} of {total:,}" if total else f"knnref: {done:,} rows"
            self._due = time.monotonic() + _PAUSE
            print(self._progress, end="", file=sys.stderr, flush=True)

    def make_way(self) -> None:
        """Rub out the progress and show the notes, before something else is written."""
        self.close()
        for note in self._notes:
            print(f"knnref: {printable(note)}", file=sys.stderr)
        self._notes.clear()

    def close(self) -> None:
        if self._progress:
            print("\r" + " " * len(self._progress), end="\r", file=sys.stderr, flush=True)
            self._progress = ""
