"""From tables to answers: one function for each command of the command line.

>>> from knnref.tables import read_table
>>> credit = read_table("credit")
>>> [david] = explain(credit, credit, "responded", Options(k=3, scale="none"))
>>> david.prediction, [voter.name for voter in david.voters]
('Yes', ['Rachael', 'John', 'Norah'])
"""

from .evaluating import Evaluation, Score, evaluate
from .explaining import Neighbor, Reasons, Similar, explain, similar
from .options import Listener, Options
from .plotting import plot_errors, plot_regions
from .predicting import Predictions, predict

__all__ = [
    "Evaluation",
    "Listener",
    "Neighbor",
    "Options",
    "Predictions",
    "Reasons",
    "Score",
    "Similar",
    "evaluate",
    "explain",
    "plot_errors",
    "plot_regions",
    "predict",
    "similar",
]
