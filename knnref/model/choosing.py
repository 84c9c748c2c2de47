"""Choose the settings that were left open, by how well they predict rows that are left out.

Two distances compete: the plain one, and one with a weight for each column. Under each, one search
for each held-out row scores every k and every weighting of the vote. The lowest squared error wins,
which for classes is the Brier score. It tells settings apart far better than accuracy does.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from operator import mul

from ..core import WEIGHTINGS, sweep
from ..core.classify import class_factors
from ..core.folds import shuffled
from ..core.scores import brier_loss
from ..inputs.floats import in_safe_units
from ..selection.features import add_while_it_helps
from ..tables.table import quote
from .axes import Axis
from .examples import Answer, Examples, by_line
from .options import Listener, Options, Settings, ranked
from .spaces import space_for
from .table_knn import TableKnn
from .weighing import BINS, NEIGHBORS, ROUNDS, Case, eta_squared, first_weights, improved

_KS = (1, 2, 3, 4, 5, 7, 10, 14, 19, 25)  # Going on to 50 gained nothing on 36 public tables.
_HELD_OUT = 1000  # Rows held out to score a setting. More would cost time and change few choices.
_CASES = 500  # Rows that tune the columns' weights. 250 did 1% worse, 1,000 no better.
_CASE_CELLS = 50_000  # Cases times columns, at most, so that a wide table fits in memory.
_PROBES = 30  # Rows that show how soon everything ties. The worst tenth of them is overlooked.
_SLOW_TIE = 200  # A tie among fewer distinct rows costs about as much as the search.
_GIVES_AWAY = 0.97  # Above the η² of the strongest honest columns, such as the iris's petals.
_ROWS_A_BIN = 4  # Fine enough to see a threshold, or a copy of the target in other units.


def choose(
    examples: Examples, given: Settings, options: Options, listener: Listener
) -> tuple[Settings, int]:
    """`given`, with a choice for each setting that is left open; and the largest k considered."""
    chooser, largest = _Chooser(examples, given, options, listener), given.k
    if options.k is None:
        chooser.note_leaks()
        reach = chooser.reach()
        scores = [chooser.best(rival, reach) for rival in chooser.rivals(reach)]
        given, largest = min(scores, key=lambda pair: pair[0])[1], min(reach, _KS[-1])
    return chooser.selected(given) if options.select else given, largest


class _Chooser:
    def __init__(
        self, examples: Examples, given: Settings, options: Options, listener: Listener
    ) -> None:
        self.given, self.options, self.listener = given, options, listener
        # From here on, nothing depends on the order in which the table has its rows or columns.
        order = shuffled(examples.rows(), examples.labels, options.seed)
        examples = examples.only(sorted(examples.features.names)).take(order)
        if examples.regression:
            examples = examples._replace(labels=list(in_safe_units(examples.labels, power=4)[0]))
        self.examples, self._axes = examples, dict[tuple[str, str], Axis]()
        self._factors = class_factors(given.class_weight, examples.labels)

    def note_leaks(self) -> None:
        examples = self.examples
        bins = len(examples.labels) // _ROWS_A_BIN
        for column in examples.features.columns if bins >= BINS else ():
            eta = column.kind != "words" and self._eta(column.name, bins)
            if eta >= _GIVES_AWAY:
                self.listener.note(
                    f"{quote(column.name)} alone gives {quote(examples.target)} away; leave it "
                    "out if it is only known afterwards (--ignore)"
                )

    def reach(self) -> int:
        """The most neighbours worth looking for.

        Among many categories, a row soon runs out of rows that share any with it. All the rest
        then tie, which says nothing about the row and makes each vote count the whole table.
        """
        examples = self.examples
        most = min(max(_KS[-1], NEIGHBORS), len(examples.labels) - 1)
        if any(column.kind in ("number", "date") for column in examples.features.columns):
            return most
        memory = self._model(self.given, examples).core.memory
        distinct, reaches = len(set(memory.points.values())), []
        for point in list(memory.points.values())[:_PROBES]:
            memory.ready(1, most + 1)
            hits = memory.finder.nearest(point, most + 1)
            nearer = memory.finder.count([hit for hit in hits if hit[0] < hits[-1][0]]) - 1
            reaches.append(max(nearer, 1) if len(hits) > max(distinct / 2, _SLOW_TIE) else most)
        return sorted(reaches)[len(reaches) // 10]

    def rivals(self, reach: int) -> list[Settings]:
        """The plain distance, and the weighted one if that differs."""
        plain, options = self.given, self.options
        if not space_for(plain.metric).scaled:
            return [plain]
        rival = plain._replace(metric=options.metric or "manhattan", scale=options.scale or "blend")
        if options.column_weights is None and len(plain.column_weights) > 1:
            rival = rival._replace(column_weights=self._tuned(rival, min(NEIGHBORS, reach)))
        return [plain] if rival == plain else [plain, rival]

    def best(self, settings: Settings, reach: int) -> tuple[float, Settings]:
        """The lowest error under this distance, and the settings with its k and its vote."""
        ks = [k for k in _KS if k <= reach]
        votes = [self.options.weights] if self.options.weights else list(WEIGHTINGS)
        errors = self._errors(settings, self.examples, votes, ks)
        choices = [settings._replace(weights=vote, k=k) for vote in votes for k in ks]
        return min(zip(errors, choices), key=lambda pair: pair[0])

    def selected(self, settings: Settings) -> Settings:
        """The settings with only the columns that forward selection picks, in that order."""
        names = self.examples.features.names
        k = min(settings.k, len(self.examples.labels) - 1)

        def error(columns: list[int]) -> float:
            examples = self.examples.only([names[column] for column in columns])
            return self._errors(settings, examples, [settings.weights], [k])[0]

        columns, _ = add_while_it_helps(error, min, len(names), len(names))
        kept = {names[column]: settings.column_weights[names[column]] for column in columns}
        return settings._replace(column_weights=kept)

    def _tuned(self, settings: Settings, k: int) -> dict[str, float]:
        examples, labels = self.examples, self.examples.labels
        names, factor = examples.features.names, self._factors
        etas = [self._eta(name, BINS) for name in names]
        weights = first_weights(etas, len(labels))
        importance = self._sample(min(_CASES, _CASE_CELLS // len(names)))
        rows = list(importance)
        for _ in range(ROUNDS):
            # Euclidean neighbours are the quickest to find, and gave the better weights too.
            trial = settings._replace(metric="euclidean", column_weights=dict(zip(names, weights)))
            model = self._model(trial, examples)
            points, along, cases = model.core.memory.points, model.space.along, []
            for row, hits in zip(rows, model.core.memory.nearest_others(rows, k, exact=False)):
                near = [labels[other] for _, other in hits]
                gaps = [along(points[row], points[other]) for _, other in hits]
                squares = [list(map(mul, each, each)) for each in gaps]
                factors = [factor[label] for label in near]
                cases.append(Case(labels[row], importance[row], near, factors, squares))
            weights = improved(weights, cases, examples.regression)
        return ranked(dict(zip(names, weights)))

    def _errors(
        self, settings: Settings, examples: Examples, votes: Sequence[str], ks: list[int]
    ) -> list[float]:
        """The leave-one-out error under each weighting of the vote and, within each, each k."""
        knn = self._model(settings._replace(k=ks[-1]), examples).core
        importance = self._sample(_HELD_OUT)
        rows = list(importance)
        queries = [knn.memory.points[row] for row in rows]
        weightings = [WEIGHTINGS[vote] for vote in votes]
        table = []
        with by_line(examples.features.table, rows):
            for row, each in zip(rows, sweep(knn, queries, ks, weightings, without=rows)):
                truth = examples.labels[row]
                if examples.regression:
                    table.append([(y - truth) ** 2 for y in each.answers()])
                else:
                    table.append([brier_loss(truth, scores) for scores in each.scores()])
                self.listener.progress(len(table), len(rows))
        # Rounded, so that the earlier and plainer setting wins unless a later one is truly better.
        sums = (math.fsum(map(mul, importance.values(), losses)) for losses in zip(*table))
        return [float(f"{total:.9g}") for total in sums]

    def _sample(self, size: int) -> dict[int, float]:
        """About so many rows, and how much each stands for. A heavier class gets more."""
        labels = self.examples.labels
        if self.given.class_weight is None:
            return dict.fromkeys(range(min(size, len(labels))), 1.0)
        members: dict[Answer, list[int]] = {}
        for row, label in enumerate(labels):
            members.setdefault(label, []).append(row)
        total = math.fsum([self._factors[label] * len(rows) for label, rows in members.items()])
        sample = {}
        for label, rows in members.items():
            share = self._factors[label] * len(rows) / total
            taken = rows if len(labels) <= size else rows[: math.ceil(size * share)]
            sample.update({row: share / len(taken) for row in taken})
        return sample

    def _eta(self, name: str, bins: int) -> float:
        examples = self.examples
        (column,) = examples.features.only([name]).columns
        return eta_squared(column, examples.labels, examples.regression, bins)

    def _model(self, settings: Settings, examples: Examples) -> TableKnn:
        keys = [(name, settings.scale) for name in examples.features.names]
        known = [self._axes[key] for key in keys if key in self._axes]
        model = TableKnn(examples, settings, known if len(known) == len(keys) else ())
        self._axes.update(zip(keys, model.space.axes))
        return model
