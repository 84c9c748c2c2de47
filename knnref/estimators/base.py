"""What the three estimators share: their parameters, their rows, and the search for neighbours."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, partial
from typing import TYPE_CHECKING, Any, Generic, Literal, TypeVar, overload

from .. import inputs
from ..core import Aggregate, ClassWeight, Decider, Knn, Memory, Ties, Weights, weighting_named
from ..errors import InputError
from ..metrics import MetricName, metric_named
from ..search import ALGORITHMS, Algorithm, Hit
from ..textbook.algorithm import Distance
from ..textbook.votes import Label
from . import stored

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from ..storage import Path, Stored

Same = TypeVar("Same", bound="Estimator[Any]")
Query = TypeVar("Query")
Answer = TypeVar("Answer")
Rows = Iterable[object]
Found = tuple[list[list[float]], list[list[int]]]  # For each query, distances and rows.


class Estimator(Generic[Label]):
    """Parameters are plain attributes. `knn_` is the core that they describe, with the rows."""

    n_neighbors: int
    metric: MetricName | Distance
    p: float
    algorithm: Algorithm
    n_jobs: int | None
    max_rows: int | None = None
    weights: Weights = "uniform"
    ties: Ties = "share"
    class_weight: ClassWeight = None
    aggregate: Aggregate = "mean"

    def _decider(self) -> Decider[Label]:
        raise NotImplementedError

    def _settings(self) -> tuple[object, object]:
        """What the core depends on: those that say how rows are read and held, and the rest."""
        of_rows = self.metric, self.p, self.algorithm
        of_votes = self.n_neighbors, self.weights, self.ties, self.class_weight, self.aggregate
        return of_rows, (of_votes, self.max_rows, self.n_jobs)

    def blank(self) -> Knn[Label]:
        """A core with this estimator's settings and no rows."""
        metric = metric_named(self.metric, self.p)
        memory: Memory[Label] = Memory(
            metric, inputs.option("algorithm", self.algorithm, ALGORITHMS)
        )
        knn = Knn(
            memory, self.n_neighbors, self._decider(), self.ties, weighting_named(self.weights)
        )
        if self.max_rows is not None:
            memory.max_rows = inputs.whole_number("max_rows", self.max_rows, least=knn.k)
        if self.n_jobs not in (None, -1):
            inputs.whole_number("n_jobs (-1 means every core)", self.n_jobs)
        return knn

    def _use(self, knn: Knn[Label]) -> None:
        self._core = self._settings(), knn

    @property
    def knn_(self) -> Knn[Label]:
        """The core, brought up to date with any parameter that has changed."""
        before, old = self._core
        now = self._settings()
        if before == now:
            return old
        knn = self.blank()
        max_rows = knn.memory.max_rows
        if before[0] == now[0]:  # The rows and their index still serve.
            knn.memory = old.memory
        else:
            knn.memory.restore(old.memory.snapshot())
        knn.check()  # Before any row leaves, so that a refusal loses none.
        knn.memory.limit(max_rows)
        self._use(knn)
        return knn

    # Parameters

    @classmethod
    @cache
    def _defaults(cls) -> dict[str, object]:
        """The constructor's parameters, with those of its parent if it passes on **keywords."""
        from inspect import signature  # Too slow to import for every prediction.

        defaults: dict[str, object] = {}
        for kind in cls.__mro__[:-1]:
            if "__init__" in vars(kind):
                _, *parameters = signature(vars(kind)["__init__"]).parameters.values()
                for p in parameters:
                    if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD):
                        defaults.setdefault(p.name, p.default)
                if all(p.kind != p.VAR_KEYWORD for p in parameters):
                    break
        return defaults

    def get_params(self) -> dict[str, Any]:
        """The parameters, by name. `type(model)(**model.get_params())` is an unfitted copy."""
        return {name: getattr(self, name) for name in self._defaults() if hasattr(self, name)}

    def set_params(self: Same, **params: object) -> Same:
        """Change parameters. The model keeps its rows, and answers as if fitted anew."""
        before = dict(vars(self))
        known = self.get_params()
        rows = len(self.knn_.memory)
        try:
            for name, value in params.items():
                inputs.option("parameter", name, known)
                setattr(self, name, dict(value) if isinstance(value, Mapping) else value)
            if rows and "n_neighbors" in params:
                inputs.neighbor_count(inputs.whole_number("n_neighbors", self.n_neighbors), rows)
            self._use(self.knn_)  # Now, so that a bad value is refused here.
        except BaseException:
            self.__dict__ = before
            raise
        return self

    def __repr__(self) -> str:
        defaults = self._defaults()
        params = self.get_params().items()
        changed = [f"{k}={v!r}" for k, v in params if v != defaults[k]]
        return f"{type(self).__name__}({', '.join(changed)})"

    # Storing

    def save(self, path: Path) -> None:
        """Write the model as JSON, for `knnref.load`. A name that ends in `.gz` is gzipped."""
        from .. import storage

        kind = type(self)
        if not kind.__module__.startswith("knnref."):
            raise InputError(f"JSON cannot hold the code of {kind.__name__}; pickle the model")
        storage.save(path, kind.__name__, stored.json_state_of(self.get_params(), self.knn_))

    @classmethod
    def from_stored(cls: type[Same], state: Stored) -> Same:
        params, snapshot = stored.parts_of(state)
        model = cls(**params)
        stored.refill(model.knn_, snapshot)
        return model

    def __getstate__(self) -> dict[str, object]:
        params = {name: value for name, value in vars(self).items() if name != "_core"}
        return stored.state_of(params, self.knn_.memory.snapshot(packed=True))

    def __setstate__(self, state: dict[str, object]) -> None:
        params, snapshot = stored.parts_of(state)
        vars(self).update(params)
        self._use(self.blank())
        self.knn_.memory.restore(snapshot)

    # scikit-learn calls one of these first.

    def __sklearn_tags__(self) -> object:
        raise TypeError(
            f"scikit-learn's tools need the adapter; import {type(self).__name__} from "
            "knnref.sklearn, not from knnref"
        )

    def __sklearn_clone__(self) -> object:
        return self.__sklearn_tags__()

    # Rows

    def _fit(self, X: Rows, y: Iterable[Any], weights: Iterable[float] | None) -> None:
        """Replace the rows. A new core takes them first, so a refusal leaves this one be."""
        knn = self.blank()
        knn.add(X, y, weights)
        inputs.neighbor_count(knn.k, len(knn.memory))
        knn.check()
        self._use(knn)

    @property
    def rows_(self) -> list[int]:
        """The numbers of the training rows. Rows are numbered from 0 in the order of arrival."""
        return list(self.knn_.memory.points)

    def remove(self: Same, rows: Iterable[int]) -> Same:
        """Forget the training rows with these numbers. No other row's number changes."""
        self.knn_.memory.remove(rows)
        return self

    # Searching

    def _spread(
        self,
        job: Callable[[Sequence[Query]], list[Answer]],
        work: Sequence[Query],
        executor: Executor | None,
    ) -> list[Answer]:
        """`job(work)`, here or in workers."""
        if executor is None and self.n_jobs is None:
            return job(work)
        from ..core.parallel import spread

        return spread(job, work, self.knn_.memory, self.n_jobs, executor)

    @overload
    def kneighbors(
        self,
        X: Rows | None = ...,
        n_neighbors: int | None = ...,
        return_distance: Literal[True] = ...,
        *,
        executor: Executor | None = ...,
    ) -> Found: ...

    @overload
    def kneighbors(
        self,
        X: Rows | None = ...,
        n_neighbors: int | None = ...,
        return_distance: Literal[False] = ...,
        *,
        executor: Executor | None = ...,
    ) -> list[list[int]]: ...

    @overload
    def kneighbors(
        self,
        X: Rows | None = ...,
        n_neighbors: int | None = ...,
        return_distance: bool = ...,
        *,
        executor: Executor | None = ...,
    ) -> Found | list[list[int]]: ...

    def kneighbors(
        self,
        X: Rows | None = None,
        n_neighbors: int | None = None,
        return_distance: bool = True,
        *,
        executor: Executor | None = None,
    ) -> Found | list[list[int]]:
        """The distances and numbers of the k nearest training rows, by distance and then number.

        Without `X`, the neighbours of each training row among the others.
        """
        knn = self.knn_
        k = knn.k if n_neighbors is None else inputs.whole_number("k", n_neighbors)
        if X is None:
            others = partial(knn.memory.nearest_others, k=k, exact=return_distance)
            found = self._spread(others, self.rows_, executor)
        else:
            nearest = partial(knn.memory.nearest, k=k, exact=return_distance)
            found = self._spread(nearest, knn.read(X), executor)
        distances, rows = _unzip(found)
        return (distances, rows) if return_distance else rows

    def radius_neighbors(
        self, X: Rows, radius: float, *, executor: Executor | None = None
    ) -> Found:
        """The distances and numbers of the training rows at `radius` or nearer, nearest first."""
        knn = self.knn_
        job = partial(knn.memory.within, radius=inputs.radius(radius))
        return _unzip(self._spread(job, knn.read(X), executor))


def _unzip(found: list[list[Hit]]) -> Found:
    return [[d for d, _ in hits] for hits in found], [[row for _, row in hits] for hits in found]
