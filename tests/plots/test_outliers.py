"""An outlier must not squash a picture, and must not go missing from it."""

import re

import pytest

from knnref import KNeighborsRegressor
from knnref.plots import decision_regions
from knnref.plots.paints import RAMP

from .viewer import Panel, classes, words

ROWS = [(x, x % 4) for x in range(40)]
LABELS = ["west"] * 20 + ["east"] * 20


@pytest.mark.parametrize(
    ("outlier", "edge", "truth"),
    [
        pytest.param((5000, 1), ("260", None), "column 0 runs from 0 to 5000.", id="right"),
        pytest.param((-1e6, 1), ("0", None), "column 0 runs from -1000000 to 39.", id="left"),
        pytest.param((7, 900), (None, "0"), "column 1 runs from 0 to 900.", id="above"),
        pytest.param((1e305, -99), ("260", "260"), "column 1 runs from -99 to 3.", id="corner"),
    ],
)
def test_it_is_drawn_hollow_on_its_edge_and_the_rest_stay_put(outlier, edge, truth):
    picture = classes([*ROWS, outlier], [*LABELS, "east"])
    panel, without = Panel(picture, 1), Panel(classes(ROWS, LABELS), 1)
    assert (panel.ticks, panel.markers()[:2]) == (without.ticks, without.markers())
    hollow = panel.marks[2]
    pixel = re.match(r"M(\d+) (\d+)", hollow.get("d")).groups()
    assert hollow.get("fill") == "#fff"
    assert all(expected in (None, at) for expected, at in zip(edge, pixel))
    assert "off the scale: 1 of the rows." in " ".join(words(picture))
    assert truth in " ".join(words(picture))


def test_it_votes_from_where_it_is_and_not_from_the_edge():
    rows = [*ROWS, (5000, 1)]
    assert "far" not in Panel(classes(rows, [*LABELS, "far"]), 1).cells().values()
    assert set(Panel(classes(rows, [*LABELS, "east"], [41]), 41).cells().values()) == {"east"}


def test_a_column_that_is_mostly_zero_keeps_its_other_values():
    rows = [(0, y) for y in range(300)] + [(x, x) for x in range(1, 20)] + [(1e6, 0)]
    assert "off the scale: 1 of the rows." in " ".join(words(classes(rows, ["a"] * 320)))


@pytest.mark.parametrize(
    ("xs", "labels"),
    [
        pytest.param([*range(200), *range(900, 910)], "a" * 200 + "b" * 10, id="a far class"),
        pytest.param([*range(40), 75], "a" * 41, id="little to gain"),
        pytest.param([0, 1, 2, 3, 99], "aaaab", id="a handful of rows"),
    ],
)
def test_these_are_no_outliers(xs, labels):
    assert "off the" not in " ".join(words(classes([(x, x % 2) for x in xs], labels)))


def test_an_outlying_target_leaves_the_others_their_colours():
    picture = decision_regions(KNeighborsRegressor(), ROWS, [*range(39), 10**6], [1])
    assert set(Panel(picture, 1).cells().values()) == set(RAMP)
    assert "the target runs from 0 to 1000000." in " ".join(words(picture))
