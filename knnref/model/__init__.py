"""One model from a table to its answers: how cells are read, the settings, and the rows.

>>> from knnref.tables import read_table
>>> model = learn(read_table("credit"), "responded", k=3)
>>> model.predict([{"age": 37, "income": 50, "cards": 2}])
['Yes']

Start reading at `learning`, which takes these steps:

examples    read the rows that have an answer, with `options` and `cautions`
choosing    choose the settings that were left open, helped by `relevance` and `binning`
axes        learn how one column's values become coordinates
trend       fit the trend, which `adjusting` applies to a table
spaces      make whole rows into the points that a metric takes
table_knn   keep a kNN over those points

`table_model` puts records to that kNN, and has a module for each further thing that it does:

explaining  who voted, which `reasons` prints
ranges      an interval around a number
changing    rows come and go
stored      the model as JSON values; and `model` opens the pickles of release 2.0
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
