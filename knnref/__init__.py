"""k-nearest neighbours, line by line. Start reading at `knnref/textbook/algorithm.py`."""

from typing import TYPE_CHECKING

from .errors import InputError
from .estimators.classifier import KNeighborsClassifier
from .estimators.neighbors import NearestNeighbors
from .estimators.regressor import KNeighborsRegressor
from .inputs.formulas import (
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
    probabilities,
    sort_by_distance,
    top_k,
    weighted_mean,
    weighted_median,
    weighted_scores,
    weighted_vote,
)
from .loading import load
from .preprocessing import Preprocessor
from .textbook.votes import score
from .version import __version__ as __version__

if TYPE_CHECKING:
    from .estimators.explanation import Explanation
    from .model import TableModel, learn
else:
    # These take longer to import than all the rest, so they wait until they are needed.
    _LATER = {"Explanation": ".estimators.explanation", "TableModel": ".model", "learn": ".model"}

    def __getattr__(name):
        if name not in _LATER:
            raise AttributeError(f"module 'knnref' has no attribute {name!r}")
        from importlib import import_module

        return getattr(import_module(_LATER[name], __name__), name)


__all__ = [
    "Explanation", "InputError", "KNeighborsClassifier", "KNeighborsRegressor", "NearestNeighbors",
    "Preprocessor", "TableModel", "arg_max", "chebyshev", "cosine", "euclidean", "gower",
    "great_circle", "hamming", "inverse_distance", "inverse_square", "jaccard", "learn",
    "levenshtein", "load", "majority_vote", "manhattan", "mean", "median", "minkowski",
    "nearest_neighbors", "predict", "probabilities", "score", "sort_by_distance", "top_k",
    "weighted_mean", "weighted_median", "weighted_scores", "weighted_vote",
]  # fmt: skip
