"""What the caller may decide, and how the caller hears what was decided."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ..core import Weights


class Options(NamedTuple):
    """One field for each flag of the command line. What is left at `None` follows from the data.

    A list of columns holds names, or ranges of positions such as "2-69".
    """

    k: int | None = None
    metric: str | None = None
    weights: Weights = "uniform"
    scale: str = "standard"
    task: str | None = None  # "classes" or "regression"
    features: Sequence[str] = ()  # Use these columns and no others.
    ignore: Sequence[str] = ()
    categorical: Sequence[str] = ()  # Read these as categories, whatever they hold.
    seed: int = 0  # Deals the rows into folds.
    jobs: int | None = None
    numeric: Sequence[str] = ()  # Read these as numbers, whatever they are called.


class Listener:
    """Hears of decisions and of progress, and ignores them. Override what you want to show."""

    def note(self, text: str) -> None:
        """Something was decided. The text ends with the flag that decides otherwise."""

    def progress(self, done: int, total: int) -> None:
        """Some long work has advanced. `total` is 0 if it is not known."""


DEFAULTS = Options()
SILENT = Listener()
