"""Whole jobs beside their peers: starting up, choosing k, building a tree, using two cores."""

import compileall
import subprocess
import sys
from pathlib import Path

import knnref
from knnref import KNeighborsClassifier, NearestNeighbors
from knnref.selection import choose_k

from .timing import best, figure, heading, line, ratio, seconds
from .workloads import Workload, gaussian, letters_from

FIRST_PREDICTION = """
from {} import KNeighborsClassifier
X = [[i % 7, i % 11, i % 13, i / 150] for i in range(150)]
print(KNeighborsClassifier().fit(X, [i // 50 for i in range(150)]).predict([[1, 1, 1, 0]])[0])
"""


def python(*arguments):
    return subprocess.run([sys.executable, *arguments], check=True, capture_output=True).stdout


def compare(job, peer, ours, theirs):
    line(job, peer, figure(ours * 1000), figure(theirs * 1000), ratio(theirs / ours))


def first_prediction():
    compileall.compile_dir(Path(knnref.__file__).parent, quiet=1)  # As installing it does.
    programs = [FIRST_PREDICTION.format(module) for module in ("knnref", "sklearn.neighbors")]
    assert python("-c", programs[0]) == python("-c", programs[1])
    times = best(*(lambda program=program: python("-c", program) for program in programs), times=7)
    compare("A new process to its first prediction", "scikit-learn", *times)


def trees(width):
    import kdtree

    rows, _, queries = Workload("", gaussian(width), 20_000).data(queries=500)

    def build():
        model = NearestNeighbors(algorithm="kdtree").fit(rows)
        model.kneighbors(queries[:1])
        return model

    model, tree = build(), kdtree.create(list(rows))
    found = [rows[row] for row in model.kneighbors(queries[:1])[1][0]]
    assert found == [node.data for node, _ in tree.search_knn(queries[0], 5)]
    times = best(build, lambda: kdtree.create(list(rows)))
    compare(f"Build a tree on 20,000 × {width}", "PyPI's kdtree", *times)
    times = best(
        lambda: [model.kneighbors([query]) for query in queries],
        lambda: [tree.search_knn(query, 5) for query in queries],
    )
    compare("500 queries of that tree", "PyPI's kdtree", *times)


def choosing_k(path):
    import numpy
    import sklearn.neighbors
    from sklearn.model_selection import GridSearchCV

    rows, labels = letters_from(path)(None, None)
    X, y = numpy.array(rows), numpy.array(labels)
    grid = GridSearchCV(
        sklearn.neighbors.KNeighborsClassifier(), {"n_neighbors": range(1, 26)}, refit=False
    )
    theirs, search, ours, command = best(
        lambda: grid.fit(X, y),
        lambda: NearestNeighbors(26).fit(rows).kneighbors(rows),
        lambda: choose_k(KNeighborsClassifier(), rows, labels, folds="loo"),
        lambda: python("-m", "knnref", "evaluate", path, "--target", "1"),
        times=2,
    )
    job = "Leave-one-out for k = 1 to 25 on the letters"
    compare(job, "5-fold GridSearchCV", ours, theirs)
    compare(job, "One knnref search for 26", ours, search)
    compare("`knnref evaluate` on the letters", "5-fold GridSearchCV", command, theirs)


def two_cores():
    rows, labels, queries = Workload("", gaussian(16), 20_000).data(queries=40_000)
    answers = {}

    def job(n_jobs):
        answers[n_jobs] = KNeighborsClassifier(n_jobs=n_jobs).fit(rows, labels).predict(queries)

    times = best(lambda: job(2), lambda: job(None), times=2)
    assert answers[2] == answers[None]
    compare("40,000 queries of 20,000 × 16 with `n_jobs=2`", "One process", *times)


def run(options):
    heading("Job", "Against", "knnref, ms", "The other, ms", "Speed-up")
    first_prediction()
    for width in (2, 3, 4):
        trees(width)
    if options.letters:
        choosing_k(options.letters)
    two_cores()


def growth(options):
    heading("Data", "Rows", "Fit and index, s", "µs a query", "At ten times the rows")
    for width, size in [(3, 100_000), (20, 20_000)]:
        times = []
        for count in (size, 10 * size):
            rows, labels, queries = Workload("", gaussian(width), count).data()
            model = KNeighborsClassifier()
            start = seconds(lambda: model.fit(rows, labels).predict(queries[:2000]))  # noqa: B023
            query = seconds(lambda: model.predict(queries[2000:]))  # noqa: B023
            times.append((start - query, query / 2000 * 1e6))
            grown = " and ".join(ratio(b / a) for a, b in zip(times[0], times[-1]))
            line(
                f"Gaussian × {width}", f"{count:,}", *map(figure, times[-1]), grown * (count > size)
            )
