"""Checks on input. Each returns its input in a plain form, or says where it is wrong and why.

Rows and columns are counted from 0, as Python indexes them.
"""

from .answers import labels, targets
from .tables import (
    column_names,
    directions,
    holds_numbers,
    mixed,
    objects,
    points,
    rows,
    same_columns,
    sets,
    some,
    vectors,
)
from .values import (
    distances,
    invertible,
    neighbor_count,
    option,
    power,
    voters,
    weight,
    whole_number,
)

__all__ = [
    "column_names",
    "directions",
    "distances",
    "holds_numbers",
    "invertible",
    "labels",
    "mixed",
    "neighbor_count",
    "objects",
    "option",
    "points",
    "power",
    "rows",
    "same_columns",
    "sets",
    "some",
    "targets",
    "vectors",
    "voters",
    "weight",
    "whole_number",
]
