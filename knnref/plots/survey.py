"""All that one kNN has to say in the middle of each cell of a plane, for many k and weightings.

One search for the largest k gives a cell its neighbours, and every smaller k seats the nearest of
them. k = n comes last, and needs no search. The page of `knnref explore` only looks answers up.
"""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

from ..core import WEIGHTINGS, Classify, Knn, Sweep, sweep
from ..display import printable
from ..tables.table import listing
from ..textbook.votes import Neighbor
from .everyone import Everyone, Vote
from .paints import DRAW, Classes, Values, cells
from .plane import Plane, PlaneModel

BOTH = WEIGHTINGS["uniform"], WEIGHTINGS["inverse_square"]  # As `Everyone` has them.

# The longer axis of a neighbourhood is drawn at most this many times the shorter, which by then
# is a hairline across the whole plane.
THINNEST = 10_000
FINE_REACH = 20  # Pixels. Below it a radius keeps a decimal, for the close-up. More costs bytes.
MOST_AT_N = 10  # Classes whose shares are kept at k = n, where all vote. More is a larger page.

T = TypeVar("T")
# A paint; an answer; each class's number and percentage, winner first; and what settled a draw.
Shown = tuple[int, object, tuple[tuple[int, int], ...], str]


class Catalogue(dict[T, int]):
    """Numbers each new thing, so that the page holds it once."""

    def __missing__(self, thing: T) -> int:
        self[thing] = number = len(self)
        return number


def predictions(knn: Knn[Any], queries: Sequence[object], ks: Sequence[int]) -> list[list[Any]]:
    """For each query, the answers by weighting and then by k, with k = n after the `ks`."""
    everyone = Everyone(knn)
    table = []
    for query, each in zip(queries, sweep(knn, queries, ks, BOTH)):
        if isinstance(knn.decider, Classify):
            votes, _ = everyone.votes(query)
            table.append(_joined(each.answers(), [winner for winner, _ in votes]))
        else:
            table.append(_joined(each.answers(), everyone.means(query)))
    return table


def _joined(some: list[T], at_n: list[T]) -> list[T]:
    """Each weighting's answers for the ks, followed by its answer at k = n."""
    half = len(some) // 2
    return [*some[:half], at_n[0], *some[half:], at_n[1]]


class Survey:
    """The answers in each cell of the plane. All the models share its two catalogues."""

    def __init__(self, plane: Plane, side: int, ks: Sequence[int]) -> None:
        self.plane, self.side, self.ks = plane, side, ks
        classes = plane.paints.classes if isinstance(plane.paints, Classes) else []
        self.numbers = {label: number for number, label in enumerate(classes)}
        self.outcomes = Catalogue[Shown]()
        # How many neighbours have a whole vote, and any vote; then a tie's places and rows.
        self.seats = Catalogue[tuple[int, int, int, int]]()

    def take(self, model: PlaneModel) -> dict[str, object]:
        """The answers of one model. Lists go by weighting, then by k, then by cell."""
        pixel, stretch = self._pixel(model)
        queries = model.read(self.plane.grid(self.side))
        everyone = Everyone(model.knn)
        neighbors = []
        seats = []
        reaches = []
        outcomes = []
        for query, each in zip(queries, sweep(model.knn, queries, self.ks, BOTH)):
            neighbors.append([row for _, row in each.ranking.hits])
            seating, radii = self._seating(each)
            seats.append(seating)
            reaches.append([_rounded(radius / pixel) for radius in radii])
            outcomes.append(_joined(self._outcomes(each), self._outcomes_at_n(everyone, query)))
        paints = [paint for paint, *_ in self.outcomes]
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

    def _outcomes(self, each: Sweep[Any]) -> list[int]:
        """For each weighting and k, the number of its outcome in the catalogue."""
        paints = self.plane.paints
        ranking = each.ranking
        repeats = 1
        if len(set(ranking.labels)) == 1:  # All agree, so no k and no weight matters.
            each = Sweep(each.knn, ranking, self.ks[:1], BOTH[:1], each.index)
            repeats = len(self.ks) * len(BOTH)
        if isinstance(paints, Values):
            return [self._mean(paints, value) for value in each.answers()] * repeats
        neighbors = list(zip(ranking.distances, ranking.labels))
        return [self._vote(paints, vote, neighbors) for vote in each.votes()] * repeats

    def _outcomes_at_n(self, everyone: Everyone, query: object) -> list[int]:
        paints = self.plane.paints
        if isinstance(paints, Values):
            return [self._mean(paints, value) for value in everyone.means(query)]
        votes, nearest = everyone.votes(query)
        return [self._vote(paints, vote, nearest, MOST_AT_N) for vote in votes]

    def _mean(self, paints: Values, value: float) -> int:
        return self.outcomes[paints.paint(value), paints.written(value), (), ""]

    def _vote(
        self, paints: Classes, vote: Vote, near: Iterable[Neighbor[Any]], most: int | None = None
    ) -> int:
        winner, scores = vote
        total = sum(scores.values())
        ranked = sorted(scores, key=lambda c: (-scores[c], c != winner))
        shares = [(self.numbers[c], round(100 * scores[c] / total)) for c in ranked[:most]]
        paint = paints.of_vote(winner, scores)
        why = _why(vote, near) if paint == DRAW else ""
        return self.outcomes[paint, winner, tuple(shares), why]


def _rounded(radius: float) -> float:
    return round(radius, 1) if radius < FINE_REACH else round(radius)


def _why(vote: Vote, neighbors: Iterable[Neighbor[Any]]) -> str:
    """How a draw was settled, where the neighbours come nearest first."""
    winner, scores = vote
    drawn = [(distance, c) for distance, c in neighbors if scores.get(c) == scores[winner]]
    others = listing(list(map(printable, sorted({c for _, c in drawn} - {winner}))))
    nearest = {c for distance, c in drawn if distance == drawn[0][0]}
    cause = "it has the nearest voter" if len(nearest) == 1 else "it is as near and sorts first"
    return f"{printable(winner)} draws with {others}, and wins because {cause}."
