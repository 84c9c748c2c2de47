"""One model from a table to its answers: how cells are read, the settings, and the rows.

>>> from knnref.tables import read_table
>>> model = learn(read_table("credit"), "responded", k=3)
>>> model.predict([{"age": 37, "income": 50, "cards": 2}])
['Yes']

examples    `prepare`: the rows that have an answer, read
learning    `fit`: from those to a model; and `learn`, which takes both steps
choosing    the settings that were left open, judged on held-out rows
weighing    how much each column should count
axes        how one column's values become coordinates
spaces      how whole rows become the points that a metric takes
table_knn   the kNN over those points
table_model `TableModel`, which puts records to it
reasons     an answer's voters, in the table's own words
stored      the model as JSON values; and `model`, which opens the pickles of release 2.0
"""

from .examples import Examples, by_line, prepare
from .learning import fit, learn
from .options import DEFAULTS, SILENT, Listener, Options, Settings
from .reasons import NearRow, Reasons
from .table_knn import TableKnn
from .table_model import TableModel

__all__ = [
    "DEFAULTS", "SILENT", "Examples", "Listener", "NearRow", "Options", "Reasons", "Settings",
    "TableKnn", "TableModel", "by_line", "fit", "learn", "prepare",
]  # fmt: skip
