"""Try one distance on the held-out rows, and find its best k, vote and adjustment."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import repeat
from operator import attrgetter, mul, sub
from typing import NamedTuple

from ..binning import by_value
from ..options import Listener, Options, Settings
from .losses import running_briers, running_means, vote_weights
from .rehearsal import Found, Rehearsal

_KS = (1, 2, 3, 4, 5, 7, 10, 14, 19, 25, 35)
_LARGE_KS = (50, 70, 100)  # Tried last, and only if one of the three largest above did best.
_FALLS = {"uniform": 0, "distance": 1, "inverse_square": 2}  # A vote weighs 1/d to this power.
_ADJUSTMENTS = (0.0, 0.5, 1.0)
# So many wrong rows, divided by k, are added to a loss. Where classes seldom err, that keeps a
# small k from winning by the luck of one row.
_DOUBT = 2
_SLOW_TIE = 200  # A tie among fewer rows costs about as much as the search.
_SELDOM = 0.1  # The share of rows for which a k may bring in the whole table,
_RARELY = 0.02  # and that for which it may bring in a wild target.
_STEPS = 8  # About so many searches make up a choice. It is only for showing progress.


class Attempt(NamedTuple):
    """The best k, vote and adjustment under one distance."""

    loss: float
    settings: Settings
    texts: frozenset[str]  # The columns that it reads as free text.
    losses: Sequence[float]  # Each held-out row's, times the row's importance.
    found: Found


LOSS = attrgetter("loss")


class Attempts:
    def __init__(
        self,
        rehearsal: Rehearsal,
        trend_names: tuple[str, ...],  # The columns that a trend is fitted to, if there may be one.
        options: Options,
        listener: Listener,
    ) -> None:
        self.rehearsal = rehearsal
        self.trend_names = trend_names
        self.options = options
        self.listener = listener
        sample = rehearsal.examples
        self.classes = [] if sample.regression else by_value(sample.labels).codes
        self._searches = 0

    def with_best_vote(self, best: Attempt) -> Attempt:
        """The same distance, with every weighting tried, and large ks if they look promising."""
        votes = self._votes(best.texts)
        if best.settings.k >= _KS[-3] and self.rehearsal.most_neighbors >= _LARGE_KS[0]:
            return self.attempt(best.settings, best.texts, _KS + _LARGE_KS, votes)
        return self._scored(best.settings, best.texts, best.found, _KS, votes)

    def _votes(self, texts: frozenset[str]) -> list[str]:
        """The weightings to try. The first is the one under which distances are compared.

        All but the nearest texts lie at much the same distance, so the steepest weighting loses
        nothing there, and it lets one row that is added correct an answer.
        """
        if self.options.weights or texts:
            return [self.options.weights or "inverse_square"]
        return ["distance", "uniform", "inverse_square"]

    def attempt(
        self,
        settings: Settings,
        texts: frozenset[str],
        ks: Sequence[int] = _KS,
        votes: Sequence[str] = (),
    ) -> Attempt:
        rehearsal = self.rehearsal
        if self.options.k is not None:  # It may be 1, for which rough neighbours are too rough.
            ks = [min(self.options.k, rehearsal.most_neighbors)]
            votes = [settings.weights]
            found = rehearsal.search_exactly(settings, rehearsal.held_out, ks[0])
        else:
            most = max(k for k in ks if k <= rehearsal.most_neighbors)
            found = rehearsal.search(settings, rehearsal.held_out, most, texts, self.trend_names)
        self._searches += 1
        self.listener.progress(self._searches, max(self._searches + 1, _STEPS))
        return self._scored(settings, texts, found, ks, votes or self._votes(texts)[:1])

    def _scored(
        self,
        settings: Settings,
        texts: frozenset[str],
        found: Found,
        ks: Sequence[int],
        votes: Sequence[str],
    ) -> Attempt:
        ks = [ks[0], *(k for k in ks[1:] if self._is_worth_trying(k, found))]
        importance = list(self.rehearsal.held_out.values())
        doubt = _DOUBT * math.fsum(importance) / len(importance)
        doubt = doubt if self.classes and not texts else 0
        attempts = []
        for vote in filter(votes.__contains__, _FALLS):
            for adjustment, by_k in self._losses(found, _FALLS[vote] / found.power, ks).items():
                for k, each in zip(ks, by_k):
                    losses = list(map(mul, importance, each))
                    # Rounded, so that the earlier and plainer wins unless another is truly better.
                    loss = float(f"{math.fsum(losses) + doubt / k + 1e-9:.6g}")
                    tried = settings._replace(k=k, weights=vote, adjustment=adjustment)
                    attempts.append(Attempt(loss, tried, texts, losses, found))
        return min(attempts, key=LOSS)

    def _is_worth_trying(self, k: int, found: Found) -> bool:
        """Not if it often reaches a wild target, or the rows that share nothing with the query.

        Those all tie, which says nothing about the query and makes its vote count the whole table.
        """
        if k > len(found.neighbors[0]):
            return False
        often = _SELDOM * len(found.neighbors)
        rarely = _RARELY * len(found.neighbors)
        wild = self.rehearsal.wild
        if wild and sum(not wild.isdisjoint(near[:k]) for near in found.neighbors) > rarely:
            return False
        reaching = sum(each[k - 1] >= found.farthest > 0 for each in found.distances)
        return reaching <= often or self.rehearsal.most_neighbors < _SLOW_TIE

    def _losses(
        self, found: Found, fall: float, ks: Sequence[int]
    ) -> dict[float, list[Sequence[float]]]:
        """For each adjustment and each k, the squared error of each held-out row."""
        rehearsal = self.rehearsal
        labels = rehearsal.examples.labels
        rows = list(rehearsal.held_out)
        weights = list(map(vote_weights, found.distances, repeat(fall)))
        if len(set(rehearsal.factors.values())) > 1:
            factors = [rehearsal.factors[label] + 1e-30 for label in labels]
            weights = [
                [weight * factors[other] for weight, other in zip(each, near)]
                for each, near in zip(weights, found.neighbors)
            ]
        votes = found.neighbors, weights, repeat(ks)
        if self.classes and max(self.classes) > 1:
            truths = [self.classes[row] for row in rows]
            return {0.0: list(zip(*map(running_briers, truths, repeat(self.classes), *votes)))}
        values = self.classes or labels  # Two classes are a quantity that is 0 or 1.
        actual = [values[row] for row in rows]
        means = zip(*map(running_means, repeat(values), *votes))
        errors = [list(map(sub, each, actual)) for each in means]
        losses: dict[float, list[Sequence[float]]] = {0.0: [_squares(each) for each in errors]}
        if self.trend_names and not self.classes:
            level = [[0.0] * len(labels)]
            gs = [(rehearsal.trend_for(row, self.trend_names) or level)[0] for row in rows]
            own = [g[row] for g, row in zip(gs, rows)]
            lags = [list(map(sub, own, each)) for each in zip(*map(running_means, gs, *votes))]
            for share in _ADJUSTMENTS[1:]:
                losses[share] = [
                    _squares([error + share * lag for error, lag in zip(*pair)])
                    for pair in zip(errors, lags)
                ]
        return losses


def _squares(values: list[float]) -> list[float]:
    return list(map(mul, values, values))


def standard_errors_better(one: Attempt, other: Attempt) -> float:
    """How surely the first has the lower loss, row for row: a paired t statistic."""
    gains = list(map(sub, other.losses, one.losses))
    mean = math.fsum(gains) / len(gains)
    spread = math.sqrt(math.fsum(_squares([gain - mean for gain in gains])))
    return round(mean * len(gains) / (spread or 1e-9), 3)
