"""Places and words. What does "near" mean for things that are not vectors?

kNN needs only a distance. Here are two that are metrics, as the Euclidean is.

X9 holds. Latitude and longitude are angles, so the Euclidean distance between them is wrong: a
degree of longitude shrinks towards the poles, and 179° east lies next to 179° west. The
great-circle distance is the angle between two places at the Earth's centre, times its radius.

X10 holds. The Levenshtein distance counts the fewest letters to delete, insert or replace to turn
one word into another. Like any shortest path it is a metric.
"""

import math
from functools import cache

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from knnref import euclidean, great_circle, levenshtein, predict

from ..kit.claims import HOLDS, claim, declare, worked_example
from ..kit.evidence import show
from ..kit.oracles import assert_metric

declare("X9", "Great-circle distance is a metric on places", HOLDS, [great_circle])
declare("X10", "Levenshtein distance is a metric on words", HOLDS, [levenshtein])

RADIUS = 6371.0088  # The Earth's mean radius in kilometres.
places = st.tuples(st.floats(-90, 90), st.floats(-180, 180))
# Each place has one name here: the poles have many longitudes, and 180° west is 180° east.
distinct_places = st.tuples(st.integers(-89, 89), st.integers(-179, 180))
words = st.text("abc", max_size=6)


def in_space(place):
    """The place as a point on a sphere of radius 1."""
    north, east = map(math.radians, place)
    return math.cos(north) * math.cos(east), math.cos(north) * math.sin(east), math.sin(north)


@claim("X9")
@given(places, places)
@example((90, 0), (90, 135))  # Two names for the North Pole.
@example((-82, -179), (82, 1))  # Opposite ends of the Earth.
@example((-64, 0), (64.00000001, 180))  # Here rounding takes √h above 1.
def test_it_is_the_angle_at_the_earths_centre_times_its_radius(x, y):
    a, b = in_space(x), in_space(y)
    angle = 2 * math.atan2(math.dist(a, b), math.dist(a, [-value for value in b]))
    assert great_circle(x, y) == pytest.approx(RADIUS * angle, abs=0.001)


@claim("X9")
@given(distinct_places, distinct_places, distinct_places)
@example((0, 0), (0, 10), (0, 20))
def test_great_circle_distance_is_a_metric(x, y, z):
    assert_metric(great_circle, x, y, z, slack=0.001)  # A metre, lost between opposite places.


@worked_example("X9")
def test_the_date_line_fools_euclidean_distance():
    towns, names, suva = [(-13.8, -171.8), (-27.5, 153.0)], ["Apia", "Brisbane"], (-18.1, 178.4)
    kilometres = [round(great_circle(suva, town)) for town in towns]
    degrees = [round(euclidean(suva, town)) for town in towns]
    show("From Suva:", {"to": names, "kilometres": kilometres, "Euclidean degrees": degrees})
    assert predict(towns, names, [suva], 1, great_circle) == ["Apia"]
    assert predict(towns, names, [suva], 1, euclidean) == ["Brisbane"]


@cache
def fewest_edits(x, y):
    """Try each thing that can be done about the first letters."""
    if not (x and y):
        return len(x + y)
    keep_or_replace = fewest_edits(x[1:], y[1:]) + (x[0] != y[0])
    return min(keep_or_replace, fewest_edits(x[1:], y) + 1, fewest_edits(x, y[1:]) + 1)


@claim("X10")
@given(words, words)
@example("flaw", "lawn")
@example("αβγ", "αδγ")
def test_it_is_the_fewest_edits(x, y):
    assert levenshtein(x, y) == fewest_edits(x, y)


@claim("X10")
@given(words, words, words)
def test_levenshtein_distance_is_a_metric(x, y, z):
    assert_metric(levenshtein, x, y, z)


@worked_example("X10")
def test_one_neighbour_corrects_a_spelling():
    known = ["labour", "neither", "neighbour"]
    show(
        "From nieghbour:", {"to": known, "edits": [int(levenshtein("nieghbour", w)) for w in known]}
    )
    assert predict(known, known, ["nieghbour"], 1, levenshtein) == ["neighbour"]
