"""`plot`: decision regions, and the error against k."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Union, cast

from ..core import Weights
from ..errors import InputError
from ..estimators.classifier import KNeighborsClassifier
from ..estimators.regressor import KNeighborsRegressor
from ..model import DEFAULTS, SILENT, Listener, Options, by_line, fit, prepare
from ..preprocessing import Preprocessor
from ..tables import Table
from ..tables.table import quote
from .evaluating import errors, folds, ks_for

if TYPE_CHECKING:
    from ..plots import Svg

Ks = Union[Sequence[Union[int, str]], None]  # Whole numbers, and "n" for as many as there are rows.


def plot_regions(
    train: Table,
    target: str,
    x: str,
    y: str,
    ks: Ks = None,
    options: Options = DEFAULTS,
    listener: Listener = SILENT,
) -> Svg:
    """The prediction at each point of the plane of two columns, for each k (1, 15 and n)."""
    from ..plots import decision_regions

    examples = prepare(train, target, options._replace(features=(x, y)), listener)
    columns = examples.features.columns
    if len(columns) != 2:
        raise InputError("regions need two different columns")
    for column in columns:
        if column.kind in ("text", "words"):
            raise InputError(f"{train.source}: {quote(column.name)} holds text, not numbers")
    whole = [row for row, values in enumerate(examples.rows()) if None not in values]
    if not whole:
        raise InputError(f"{train.source}: every row has a gap in these columns")
    if skipped := len(examples.labels) - len(whole):
        listener.note(f"{train.source}: rows with a gap, skipped: {skipped:,}")
    examples, rows = examples.take(whole), len(whole)
    _, metric, weights, scale, *_ = fit(examples, options._replace(k=1), listener).settings
    kind = KNeighborsRegressor if examples.regression else KNeighborsClassifier
    with by_line(examples.features.table):
        return decision_regions(
            kind(1, weights=cast(Weights, weights), metric=metric),
            list(zip(*[column.values for column in examples.features.columns])),
            examples.labels,
            _ks(ks or sorted({1, min(15, rows), rows}), rows),
            names=[c.name + " (days since 1970)" * (c.kind == "date") for c in columns],
            target=examples.target,
            preprocessor=None if metric == "gower" else Preprocessor(scale),
        )


def plot_errors(
    train: Table,
    target: str,
    ks: Ks = None,
    options: Options = DEFAULTS,
    listener: Listener = SILENT,
) -> Svg:
    """Training and validation error for each k (1 to 25). Here n is the rows outside a fold."""
    from ..plots import error_curve

    examples, options = prepare(train, target, options, listener), options._replace(k=1)
    splits, model = folds(examples, options), fit(examples, options, listener)
    chosen = ks_for(splits, _ks(ks, min(len(rows) for rows, _ in splits)) if ks else None)
    actual, table = [], []
    for training, held_out in splits:
        part = fit(examples.take(training), options)
        actual += [examples.labels[row] for row in held_out]
        table += part.predict_for_each(chosen, examples.features.take(held_out))
    fitted = model.predict_for_each(chosen, examples.features)
    return error_curve(
        chosen,
        errors(examples.labels, fitted, examples.regression),
        errors(actual, table, examples.regression),
        measure="RMSE" if examples.regression else "error rate",
    )


def _ks(ks: Sequence[int | str], n: int) -> list[int]:
    if any(isinstance(k, str) and k != "n" for k in ks):
        raise InputError(f"each k must be a whole number or 'n', but got {ks!r}")
    return [n if isinstance(k, str) else k for k in ks]
