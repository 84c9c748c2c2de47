"""Faster ways to find the neighbours that the textbook finds."""

from .finder import ALGORITHMS, Finder
from .metric import Metric

__all__ = ["ALGORITHMS", "Finder", "Metric"]
