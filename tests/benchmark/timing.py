"""Clocks and tables."""

import gc
import math
import sys
import time
from types import FunctionType, ModuleType


def seconds(work):
    gc.collect()
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def best(*works, times=3):
    """The best time of each piece of work. They take turns, so that noise falls on all alike."""
    return [min(run) for run in zip(*[[seconds(work) for work in works] for _ in range(times)])]


def micros(work, queries, limit=0.5):
    """Microseconds a query: the median over five separate parts of the queries.

    `work` takes a list of queries. A slow one gets fewer, to keep each part near `limit` seconds.
    """
    size = min(len(queries) // 5, max(4, int(limit * 8 / seconds(lambda: work(queries[:8])))))
    parts = [queries[len(queries) - (i + 1) * size :][:size] for i in range(5)]
    return sorted(seconds(lambda part=part: work(part)) for part in parts)[2] / size * 1e6


def size_of(model, beyond=()):
    """The bytes of all the data that a model holds, but for any that `beyond` holds too."""
    seen, total = set(), 0
    for objects in ([beyond], [model]):
        total = 0
        while objects:
            thing = objects.pop()
            if id(thing) not in seen and not isinstance(thing, (type, FunctionType, ModuleType)):
                seen.add(id(thing))
                total += sys.getsizeof(thing)
                objects += (
                    [*thing, *thing.values()]
                    if isinstance(thing, dict)
                    else gc.get_referents(thing)
                )
    return total


def geometric_mean(values):
    values = list(values)
    return math.exp(sum(map(math.log, values)) / len(values)) if values else math.nan


def figure(value):
    return f"{value:,.0f}" if value >= 10 else f"{value:.1f}" if value >= 1 else f"{value:.2f}"


def ratio(value):
    return figure(value) + "×"


def line(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def heading(*cells):
    print()
    line(*cells)
    print("|---" * len(cells) + "|")
