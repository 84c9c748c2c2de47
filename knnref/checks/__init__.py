"""Checks on input. Each returns its input in a plain form, or says where it is wrong and why.

Rows and columns are counted from 0, as Python indexes them. `guards` keeps the textbook's formulas
right at the ends of the range of floats, and `formulas` gives them their checks and public names.
"""

from .answers import column, labels, one_each, sample_weights, several_targets, targets
from .cells import hashable
from .tables import (
    category_columns,
    column_names,
    directions,
    holds_numbers,
    mappings,
    mixed,
    not_zeros,
    objects,
    places,
    rows,
    same_columns,
    sequences,
    sets,
    some,
    strings,
    vectors,
)
from .values import (
    column_range,
    distances,
    neighbor_count,
    option,
    power,
    radius,
    voters,
    weight,
    weights,
    whole_number,
)

__all__ = [
    "category_columns", "column", "column_names", "column_range", "directions", "distances",
    "hashable", "holds_numbers", "labels", "mappings", "mixed", "neighbor_count", "not_zeros",
    "objects", "one_each", "option", "places", "power", "radius", "rows", "same_columns",
    "sample_weights", "sequences", "sets", "several_targets", "some", "strings", "targets",
    "vectors", "voters", "weight", "weights", "whole_number",
]  # fmt: skip
