"""Predictions for many values of k from one list of neighbours.

Going from k to k + 1 adds one voter, so running totals give every k in one pass. Wherever the
totals leave any doubt, the estimator's own vote decides.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import accumulate
from operator import mul
from typing import Any

from ..estimators.classifier import KNeighborsClassifier
from ..estimators.voting import Ranking, VotingEstimator, Weights, weigh
from ..floats import whole_numbers

Place = tuple[int, int, int, int]  # As `Ranking.last_places` gives them.

_DOUBT = object()
_CLEAR = 1 + 1e-9  # A lead by this factor is far more than a running total can round away.


def sweep(
    model: VotingEstimator[Any], ranking: Ranking, ks: Sequence[int], weightings: Sequence[Weights]
) -> list[Any]:
    """What the model would predict with each weighting and, within each, with each k."""
    neighbors, counts = ranking
    places: list[Place] = []
    predictions = []
    for weights in weightings:
        given = counts if weights == "uniform" else [*map(mul, weigh(neighbors, weights), counts)]
        if isinstance(model, KNeighborsClassifier):
            leaders = _leaders(model, ranking, given)
            if leaders[0] is not _DOUBT and leaders.count(leaders[0]) == len(leaders):
                predictions += [leaders[0]] * len(ks)
                continue
            places = places or _places(ranking, ks, model.ties)
            quick = [_winner(leaders, place) for place in places]
        elif getattr(model, "aggregate", None) == "mean":
            places = places or _places(ranking, ks, model.ties)
            quick = _means(ranking, given, places)
        else:
            quick = [_DOUBT] * len(ks)
        predictions += [
            model._decide(*model._ballot(ranking, k, weights)) if answer is _DOUBT else answer
            for k, answer in zip(ks, quick)
        ]
    return predictions


def _places(ranking: Ranking, ks: Sequence[int], ties: str) -> list[Place]:
    if ties == "share":
        return ranking.last_places(ks)
    ends = [min(k, len(ranking.counts)) for k in ks]
    return [(end - 1, end, 1, 1) for end in ends]


def _leaders(
    model: KNeighborsClassifier[Any], ranking: Ranking, weights: Sequence[float]
) -> list[Any]:
    """After each neighbour has voted: the class that is clearly ahead, or `_DOUBT`."""
    if model.class_weight is not None:
        weights = [model._class_weighted(c, w) for (_, c), w in zip(ranking.neighbors, weights)]
    scores: dict[Any, float] = {}
    leader, best, second = _DOUBT, 0.0, 0.0
    leaders = []
    for (_, label), weight in zip(ranking.neighbors, weights):
        score = scores[label] = scores.get(label, 0) + weight
        if label == leader:
            best = score
        elif score > best:
            leader, best, second = label, score, best
        elif score > second:
            second = score
        leaders.append(leader if best > second * _CLEAR else _DOUBT)
    return leaders


def _winner(leaders: list[Any], place: Place) -> Any:
    """A shared tie's scores lie on the line between those before the tie and those after it."""
    start, end, places, tied = place
    after = leaders[end - 1]
    return after if places == tied or start == 0 or leaders[start - 1] == after else _DOUBT


def _means(ranking: Ranking, weights: Sequence[float], places: list[Place]) -> list[Any]:
    values, denominator = whole_numbers([value for _, value in ranking.neighbors])
    whole, _ = whole_numbers(weights)
    sums, totals = [0, *accumulate(map(mul, whole, values))], [0, *accumulate(whole)]
    means = []
    for start, end, left, tied in places:
        total = totals[start] * (tied - left) + totals[end] * left
        weighted = sums[start] * (tied - left) + sums[end] * left
        means.append(weighted / (total * denominator) if total else _DOUBT)
    return means
