"""Choose the settings that were left open, by how well they predict rows that are held out.

1. Two distances compete: the plain one, and one with a weight for each column.
2. The trend joins the winner as one more column, if that helps.
3. Every k and every weighting of the vote is tried under that distance.
4. Each column of free text joins it too, if that clearly helps.

The lowest squared error wins each step. For classes that is the Brier score, which tells settings
apart far better than accuracy does. For a quantity, each step also tries adjusting by the trend.
"""

from __future__ import annotations

import math
from operator import sub

from ...selection.features import add_while_it_helps
from ...tables.describing import resolve
from ..adjusting import MOST_CLASSES, MOST_COLUMNS, repeats
from ..cautions import note_leaks
from ..examples import Answer, Examples, tries_text
from ..options import Listener, Options, Settings, ranked
from ..relevance import BINS, eta_squared
from ..spaces import space_for
from .attempts import LOSS, Attempt, Attempts, standard_errors_better
from .rehearsal import POWERS, Rehearsal
from .weighing import learn_weights

_TREND_SIZES = (1, 4)  # The trend's usual gap, in times the usual distance to the tenth neighbour.
_TEXT_WEIGHTS = (1.0, 4.0, 16.0, 64.0, 1000.0)
_CLEARLY = 1.65  # Standard errors. More would lose texts that help, and fewer keep useless ones.
_FEWEST_FOR_A_TREND = 30  # Rows. Fewer cannot show that it helps.
_COUNTS = 0.5  # A category of less weight is not worth the slower search that text needs.
_AS_WELL = 1.02  # Times a loss. More reads more categories as text.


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
        if self.rehearsal.has_copies:
            listener.note("copies of a row are held out together (--keep-copies)")
        columns = self.rehearsal.columns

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
        self.attempts = Attempts(self.rehearsal, self.trend_names, options, listener)

    def best(self) -> Attempt:
        if self.options.k is not None:
            return self._selected(self.attempts.attempt(self.given, self.settled_texts))
        rivals = [self.attempts.attempt(rival, self.settled_texts) for rival in self._rivals()]
        best = min(rivals, key=LOSS, default=None)
        if best and self.options.select:
            best = self._selected(best)
        if best and self.trend_names and len(self.base) > 1:
            best = self._with_trend(best)
        summed = [a for a in (best, *rivals) if a and a.settings.metric == "manhattan"]
        start = summed[0] if summed else None  # Text joins a Manhattan distance alone.
        best = best and self.attempts.with_best_vote(best)
        for name in self._texts_in_turn():
            attempt = self._with_text(name, start)
            if best is None or self._earns_its_place(name, attempt, best):
                start = attempt
                best = self.attempts.with_best_vote(attempt)
        assert best
        return best

    def _may_have_a_trend(self) -> bool:
        options = self.options
        is_open = options.k is None and options.column_weights is None and not options.select
        is_a_sum = self.given.metric in POWERS
        sample = self.rehearsal.examples
        has_few_classes = sample.regression or len(set(sample.labels)) <= MOST_CLASSES
        has_the_size = len(sample.labels) >= _FEWEST_FOR_A_TREND and len(self.base) <= MOST_COLUMNS
        return options.trend and is_open and is_a_sum and has_few_classes and has_the_size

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
            attempt = self.attempts.attempt(best.settings._replace(trend_weight=weight), best.texts)
            if attempt.loss >= best.loss:
                break
            best = attempt
        return best

    def _texts_in_turn(self) -> list[str]:
        """Those that must count come first. Where there is nothing but text, the best is next."""
        names = self.candidates
        if not self.base and not self.required:
            names = sorted(names, key=lambda name: self._with_text(name, None).loss)
        return sorted(names, key=lambda name: name not in self.required)

    def _with_text(self, name: str, start: Attempt | None) -> Attempt:
        """The text beside the columns of `start`, with more weight for as long as that helps."""
        settings = start.settings if start else self.given._replace(column_weights={})
        texts = frozenset([name, *(start.texts if start else ())])
        best = None
        for weight in _TEXT_WEIGHTS if settings.column_weights.keys() - {name} else [1.0]:
            weights = ranked({**settings.column_weights, name: weight})
            heavier = self.attempts.attempt(settings._replace(column_weights=weights), texts)
            if best and heavier.loss >= best.loss:
                break
            best = heavier
        assert best
        return best

    def _earns_its_place(self, name: str, attempt: Attempt, best: Attempt) -> bool:
        # Text places a phrase that it has not seen, so it need only do as well as its category.
        counts = best.settings.column_weights.get(name, 0) >= _COUNTS
        is_as_good = counts and attempt.loss <= best.loss * _AS_WELL
        is_better = standard_errors_better(attempt, best) > _CLEARLY
        return name in self.required or is_as_good or is_better

    def _selected(self, best: Attempt) -> Attempt:
        """With only the columns that forward selection picks, in that order."""
        weights = best.settings.column_weights
        names = sorted(weights)

        def attempt(columns: list[int]) -> Attempt:
            kept = {names[column]: weights[names[column]] for column in columns}
            settings = best.settings._replace(column_weights=kept)
            return self.attempts.attempt(settings, best.texts.intersection(kept))

        columns, _ = add_while_it_helps(lambda c: attempt(c).loss, min, len(names), len(names))
        chosen = attempt(columns)
        if self.options.k is None:
            return chosen
        return chosen._replace(settings=chosen.settings._replace(k=self.given.k))
