"""All that one kNN has to say in the middle of each cell of a plane, for many k and weightings.

One search for the largest k gives a cell its neighbours, and every smaller k seats the nearest of
them. The page of `knnref explore` only looks these answers up.
"""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from copy import copy
from typing import TypeVar, cast

from ..core import Classify, Knn, Ranking, Voters, Weighting
from .axes import figure
from .paints import Classes, cells
from .plane import Plane, PlaneModel

# The longer axis of a neighbourhood is drawn at most this many times the shorter, which by then
# is a hairline across the whole plane.
THINNEST = 10_000

T = TypeVar("T")
Outcome = tuple[int, object, tuple[int, ...]]  # A paint, an answer, and each class's percentage.


class Catalogue(dict[T, int]):
    """Numbers each new thing, so that the page holds it once."""

    def __missing__(self, thing: T) -> int:
        self[thing] = number = len(self)
        return number


class Survey:
    def __init__(
        self, plane: Plane, side: int, ks: Sequence[int], weightings: Sequence[Weighting]
    ) -> None:
        self.plane, self.side, self.ks, self.weightings = plane, side, ks, weightings
        self.outcomes = Catalogue[Outcome]()
        # How many neighbours have a whole vote, and any vote; then a tie's places and rows.
        self.seats = Catalogue[tuple[int, int, int, int]]()

    def take(self, model: PlaneModel) -> dict[str, object]:
        """The answers of one model. Lists go by weighting, then by k, then by cell."""
        knn, ks = copy(model.knn), self.ks
        knn.k = ks[-1]
        pixel, stretch = self._pixel(model)

        def ask(ranking: Ranking[object]) -> tuple[list[int], ...]:
            outcomes: list[int] = []
            for weighting in self.weightings:
                voters = Voters(ranking, knn.k, knn.ties, weighting)
                if len(set(ranking.labels)) == 1:  # All agree, so no k and no weight matters.
                    outcomes = self._outcomes(knn, voters, ks[:1]) * len(ks) * len(self.weightings)
                    break
                outcomes += self._outcomes(knn, voters, ks)
            # Identical rows share one hit, and so one line on the page.
            near, seats, reaches = [distance for distance, _ in ranking.hits], [], []
            for _, end, places, tied in map(voters.seat, ks):
                last = voters.distances[end - 1]
                lines = bisect_right(near, last)
                whole = bisect_left(near, last) if places < tied else lines
                seats.append(self.seats[whole, lines, places, tied])
                reaches.append(round(last / pixel))
            return [row for _, row in ranking.hits], seats, reaches, outcomes

        queries = model.read(self.plane.grid(self.side))
        neighbors, seats, reaches, outcomes = zip(*knn.search(queries, ask))
        paints = [paint for paint, _, _ in self.outcomes]
        by_setting = list(zip(*outcomes))
        return {
            "neighbors": neighbors,
            "seats": list(zip(*seats)),
            "reaches": list(zip(*reaches)),
            "stretch": stretch,
            "outcomes": by_setting,
            "regions": [
                cells([paints[outcome] for outcome in each], self.plane.size, self.plane.paints)
                for each in by_setting
            ],
        }

    def _pixel(self, model: PlaneModel) -> tuple[float, list[float]]:
        """The least distance that a pixel stands for, and a neighbourhood's shape on each axis."""
        x, y = self.plane.x, self.plane.y
        corner, *ends = model.read([(x.low, y.low), (x.high, y.low), (x.low, y.high)])
        spans = [model.knn.memory.metric.distance(corner, end) for end in ends]
        least = max(min(spans), max(spans) / THINNEST) or 1.0
        return least / self.plane.size, [least / max(span, least) for span in spans]

    def _outcomes(self, knn: Knn[object], voters: Voters[object], ks: Sequence[int]) -> list[int]:
        """For each k, the number of its outcome in the catalogue."""
        decider, paints, outcomes = knn.decider, self.plane.paints, self.outcomes
        if not (isinstance(decider, Classify) and isinstance(paints, Classes)):
            values = cast("list[float]", decider.decide(voters, ks, knn.memory))
            return [outcomes[paints.paint(value), figure(value), ()] for value in values]
        numbers = []
        for scores in decider.scores(voters, ks, knn.memory):
            winner = decider.winner(scores, voters)
            shares, total = [0.0] * len(paints.names), sum(scores.values())
            for label, score in scores.items():
                shares[paints.paint(label)] += 100 * score / total
            paint = paints.of_vote(winner, scores)
            numbers.append(outcomes[paint, winner, tuple(map(round, shares))])
        return numbers
