"""Which engines serve which distance. Each is loaded only when needed, for a quick start.

Of engines that have the same `promise` for the data, the one that is listed first is tried first.
If none has any, the last is used.
"""

from __future__ import annotations

from collections.abc import Sequence

from .engine import Engine

Engines = Sequence[type[Engine]]


def minkowski() -> Engines:
    from .bitplanes import BitPlanes
    from .boxes import Boxes
    from .kdtree import KDTree

    return Boxes, KDTree, BitPlanes


def surface() -> Engines:
    """For points on a globe, most of whose boxes would be empty space."""
    from .bitplanes import BitPlanes
    from .kdtree import KDTree

    return KDTree, BitPlanes


def euclidean() -> Engines:
    from .bitplanes import BitPlanes
    from .boxes import Boxes
    from .kdtree import KDTree
    from .lanes import Lanes
    from .products import Products

    return Lanes, KDTree, Boxes, BitPlanes, Products


def manhattan() -> Engines:
    from .bitplanes import ManhattanPlanes
    from .boxes import ManhattanBoxes
    from .kdtree import KDTree

    return ManhattanBoxes, KDTree, ManhattanPlanes


def mixed() -> Engines:
    from .mismatch import MixedPlanes

    return [MixedPlanes]


def gower() -> Engines:
    from .mismatch import GowerPlanes

    return [GowerPlanes]


def hamming() -> Engines:
    from .mismatch import HammingPlanes

    return [HammingPlanes]


def sets() -> Engines:
    from .overlap import Overlap

    return [Overlap]


def mappings() -> Engines:
    from .postings import Postings

    return [Postings]


def texts() -> Engines:
    from .columns import Columns

    return [Columns]


def strings() -> Engines:
    from .subsequence import Subsequence

    return [Subsequence]
