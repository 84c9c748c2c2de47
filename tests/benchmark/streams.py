"""A moving window of rows: predict each new row, then add it."""

import heapq
import math
from collections import Counter, deque
from itertools import repeat

from knnref import KNeighborsClassifier

from .queries import check
from .timing import figure, heading, line, micros, ratio
from .workloads import Workload, gaussian


def compare(width, size):
    rows, labels, queries = Workload("", gaussian(width), size).data(queries=7000)
    model = KNeighborsClassifier(max_rows=size).fit(rows, labels)
    window, classes = deque(rows, size), deque(labels, size)

    def ours(part):
        for step, row in enumerate(part):
            model.predict([row])
            model.partial_fit([row], [step % 3])

    def nearest(row):
        return heapq.nsmallest(5, zip(map(math.dist, repeat(row), window), classes))

    def plain(part):
        for step, row in enumerate(part):
            Counter(label for _, label in nearest(row)).most_common(1)
            window.append(row)
            classes.append(step % 3)

    ours(queries[:1000])
    window.extend(queries[:1000])
    check(model.kneighbors(queries[-1:])[0][0], [d for d, _ in nearest(queries[-1])], "the deque")
    times = micros(ours, queries[1000:]), micros(plain, queries[1000:], limit=0.1)
    line(f"Gaussian × {width}", f"{size:,}", *map(figure, times), ratio(times[1] / times[0]))


def run(options):
    heading("Data", "Window", "µs a step", "A `deque` and `heapq.nsmallest`, µs", "Speed-up")
    for width, size in [(3, 1000), (5, 1000), (8, 1000), (12, 1000), (8, 100), (8, 10_000)]:
        compare(width, size)
