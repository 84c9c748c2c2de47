"""knnref's estimators as scikit-learn's. `import knnref` never loads this module.

scikit-learn's tools expect arrays, its own input checks and names, and a constructor that checks
nothing. These classes supply those, and leave every answer to the plain estimator in `model_`.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from numbers import Real
from typing import Any, TypeVar, Union

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, column_or_1d, validate_data

from . import inputs
from .core import WEIGHTINGS, Aggregate, ClassWeight, Knn, Sweep, Ties, sweep, weighting_named
from .estimators import classifier, neighbors, regressor
from .estimators.explanation import Explanation, explain, read_one
from .inputs.formulas import great_circle
from .metrics import Gower, GreatCircle, Hamming, Own, Vectors, metric_named
from .search.ruler import Ruler
from .textbook.algorithm import Distance
from .textbook.distances import EARTH_RADIUS, Vector
from .textbook.votes import Neighbor, probabilities

__all__ = ["KNeighborsClassifier", "KNeighborsRegressor", "NearestNeighbors"]

Array = Any  # scikit-learn has no types, and NumPy's need not be installed.
Adapter = TypeVar("Adapter", bound="_Adapter")
ArrayWeights = Union[str, Callable[[Array], Array], None]
Part = tuple[Knn[object], list[object], Union[list[int], None]]

# For each parameter, scikit-learn's words and knnref's.
_WORDS: dict[str, dict[object, str]] = {
    "metric": {"l1": "manhattan", "cityblock": "manhattan", "l2": "euclidean"},
    "algorithm": {"brute": "scan", "kd_tree": "kdtree", "ball_tree": "auto"},
    "weights": {None: "uniform"},
}


def _degrees(place: Vector) -> Vector:
    return tuple(map(math.degrees, place))


def _haversine(x: Vector, y: Vector) -> float:
    return great_circle(_degrees(x), _degrees(y)) / EARTH_RADIUS


class _Haversine(Vectors, name="haversine"):
    """Great-circle distance as scikit-learn has it, in radians. Defining it registers its name."""

    formula = _haversine

    def points(self, X: object) -> list[Vector]:
        points = inputs.vectors(X)
        inputs.places(list(map(_degrees, points)))
        return [*points]

    def magnitude(self, query: Vector) -> float:
        return math.hypot(*query)

    def ruler(self) -> Ruler:
        globe = GreatCircle().ruler()
        embed = globe.embed
        assert embed
        globe.distance, globe.embed = _haversine, lambda place: embed(_degrees(place))
        return globe


class _Adapter(BaseEstimator):
    _plain: type

    def __setstate__(self, state: dict[str, object]) -> None:
        if "leaf_size" not in state:  # In pickle format 1, a weights function took one distance.
            state = {**state, "leaf_size": 30, "max_rows": None}
            if _takes_an_array(state["weights"]):
                state["weights"] = np.vectorize(state["weights"], otypes=[float])
        super().__setstate__(state)

    def _params(self) -> dict[str, object]:
        """The plain estimator's parameters. A subclass may have more."""
        params = {name: getattr(self, name) for name in self._plain().get_params()}
        for name in _WORDS.keys() & params.keys():
            if isinstance(params[name], (str, type(None))):
                params[name] = _WORDS[name].get(params[name], params[name])
        return params

    def _fit(self: Adapter, X: Array, y: object = None) -> Adapter:
        model, rows = self._plain(**self._params()), self._rows(X, reset=True)
        # scikit-learn refuses too few rows at the query and not before, as `partial_fit` does.
        self.model_ = model.partial_fit(rows, y)
        model.knn_.check()
        return self

    def _rows(self, X: Array, reset: bool = False) -> Array:
        metric = metric_named(self._params()["metric"], self.p)  # type: ignore[arg-type]
        if isinstance(metric, Own) and _holds_vectors(X):
            X = np.array(X)
        if isinstance(metric, Vectors) and not _holds_mappings(X):
            return validate_data(self, X, reset=reset)
        if getattr(X, "ndim", 1) == 2:  # An array would spoil sets, text or mixed rows.
            X = validate_data(
                self,
                X,
                reset=reset,
                skip_check_array=isinstance(metric, Gower),
                dtype=None,
                ensure_all_finite=False,
            )
        return _as_floats(X) if isinstance(metric, Own) and getattr(X, "ndim", 1) > 1 else X

    def _unit(self) -> int:
        """What turns knnref's distance into scikit-learn's, whose Hamming distance is a share."""
        metric = self._model().knn_.memory.metric
        return (metric.layout.width or 1) if isinstance(metric, Hamming) else 1

    def _nearest(self, X: Array, n_neighbors: int | None = None) -> list[Array]:
        """The plain estimator's distances and indices."""
        found = self._model().kneighbors(None if X is None else self._rows(X), n_neighbors)
        return list(map(np.array, found))

    def _model(self) -> Any:
        """The plain estimator, with any parameters that have been set since `fit`."""
        check_is_fitted(self, "model_")
        if self._params() != self.model_.get_params():
            self.model_.set_params(**self._params())
        return self.model_

    def kneighbors(
        self, X: Array = None, n_neighbors: int | None = None, return_distance: bool = True
    ) -> Array:
        """Arrays of the distances and indices of the k nearest training rows."""
        distances, indices = self._nearest(X, n_neighbors)
        return (distances / self._unit(), indices) if return_distance else indices

    def __sklearn_tags__(self) -> object:
        tags = super().__sklearn_tags__()
        if self.metric == "gower":
            tags.input_tags.allow_nan = tags.input_tags.string = True
        return tags


def _takes_an_array(weights: object) -> bool:
    return callable(weights) and weighting_named(weights) not in WEIGHTINGS.values()


def _holds_vectors(X: object) -> bool:
    try:
        return isinstance(X, (list, tuple)) and bool(inputs.vectors(X))
    except ValueError:
        return False


def _as_floats(rows: Array) -> Array:
    """Numbers as scikit-learn's trees hand them to a function, where no subtraction can wrap."""
    if rows.dtype == object:  # As from a DataFrame whose columns differ in type.
        are_numbers = all(isinstance(cell, (Real, np.bool_)) for cell in rows.flat)
    else:
        are_numbers = rows.dtype.kind in "biuf"  # Truth values, integers and floats.
    return rows.astype(float) if are_numbers else rows


def _holds_mappings(X: object) -> bool:
    return isinstance(X, (list, tuple)) and len(X) > 0 and isinstance(X[0], dict)


def _look_up(
    distances: list[float], weights: list[float], voters: Sequence[Neighbor[object]]
) -> list[float]:
    """Each voter's weight. Rows that tie get the mean of the weights given at their distance."""
    given = [[w for d, w in zip(distances, weights) if d == voter] for voter, _ in voters]
    return [inputs.weight("a weight", sum(each) / len(each)) for each in given]


class _Voting(_Adapter):
    def _parts(self, X: Array) -> Iterator[Part]:
        """A core, its queries and the rows to leave out. Without `X`, each training row asks."""
        knn = self._model().knn_
        rows = list(knn.memory.points) if X is None else None
        queries = list(knn.memory.points.values()) if X is None else knn.read(self._rows(X))
        if not _takes_an_array(self.weights):
            yield knn, queries, rows
            return
        for i, weighed in enumerate(self._weighed(knn, self._nearest(X)[0])):
            yield weighed, [queries[i]], None if rows is None else [rows[i]]

    def _weighed(self, knn: Knn[object], distances: Array) -> Iterator[Knn[object]]:
        """A core for each query. The function sees all their distances at once, as one array."""
        given = np.asarray(self.weights(distances / self._unit()))
        for near, weights in zip(distances.tolist(), given.tolist()):
            yield Knn(knn.memory, knn.k, knn.decider, knn.ties, partial(_look_up, near, weights))

    def _sweeps(self, X: Array) -> Iterator[Sweep[object]]:
        for knn, queries, rows in self._parts(X):
            yield from sweep(knn, queries, [knn.k], [knn.weighting], rows)

    def _predict(self, X: Array) -> list[object]:
        if X is not None and not _takes_an_array(self.weights):
            return list(self._model().predict(self._rows(X)))
        return [answer for each in self._sweeps(X) for answer in each.answers()]

    def explain(self, x: Array) -> Explanation[object]:
        """Why the model predicts what it does for the single row `x`."""
        knn = self._model().knn_
        if hasattr(x, "iloc"):  # From a DataFrame, so there are names to check.
            x = x.to_frame().T if x.ndim == 1 else x
            validate_data(self, x, reset=False, skip_check_array=True)
        if isinstance(knn.memory.metric, Own):
            if hasattr(x, "iloc") or _holds_vectors([x]):
                x = np.array(x).reshape(-1)
            if isinstance(x, np.ndarray):
                x = _as_floats(x)
        query = read_one(knn, x)
        if _takes_an_array(self.weights):
            (hits,) = knn.memory.nearest([query], knn.k)
            (knn,) = self._weighed(knn, np.array([[distance for distance, _ in hits]]))
        return explain(knn, query)


def _require(y: Array) -> None:
    if y is None:
        raise ValueError("fit requires y to be passed, but the target y is None")


class KNeighborsClassifier(ClassifierMixin, _Voting):
    """`knnref.KNeighborsClassifier`, for scikit-learn's tools. `leaf_size` has no effect."""

    _plain = classifier.KNeighborsClassifier

    def __init__(
        self,
        n_neighbors: int = 5,
        *,
        weights: ArrayWeights = "uniform",
        metric: str | Distance = "minkowski",
        p: float = 2,
        ties: Ties = "share",
        algorithm: str = "auto",
        class_weight: ClassWeight = None,
        n_jobs: int | None = None,
        max_rows: int | None = None,
        leaf_size: int = 30,
    ) -> None:
        self.n_neighbors, self.weights, self.ties = n_neighbors, weights, ties
        self.metric, self.p, self.algorithm, self.n_jobs = metric, p, algorithm, n_jobs
        self.class_weight, self.max_rows, self.leaf_size = class_weight, max_rows, leaf_size

    def fit(self, X: Array, y: Array) -> KNeighborsClassifier:
        """Check and copy the rows and their labels, in place of any earlier ones."""
        _require(y)
        y = column_or_1d(y, warn=True)
        check_classification_targets(y)
        self._label_type = y.dtype
        return self._fit(X, y.tolist())

    @property
    def classes_(self) -> Array:
        """The classes, sorted. The columns of `predict_proba` are in this order."""
        return np.array(self.model_.classes_, dtype=self._label_type)

    def predict(self, X: Array) -> Array:
        """The predicted class of each row, or with `None`, of each training row by the others."""
        return np.array(self._predict(X), dtype=self._label_type)

    def predict_proba(self, X: Array) -> Array:
        """For each row, each class's share of the vote."""
        if X is not None and not _takes_an_array(self.weights):
            return np.array(self._model().predict_proba(self._rows(X)))
        votes = [probabilities(scores) for each in self._sweeps(X) for _, scores in each.votes()]
        classes = self.model_.classes_
        return np.array([[shares.get(c, 0.0) for c in classes] for shares in votes])


class KNeighborsRegressor(RegressorMixin, _Voting):
    """`knnref.KNeighborsRegressor`, for scikit-learn's tools. `leaf_size` has no effect."""

    _plain = regressor.KNeighborsRegressor

    def __init__(
        self,
        n_neighbors: int = 5,
        *,
        weights: ArrayWeights = "uniform",
        metric: str | Distance = "minkowski",
        p: float = 2,
        ties: Ties = "share",
        algorithm: str = "auto",
        aggregate: Aggregate = "mean",
        n_jobs: int | None = None,
        max_rows: int | None = None,
        leaf_size: int = 30,
    ) -> None:
        self.n_neighbors, self.weights, self.ties = n_neighbors, weights, ties
        self.metric, self.p, self.algorithm, self.n_jobs = metric, p, algorithm, n_jobs
        self.aggregate, self.max_rows, self.leaf_size = aggregate, max_rows, leaf_size

    def fit(self, X: Array, y: Array) -> KNeighborsRegressor:
        """Check and copy the rows and their targets, in place of any earlier ones."""
        _require(y)
        return self._fit(X, np.asarray(y).tolist())

    def predict(self, X: Array) -> Array:
        """The predicted value for each row, or with `None`, for each training row by the others."""
        return np.array(self._predict(X))

    def __sklearn_tags__(self) -> object:
        tags: Any = super().__sklearn_tags__()
        tags.target_tags.multi_output = True
        return tags


class NearestNeighbors(_Adapter):
    """`knnref.NearestNeighbors`, for scikit-learn's tools. `leaf_size` has no effect."""

    _plain = neighbors.NearestNeighbors

    def __init__(
        self,
        n_neighbors: int = 5,
        *,
        radius: float = 1.0,
        metric: str | Distance = "minkowski",
        p: float = 2,
        algorithm: str = "auto",
        n_jobs: int | None = None,
        max_rows: int | None = None,
        leaf_size: int = 30,
    ) -> None:
        self.n_neighbors, self.radius, self.metric, self.p = n_neighbors, radius, metric, p
        self.algorithm, self.n_jobs = algorithm, n_jobs
        self.max_rows, self.leaf_size = max_rows, leaf_size

    def fit(self, X: Array, y: object = None) -> NearestNeighbors:
        """Check and copy the rows, in place of any earlier ones. `y` is ignored."""
        return self._fit(X)

    def radius_neighbors(
        self,
        X: Array = None,
        radius: float | None = None,
        return_distance: bool = True,
        sort_results: bool = False,
    ) -> Array:
        """For each row, arrays of the distances and indices within the radius, always sorted."""
        memory = self._model().knn_.memory
        own = list(memory.points) if X is None else None
        queries = list(memory.points.values()) if X is None else memory.metric.read(self._rows(X))
        radius = inputs.radius(self.radius if radius is None else radius)
        unit = self._unit()
        # The product may round to just under a count that is within the radius, so look beyond it.
        found = memory.within(queries, radius if unit == 1 else radius * unit + 0.5)
        distances, indices = np.empty(len(found), object), np.empty(len(found), object)
        for i, hits in enumerate(found):
            within = [(d / unit, row) for d, row in hits if d / unit <= radius]
            others = [(d, row) for d, row in within if own is None or row != own[i]]
            distances[i] = np.array([d for d, _ in others], float)
            indices[i] = np.array([row for _, row in others], int)
        return (distances, indices) if return_distance else indices
