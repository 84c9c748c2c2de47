"""The neighbours behind an answer, by name and in the table's own units."""

from __future__ import annotations

from typing import NamedTuple

from ..display import printable, table
from ..tables import Features
from ..tables.table import listing
from .examples import Answer
from .options import what_counts
from .spaces import Space

_MOST_COLUMNS = 8  # Features shown side by side.


class NearRow(NamedTuple):
    """A row near another. Only a voter has a label and a share of the vote."""

    name: str
    line: int
    values: dict[str, str]  # Its features, as written.
    distance: float
    differences: dict[str, float]  # The distance along each column alone, largest first.
    label: Answer = None
    share: float | None = None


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
            side_by_side(title, self.values, self.voters, self.target),
            f"and {self.unlisted:,} more at the same distance" * bool(self.unlisted),
            *self.notes,
            printable(what_counts(self.column_weights).replace("column", "Column", 1)),
        ]
        return "\n".join(filter(None, lines))


def identity(features: Features, row: int) -> tuple[str, int, dict[str, str]]:
    return features.row_name(row), features.table.lines[row], features.written(row)


def neighbor(space: Space, query: object, point: object, row: int, distance: float) -> NearRow:
    return NearRow(*identity(space.training, row), distance, space.differences(query, point))


def side_by_side(
    title: str, values: dict[str, str], neighbors: list[NearRow], target: str | None = None
) -> str:
    """A table of a row and then its neighbours, with their votes if there is a `target`."""
    shown = list(values) if len(values) <= _MOST_COLUMNS else []
    vote = [] if target is None else [target, "share"]
    lines = [["", *shown, "distance", *vote, "differs most in"]]
    lines.append([title, *(values[name] for name in shown), "", *[""] * len(vote), ""])
    for near in neighbors:
        usual = near.distance == 0 or 0.01 <= near.distance < 1e9
        apart = (
            list(near.differences)[:2]
            if shown
            else [f"{name} = {near.values[name] or '?'}" for name in near.differences]
        )
        lines.append(
            [
                near.name,
                *(near.values[name] for name in shown),
                f"{near.distance:.4f}" if usual else f"{near.distance:.4g}",
                *([rounded(near.label, 7), f"{near.share:.1%}"] if vote else []),
                listing(apart, most=2),
            ]
        )
    return table(lines)


def rounded(value: object, digits: int) -> str:
    """A label as it is, or a number rounded to so many digits, but never within its whole part."""
    if not isinstance(value, float):
        return str(value)
    return f"{value:.0f}" if 10 ** (digits - 1) <= abs(value) < 1e16 else f"{value:.{digits}g}"
