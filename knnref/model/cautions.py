"""Two things in a table that would mislead a model: a wild target, and a column that leaks it."""

from __future__ import annotations

from collections.abc import Sequence

from ..tables.table import listing, quote
from .examples import Examples
from .options import Listener
from .relevance import BINS, eta_squared

_FEWEST_ROWS = 20  # Among fewer, no value is surely out of place.
_ONE_IN = 40  # Rows, at most, can be wild at either end. More would be a tail.
_WILD = 10  # Times the range of the other targets, beyond them.
_GIVES_AWAY = 0.97  # Above the η² of the strongest honest columns, such as the iris's petals.
_SUSPECT = 0.3  # A column with a lower η² over a few bins is not looked at more closely.
_ROWS_A_BIN = 4  # Fine enough to see a threshold, or a copy of the target in other units.


def tamed(targets: Sequence[float]) -> list[float]:
    """The targets, with any wild one moved to the nearer end of the others.

    >>> tamed([*range(30), 5e8])[-2:]
    [29, 29]
    """
    if len(targets) < _FEWEST_ROWS:
        return list(targets)
    ascending = sorted(targets)
    high = _highest_tame(ascending)
    low = -_highest_tame([-y for y in reversed(ascending)])
    return [low if y < low else high if y > high else y for y in targets]


def _highest_tame(ascending: Sequence[float]) -> float:
    """The value below a huge gap among the highest few, or else the highest of all."""
    few = len(ascending) // _ONE_IN + 1
    top = ascending[-1 - few :]
    for below, above in zip(top, top[1:]):
        if above - below > _WILD * (below - ascending[few]) > 0:
            return below
    return ascending[-1]


def note_wild_targets(examples: Examples, listener: Listener) -> None:
    table = examples.features.table
    pairs = enumerate(zip(examples.labels, tamed(examples.labels)))
    wild = [f"{table.place(row)} ({y:,.10g})" for row, (y, tame) in pairs if y != tame]
    if wild:
        listener.note(
            f"{table.source}: {quote(examples.target)} lies far from all other rows' in "
            f"{listing(wild)}; it has no say in the weights, but correct it if it is a slip"
        )


def note_leaks(examples: Examples, etas: dict[str, float], listener: Listener) -> None:
    bins = len(examples.labels) // _ROWS_A_BIN
    for column in examples.features.columns:
        is_suspect = bins >= BINS and etas.get(column.name, 0) >= _SUSPECT
        if is_suspect and (
            eta_squared(column, examples.labels, examples.regression, bins) >= _GIVES_AWAY
        ):
            listener.note(
                f"{quote(column.name)} alone gives {quote(examples.target)} away; leave it "
                "out if it is only known afterwards (--ignore)"
            )
