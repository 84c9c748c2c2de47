"""The error against k."""

import math
import re

import pytest

from knnref import InputError
from knnref.plots import error_curve

from .viewer import parsed, words


def curves(picture):
    lines = parsed(picture).findall("g/polyline")
    return [[tuple(map(float, at.split(","))) for at in p.get("points").split()] for p in lines]


def test_the_curves_run_in_order_of_k_and_the_smallest_best_k_is_named():
    picture = error_curve([5, 1, 3], [20, 0, 10], [25, 40, 25], measure="RMSE")
    training, validation = curves(picture)
    (x1, zero), (x3, ten), (x5, _) = training
    assert x3 - x1 == pytest.approx(x5 - x3, abs=0.2)
    assert x1 < x3 and ten < zero
    heights = [10 * (zero - y) / (zero - ten) for _, y in training + validation]
    assert heights == pytest.approx([0, 10, 20, 40, 25, 25], abs=0.1)
    assert {"RMSE", "training", "validation", "lowest: 25 at k = 3"} <= set(words(picture))
    assert "1.5" not in words(picture)


def test_a_wide_range_of_k_is_spread_on_a_log_scale():
    picture = error_curve([1, 10, 100], [0, 0, 0], [0, 0, 0])
    (first, _), (middle, _), (last, _) = curves(picture)[0]
    assert middle - first == pytest.approx(last - middle, abs=0.2)
    assert "k (log scale)" in words(picture)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        pytest.param(([], [], []), "ks is empty", id="no k"),
        pytest.param(([1, 1], [0, 0], [0, 0]), "repeats", id="k twice"),
        pytest.param(([0], [0], [0]), "k is 0", id="k of 0"),
        pytest.param(([1, 2], [0], [0, 0]), "2 ks but 1 training errors", id="too few errors"),
        pytest.param(([1], [0], [math.nan]), "the validation error at k = 1 is nan", id="nan"),
    ],
)
def test_the_curve_refuses_what_it_cannot_draw(arguments, message):
    with pytest.raises(InputError, match=message):
        error_curve(*arguments)


def test_an_error_the_size_of_a_house_price_is_written_out():
    assert "lowest: 68571 at k = 1" in words(error_curve([1], [0], [68571.2]))


def test_the_bayes_error_is_a_line_at_its_height_even_above_both_curves():
    picture = error_curve([1, 2], [0, 0.1], [0.1, 0.1], held_out="test", bayes=0.3)
    (_, zero), (_, tenth) = curves(picture)[0]
    level = float(re.match(r"M0 ([\d.]+)h", parsed(picture).find("g/path").get("d"))[1])
    assert 0 < level == pytest.approx(zero - 3 * (zero - tenth), abs=0.3)
    assert {"test", "Bayes error: 0.3"} <= set(words(picture))
