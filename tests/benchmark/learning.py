"""From a real table's file to a tuned model, in a new process, beside a scikit-learn script."""

import tempfile
from pathlib import Path

from .jobs import python
from .timing import best, figure, heading, line, ratio, seconds

# The script chooses less than `fit` does: only k and the vote, under one distance.
SCRIPT = """
import pandas, pickle, sys
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.model_selection import GridSearchCV
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

path, target, output = sys.argv[1:]
X = pandas.read_csv(path).drop(columns=["PassengerId", "Name", "Ticket"], errors="ignore")
y = X.pop(target)
numbers = list(X.select_dtypes("number"))
columns = make_column_transformer(
    (make_pipeline(SimpleImputer(strategy="median"), StandardScaler()), numbers),
    (OneHotEncoder(handle_unknown="ignore"), [c for c in X if c not in numbers]),
    sparse_threshold=0,
)
knn = KNeighborsRegressor() if y.nunique() > 20 else KNeighborsClassifier()
grid = {"knn__n_neighbors": [1, 3, 5, 10, 25, 50, 100], "knn__weights": ["uniform", "distance"]}
search = GridSearchCV(Pipeline([("columns", columns), ("knn", knn)]), grid).fit(X, y)
with open(output, "wb") as file:
    pickle.dump(search.best_estimator_, file)
"""


def run(options):
    tables = {
        "Titanic": (options.titanic, "Survived"),
        "Ames": (options.data / "ames.csv", "Sale_Price"),
        "Cells": (options.data / "cells.csv", "class"),
        "Caravan": (options.data / "Caravan.csv", "Purchase"),
    }
    heading("Table", "`knnref fit`, s", "The script, s", "Speed-up", "`knnref evaluate`, s")
    with tempfile.TemporaryDirectory() as folder:
        for name, (path, target) in tables.items():
            if path and options.only in name:
                line(name, *compare(path, target, Path(folder) / "model"))


def compare(path, target, output):
    ours, theirs = best(
        lambda: python("-m", "knnref", "fit", path, "--target", target, "-o", output),
        lambda: python("-c", SCRIPT, path, target, output),
        times=2,
    )
    scoring = seconds(lambda: python("-m", "knnref", "evaluate", path, "--target", target))
    return figure(ours), figure(theirs), ratio(theirs / ours), figure(scoring)
