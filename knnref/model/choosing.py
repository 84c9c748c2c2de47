"""Choose the settings that were left open, by how well they predict rows that are held out.

1. Two distances compete: the plain one, and one with a weight for each column.
2. The trend joins the winner as one more column, if that helps.
3. So does each column of free text, if that clearly helps.
4. Every k and every weighting of the vote is tried under that distance.

The lowest squared error wins each step. For classes that is the Brier score, which tells settings
apart far better than accuracy does. For a quantity, each step also tries adjusting by the trend.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import repeat
from operator import attrgetter, mul, sub
from typing import NamedTuple

from ..selection.features import add_while_it_helps
from ..tables.describing import resolve
from .adjusting import MOST_CLASSES, MOST_COLUMNS, repeats
from .binning import by_value
from .cautions import note_leaks
from .examples import Answer, Examples, tries_text
from .losses import running_briers, running_means, vote_weights
from .options import Listener, Options, Settings, ranked
from .rehearsal import POWERS, Found, Rehearsal
from .relevance import BINS, eta_squared
from .spaces import space_for
from .weighing import learn_weights

_KS = (1, 2, 3, 4, 5, 7, 10, 14, 19, 25, 35)
_LARGE_KS = (50, 70, 100)  # Tried last, and only if one of the three largest above did best.
_FALLS = {"uniform": 0, "distance": 1, "inverse_square": 2}  # A vote weighs 1/d to this power.
_ADJUSTMENTS = (0.0, 0.5, 1.0)
_TREND_SIZES = (1, 4)  # The trend's usual gap, in times the usual distance to the tenth neighbour.
_TEXT_WEIGHTS = (1.0, 4.0, 16.0, 64.0, 1000.0)
_CLEARLY = 1.5  # Standard errors. More would lose texts that help, and fewer keep useless ones.
# So many wrong rows, divided by k, are added to a loss. Where classes seldom err, that keeps a
# small k from winning by the luck of one row.
_DOUBT = 2
_FEWEST_FOR_A_TREND = 30  # Rows. Fewer cannot show that it helps.
_COUNTS = 0.5  # A category of less weight is not worth the slower search that text needs.
_AS_WELL = 1.02
_SLOW_TIE = 200  # A tie among fewer rows costs about as much as the search.
_SELDOM = 0.1  # The share of rows for which a k may bring in the whole table, or a wild target.
_STEPS = 8  # About so many searches make up a choice. It is only for showing progress.


class Attempt(NamedTuple):
    """The best k, vote and adjustment under one distance."""

    loss: float
    settings: Settings
    texts: frozenset[str]  # The columns that it reads as free text.
    losses: Sequence[float]  # Each held-out row's, times the row's importance.
    found: Found


_LOSS = attrgetter("loss")


def choose(
    examples: Examples, given: Settings, options: Options, listener: Listener
) -> tuple[Examples, Settings]:
    """The columns that earn their place, and `given` with a choice for each open setting."""
    chooser = _Chooser(examples, given, options, listener)
    best = chooser.best()
    weights = best.settings.column_weights
    by_name = {column.name: column for column in examples.features.columns}
    columns = []
    for name in weights if options.select else filter(weights.__contains__, by_name):
        is_category = name in chooser.candidates and name not in best.texts
        columns.append(by_name[name]._replace(kind="text") if is_category else by_name[name])
    settings = best.settings
    if all(column.kind == "words" for column in columns):
        settings = settings._replace(scale="none")
    return examples.with_columns(columns), settings


class _Chooser:
    def __init__(
        self, examples: Examples, given: Settings, options: Options, listener: Listener
    ) -> None:
        self.given = given
        self.options = options
        self.listener = listener
        self.rehearsal = Rehearsal(examples, given, options.seed)
        if self.rehearsal.copies:
            listener.note("copies of a row are held out together (--keep-copies)")
        sample = self.rehearsal.examples
        columns = self.rehearsal.columns
        self.classes = [] if sample.regression else by_value(sample.labels).codes

        texts = frozenset(name for name in columns if columns[name].kind == "words")
        self.candidates = sorted(texts) if tries_text(options) and len(columns) > 1 else []
        self.settled_texts = texts.difference(self.candidates)
        self.required = resolve(examples.features.table, options.text)
        # Until it is tried, a text that repeats counts as a category, and any other not at all.
        self.base = [
            name
            for name, column in columns.items()
            if name not in self.candidates or (repeats(column) and name not in self.required)
        ]
        self.trend_names = tuple(self.base) if self._may_have_a_trend() else ()
        self._searches = 0

    def best(self) -> Attempt:
        if self.options.k is not None:
            return self._selected(self._attempt(self.given, self.settled_texts))
        attempts = [self._attempt(rival, self.settled_texts) for rival in self._rivals()]
        best = min(attempts, key=_LOSS, default=None)
        if best and self.options.select:
            best = self._selected(best)
        if best and self.trend_names and len(self.base) > 1:
            best = self._with_trend(best)
        for name in self.candidates:
            summed = [a for a in (best, *attempts) if a and a.settings.metric == "manhattan"]
            best = self._with_text(name, best, summed[0] if summed else None)
        assert best
        return self._with_vote(best)

    def _may_have_a_trend(self) -> bool:
        options = self.options
        is_open = options.k is None and options.column_weights is None and not options.select
        is_a_sum = self.given.metric in POWERS
        has_rows = len(self.rehearsal.examples.labels) >= _FEWEST_FOR_A_TREND
        is_small = len(set(self.classes)) <= MOST_CLASSES and len(self.base) <= MOST_COLUMNS
        return options.trend and is_open and is_a_sum and has_rows and is_small

    def _rivals(self) -> list[Settings]:
        """The plain distance, and the weighted one if that differs."""
        options = self.options
        sample = self.rehearsal.examples
        etas = {
            name: eta_squared(self.rehearsal.columns[name], sample.labels, sample.regression, BINS)
            for name in self.base
            if name not in self.settled_texts
        }
        note_leaks(sample, etas, self.listener)
        if not self.base:
            return []
        if self.settled_texts or not space_for(self.given.metric).scaled:
            return [self.given]
        plain = self.given._replace(metric=options.metric or "euclidean")
        plain = plain._replace(scale=options.scale or "standard")
        if options.column_weights is None:
            plain = plain._replace(column_weights=dict.fromkeys(self.base, 1.0))
        rival = plain._replace(metric=options.metric or "manhattan", scale=options.scale or "blend")
        if options.column_weights is None and len(self.base) > 1:
            weights = learn_weights(self.rehearsal, rival, etas, self._left_to_neighbors())
            rival = rival._replace(column_weights=ranked(weights))
        return [rival] if rival == plain or self.required else [plain, rival]

    def _left_to_neighbors(self) -> list[Answer]:
        """The labels; or for a quantity, what is left once the trend has done half its part."""
        sample = self.rehearsal.examples
        gs = self.rehearsal.trends(self.trend_names)[0] if sample.regression else []
        return [y - g / 2 for y, g in zip(sample.labels, gs[0])] if gs else sample.labels

    def _with_trend(self, best: Attempt) -> Attempt:
        found = best.found
        tenths = [each[:10][-1] * found.unit for each in found.distances]
        usual = math.fsum([d if found.power == 1 else math.sqrt(d) for d in tenths]) / len(tenths)
        gs = self.rehearsal.trends(self.trend_names)[0]
        gaps = [math.fsum(map(abs, map(sub, g, reversed(g)))) / len(g) for g in gs]
        if not any(gaps):
            return best
        for size in _TREND_SIZES:
            weight = float(f"{size * (usual or 1) / math.fsum(gaps):.2g}")
            attempt = self._attempt(best.settings._replace(trend_weight=weight), best.texts)
            if attempt.loss >= best.loss:
                break
            best = attempt
        return best

    def _with_text(self, name: str, best: Attempt | None, summed: Attempt | None) -> Attempt:
        """Try a text beside the columns of `summed`, whose distance is one that it can join."""
        start = summed.settings if summed else self.given._replace(column_weights={})
        texts = frozenset([name, *(summed.texts if summed else ())])
        attempt = None
        for weight in _TEXT_WEIGHTS if start.column_weights.keys() - {name} else [1.0]:
            weights = ranked({**start.column_weights, name: weight})
            heavier = self._attempt(start._replace(column_weights=weights), texts)
            if attempt and heavier.loss >= attempt.loss:
                break
            attempt = heavier
        assert attempt
        if best is None or name in self.required:
            return attempt
        # Text places a phrase that it has not seen, so it need only do as well as its category.
        weights = best.settings.column_weights
        if weights.get(name, 0) >= _COUNTS and attempt.loss <= best.loss * _AS_WELL:
            return attempt
        return attempt if _standard_errors_better(attempt, best) > _CLEARLY else best

    def _with_vote(self, best: Attempt) -> Attempt:
        votes = self._votes(best.texts)
        if best.settings.k >= _KS[-3] and self.rehearsal.most_neighbors >= _LARGE_KS[0]:
            return self._attempt(best.settings, best.texts, _KS + _LARGE_KS, votes)
        return self._scored(best.settings, best.texts, best.found, _KS, votes)

    def _votes(self, texts: frozenset[str]) -> list[str]:
        """The weightings to try. The first is the one under which distances are compared.

        All but the nearest texts lie at much the same distance, so the steepest weighting loses
        nothing there, and it lets one row that is added correct an answer.
        """
        if self.options.weights or texts:
            return [self.options.weights or "inverse_square"]
        return ["distance", "uniform", "inverse_square"]

    def _selected(self, best: Attempt) -> Attempt:
        """With only the columns that forward selection picks, in that order."""
        weights = best.settings.column_weights
        names = sorted(weights)

        def attempt(columns: list[int]) -> Attempt:
            kept = {names[column]: weights[names[column]] for column in columns}
            settings = best.settings._replace(column_weights=kept)
            return self._attempt(settings, best.texts.intersection(kept))

        columns, _ = add_while_it_helps(lambda c: attempt(c).loss, min, len(names), len(names))
        chosen = attempt(columns)
        if self.options.k is None:
            return chosen
        return chosen._replace(settings=chosen.settings._replace(k=self.given.k))

    def _attempt(
        self,
        settings: Settings,
        texts: frozenset[str],
        ks: Sequence[int] = _KS,
        votes: Sequence[str] = (),
    ) -> Attempt:
        rehearsal = self.rehearsal
        if self.options.k is not None:
            ks = [min(self.options.k, rehearsal.most_neighbors)]
            votes = [settings.weights]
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
        return min(attempts, key=_LOSS)

    def _is_worth_trying(self, k: int, found: Found) -> bool:
        """Not if it often reaches a wild target, or the rows that share nothing with the query.

        Those all tie, which says nothing about the query and makes its vote count the whole table.
        """
        if k > len(found.neighbors[0]):
            return False
        often = _SELDOM * len(found.neighbors)
        wild = self.rehearsal.wild
        if wild and sum(not wild.isdisjoint(near[:k]) for near in found.neighbors) > often:
            return False
        farthest = max([each[-1] for each in found.distances])
        reaching = [each[k - 1] for each in found.distances].count(farthest)
        return reaching <= often or not farthest or self.rehearsal.most_neighbors < _SLOW_TIE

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


def _standard_errors_better(one: Attempt, other: Attempt) -> float:
    """How surely the first has the lower loss, row for row: a paired t statistic."""
    gains = list(map(sub, other.losses, one.losses))
    mean = math.fsum(gains) / len(gains)
    spread = math.sqrt(math.fsum(_squares([gain - mean for gain in gains])))
    return round(mean * len(gains) / (spread or 1e-9), 3)
