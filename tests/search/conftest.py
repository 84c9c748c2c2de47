"""Work is counted here, never timed."""

import math
from types import SimpleNamespace

import pytest

from knnref.search import engine, kdtree, planner, ruler

ROW_SECONDS = 1e-6
BUILD_PRICE = 10  # In scans.


@pytest.fixture
def work(monkeypatch):
    """Counts the rows measured and the indexes built. The planner's clock runs by such counts."""
    counts = {"measured": 0, "built": 0}

    def counting_ruler(counting, *args, plain_init=ruler.Ruler.__init__, **options):
        plain_init(counting, *args, **options)

        def measure(query, points, plain=counting.measure):
            counts["measured"] += len(points)
            return plain(query, points)

        counting.measure = measure

    def counting_dist(x, y):
        counts["measured"] += 1
        return math.dist(x, y)

    monkeypatch.setattr(ruler.Ruler, "__init__", counting_ruler)
    monkeypatch.setattr(kdtree, "math", SimpleNamespace(**{**vars(math), "dist": counting_dist}))

    def build(*args, plain=planner.Planner.build):
        counts["built"] += 1
        return plain(*args)

    monkeypatch.setattr(planner.Planner, "build", build)

    def indexing(indexed, ruler, points, shape, plain=engine.Engine.__init__):
        rows_indexed.append(len(points))
        plain(indexed, ruler, points, shape)

    def clock():
        return (counts["measured"] + BUILD_PRICE * sum(rows_indexed)) * ROW_SECONDS

    rows_indexed = []
    monkeypatch.setattr(engine.Engine, "__init__", indexing)
    monkeypatch.setattr(planner, "clock", clock)
    monkeypatch.setattr(planner, "LEAST_SECONDS", 0.002)  # These two are as on all but PyPy.
    monkeypatch.setattr(ruler, "STRAIGHT_INDEX_PRICE", 20)
    return counts
