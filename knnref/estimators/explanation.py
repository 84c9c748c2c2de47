"""The record of one prediction: who voted, with what weight, and how it came out."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Generic

from ..order import sort_key
from ..text import printable, table
from ..textbook.votes import Label, probabilities
from .voting import Weights, weigh


@dataclass(frozen=True)
class Voter(Generic[Label]):
    """One training row's part in a prediction."""

    row: int
    distance: float
    label: Label
    weight: float  # For a row in a shared tie, only its part of a whole vote's weight.
    share: float  # Of all the voters' weight.


@dataclass(frozen=True)
class Tie:
    """`rows` rows lie at the k-th distance, and share the last `places` places."""

    rows: int
    places: int


@dataclass(frozen=True)
class Explanation(Generic[Label]):
    """All that it takes to work a prediction out by hand. A regression has no class scores."""

    prediction: Label
    voters: tuple[Voter[Label], ...]
    scores: dict[Label, float]  # Each class's total weight, times its class weight.
    tie: Tie | None
    draw: tuple[Label, ...]  # The classes that drew for the highest score, if any did.

    def notes(self) -> list[str]:
        """A sentence for the tie and one for the draw, where there is one."""
        notes = []
        if self.tie:
            places = "place" if self.tie.places == 1 else f"{self.tie.places} places"
            tied_voters = sum(v.distance == self.voters[-1].distance for v in self.voters)
            if tied_voters == self.tie.rows:
                outcome = f"each has {self.tie.places}/{self.tie.rows} of a vote"
            else:
                outcome = "the earliest in the data got in"
            notes.append(f"Tie: {self.tie.rows} rows tie for the last {places}, and {outcome}.")
        if self.draw:
            drawn = [voter for voter in self.voters if voter.label in self.draw]
            nearest = {voter.label for voter in drawn if voter.distance == drawn[0].distance}
            reason = "has the nearest voter" if len(nearest) == 1 else "is as near and sorts first"
            classes = " and ".join(map(printable, self.draw))
            notes.append(f"Draw: {classes} score the same; {printable(self.prediction)} {reason}.")
        return notes

    def __str__(self) -> str:
        rows = [
            (v.row, f"{v.distance:.6g}", v.label, f"{v.weight:.4g}", f"{v.share:.1%}")
            for v in self.voters
        ]
        lines = [table([("row", "distance", "label", "weight", "share"), *rows])]
        if self.scores:
            shares = probabilities(self.scores)
            scores = [f"{printable(c)} {s:.4g} ({shares[c]:.1%})" for c, s in self.scores.items()]
            lines.append(f"Scores: {', '.join(scores)}")
        return "\n".join([*lines, *self.notes(), f"Prediction: {printable(self.prediction)}"])


def explain(
    rows: list[tuple[float, int, Label]],
    k: int,
    share: bool,
    weights: Weights,
    prediction: Label,
    scores: dict[Label, float],
) -> Explanation[Label]:
    """Write up a vote, from the distance, index and label of each row within the k-th distance.

    `scores` are as the vote had them, in whole multiplicities.
    """
    last = rows[-1][0]
    sure = sum(distance < last for distance, _, _ in rows)
    tie = Tie(len(rows) - sure, k - sure) if len(rows) > k else None
    part, whole = (tie.places, tie.rows) if tie and share else (1, 1)
    rows = rows if share else rows[:k]
    given = weigh([(distance, label) for distance, _, label in rows], weights)
    given = [float(w) if i < sure else w * part / whole for i, w in enumerate(given)]
    total = math.fsum(given)
    ranked = sorted(scores, key=lambda c: (-scores[c], sort_key(c)))
    leaders = tuple(c for c in ranked if scores[c] == scores[ranked[0]])
    return Explanation(
        prediction=prediction,
        voters=tuple(Voter(row, d, label, w, w / total) for (d, row, label), w in zip(rows, given)),
        scores={c: scores[c] / whole for c in ranked},
        tie=tie,
        draw=leaders if len(leaders) > 1 else (),
    )
