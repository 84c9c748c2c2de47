"""Faster ways to find the neighbours that the textbook finds.

An engine only rules rows out. It never votes and never defines a distance: the textbook's
distance ranks whatever is left, so every engine gives the same rows and the same bits.

    finder      the front door: groups identical rows, asks an engine, lets the textbook rank
    planner     when to build an `index` and which engine to keep, judging by `shape` and a clock
    ruler       all that a search knows of a distance: a quick estimate, and how far off it can be
    scan        estimates the distance to every row; `edits` does that for strings
    engine      what an index must supply; `serving` lists the engines for each distance
    kdtree      for few features

The other engines work on every row at once, with the arithmetic of `bits`.

    boxes       2 to 8 features
    bitplanes   more features, with `bins` for its bounds
    mismatch    `bitplanes` for rows that hold categories
    products    hundreds of features, with `grid` for their rounding
    lanes       `products` for a few thousand rows, and for streams
    postings    mappings, such as word counts
    columns     `postings` for texts, with `bins` for the numbers beside them
    overlap     sets
    subsequence strings

`rough` is no engine. It gives distances that are only nearly right, for choosing settings.
"""

from .engine import Algorithm
from .finder import REST, TIE_MARGIN, Finder, Hit
from .planner import ALGORITHMS

__all__ = ["ALGORITHMS", "REST", "TIE_MARGIN", "Algorithm", "Finder", "Hit"]
