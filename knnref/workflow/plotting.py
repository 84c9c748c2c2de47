"""`plot`: decision regions, and the error against k."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, Union

from ..errors import InputError
from ..selection import training_scores
from ..tables import Table
from ..tables.table import quote
from .evaluating import errors
from .options import DEFAULTS, SILENT, Listener, Options
from .problem import FOLDS, Problem
from .space import by_line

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

    problem = Problem(train, target, options._replace(features=(x, y)), listener, complete=True)
    columns = problem.features.columns
    if len(columns) != 2:
        raise InputError("regions need two different columns")
    for column in columns:
        if column.kind == "text":
            raise InputError(f"{train.source}: {quote(column.name)} holds text, not numbers")
    rows = len(problem.table)
    chosen = _ks(ks or sorted({1, min(15, rows), rows}), rows)
    with by_line(problem.table):
        return decision_regions(
            problem.model(),
            problem.space.rows,
            problem.labels,
            chosen,
            names=[c.name + " (days since 1970)" * (c.kind == "date") for c in columns],
            target=train.names[train.index(target)],
            preprocessor=problem.space.preprocessor,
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

    problem = Problem(train, target, options, listener)
    rows = len(problem.table)
    best = problem.validate(_ks(ks, rows - math.ceil(rows / FOLDS)) if ks else None)
    validation = errors(problem, best.scores[options.weights])
    training = training_scores(
        problem.model(),
        problem.space.rows,
        problem.labels,
        validation,
        preprocessor=problem.space.preprocessor,
        progress=listener.progress,
    )
    return error_curve(
        list(validation),
        list(errors(problem, training).values()),
        list(validation.values()),
        measure="RMSE" if problem.regression else "error rate",
    )


def _ks(ks: Sequence[int | str], n: int) -> list[int]:
    if any(isinstance(k, str) and k != "n" for k in ks):
        raise InputError(f"each k must be a whole number or 'n', but got {ks!r}")
    return [n if isinstance(k, str) else k for k in ks]
