"""Faster ways to find the neighbours that the textbook finds.

An engine only rules rows out. It never votes and never defines a distance: the textbook's
distance ranks whatever is left, so every engine gives the same rows and the same bits.

    finder      the front door: groups identical rows, asks an engine, lets the textbook rank
    planner     which engine to use and when to build it, judging by `shape`
    ruler       all that a search knows of a distance: a quick estimate, and how far off it can be
    scan        estimates the distance to every row
    kdtree      for few features
    bitplanes   for many features, with `columns` for its bins and `bits` for its arithmetic
    mismatch    `bitplanes` for rows that hold categories
    overlap     `bits` for sets
"""

from .finder import TIE_MARGIN, Finder, Hit
from .planner import ALGORITHMS, Algorithm

__all__ = ["ALGORITHMS", "TIE_MARGIN", "Algorithm", "Finder", "Hit"]
