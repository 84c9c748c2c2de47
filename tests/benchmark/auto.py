"""`algorithm="auto"` beside `"scan"`, from `fit` to the last answer. It needs no peer."""

import gc
import time
from itertools import count

from knnref import KNeighborsClassifier

from .timing import best, figure, heading, line, micros, ratio
from .workloads import Workload, clusters, counts, gaussian, pixels, records, sets, uniform, words

SHAPES = [
    *(Workload(f"Gaussian × {width}", gaussian(width), 0) for width in (2, 4, 16)),
    Workload("Uniform × 64", uniform(64), 0),
    Workload("Gaussian × 16", gaussian(16), 0, "manhattan"),
    Workload("Sets of 20", sets, 0, "jaccard"),
    Workload("Records × 10", records, 0, "gower"),
    Workload("Pixels × 400", pixels, 0),
    Workload("Clusters × 128", clusters(128), 0, "cosine"),
    Workload("Word counts", counts, 0, "cosine"),
    Workload("Words", words, 0, "levenshtein"),
]
CASES = [(100, 5), (1000, 5), (1000, 50), (10_000, 5)]  # Rows, and k.
MOST_QUERIES, LEAST_QUERIES = 3000, 70
SECONDS = 0.25  # For the scan's queries, if the least number of them do not take longer.


def speed_ups(workload):
    """The scan's time over auto's, after each number of single calls and for some batches."""
    rows, labels, queries = workload.data(queries=MOST_QUERIES)

    def fitted(algorithm):
        return KNeighborsClassifier(algorithm=algorithm, **workload.params).fit(rows, labels)

    def clock(algorithm, calls=None):
        """The time from `fit` to each answer."""
        gc.collect()  # Else PyPy collects the last turn's model during this turn's `fit`.
        start, times = time.perf_counter(), []
        model = fitted(algorithm)
        for query in queries[:calls]:
            model.predict([query])
            times.append(time.perf_counter() - start)
            if not calls and times[-1] > SECONDS and len(times) >= LEAST_QUERIES:
                break
        return times

    first = clock("scan")
    turns = [clock(algorithm, len(first)) for algorithm in ("auto", "scan", "auto", "scan", "auto")]
    scans, autos = list(map(min, first, *turns[1::2])), map(min, *turns[::2])
    for calls, scan, auto in zip(count(1), scans, autos):
        yield f"{calls} one by one", scan / auto
    for size in (size for size in (3, 10, 30, 100, 300, 1000) if size <= len(first) / 2):
        batch = queries[:size]
        jobs = [lambda a=a, batch=batch: fitted(a).predict(batch) for a in ("scan", "auto")]
        scan, auto = best(*jobs, times=3 if scans[size] < 0.02 else 1)
        yield f"a batch of {size}", scan / auto


def run(options):
    heading("auto over scan", "Best", "Worst", "The worst case")
    for shape in SHAPES:
        if options.only in f"{shape.name} {shape.metric}":
            results = {
                f"{size:,} rows, k = {k}, {calls}": speed_up
                for size, k in CASES
                for calls, speed_up in speed_ups(shape._replace(rows=size, k=k))
            }
            worst = min(results, key=results.get)
            figures = max(results.values()), results[worst]
            line(f"{shape.name}, {shape.metric}", *map(ratio, figures), worst)


def engines(options):
    """A warm query of 10,000 rows, for comparing interpreters."""
    heading("Data", "Scan, µs", "auto, µs")
    for shape in SHAPES:
        rows, labels, queries = shape._replace(rows=10_000).data(queries=2500)
        times = []
        for algorithm, warm_up in [("scan", 5), ("auto", 1500)]:
            model = KNeighborsClassifier(algorithm=algorithm, **shape.params).fit(rows, labels)
            model.predict(queries[:warm_up])
            times.append(micros(model.predict, queries[1500:], limit=0.05))
        line(f"{shape.name}, {shape.metric}", *map(figure, times))
