"""All that one kNN has to say in the middle of each cell of a plane, for many k and weightings.

One search for the largest k gives a cell its neighbours, and every smaller k seats the nearest of
them. The page of `knnref explore` only looks these answers up.
"""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import TypeVar, cast

from ..core import Sweep, Weighting, sweep
from .axes import figure
from .paints import Classes, cells
from .plane import Plane, PlaneModel

# The longer axis of a neighbourhood is drawn at most this many times the shorter, which by then
# is a hairline across the whole plane.
THINNEST = 10_000

T = TypeVar("T")
Shown = tuple[int, object, tuple[int, ...]]  # A paint, an answer, and each class's percentage.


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
        self.outcomes = Catalogue[Shown]()
        # How many neighbours have a whole vote, and any vote; then a tie's places and rows.
        self.seats = Catalogue[tuple[int, int, int, int]]()

    def take(self, model: PlaneModel) -> dict[str, object]:
        """The answers of one model. Lists go by weighting, then by k, then by cell."""
        pixel, stretch = self._pixel(model)
        queries = model.read(self.plane.grid(self.side))
        neighbors = []
        seats = []
        reaches = []
        outcomes = []
        for each in sweep(model.knn, queries, self.ks, self.weightings, exact=True):
            neighbors.append([row for _, row in each.ranking.hits])
            seating, radii = self._seating(each)
            seats.append(seating)
            reaches.append([round(radius / pixel) for radius in radii])
            if len(set(each.ranking.labels)) == 1:  # All agree, so no k and no weight matters.
                first = Sweep(each.knn, each.ranking, self.ks[:1], self.weightings[:1], each.index)
                outcomes.append(self._outcomes(first) * len(self.ks) * len(self.weightings))
            else:
                outcomes.append(self._outcomes(each))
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

    def _seating(self, each: Sweep[object]) -> tuple[list[int], list[float]]:
        """For each k, the number of its seats in the catalogue, and the last voter's distance."""
        # Identical rows share one hit, and so one line on the page.
        near = [distance for distance, _ in each.ranking.hits]
        voters = each.voters(None)
        seats = []
        radii = []
        for _, end, places, tied in map(voters.places, self.ks):
            last = voters.distances[end - 1]
            lines = bisect_right(near, last)
            whole = bisect_left(near, last) if places < tied else lines
            seats.append(self.seats[whole, lines, places, tied])
            radii.append(last)
        return seats, radii

    def _outcomes(self, each: Sweep[object]) -> list[int]:
        """For each setting, the number of its outcome in the catalogue."""
        paints = self.plane.paints
        if not isinstance(paints, Classes):
            values = cast("list[float]", each.answers())
            return [self.outcomes[paints.paint(value), figure(value), ()] for value in values]
        numbers = []
        for winner, scores in each.votes():
            shares = [0.0] * len(paints.names)
            total = sum(scores.values())
            for label, score in scores.items():
                shares[paints.paint(label)] += 100 * score / total
            paint = paints.of_vote(winner, scores)
            numbers.append(self.outcomes[paint, winner, tuple(map(round, shares))])
        return numbers
