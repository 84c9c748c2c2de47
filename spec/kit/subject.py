"""The kNN under test. A check that takes the `knn` argument can run against anyone's."""

import os
from pathlib import Path

import pytest

import knnref
from knnref import check

# What the lessons call. `knnref check` by itself also tries weights, probabilities and regression.
TASKS = ["predict", "euclidean", "manhattan", "minkowski"]


class Knnref:
    def __repr__(self):
        return "knnref"

    def __getattr__(self, name):
        return getattr(knnref, name)

    def classify(self, points, labels, query, k):
        """`predict` for a single new point."""
        (label,) = self.predict(points, labels, [query], k)
        return label

    def check(self):
        return check.check(knnref.predict)


class Other:
    """Someone else's kNN, which `knnref.check` runs in a process of its own."""

    classify = Knnref.classify

    def __init__(self, loaded):
        self.loaded = loaded

    def __repr__(self):
        return self.loaded.name

    def check(self):
        return check.check(self.loaded, only=TASKS, plain=True)

    def predict(self, points, labels, new_points, k):
        # The checker tries each kind of label, and knows which ones a kNN may refuse.
        names = {label: f"class {n}" for n, label in enumerate(dict.fromkeys(labels))}
        answers = self.loaded.predict(points, [names[label] for label in labels], new_points, k)
        label_named = {name: label for label, name in names.items()}
        return [label_named[answer] for answer in answers]

    def euclidean(self, x, y):
        return self._distance("euclidean", x, y)

    def manhattan(self, x, y):
        return self._distance("manhattan", x, y)

    def minkowski(self, x, y, p):
        return self._distance("minkowski", x, y, p)

    def _distance(self, name, *arguments):
        if name not in self.loaded.offers:
            pytest.skip(f"not applicable: {self} has no {name}")
        return self.loaded.distance(name, *arguments)


def _from_the_shell(target):
    """tests/run.py starts pytest in the project's root, but PWD still says where the shell is."""
    place, colon, member = target.partition(":")
    file = place.removesuffix(".py") + ".py"
    there = Path(os.environ.get("PWD", ""), file)
    return f"{there}{colon}{member}" if there.is_file() and not Path(file).exists() else target


def load(config):
    """The kNN that the command line names, or knnref."""
    target, command = config.getoption("--knn", None), config.getoption("--knn-command", None)
    if target in (None, "knnref") and command is None:
        return Knnref()
    try:
        loaded = check.load(target and _from_the_shell(target), command=command)
    except check.LoadError as error:
        raise pytest.UsageError(error) from error
    config.add_cleanup(loaded.close)
    if "predict" not in loaded.offers:
        raise pytest.UsageError(f"{loaded} does not classify; try `knnref check` on it instead")
    return Other(loaded)
