"""`predict`: an answer for each new row."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple

from ..estimators.classifier import KNeighborsClassifier
from ..tables import Table
from .options import DEFAULTS, SILENT, Listener, Options
from .problem import Problem, Tables
from .space import by_line


class Predictions(NamedTuple):
    """A table of new rows and their answers. A regression has no classes."""

    table: Table
    predictions: list[Any]
    classes: list[str]
    probabilities: list[list[float]]  # For each row, in the order of `classes`.


def predict(
    train: Table,
    new: Tables,
    target: str,
    options: Options = DEFAULTS,
    listener: Listener = SILENT,
) -> Iterator[Predictions]:
    """Predict `target` for the `new` rows: one result for a table, or one for each chunk."""
    problem = Problem(train, target, options, listener)
    chunks = problem.read(new)
    model, done = problem.fit(), 0
    for features in chunks:
        points = problem.space.place(features)
        with by_line(features.table):
            if isinstance(model, KNeighborsClassifier):
                labels, probabilities = model.predict_with_proba(points)
                result = Predictions(features.table, labels, model.classes_, probabilities)
            else:
                result = Predictions(features.table, model.predict(points), [], [[]] * len(points))
        yield result
        done += len(points)
        listener.progress(done, 0)
