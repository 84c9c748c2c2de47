"""A row lies no farther from its codes than its residual says, once it is inside the windows."""

import random
from fractions import Fraction

import pytest

from knnref.search.grid import Grid, windows

from .rows import FAMILIES, make_rows


@pytest.mark.parametrize("family", [*FAMILIES, "bytes"])
@pytest.mark.parametrize("steps", [1, 7, 254], ids="{} steps".format)
def test_the_residual_covers_the_rounding(family, steps):
    rng = random.Random(steps)
    if family == "bytes":
        rows = [rng.randbytes(3) for _ in range(60)]
    else:
        rows = make_rows(rng, family, 60, 3, far=True)
    grid = Grid(*windows(rows[30:]), steps)
    for row in rows:
        codes, residual = grid.round(row)
        places = [
            (Fraction(x) - Fraction(low)) / Fraction(grid.step) for x, low in zip(row, grid.lows)
        ]
        errors = [min(max(place, 0), steps) - code for place, code in zip(places, codes)]
        assert sum(error * error for error in errors) <= residual**2 < 0.8
