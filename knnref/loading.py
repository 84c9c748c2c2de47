"""Open a stored model of any kind."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from .errors import InputError
from .estimators.classifier import KNeighborsClassifier
from .estimators.neighbors import NearestNeighbors
from .estimators.regressor import KNeighborsRegressor

if TYPE_CHECKING:
    from .storage import Path, Stored


def load(path: Path) -> Any:
    """The `TableModel` or the estimator that `save` or `knnref fit` wrote. It runs no code."""
    from . import storage

    return storage.load(path, _build)


def _build(kind: str, stored: Stored) -> object:
    if kind == "TableModel":
        from .model.table_model import model_of

        return model_of(stored)
    for estimator in KNeighborsClassifier, KNeighborsRegressor, NearestNeighbors:
        if kind == estimator.__name__:
            return estimator.from_stored(stored)
    raise InputError(f"this release knows no model of the kind {kind!r}; upgrade to open it")
