"""The neighbours behind an answer, by name and in the table's own units."""

from __future__ import annotations

import math
from collections.abc import Mapping
from itertools import chain
from typing import NamedTuple

from ..display import printable, table
from ..tables import Features
from ..tables.table import listing
from .examples import Answer
from .options import what_counts

_MOST_COLUMNS = 8  # Features shown side by side.
_MOST_MOVES = 2  # Columns that are named for a neighbour's adjustment.
_MOST_SHARED = 4  # Words.
_WIDEST = 60  # Characters of a cell.


class NearRow(NamedTuple):
    """A row near another. Only a voter has a label and a share of the vote."""

    name: str
    line: int
    values: dict[str, str]  # Its features, as written.
    distance: float
    differences: dict[str, float]  # The distance along each column alone, largest first.
    label: Answer = None
    share: float | None = None
    shared: Mapping[str, list[str]] = {}  # For each column of text, what the two have in common.
    unadjusted: float | None = None  # Its own value, if the trend has adjusted it to `label`.
    adjustments: Mapping[str, float] = {}  # What each column added to that, largest first.


class Reasons(NamedTuple):
    """A new row, its prediction, and the vote behind it."""

    name: str
    line: int
    values: dict[str, str]
    k: int
    prediction: Answer
    probabilities: dict[Answer, float]  # Empty for a regression.
    voters: list[NearRow]
    notes: list[str]  # On a tie for the last place, and on a drawn vote.
    target: str
    unlisted: int  # Further voters, all as far away as the last.
    column_weights: dict[str, float]

    def __str__(self) -> str:
        shares = listing([f"{label} {share:.1%}" for label, share in self.probabilities.items()])
        verdict = f"{self.name}: {self.target} = {rounded(self.prediction, 7)}"
        # The voters' lines are those of another table, so the new row's own would only confuse.
        title = "new row" if self.name in (f"line {self.line}", f"row {self.line}") else self.name
        lines = [
            printable(verdict + (f" ({shares})" if shares else "")),
            side_by_side(title, self.values, self.voters, self.target) if self.voters else "",
            f"and {self.unlisted:,} more at the same distance"
            if self.unlisted and self.voters
            else "",
            *self.notes,
            printable(what_counts(self.column_weights).replace("column", "Column", 1)),
        ]
        return "\n".join(filter(None, lines))


def identity(features: Features, row: int) -> tuple[str, int, dict[str, str]]:
    return features.row_name(row), features.table.lines[row], features.written(row)


def side_by_side(
    title: str, values: dict[str, str], neighbors: list[NearRow], target: str | None = None
) -> str:
    """A table of a row and then its neighbours, with their votes if there is a `target`."""
    shown = list(values) if len(values) <= _MOST_COLUMNS else []
    shown = [name for name in shown if any(near.values[name] != near.name for near in neighbors)]
    rows = [_cells(near, shown, target) for near in neighbors]
    own = {("", ""): title, **{("value", name): _short(values[name]) for name in shown}}
    headings = list(rows[0] if rows else own)
    lines = [[row.get(heading, "") for heading in headings] for row in [own, *rows]]
    return table([[name for _, name in headings], *lines])


def _cells(near: NearRow, shown: list[str], target: str | None) -> dict[tuple[str, str], str]:
    """A neighbour's line, by kind of cell and heading, since a column may have any name."""
    cells = {("", ""): _short(near.name)}
    cells.update({("value", name): _short(near.values[name]) for name in shown})
    is_usual = near.distance == 0 or 0.01 <= near.distance < 1e9
    cells["", "distance"] = f"{near.distance:.4f}" if is_usual else f"{near.distance:.4g}"
    if target and near.unadjusted is not None:
        moves = [f"{name} {_signed(amount)}" for name, amount in near.adjustments.items()]
        cells["target", target] = rounded(near.unadjusted, 7)
        cells["", "adjusted for"] = ", ".join(_with_the_rest(moves, near))
        cells["", "adjusted"] = rounded(near.label, 7)
    elif target:
        cells["target", target] = rounded(near.label, 7)
    if near.share is not None:
        cells["", "share"] = f"{near.share:.1%}"
    if near.shared:
        cells["", "text in common"] = ", ".join([*chain(*near.shared.values())][:_MOST_SHARED])
    if len(near.values) > len(near.shared):
        apart = [name for name in near.differences if name in near.values]
        named = [f"{name} = {_short(near.values[name]) or '?'}" for name in apart]
        cells["", "differs most in"] = listing(apart[:2] if shown else named, most=2)
    return cells


def _with_the_rest(moves: list[str], near: NearRow) -> list[str]:
    """The largest adjustments, and the sum of the others, so that the line adds up."""
    rest = list(near.adjustments.values())[_MOST_MOVES:]
    return moves if len(rest) < 2 else [*moves[:_MOST_MOVES], f"others {_signed(math.fsum(rest))}"]


def _signed(amount: float) -> str:
    return ("+" if amount > 0 else "") + rounded(amount, 4)


def _short(text: str) -> str:
    return text if len(text) <= _WIDEST else text[: _WIDEST - 1] + "…"


def rounded(value: object, digits: int) -> str:
    """A label as it is, or a number rounded to so many digits, but never within its whole part."""
    if not isinstance(value, float):
        return str(value)
    return f"{value:.0f}" if 10 ** (digits - 1) <= abs(value) < 1e16 else f"{value:.{digits}g}"
