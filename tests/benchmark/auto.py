"""`algorithm="auto"` beside `"scan"`, from `fit` to the last answer. It needs no peer."""

from knnref import KNeighborsClassifier

from .timing import best, figure, geometric_mean, heading, line, micros, ratio
from .workloads import Workload, gaussian, records, sets, uniform

SHAPES = [
    *(Workload(f"Gaussian × {width}", gaussian(width), 0) for width in (2, 4, 16)),
    Workload("Uniform × 64", uniform(64), 0),
    Workload("Gaussian × 16", gaussian(16), 0, "manhattan"),
    Workload("Sets of 20", sets, 0, "jaccard"),
    Workload("Records × 10", records, 0, "gower"),
]
SIZES = (100, 1000, 10_000)
COUNTS = (1, 10, 30, 100, 300, 1000, 3000)
MOST_WORK = 3e6  # Rows times queries, to keep the scan's share of the run in bounds.


def speed_up(workload, data, count, batch):
    rows, labels, queries = data
    calls = [queries[:count]] if batch else [[query] for query in queries[:count]]

    def job(algorithm):
        model = KNeighborsClassifier(algorithm=algorithm, **workload.params).fit(rows, labels)
        for call in calls:
            model.predict(call)

    times = 9 if count * len(rows) <= 1e4 else 3 if count * len(rows) <= 3e5 else 1
    scan, auto = best(lambda: job("scan"), lambda: job("auto"), times=times)
    return scan / auto


def run(options):
    heading("auto over scan", "Geometric mean", "Best", "Worst", "The worst case")
    for shape in SHAPES:
        if options.only not in f"{shape.name} {shape.metric}":
            continue
        most = MOST_WORK / (10 if shape.metric == "gower" else 1)
        results = {}
        for size in SIZES:
            data = shape._replace(rows=size).data(queries=COUNTS[-1])
            for k in (5, 50):
                for count in (count for count in COUNTS if count * size <= most):
                    for batch in (True, False):
                        calls = f"a batch of {count}" if batch else f"{count} one by one"
                        case = f"{size:,} rows, k = {k}, {calls}"
                        results[case] = speed_up(shape._replace(k=k), data, count, batch)
        worst = min(results, key=results.get)
        figures = geometric_mean(results.values()), max(results.values()), results[worst]
        line(f"{shape.name}, {shape.metric}", *map(ratio, figures), worst)


def engines(options):
    """A warm query of 10,000 rows, for comparing interpreters."""
    heading("Data", "Scan, µs", "auto, µs")
    for shape in SHAPES:
        rows, labels, queries = shape._replace(rows=10_000).data()
        times = []
        for algorithm, warm_up in [("scan", 20), ("auto", 3000)]:
            model = KNeighborsClassifier(algorithm=algorithm, **shape.params).fit(rows, labels)
            model.predict(queries[:warm_up])
            times.append(micros(model.predict, queries[3000:], limit=0.1))
        line(f"{shape.name}, {shape.metric}", *map(figure, times))
