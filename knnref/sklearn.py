"""knnref's classifier and regressor as scikit-learn estimators. `import knnref` never loads this.

scikit-learn's tools expect arrays, its own input checks, and a constructor that checks nothing.
These classes supply those, and leave every answer to the plain estimator in `model_`.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, column_or_1d, validate_data

from .core import Weights
from .estimators import classifier, regressor
from .estimators.explanation import Explanation
from .metrics import Gower, Vectors, metric_named
from .textbook.algorithm import Distance

__all__ = ["KNeighborsClassifier", "KNeighborsRegressor"]

Adapter = TypeVar("Adapter", bound="_Adapter")


class _Adapter(BaseEstimator):
    _plain: type[Any]

    def fit(self: Adapter, X: Any, y: Any) -> Adapter:
        """Check and copy the rows and their labels, in place of any earlier ones."""
        model = self._plain(**self.get_params(deep=False))
        if y is None:
            raise ValueError("fit requires y to be passed, but the target y is None")
        y = column_or_1d(y, warn=True)
        rows, labels = self._rows(X, reset=True), self._labels(y)
        # scikit-learn refuses too few rows at the query and not before, as `partial_fit` does.
        fit = model.fit if len(labels) >= model.n_neighbors else model.partial_fit
        self.model_ = fit(rows, labels)
        self._label_type = y.dtype
        return self

    def _labels(self, y: Any) -> list[Any]:
        return list(y.tolist())

    def _rows(self, X: Any, reset: bool = False) -> Any:
        metric = metric_named(self.metric, self.p)
        if isinstance(metric, Vectors):
            return validate_data(self, X, reset=reset)
        if getattr(X, "ndim", 1) != 2:  # Sets, text or mixed rows, which an array would spoil.
            return X
        return validate_data(
            self,
            X,
            reset=reset,
            skip_check_array=isinstance(metric, Gower),
            dtype=None,
            ensure_all_finite=False,
        )

    def _model(self) -> Any:
        """The plain estimator, with any parameters that have been set since `fit`."""
        check_is_fitted(self, "model_")
        params = self.get_params(deep=False)
        if params != self.model_.get_params():
            self.model_.set_params(**params)
        return self.model_

    def kneighbors(
        self, X: Any = None, n_neighbors: int | None = None, return_distance: bool = True
    ) -> Any:
        """Arrays of the distances and indices of the k nearest training rows."""
        found = self._model().kneighbors(None if X is None else self._rows(X), n_neighbors)
        distances, indices = map(np.array, found)
        return (distances, indices) if return_distance else indices

    def explain(self, x: Any) -> Explanation[Any]:
        """Why the model predicts what it does for the single row `x`."""
        model = self._model()
        if hasattr(x, "iloc"):  # From a DataFrame, so there are names to check.
            x = x.to_frame().T if x.ndim == 1 else x
            validate_data(self, x, reset=False, skip_check_array=True)
        explanation: Explanation[Any] = model.explain(x)
        return explanation

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        if self.metric == "gower":
            tags.input_tags.allow_nan = tags.input_tags.string = True
        return tags


class KNeighborsClassifier(ClassifierMixin, _Adapter):
    """`knnref.KNeighborsClassifier`, with the same parameters, for scikit-learn's tools."""

    _plain = classifier.KNeighborsClassifier

    def __init__(
        self,
        n_neighbors: int = 5,
        *,
        weights: Weights = "uniform",
        metric: str | Distance = "minkowski",
        p: float = 2,
        ties: str = "share",
        algorithm: str = "auto",
        class_weight: Mapping[Any, float] | str | None = None,
        n_jobs: int | None = None,
        max_rows: int | None = None,
    ) -> None:
        self.max_rows = max_rows
        self.n_neighbors, self.weights, self.ties = n_neighbors, weights, ties
        self.metric, self.p, self.algorithm, self.n_jobs = metric, p, algorithm, n_jobs
        self.class_weight = class_weight

    def _labels(self, y: Any) -> list[Any]:
        check_classification_targets(y)
        return super()._labels(y)

    @property
    def classes_(self) -> Any:
        """The classes, sorted. The columns of `predict_proba` are in this order."""
        return np.array(self.model_.classes_, dtype=self._label_type)

    def predict(self, X: Any) -> Any:
        """The predicted class of each row."""
        return np.array(self._model().predict(self._rows(X)), dtype=self._label_type)

    def predict_proba(self, X: Any) -> Any:
        """For each row, each class's share of the vote."""
        return np.array(self._model().predict_proba(self._rows(X)))


class KNeighborsRegressor(RegressorMixin, _Adapter):
    """`knnref.KNeighborsRegressor`, with the same parameters, for scikit-learn's tools."""

    _plain = regressor.KNeighborsRegressor

    def __init__(
        self,
        n_neighbors: int = 5,
        *,
        weights: Weights = "uniform",
        metric: str | Distance = "minkowski",
        p: float = 2,
        ties: str = "share",
        algorithm: str = "auto",
        aggregate: str = "mean",
        n_jobs: int | None = None,
        max_rows: int | None = None,
    ) -> None:
        self.max_rows = max_rows
        self.n_neighbors, self.weights, self.ties = n_neighbors, weights, ties
        self.metric, self.p, self.algorithm, self.n_jobs = metric, p, algorithm, n_jobs
        self.aggregate = aggregate

    def predict(self, X: Any) -> Any:
        """The predicted value for each row."""
        return np.array(self._model().predict(self._rows(X)))
