"""The record of one prediction: who voted, with what weight, and how it came out."""

from __future__ import annotations

from collections.abc import Sized
from dataclasses import dataclass, field
from typing import Generic

from ..core import Classify, Knn
from ..core.voters import seat
from ..display import printable, table
from ..errors import InputError
from ..inputs.order import sort_key
from ..textbook.votes import Label, probabilities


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
    """`rows` rows lie at the k-th distance, and tie for the last `places` places."""

    rows: int
    places: int
    shared: bool = field(default=True, compare=False)  # Or else the earliest rows got in.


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
            if self.tie.shared:
                outcome = f"each has {self.tie.places}/{self.tie.rows} of a vote"
            else:
                outcome = "the earliest in the data got in"
            notes.append(f"Tie: {self.tie.rows} rows tie for the last {places}, and {outcome}.")
        if leaders := set(self.draw):
            drawn = [voter for voter in self.voters if voter.label in leaders and voter.weight]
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


def read_one(knn: Knn[Label], x: object) -> object:
    """The query for one row, which may be a DataFrame of one row."""
    if hasattr(x, "columns") and isinstance(x, Sized) and len(x) == 1:
        return knn.read(x)[0]
    nested = isinstance(x, list) and x and isinstance(x[0], (list, tuple, set, frozenset))
    if knn.memory.metric.gathers and (nested or getattr(x, "ndim", 1) > 1):
        raise InputError("explain takes one row, not a list of rows; pass one of them")
    return knn.read([x])[0]


def explain(knn: Knn[Label], query: object, most: int | None = None) -> Explanation[Label]:
    """Write up the vote that `knn.predict` holds. List the nearest `most` voters, or all."""
    memory = knn.memory
    k = knn.k
    shared = knn.ties == "share"
    memory.ready(1, k)
    ranking = knn.search(query, exact=True)
    voters = seat(ranking, k, knn.ties, knn.weighting)
    (prediction,) = knn.decider.decide(voters, [k], memory)
    last = voters.distances[-1]
    _, _, places, tied = voters.places(k)
    total = sum(voters.seated(k)) / voters.unit
    by_distance = {d: w for d, w in zip(voters.distances, voters.by_distance) if w}

    def voter(distance: float, row: int) -> Voter[Label]:
        # The core counts in parts: a whole vote has `tied` of them, and a tied row gets `places`.
        parts = places if distance == last else tied
        nearness = by_distance.get(distance, 0.0) if knn.weighting else 1.0
        weight = nearness * memory.weights.get(row, 1) * parts
        return Voter(row, distance, memory.labels[row], weight / tied, weight / total)

    hits = [hit for hit in ranking.hits if hit[0] <= last]
    within = memory.finder.count(hits)
    nearer = memory.finder.count([hit for hit in hits if hit[0] < last])
    voting = within if shared else min(within, k)
    listed = memory.rows_of(hits, min(most or voting, voting))
    scores: dict[Label, float] = {}
    if isinstance(knn.decider, Classify):
        (scores,) = knn.decider.scores(voters, [k], memory)
    ranked = sorted(scores, key=lambda c: (-scores[c], sort_key(c)))
    leaders = tuple(c for c in ranked if scores[c] == scores[ranked[0]])
    return Explanation(
        prediction=prediction,
        voters=tuple(voter(*hit) for hit in listed),
        scores={c: scores[c] / tied for c in ranked},
        tie=Tie(within - nearer, k - nearer, shared) if within > k else None,
        draw=leaders if len(leaders) > 1 else (),
    )
