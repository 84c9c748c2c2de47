"""Spread a batch over processes, or over any `concurrent.futures.Executor`.

The batch is cut into one part for each worker, and each part travels with the pickled job.
So the rows reach a worker once, and an executor needs nothing but `submit`.
"""

from __future__ import annotations

import multiprocessing
import os
import pickle
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing.connection import wait
from typing import Any, TypeVar

from ..errors import InputError, renumbering
from ..textbook.votes import Label
from .memory import Memory

Query = TypeVar("Query")
Answer = TypeVar("Answer")

# Below these sizes, starting workers and indexing the rows in each costs more than it saves.
LEAST_QUERIES = 2000
LEAST_QUERIES_PER_ROW = 0.05
LEAST_DISTANCES = 200_000  # Where there is no index, and every query pays for every row.
MOST_WORKERS = 61  # Windows allows no more in one pool.


def spread(
    job: Callable[[Sequence[Query]], list[Answer]],
    work: Sequence[Query],
    memory: Memory[Label],
    n_jobs: int | None,
    executor: Executor | None = None,
) -> list[Answer]:
    """`job(work)`, where the job can be pickled and searches `memory`."""
    workers = min(_cores() if n_jobs in (None, -1) else n_jobs or 1, len(work))
    if executor is not None and work:
        return _gather(executor, workers, _pickled(job, memory), work)
    scanned = not memory.metric.ruler().engines and len(work) * len(memory) > LEAST_DISTANCES
    pays = scanned or len(work) >= max(LEAST_QUERIES, len(memory) * LEAST_QUERIES_PER_ROW)
    # The worker of another pool may not start processes of its own.
    if workers < 2 or not pays or multiprocessing.current_process().daemon:
        return job(work)

    pickled, workers = _pickled(job, memory), min(workers, MOST_WORKERS)
    stop, stopper = multiprocessing.Pipe(duplex=False)
    with stop, stopper, ProcessPoolExecutor(workers, initializer=_obey, initargs=(stop,)) as pool:
        try:
            return _gather(pool, workers, pickled, work)
        except BaseException:
            stopper.send_bytes(b"")
            raise


def _obey(stop: Any) -> None:
    """In a worker: leave Ctrl-C to the caller, and end as soon as the caller stops or dies."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)

    def watch() -> None:
        parent = multiprocessing.parent_process()
        wait([stop, parent.sentinel] if parent else [stop])
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def _gather(
    executor: Executor, workers: int, pickled: bytes, work: Sequence[Query]
) -> list[Answer]:
    starts = [len(work) * part // workers for part in range(workers + 1)]
    # A pool that cannot unpickle its arguments breaks, so the queries too are unpickled in `_run`.
    with _sending():
        parts = [pickle.dumps(work[start:end]) for start, end in zip(starts, starts[1:])]
    futures: list[Future[list[Answer]]] = [executor.submit(_run, pickled, part) for part in parts]
    answers: list[Answer] = []
    try:
        for start, future in zip(starts, futures):
            with renumbering(range(start, len(work))):
                answers += future.result()
    finally:
        for future in futures:
            future.cancel()
    return answers


def _run(pickled: bytes, part: bytes) -> list[Answer]:
    with _sending():  # A worker that started afresh lacks what a notebook defined.
        job = pickle.loads(pickled)
        work = pickle.loads(part)
    return list(job(work))


def _pickled(job: object, memory: Memory[Label]) -> bytes:
    labels = list(dict.fromkeys(memory.labels.values()))
    with _sending():
        if pickle.loads(pickle.dumps(labels)) != labels:
            raise InputError(
                "a worker's copy of a label would not equal it; give the labels' class an __eq__"
            )
        return pickle.dumps(job)


@contextmanager
def _sending() -> Iterator[None]:
    try:
        yield
    except (pickle.PicklingError, AttributeError, TypeError, ImportError) as error:
        raise InputError(
            f"the model cannot be sent to a worker ({error}); define its metric, weights, labels "
            "and rows at the top level of a module that the worker can import"
        ) from error


def _cores() -> int:
    usable = getattr(os, "sched_getaffinity", None)
    return len(usable(0)) if usable else os.cpu_count() or 1
