"""One class for each distance: how it reads rows, what it learns from them, and how to search.

The formulas themselves are the textbook's. `base.Metric` says what a new class must supply.
"""

from .base import METRICS, AnyMetric, Layout, Metric, MetricName, Own, metric_named
from .directions import Cosine, GreatCircle
from .items import Jaccard, Levenshtein
from .records import Category, Gower, Hamming, Mixed
from .vectors import Chebyshev, Euclidean, Manhattan, Minkowski, Vectors

__all__ = [
    "METRICS", "AnyMetric", "Category", "Chebyshev", "Cosine", "Euclidean", "Gower", "GreatCircle",
    "Hamming", "Jaccard", "Layout", "Levenshtein", "Manhattan", "Metric", "MetricName", "Minkowski",
    "Mixed", "Own", "Vectors", "metric_named",
]  # fmt: skip
