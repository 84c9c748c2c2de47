"""Faster ways to find the neighbours that the textbook finds.

An engine only rules rows out. It never votes and never defines a distance: the textbook's
distance ranks whatever is left, so every engine gives the same rows and the same bits.

    finder      the front door: groups identical rows, asks an engine, lets the textbook rank
    planner     which engine to use and when to build it, judging by `shape`
    ruler       a quick estimate of a distance, and how far off it can be
    scan        estimates the distance to every row
    kdtree      for few features
    bitplanes   for many features, with `columns` for its bins and `bits` for its arithmetic
    mismatch    `bitplanes` for Gower and Hamming distance
    overlap     `bits` for Jaccard distance
"""

from .finder import Finder
from .metric import Metric
from .planner import ALGORITHMS

__all__ = ["ALGORITHMS", "Finder", "Metric"]
