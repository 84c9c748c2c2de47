"""Two things in a table that would mislead a model: a wild target, and a column that leaks it."""

from __future__ import annotations

from collections.abc import Sequence

from ..tables.table import listing, quote
from .examples import Examples
from .options import Listener
from .relevance import BINS, eta_squared

_FEWEST_ROWS = 20  # Among fewer, no value is surely out of place.
_ONE_IN = 200  # Rows, at most, can be wild at either end. More would be a tail.
_WILD = 10  # Times the range of the other targets, beyond them.
_GIVES_AWAY = 0.97  # Above the η² of the strongest honest columns, such as the iris's petals.
_SUSPECT = 0.3  # A column with a lower η² over a few bins is not looked at more closely.
_ROWS_A_BIN = 4  # Fine enough to see a threshold, or a copy of the target in other units.


def tamed(targets: Sequence[float]) -> list[float]:
    """The targets, with any wild one moved to the nearer end of the others.

    >>> tamed([*range(30), 5e8])[-2:]
    [29, 29]
    """
    ascending = sorted(targets)
    ends = len(ascending) // _ONE_IN or 1
    if len(ascending) < _FEWEST_ROWS or ascending[ends] == ascending[-1 - ends]:
        return list(targets)
    reach = _WILD * (ascending[-1 - ends] - ascending[ends])
    low = next(y for y in ascending if y >= ascending[ends] - reach)
    high = next(y for y in reversed(ascending) if y <= ascending[-1 - ends] + reach)
    return [low if y < low else high if y > high else y for y in targets]


def note_wild_targets(examples: Examples, listener: Listener) -> None:
    table = examples.features.table
    pairs = enumerate(zip(examples.labels, tamed(examples.labels)))
    wild = [f"{table.place(row)} ({y:,.10g})" for row, (y, tame) in pairs if y != tame]
    if wild:
        listener.note(
            f"{table.source}: {quote(examples.target)} lies far from all other rows' in "
            f"{listing(wild)}; that has no say in the settings, but correct it if it is a slip"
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
