"""What the search layer is told about a distance."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple


class Metric(NamedTuple):
    """The textbook's `distance`, and the facts about it from which an engine makes its bounds."""

    distance: Callable[[Any, Any], float]
    kind: str  # "minkowski", "cosine", "hamming", "jaccard", "gower", or "own" for a user's.
    p: float = 2
    ranges: tuple[float | None, ...] = ()
