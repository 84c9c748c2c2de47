"""k-nearest neighbours, line by line. Start reading at `knnref/textbook/algorithm.py`."""

from typing import TYPE_CHECKING

from .errors import InputError
from .estimators.classifier import KNeighborsClassifier
from .estimators.neighbors import NearestNeighbors
from .estimators.regressor import KNeighborsRegressor
from .preprocessing import Preprocessor
from .textbook.algorithm import nearest_neighbors, predict, sort_by_distance, top_k
from .textbook.distances import (
    chebyshev,
    cosine,
    euclidean,
    gower,
    hamming,
    jaccard,
    manhattan,
    minkowski,
)
from .textbook.regression import mean, median, weighted_mean, weighted_median
from .textbook.votes import (
    arg_max,
    inverse_distance,
    inverse_square,
    majority_vote,
    probabilities,
    score,
    weighted_scores,
    weighted_vote,
)

if TYPE_CHECKING:
    from .estimators.explanation import Explanation
else:

    def __getattr__(name):
        # `dataclasses` takes longer to import than all the rest, so it waits until needed.
        if name != "Explanation":
            raise AttributeError(f"module 'knnref' has no attribute {name!r}")
        from .estimators.explanation import Explanation

        return Explanation


__all__ = [
    "Explanation", "InputError", "KNeighborsClassifier", "KNeighborsRegressor", "NearestNeighbors",
    "Preprocessor", "arg_max", "chebyshev", "cosine", "euclidean", "gower", "hamming",
    "inverse_distance", "inverse_square", "jaccard", "majority_vote", "manhattan", "mean", "median",
    "minkowski", "nearest_neighbors", "predict", "probabilities", "score", "sort_by_distance",
    "top_k", "weighted_mean", "weighted_median", "weighted_scores", "weighted_vote",
]  # fmt: skip
