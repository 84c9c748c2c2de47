"""Axes and their ticks."""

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
