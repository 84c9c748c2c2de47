"""Pictures are coarse here, and so quick."""

import pytest

from knnref.plots import regions


@pytest.fixture(autouse=True)
def coarse_grid(monkeypatch):
    monkeypatch.setattr(regions, "FINEST", 26)
