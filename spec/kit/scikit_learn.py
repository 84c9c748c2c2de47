"""scikit-learn in the shape that the spec checks: `pytest spec --knn=spec.kit.scikit_learn`.

The distances are those of `pairwise_distances`. All settings are the defaults.
"""

from sklearn.metrics import pairwise_distances
from sklearn.neighbors import KNeighborsClassifier


def predict(points, labels, new_points, k):
    return KNeighborsClassifier(k).fit(points, labels).predict(new_points).tolist()


def euclidean(x, y):
    return pairwise_distances([x], [y], metric="euclidean").item()


def manhattan(x, y):
    return pairwise_distances([x], [y], metric="manhattan").item()


def minkowski(x, y, p):
    return pairwise_distances([x], [y], metric="minkowski", p=p).item()
