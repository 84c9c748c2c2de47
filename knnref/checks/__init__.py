"""Checks on input. Each returns its input in a plain form, or says where it is wrong and why.

Rows and columns are counted from 0, as Python indexes them.
"""

from . import takes
from .answers import labels, one_each, targets
from .tables import (
    category_columns,
    column_names,
    directions,
    holds_numbers,
    mixed,
    objects,
    rows,
    same_columns,
    sets,
    some,
    vectors,
)
from .takes import points
from .values import (
    distances,
    invertible,
    neighbor_count,
    option,
    power,
    voters,
    weight,
    weights,
    whole_number,
)

__all__ = [
    "category_columns",
    "column_names",
    "directions",
    "distances",
    "holds_numbers",
    "invertible",
    "labels",
    "mixed",
    "neighbor_count",
    "objects",
    "one_each",
    "option",
    "points",
    "power",
    "rows",
    "same_columns",
    "sets",
    "some",
    "takes",
    "targets",
    "vectors",
    "voters",
    "weight",
    "weights",
    "whole_number",
]
