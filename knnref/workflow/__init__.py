"""From tables to answers: one function for each command of the command line.

>>> from knnref.tables import read_table
>>> credit = read_table("credit")
>>> [david] = explain(credit, credit, "responded", Options(k=3, scale="none"))
>>> david.prediction, [voter.name for voter in david.voters]
('Yes', ['Rachael', 'John', 'Norah'])
"""

from ..model import Listener, NearRow, Options, Reasons
from .evaluating import Evaluation, Score, evaluate
from .plotting import plot_errors, plot_regions
from .predicting import Predictions, explain, fit, predict
from .similarity import Similar, match, similar

__all__ = [
    "Evaluation", "Listener", "NearRow", "Options", "Predictions", "Reasons", "Score", "Similar",
    "evaluate", "explain", "fit", "match", "plot_errors", "plot_regions", "predict",
    "similar",
]  # fmt: skip
