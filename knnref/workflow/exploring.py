"""`explore`: a page on which to try k, the distance, the weights and scaling, on two columns."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import product

from ..core.folds import shuffled
from ..errors import InputError
from ..model import DEFAULTS, SILENT, Examples, Listener, Options, fit, prepare
from ..model.weighing import BINS, eta_squared
from ..plots import page
from ..tables import Table
from ..tables.table import quote
from .evaluating import folds
from .plotting import both_errors, in_a_plane, on_the_plane, plane_of

MOST_ROWS = 1000  # More markers than this would hide the regions.
MOST_CANDIDATES = (
    8  # Columns that a model weighs against one another, so that a wide table is quick.
)


def explore(
    train: Table,
    target: str,
    columns: Sequence[str] = (),
    options: Options = DEFAULTS,
    listener: Listener = SILENT,
) -> str:
    """The HTML for these two columns, or else for the two columns of numbers that count most."""
    examples = prepare(train, target, options._replace(features=columns), listener)
    if not columns:
        examples = examples.only(_best_two(_sample(examples, options.seed), options.seed))
        x, y = map(quote, examples.features.names)
        listener.note(f"drawing {x} and {y}, the numbers that count most (--columns)")
    rows, whole = len(examples.labels), in_a_plane(examples, listener)
    examples, notes = _sample(whole, options.seed), []
    if gaps := rows - len(whole.labels):
        notes.append(f"Left out, for a gap: {gaps:,} of the {rows:,} rows.")
    if len(whole.labels) > MOST_ROWS:
        sample = f"a random sample of {MOST_ROWS:,} of {len(whole.labels):,} rows"
        notes.append(f"The regions, the votes and the errors all come from {sample}.")
        listener.note(f"the page uses {sample} (--seed)")

    plain = Options(k=1, seed=options.seed)
    splits, models = folds(examples, plain), {}
    ks = [k for k in page.KS if all(k <= len(training) for training, _ in splits)]
    for metric, scale in product(page.METRICS, page.SCALES):
        errors = {}
        for weights in page.WEIGHTS:
            model = fit(examples, plain._replace(metric=metric, scale=scale, weights=weights))
            errors[weights] = both_errors(model, splits, ks)
        models[metric, scale] = page.Trained(on_the_plane(model), errors)
    plane = plane_of(examples, page.SIZE)
    return page.page(plane, ks, models, examples.target, notes, listener.progress)


def _sample(examples: Examples, seed: int) -> Examples:
    if len(examples.labels) <= MOST_ROWS:
        return examples
    return examples.take(shuffled(examples.rows(), examples.labels, seed)[:MOST_ROWS])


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
        weights = fit(examples.only(names), Options(seed=seed)).settings.column_weights
        names.sort(key=lambda name: -weights[name])
    return names[:2]
