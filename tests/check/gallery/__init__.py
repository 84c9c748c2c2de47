"""Right and wrong kNNs, each a small change to one plain kNN.

`python -m tests.check.gallery` lists them, and `python -m tests.check.gallery NAME FILE` writes
one as a file that stands alone and does not say what is wrong with it.
"""

import types

from .right import RIGHT
from .wrong import WRONG

GALLERY = {**RIGHT, **WRONG}


def module(source):
    made = types.ModuleType("my_knn")
    exec(source, vars(made))
    return made
