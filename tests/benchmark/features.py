"""Each public function and command, on a small and a large table."""

import csv
import random
import tempfile
from pathlib import Path

import knnref
from knnref import KNeighborsClassifier, KNeighborsRegressor, Preprocessor, plots
from knnref.selection import choose_k, forward_selection

from .jobs import python
from .timing import figure, heading, line, seconds
from .workloads import records

SIZES = (300, 30_000)
NEW = 1000


def jobs(size, folder):
    rows = records(random.Random(size), size + NEW)
    values = [sum(x for x in row[:3] if x is not None) for row in rows]
    labels = ["low" if value < -0.7 else "high" if value > 0.7 else "middle" for value in values]
    for name, part in [("train", slice(size)), ("new", slice(size, None))]:
        with open(folder / f"{name}.csv", "w", newline="") as file:
            lines = [[*row, label] for row, label in zip(rows[part], labels[part])]
            csv.writer(file).writerows([[*"abcdefghij", "class"], *lines])
    train, new = str(folder / "train.csv"), str(folder / "new.csv")
    raw, raw_new, values, labels = rows[:size], rows[size:], values[:size], labels[:size]
    steps = Preprocessor().fit(raw)
    X, Q = steps.transform(raw), steps.transform(raw_new)
    fitted = KNeighborsClassifier().fit(X, labels)

    def command(*words):
        return lambda: python("-m", "knnref", *words)

    return {
        "`Preprocessor.fit_transform`": lambda: Preprocessor().fit_transform(raw),
        "`Preprocessor.transform`, 1,000 calls": lambda: [steps.transform([q]) for q in raw_new],
        "`fit`": lambda: KNeighborsClassifier().fit(X, labels),
        "The textbook's `predict`, 10 rows": lambda: knnref.predict(X, labels, Q[:10], 5),
        "`predict`, the first 1,000 rows": lambda: fitted.predict(Q),
        "`predict_proba`": lambda: fitted.predict_proba(Q),
        "`explain`, 1,000 calls": lambda: list(map(fitted.explain, Q)),
        "`partial_fit` and `predict`, 1,000 turns": lambda: [
            fitted.partial_fit([q], fitted.predict([q])) for q in Q
        ],
        "Fit and predict, 1/d²": lambda: (
            KNeighborsClassifier(weights="inverse_square").fit(X, labels).predict(Q)
        ),
        "Fit and predict, mean": lambda: KNeighborsRegressor().fit(X, values).predict(Q),
        "Fit and predict, median": lambda: (
            KNeighborsRegressor(aggregate="median").fit(X, values).predict(Q)
        ),
        "Fit and predict, Gower": lambda: (
            KNeighborsClassifier(metric="gower").fit(raw, labels).predict(raw_new)
        ),
        "`choose_k`, classes": lambda: choose_k(KNeighborsClassifier(), X, labels),
        "`choose_k`, regression": lambda: choose_k(KNeighborsRegressor(), X, values),
        "`forward_selection`, 2 of 10 columns": lambda: forward_selection(
            KNeighborsClassifier(), raw, labels, max_features=2, preprocessor=steps
        ),
        "`decision_regions`, 3 panels": lambda: plots.decision_regions(
            KNeighborsClassifier(), [x[:2] for x in X], labels, [1, 15, size]
        ),
        "`knnref predict -k 5`": command("predict", train, new, "--target", "class", "-k", "5"),
        "`knnref evaluate`": command("evaluate", train, "--target", "class"),
        "`knnref explain -k 5`": command("explain", train, new, "--target", "class", "-k", "5"),
    }


def run(options):
    with tempfile.TemporaryDirectory() as folder:
        columns = [
            {
                name: seconds(job)
                for name, job in jobs(size, Path(folder)).items()
                if options.only in name
            }
            for size in SIZES
        ]
    heading("Job, in ms", *(f"{size:,} rows" for size in SIZES))
    for name in columns[0]:
        line(name, *(figure(column[name] * 1000) for column in columns))
