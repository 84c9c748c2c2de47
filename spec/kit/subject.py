"""The kNN under test. A check that takes the `knn` argument can run against anyone's."""

import importlib
import os
import sys
import warnings

import pytest


class Subject:
    """Calls a module with fresh lists, and turns what it returns into plain values."""

    def __init__(self, module):
        self.module = module

    def __repr__(self):
        return self.module.__name__

    def _call(self, name, *arguments):
        if not hasattr(self.module, name):
            pytest.skip(f"not applicable: {self} has no {name}")
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # Only answers are judged.
            return getattr(self.module, name)(*arguments)

    def predict(self, points, labels, new_points, k):
        points, new_points = [list(map(_vector, rows)) for rows in (points, new_points)]
        return list(self._call("predict", points, list(labels), new_points, k))

    def classify(self, points, labels, query, k):
        """`predict` for a single new point."""
        (label,) = self.predict(points, labels, [query], k)
        return label

    def euclidean(self, x, y):
        return float(self._call("euclidean", _vector(x), _vector(y)))

    def manhattan(self, x, y):
        return float(self._call("manhattan", _vector(x), _vector(y)))

    def minkowski(self, x, y, p):
        return float(self._call("minkowski", _vector(x), _vector(y), p))


def _vector(point):
    return [float(value) for value in point]


def load(name):
    """The module called `name`, from the import path or the directory that the user is in."""
    # tests/run.py starts pytest in the project's root, but PWD still says where the shell is.
    sys.path += [os.environ.get("PWD", os.getcwd()), os.getcwd()]
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            module = importlib.import_module(name.removesuffix(".py"))
    except ImportError as error:
        raise pytest.UsageError(
            f"--knn={name}: {error}; name a module in this directory or on PYTHONPATH"
        ) from error
    if not callable(getattr(module, "predict", None)):
        raise pytest.UsageError(
            f"--knn={name}: {module!r} has no function predict(points, labels, new_points, k)"
        )
    return Subject(module)
