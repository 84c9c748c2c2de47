"""k-nearest neighbours, line by line. Start reading at `knnref/textbook/algorithm.py`."""

from typing import TYPE_CHECKING

from .checks.formulas import (
    arg_max,
    chebyshev,
    cosine,
    euclidean,
    gower,
    great_circle,
    hamming,
    inverse_distance,
    inverse_square,
    jaccard,
    levenshtein,
    majority_vote,
    manhattan,
    mean,
    median,
    minkowski,
    nearest_neighbors,
    predict,
    sort_by_distance,
    top_k,
    weighted_mean,
    weighted_median,
    weighted_scores,
    weighted_vote,
)
from .errors import InputError
from .estimators.classifier import KNeighborsClassifier
from .estimators.neighbors import NearestNeighbors
from .estimators.regressor import KNeighborsRegressor
from .loading import load
from .preprocessing import Preprocessor
from .textbook.votes import probabilities, score

__version__ = "2.0.0"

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
    "Preprocessor", "arg_max", "chebyshev", "cosine", "euclidean", "gower", "great_circle",
    "hamming", "inverse_distance", "inverse_square", "jaccard", "levenshtein", "load",
    "majority_vote", "manhattan", "mean", "median", "minkowski", "nearest_neighbors", "predict",
    "probabilities", "score", "sort_by_distance", "top_k", "weighted_mean", "weighted_median",
    "weighted_scores", "weighted_vote",
]  # fmt: skip
