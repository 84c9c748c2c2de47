"""`plot`: decision regions, and the error against k."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Union

from ..core.folds import Split, out_of_fold
from ..errors import InputError
from ..model import DEFAULTS, SILENT, Examples, Listener, Options, TableKnn, fit, prepare
from ..tables import Features, Table
from ..tables.table import quote
from .evaluating import errors, folds, ks_for

if TYPE_CHECKING:
    from ..plots import Svg
    from ..plots.plane import Plane, PlaneModel, Position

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
    from ..plots.regions import SIZE, panels

    examples = prepare(train, target, options._replace(features=(x, y)), listener)
    examples = in_a_plane(examples, listener)
    model = fit(examples, options._replace(k=1), listener)
    listener.stage("drawing")
    rows = len(examples.labels)
    chosen = _ks(ks or sorted({1, min(15, rows), rows}), rows)
    title = title_of(examples.target, train)
    return panels(plane_of(examples, SIZE), on_the_plane(model), chosen, title)


def plot_errors(
    train: Table,
    target: str,
    ks: Ks = None,
    options: Options = DEFAULTS,
    listener: Listener = SILENT,
) -> Svg:
    """Training and validation error for each k (1 to 25). Here n is the rows outside a fold."""
    from ..plots import error_curve

    examples = prepare(train, target, options, listener)
    plain = options._replace(k=1)  # With a k, no setting is chosen.
    splits = folds(examples, plain)
    model = fit(examples, plain, listener)
    listener.stage("cross-validating")
    n = min(len(split.training) for split in splits)
    chosen = ks_for(splits, _ks(ks, n) if ks else None)
    measure = "RMSE" if examples.regression else "error rate"
    curves = both_errors(model, splits, lambda knn, rows: knn.predict_for_each(chosen, rows))
    return error_curve(chosen, *curves, measure=measure)


def both_errors(
    model: TableKnn,
    splits: list[Split],
    answers: Callable[[TableKnn, Features], list[list[object]]],
) -> tuple[list[float], list[float]]:
    """The training error and the validation error of each of the `answers` that a row gets."""
    examples = model.examples

    def predict(split: Split) -> list[list[object]]:
        part = TableKnn(examples.take(split.training), model.settings)
        return answers(part, examples.features.take(split.held_out))

    held_out = out_of_fold(splits, predict)
    actual = [examples.labels[row] for row in held_out]
    own = answers(model, examples.features)
    return (
        errors(examples.labels, own, examples.regression),
        errors(actual, list(held_out.values()), examples.regression),
    )


def in_a_plane(examples: Examples, listener: Listener) -> Examples:
    """Of examples with two columns of numbers, the rows that have both."""
    columns, source = examples.features.columns, examples.features.table.source
    if len(columns) != 2:
        raise InputError("a plane needs two different columns")
    for column in columns:
        if column.kind in ("text", "words"):
            raise InputError(
                f"{source}: {quote(column.name)} holds text, and an axis needs numbers or dates; "
                "choose another column"
            )
    whole = [row for row, values in enumerate(examples.rows()) if None not in values]
    if not whole:
        raise InputError(f"{source}: every row has a gap in these columns; choose others")
    if skipped := len(examples.labels) - len(whole):
        listener.note(f"{source}: rows with a gap, skipped: {skipped:,}")
    return examples.take(whole)


def plane_of(examples: Examples, size: int) -> Plane:
    from ..plots.paints import paints_for
    from ..plots.plane import Plane

    x, y = examples.features.columns
    names = [title_of(column.name, examples.features.table) for column in (x, y)]
    paints = paints_for(examples.labels, examples.regression)
    dates = [column.kind == "date" for column in (x, y)]
    return Plane(list(zip(x.values, y.values)), paints, names, size, dates)


def title_of(name: str, table: Table) -> str:
    """What a picture calls a column. One that has no name goes by its number."""
    unnamed = table.dialect.header == 0 or name in table.unnamed
    return f"column {name}" if unnamed and name.isdecimal() else name


def on_the_plane(model: TableKnn) -> PlaneModel:
    """The model, taking points in place of records."""
    from ..plots.plane import PlaneModel

    def read(points: Sequence[Position]) -> list[object]:
        known = model.examples.features
        table = known.table.replace(source="the picture", lines=list(range(len(points))))
        columns = [c._replace(values=list(cells)) for c, cells in zip(known.columns, zip(*points))]
        return model.queries(known._replace(table=table, columns=columns))

    return PlaneModel(model.core, read)


def _ks(ks: Sequence[int | str], n: int) -> list[int]:
    if any(isinstance(k, str) and k != "n" for k in ks):
        raise InputError(f"each k must be a whole number or 'n', but got {ks!r}")
    return [n if isinstance(k, str) else k for k in ks]
