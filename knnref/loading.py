"""Open a stored model of any kind."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from . import inputs
from .errors import InputError
from .estimators.classifier import KNeighborsClassifier
from .estimators.neighbors import NearestNeighbors
from .estimators.regressor import KNeighborsRegressor

if TYPE_CHECKING:
    from .model import TableModel
    from .storage import Path, Stored


def load(path: Path) -> Any:
    """The `TableModel` or the estimator that `save` or `knnref fit` wrote. It runs no code."""
    from . import storage

    return storage.load(path, _build)


def _build(kind: str, stored: Stored) -> object:
    if kind == "TableModel":
        from .model.table_model import model_of

        model = model_of(stored)
        _try_out(model)
        return model
    for estimator in KNeighborsClassifier, KNeighborsRegressor, NearestNeighbors:
        if kind == estimator.__name__:
            return estimator.from_stored(stored)
    raise InputError(f"this release knows no model of the kind {kind!r}; upgrade to open it")


def _try_out(model: TableModel) -> None:
    """Ask the model about its last row, so that an impossible part fails now and not later."""
    from .model.table_model import knn_of

    knn = knn_of(model)
    rows = len(knn.examples.labels)
    inputs.neighbor_count(model.settings.k, rows)
    last = knn.examples.features.take([rows - 1])
    last.written(0)
    last.row_name(0)
    ask = model.predict_proba if model.classes else model.predict
    try:
        ask(last)
    except InputError as error:
        if error.row is None:  # A sound model may have no answer for one row, such as all gaps.
            raise
