"""What callers pass in. Each check returns its input in a plain form, or says what is wrong.

Rows and columns are counted from 0, as Python indexes them.

cells       one value: a number, a category or a gap
frames      what is particular to pandas, polars and Arrow
rows        the rows of a list, an array or a frame
answers     the labels, targets and sample weights that come with rows
values      parameters, such as k
order       one order for labels of any kind
floats      arithmetic that neither overflows nor rounds
guards      the textbook's formulas, kept right at the ends of the range of floats
formulas    those formulas with their checks, under their public names
"""

from .answers import column, labels, sample_weights, several_targets, targets
from .cells import hashable
from .frames import category_columns, column_names
from .rows import (
    as_rows,
    holds_numbers,
    mappings,
    mixed,
    not_zeros,
    objects,
    places,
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
    whole_number,
)

__all__ = [
    "as_rows", "category_columns", "column", "column_names", "column_range", "distances",
    "hashable", "holds_numbers", "labels", "mappings", "mixed", "neighbor_count", "not_zeros",
    "objects", "option", "places", "power", "radius", "same_columns", "sample_weights",
    "sequences", "sets", "several_targets", "some", "strings", "targets", "vectors", "voters",
    "weight", "whole_number",
]  # fmt: skip
