"""Spread a batch over processes, or over any `concurrent.futures.Executor`.

The batch is cut into one part for each worker, and each part travels with the pickled model.
So the rows reach a worker once, and an executor needs nothing but `submit`.
"""

from __future__ import annotations

import os
import pickle
from collections.abc import Sequence
from concurrent.futures import Executor
from typing import Any

from ..errors import InputError, renumbering

# Below these sizes, starting workers and indexing the rows in each costs more than it saves.
LEAST_QUERIES = 2000
LEAST_QUERIES_PER_ROW = 0.05


def spread(
    model: object,
    method: str,
    work: Sequence[Any],
    k: int,
    rows: int,
    n_jobs: int | None,
    executor: Executor | None,
) -> list[Any]:
    """The answers of `model.method(work, k)`, in order, for a model of this many `rows`."""
    workers = min(_cores() if n_jobs in (None, -1) else n_jobs or 1, len(work))
    if executor is not None and work:
        return _gather(executor, workers, _pickled(model), method, work, k)
    # A user's own distance has no index, so there every query pays for every row.
    scanned = callable(getattr(model, "metric", None)) and len(work) * rows > 200_000
    if workers < 2 or not (
        scanned or len(work) >= max(LEAST_QUERIES, rows * LEAST_QUERIES_PER_ROW)
    ):
        return _call(model, method, work, k)

    from concurrent.futures import ProcessPoolExecutor

    pickled = _pickled(model)
    with ProcessPoolExecutor(workers) as pool:
        return _gather(pool, workers, pickled, method, work, k)


def _gather(
    executor: Executor, workers: int, pickled: bytes, method: str, work: Sequence[Any], k: int
) -> list[Any]:
    starts = [len(work) * part // workers for part in range(workers + 1)]
    futures = [
        executor.submit(_run, pickled, method, work[start:end], k)
        for start, end in zip(starts, starts[1:])
    ]
    answers: list[Any] = []
    try:
        for start, future in zip(starts, futures):
            with renumbering(range(start, len(work))):
                answers += future.result()
    finally:
        for future in futures:
            future.cancel()
    return answers


def _run(pickled: bytes, method: str, work: Sequence[Any], k: int) -> list[Any]:
    return _call(pickle.loads(pickled), method, work, k)


def _call(model: object, method: str, work: Sequence[Any], k: int) -> list[Any]:
    return list(getattr(model, method)(work, k))


def _pickled(model: object) -> bytes:
    classes = getattr(model, "classes_", [])
    try:
        if pickle.loads(pickle.dumps(classes)) != classes:
            raise InputError(
                "a worker's copy of a label would not equal it; give the labels' class an __eq__"
            )
        return pickle.dumps(model)
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        raise InputError(
            f"the model cannot be sent to a worker ({error}); "
            "define its metric, weights and labels at the top level of a module"
        ) from error


def _cores() -> int:
    usable = getattr(os, "sched_getaffinity", None)
    return len(usable(0)) if usable else os.cpu_count() or 1
