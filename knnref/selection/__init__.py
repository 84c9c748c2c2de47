"""Choose k, the weighting and the features, on rows that the model has not seen."""

from ..core.folds import make_folds
from ..core.scores import accuracy, baseline, confusion_matrix, r_squared, rmse
from .features import FeatureSelection, forward_selection
from .validation import Validation, choose_k, cross_validate, training_scores

__all__ = [
    "FeatureSelection",
    "Validation",
    "accuracy",
    "baseline",
    "choose_k",
    "confusion_matrix",
    "cross_validate",
    "forward_selection",
    "make_folds",
    "r_squared",
    "rmse",
    "training_scores",
]
