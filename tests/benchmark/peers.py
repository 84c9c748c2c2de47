"""What knnref is measured against, each in its fastest form."""

import heapq
import math
from collections import Counter
from itertools import repeat
from operator import sub

from knnref.textbook.distances import EARTH_RADIUS


def tuned_scan(workload, rows, labels):
    """The fastest plain scan that the standard library allows: a function of one query."""
    distances = _SCANS[workload.metric](rows)

    def predict(query):
        nearest = heapq.nsmallest(workload.k, zip(distances(query), range(len(rows))))
        return Counter(labels[row] for _, row in nearest).most_common(1)[0][0], nearest

    return predict


def _gaps(query, rows):
    return map(map, repeat(abs), map(map, repeat(sub), repeat(query), rows))


def _cosine(rows):
    def unit(row):
        length = math.hypot(*row)
        return tuple(x / length for x in row)

    units = list(map(unit, rows))
    return lambda query: map(math.dist, repeat(unit(query)), units)


def _great_circle(rows):
    def on_globe(place):
        north, east = map(math.radians, place)
        return math.cos(north) * math.cos(east), math.cos(north) * math.sin(east), math.sin(north)

    points = list(map(on_globe, rows))
    return lambda query: map(math.dist, repeat(on_globe(query)), points)


def _jaccard(rows):
    sizes = list(map(len, rows))
    return lambda query: [
        1 - both / (len(query) + size - both)
        for both, size in zip(map(len, map(query.intersection, rows)), sizes)
    ]


def _gower(rows):
    columns = [[cell for cell in column if cell is not None] for column in zip(*rows)]
    ranges = [max(c) - min(c) if isinstance(c[0], float) else None for c in columns]

    def distance(x, y):
        total = count = 0
        for a, b, spread in zip(x, y, ranges):
            if a is not None and b is not None:
                count += 1
                total += abs(a - b) / spread if spread else a != b
        return total / count if count else math.inf

    return lambda query: map(distance, repeat(query), rows)


_SCANS = {
    "euclidean": lambda rows: lambda query: map(math.dist, repeat(query), rows),
    "manhattan": lambda rows: lambda query: map(sum, _gaps(query, rows)),
    "p=3": lambda rows: (
        lambda query: map(sum, map(map, repeat(math.pow), _gaps(query, rows), repeat(repeat(3.0))))
    ),
    "cosine": _cosine,
    "great_circle": _great_circle,
    "jaccard": _jaccard,
    "gower": _gower,
}
# The scans leave out any last step that cannot change the order.
TO_DISTANCE = {
    "p=3": lambda cubes: cubes ** (1 / 3),
    "cosine": lambda chord: chord * chord / 2,
    "great_circle": lambda chord: 2 * EARTH_RADIUS * math.asin(chord / 2),
}


def as_array(workload, rows):
    """Rows as scikit-learn likes them, so that it spends no timed moment on converting."""
    import numpy

    if workload.metric == "jaccard":
        return numpy.array([[item in row for item in range(200)] for row in rows])
    return numpy.radians(rows) if workload.metric == "great_circle" else numpy.array(rows)
