"""What the caller may decide, what a model settles on, and how the caller hears of it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..core import ClassWeight
from ..tables.table import listing


class Options(NamedTuple):
    """One field for each flag of the command line. What is left at `None` follows from the data.

    A list of columns holds names, or ranges of positions such as "2-69".
    """

    k: int | None = None  # If it is given, nothing else is chosen, and the kNN is a plain one.
    metric: str | None = None
    weights: str | None = None
    scale: str | None = None
    task: str | None = None  # "classes" or "regression"
    features: Sequence[str] = ()  # Use these columns and no others.
    ignore: Sequence[str] = ()
    categorical: Sequence[str] = ()  # Read these as categories, whatever they hold.
    seed: int = 0  # Decides which rows are held out.
    jobs: int | None = None
    numeric: Sequence[str] = ()  # Read these as numbers, whatever they are called.
    column_weights: Mapping[str, float] | str | None = None  # By name, with 1 if unnamed; "equal".
    class_weight: ClassWeight = None
    keep_copies: bool = False
    select: bool = False  # Keep only the columns that forward selection picks.


class Settings(NamedTuple):
    """All that was given or chosen."""

    k: int
    metric: str
    weights: str
    scale: str
    column_weights: dict[str, float]  # Each multiplies its column's differences, after scaling.
    class_weight: ClassWeight


def ranked(column_weights: Mapping[str, float]) -> dict[str, float]:
    """The same weights, with the column that counts most first."""
    return dict(sorted(column_weights.items(), key=lambda pair: (-pair[1], pair[0])))


def what_counts(column_weights: Mapping[str, float]) -> str:
    """A line on the columns that count most, or nothing if all count alike."""
    weights = [f"{name} {weight:g}" for name, weight in ranked(column_weights).items()]
    return f"column weights: {listing(weights)}" if len(set(column_weights.values())) > 1 else ""


class Listener:
    """Hears of decisions and of progress, and ignores them. Override what you want to show."""

    def note(self, text: str) -> None:
        """Something was decided. The text ends with the flag that decides otherwise."""

    def progress(self, done: int, total: int) -> None:
        """Some long work has advanced. `total` is 0 if it is not known."""


DEFAULTS = Options()
SILENT = Listener()
