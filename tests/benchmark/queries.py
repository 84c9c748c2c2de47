"""The main table: warm predictions, beside the tuned scan and scikit-learn."""

import math
from typing import NamedTuple

from knnref import KNeighborsClassifier
from knnref.textbook.distances import EARTH_RADIUS

from . import peers
from .timing import figure, geometric_mean, heading, line, micros, ratio, seconds, size_of
from .workloads import Workload, workloads


class Result(NamedTuple):
    workload: Workload
    width: int
    scan: float  # Each of these is the peer's time over knnref's.
    one_row: float
    batch: float


def check(distances, expected, peer):
    if not all(math.isclose(a, b, rel_tol=1e-6, abs_tol=1e-6) for a, b in zip(distances, expected)):
        raise AssertionError(f"{peer} finds {list(expected)}, and knnref finds {distances}")


def one_by_one(predict):
    return lambda queries: [predict(queries[i : i + 1]) for i in range(len(queries))]


def measure(workload):
    import sklearn.neighbors

    rows, labels, queries = workload.data()
    warm_up, timed = queries[: len(queries) // 2], queries[len(queries) // 2 :]
    model = KNeighborsClassifier(**workload.params).fit(rows, labels)
    model.predict(warm_up)
    scan = peers.tuned_scan(workload, rows, labels)
    textbook = KNeighborsClassifier(algorithm="textbook", **workload.params).fit(rows, labels)
    if model.explain(warm_up[0]) != textbook.explain(warm_up[0]):
        raise AssertionError("the engine and the textbook disagree")
    found = model.kneighbors(warm_up[:5])[0]
    to_distance = peers.TO_DISTANCE.get(workload.metric, float)
    for query, distances in zip(warm_up, found):
        check(distances, [to_distance(d) for d, _ in scan(query)[1]], "the tuned scan")

    ours = micros(one_by_one(model.predict), timed), micros(model.predict, timed)
    scanned = micros(lambda part: list(map(scan, part)), timed, limit=0.1)
    theirs = math.nan, math.nan
    if workload.metric != "gower":
        globe = workload.metric == "great_circle"
        params = {**workload.params, "metric": "haversine"} if globe else workload.params
        peer = sklearn.neighbors.KNeighborsClassifier(**params)
        peer.fit(peers.as_array(workload, rows), labels)
        array = peers.as_array(workload, queries)
        for distances, expected in zip(found, peer.kneighbors(array[:5])[0]):
            check(distances, expected * (EARTH_RADIUS if globe else 1), "scikit-learn")
        # Its batches are as large as can be, since they gain from that and knnref's do not.
        batch = min(seconds(lambda: peer.predict(array[:2000])) for _ in range(2))
        batch *= 1e6 / len(array[:2000])
        theirs = micros(one_by_one(peer.predict), array, limit=0.1), batch
    result = Result(
        workload, len(rows[0]), scanned / ours[0], theirs[0] / ours[0], theirs[1] / ours[1]
    )
    line(
        workload.name,
        f"{workload.rows:,}",
        workload.metric,
        workload.k,
        *map(figure, ours),
        *("–" if math.isnan(value) else ratio(value) for value in result[2:]),
        ratio(size_of(model, beyond=rows) / sum(56 + 32 * len(row) for row in rows)),
    )
    return result


def run(options):
    heading(
        *("Data", "Rows", "Distance", "k", "µs a call", "µs in a batch"),
        *("Tuned scan", "scikit-learn, one row", "scikit-learn, batch", "Memory"),
    )
    chosen = [w for w in workloads(options.letters) if options.only in f"{w.name} {w.metric}"]
    results = [result for result in map(measure, chosen) if result.workload.k == 5]
    large = [r for r in results if r.workload.rows >= 10_000]
    shared = [r for r in results if r.workload.metric != "gower"]
    narrow = [r for r in shared if r.width <= 20 or r.workload.metric == "jaccard"]

    def of(results, *metrics):
        return [result for result in results if result.workload.metric in metrics]

    heading("Against, at k = 5", "Geometric mean", "Worst")
    for name, values in {
        "The tuned scan, from 10,000 rows": [r.scan for r in large],
        "The same, Euclidean alone": [r.scan for r in of(large, "euclidean")],
        "scikit-learn, one row a call": [r.one_row for r in shared],
        "The same, Euclidean alone ": [r.one_row for r in of(shared, "euclidean")],
        "The same, up to 20 features": [r.one_row for r in narrow],
        "scikit-learn's batches up to 20 features, Euclidean": [
            r.batch for r in of(narrow, "euclidean")
        ],
        "The same, Manhattan": [r.batch for r in of(narrow, "manhattan")],
        "The same, p=3 and Jaccard": [r.batch for r in of(narrow, "p=3", "jaccard")],
    }.items():
        if values:
            line(name.strip(), ratio(geometric_mean(values)), ratio(min(values)))
