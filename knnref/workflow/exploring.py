"""`explore`: a page on which to try k, the distance, the weights and scaling, on two columns."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from itertools import product

from ..core.folds import shuffled
from ..errors import InputError
from ..model import DEFAULTS, SILENT, Examples, Listener, Options, TableKnn, fit, prepare
from ..model.relevance import BINS, eta_squared
from ..plots import page
from ..plots.survey import predictions
from ..tables import Features, Table
from ..tables.table import listing, quote
from .evaluating import folds
from .plotting import both_errors, in_a_plane, on_the_plane, plane_of, title_of

MOST_ROWS = 1000  # More markers than this would hide the regions.
FEWEST_OF_A_CLASS = 10  # In a sample. More shows a rare class better, and overstates it more.
MOST_CANDIDATES = 8  # Columns that a model weighs against one another. More are slower.


def explore(
    train: Table,
    target: str,
    columns: Sequence[str] = (),
    options: Options = DEFAULTS,
    listener: Listener = SILENT,
) -> str:
    """The HTML for these two columns, or else for the two columns of numbers that count most."""
    asked = options._replace(features=columns or options.features)
    answered = prepare(train, target, asked, listener)
    if not columns:
        some, _ = _sample(answered, options.seed)
        answered = answered.only(_best_two(some, options.seed))
        x, y = map(quote, answered.features.names)
        listener.note(f"drawing {x} and {y}, the numbers that count most (--columns)")
    whole = in_a_plane(answered, listener)
    examples, favoured = _sample(whole, options.seed)

    notes = _left_out(len(train), len(answered.labels), len(whole.labels))
    if len(whole.labels) > MOST_ROWS:
        sample = f"a random sample of {MOST_ROWS:,} of {len(whole.labels):,} rows"
        notes.append(f"The regions, the votes and the errors all come from {sample}.")
        listener.note(f"the page uses {sample} (--seed)")
    if favoured:
        notes.append(f"It keeps extra rows of the rarest classes: {listing(favoured)}.")
    if not whole.regression and (lost := set(whole.labels) - set(examples.labels)):
        notes.append(f"It has no room for {len(lost):,} of the classes.")

    splits = folds(examples, options._replace(k=1))
    ks = [k for k in page.KS if all(k <= len(split.training) for split in splits)]

    def answers(knn: TableKnn, rows: Features) -> list[list[object]]:
        return predictions(knn.core, knn.queries(rows), ks)

    models = {}
    for metric, scale in product(page.METRICS, page.SCALES):
        model = fit(examples, Options(k=1, metric=metric, scale=scale))
        errors = both_errors(model, splits, answers)
        models[metric, scale] = page.Trained(on_the_plane(model), *errors)
    plane = plane_of(whole, page.SIZE)
    across, up = examples.features.columns
    rows = page.Rows(list(zip(across.values, up.values)), examples.labels)
    title = title_of(examples.target, train)
    listener.stage("drawing")
    return page.page(plane, rows, ks, models, title, notes, listener.progress)


def _left_out(rows: int, answered: int, whole: int) -> list[str]:
    """A sentence on the rows that have no target, and on those that have no place in the plane."""
    counts = {"no target": rows - answered, "a gap in either column": answered - whole}
    causes = [f"{count:,} with {cause}" for cause, count in counts.items() if count]
    return [f"Of the {rows:,} rows, this leaves out {' and '.join(causes)}."] if causes else []


def _sample(examples: Examples, seed: int) -> tuple[Examples, list[str]]:
    """MOST_ROWS at most, with some of every class; and the classes that needed help to get in."""
    labels = examples.labels
    if len(labels) <= MOST_ROWS:
        return examples, []
    order = shuffled(examples.rows(), labels, seed)
    by_chance = order[:MOST_ROWS]
    if examples.regression:
        return examples.take(by_chance), []
    seen: Counter[str] = Counter()
    turns = {}  # The first row of every class gets in first, then the second, and so on.
    for row in order:
        turns[row] = min(seen[labels[row]], FEWEST_OF_A_CLASS)
        seen[labels[row]] += 1
    chosen = sorted(order, key=turns.__getitem__)[:MOST_ROWS]
    favoured = {labels[row] for row in set(chosen).difference(by_chance)}
    return examples.take(chosen), sorted(favoured)


def _best_two(examples: Examples, seed: int) -> list[str]:
    """The two that a model weighs most, or if it weighs them alike, that say most by themselves."""
    alone = {
        column.name: eta_squared(column, examples.labels, examples.regression, BINS)
        for column in examples.features.columns
        if column.kind not in ("text", "words") and len(set(column.values) - {None}) > 1
    }
    if len(alone) < 2:
        raise InputError(
            f"{examples.features.table.source}: a plane needs two columns of numbers or dates "
            f"that vary, and the table has {len(alone)}; see --columns and --numeric"
        )
    names = sorted(alone, key=lambda name: (-alone[name], name))[:MOST_CANDIDATES]
    if len(names) > 2:
        weights = fit(examples.only(names), Options(seed=seed, trend=False)).settings.column_weights
        names.sort(key=lambda name: -weights[name])
    return names[:2]
