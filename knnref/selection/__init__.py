"""Choose k, the weighting and the features, on rows that the model has not seen."""

from ..scoring import accuracy, baseline, confusion_matrix, r_squared, rmse
from .features import FeatureSelection, forward_selection
from .folds import make_folds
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
