"""Every kNN of the gallery goes through every check, which is too slow for tests/check."""

import pytest

from knnref.check import LoadError, check, load

from ..check.conftest import verdict, write  # noqa: F401
from ..check.gallery import RIGHT, WRONG
from ..check.gallery.shapes import SHAPES, SHAPES_OF_ARRAYS
from ..check.test_finding import assert_is_called_rightly
from ..check.test_gallery import assert_is_caught, assert_passes


@pytest.mark.parametrize("name", RIGHT)
def test_a_right_knn_passes_every_check(name, verdict):  # noqa: F811
    assert_passes(RIGHT[name], verdict)


@pytest.mark.parametrize("name", WRONG)
def test_a_wrong_knn_passes_every_check_before_its_own(name, verdict):  # noqa: F811
    assert_is_caught(WRONG[name], verdict)


@pytest.mark.parametrize("name", [*SHAPES, *SHAPES_OF_ARRAYS])
def test_each_shape_is_called_rightly(name, write):  # noqa: F811
    assert_is_called_rightly(*(SHAPES | SHAPES_OF_ARRAYS)[name], write)


def test_a_named_label_after_four_features_is_not_taken_for_a_feature(write):  # noqa: F811
    source = """
def knn(query, train, k):
    gaps = [(row["kind"], ((row.values[:4] - query) ** 2).sum()) for _, row in train.iterrows()]
    votes = [kind for kind, _ in sorted(gaps, key=lambda pair: pair[1])[:k]]
    return max(votes, key=votes.count)
"""
    with load(write(source)) as knn:
        assert knn.profile.width == 4


def test_a_knn_whose_draws_need_arrays_is_given_arrays(write):  # noqa: F811
    source = """
import numpy as np
def knn(X_train, y_train, x, k):
    rows = np.linalg.norm(np.array(X_train, float) - x, axis=1).argsort()[:k]
    names, counts = np.unique([y_train[row] for row in rows], return_counts=True)
    is_drawn = (counts == counts.max()).sum() > 1
    return y_train[rows][0] if is_drawn else names[counts.argmax()]
"""
    report = check(write(source))
    assert report.verdict != "wrong" and "needs NumPy arrays" in report.notes[0]


def test_a_name_that_numpy_no_longer_exports_is_no_fault(write):  # noqa: F811
    source = "from numpy import *\ndef knn(X_train, y_train, x, k):\n    return sort(mat(X_train))"
    with pytest.raises(LoadError, match="older NumPy"):
        load(write(source))


def test_a_knn_for_tensors_is_given_tensors(write):  # noqa: F811
    pytest.importorskip("torch")
    source = """
import torch
def knn(X_train, y_train, X_test, k):
    return y_train[torch.cdist(X_test, X_train).topk(k, largest=False).indices].mode().values
"""
    assert_is_called_rightly(source, "tensor(points", write)
    source = """
import torch
class KNN:
    def fit(self, X, y):
        self.X, self.y = X.double(), y
    def predict(self, X, k):
        gaps = ((X.double()[:, None] - self.X) ** 2).sum(dim=2)
        return self.y[torch.argsort(gaps)[:, :k]].mode().values
"""
    assert "lists and models used again" in check(write(source)).passed


def test_new_points_in_an_attribute_are_given_anew_for_each_question(write):  # noqa: F811
    source = """
class KNN:
    def __init__(self, file, k):
        self.X_train, self.y_train, self.X_test = open(file)
    def classify(self):
        gaps = (((self.X_train - x) ** 2).sum(axis=1) for _, x in self.X_test.iterrows())
        return [self.y_train[each.nsmallest(self.k).index].mode()[0] for each in gaps]
"""
    assert "one call after another" in check(write(source)).passed


def test_an_array_of_a_map_is_named_as_python_2(write):  # noqa: F811
    source = """
import numpy as np
def knn(X_train, y_train, x, k):
    gaps = np.array(map(np.linalg.norm, X_train - x))
    votes = list(y_train[np.argsort(gaps)[:k]])
    return max(votes, key=votes.count)
"""
    with pytest.raises(LoadError, match="Python 2, where map"):
        check(write(source))


def test_the_distance_that_the_checker_passes_does_not_wrap_around(write):  # noqa: F811
    source = """
import numpy as np
def knn(X_train, y_train, x, k, distance):
    votes = [y_train[row] for row in np.argsort([distance(x, row) for row in X_train])[:k]]
    return max(votes, key=votes.count)
"""
    assert "8-bit pixels" in check(write(source)).passed
