"""Axes and their ticks."""

from datetime import datetime, timedelta

from hypothesis import given, settings
from hypothesis import strategies as st

from knnref.plots.axes import around


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.floats(-1e300, 1e300), st.floats(-1e300, 1e300), st.floats(0, 1e-9))
def test_every_axis_has_ticks_whose_labels_are_their_values(low, high, sliver):
    for values in [(low, high), (low, low * (1 - sliver))]:
        axis = around(values, 260, "x")
        assert 1 <= len(axis.ticks()) <= 8
        for place, label in axis.ticks():
            assert 0 <= place <= 260
            assert axis.place(float(label)) == place


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.integers(-719162, 2932896), st.integers(-4, 6), st.floats(1, 10))
def test_the_ticks_of_dates_are_the_moments_that_they_name(first, power, width):
    last = min(first + width * 10**power, 2932896)
    axis = around([first, last], 260, "x")._replace(dates=True)
    assert 1 <= len(axis.ticks()) <= 8
    for place, label in axis.ticks():
        moment = datetime.fromisoformat(label + "0000-01-01"[len(label) :])
        days = (moment - datetime(1970, 1, 1)) / timedelta(days=1)
        assert abs(axis.place(days) - place) < 0.01
