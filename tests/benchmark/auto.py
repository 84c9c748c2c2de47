"""`algorithm="auto"` beside the best `algorithm`, from `fit` to the last answer.

It needs no peer and no NumPy, so it runs on any interpreter.
"""

import csv
import gc
import math
import random
import statistics
import time
from array import array
from itertools import chain

from knnref import KNeighborsClassifier
from knnref.core import Memory
from knnref.core.classify import Classify
from knnref.core.knn import Knn
from knnref.metrics import Category, Mixed, metric_named
from knnref.metrics.texts import WithTexts
from knnref.metrics.vocabulary import Vocabulary

from .timing import figure, heading, line, micros, ratio
from .workloads import (
    Workload,
    clusters,
    counts,
    gaussian,
    letters_from,
    pixels,
    records,
    sets,
    uniform,
    words,
)

SHAPES = [
    *(Workload(f"Gaussian × {width}", gaussian(width), 0) for width in (2, 4, 16)),
    Workload("Uniform × 64", uniform(64), 0),
    Workload("Gaussian × 16", gaussian(16), 0, "manhattan"),
    Workload("Sets of 20", sets, 0, "jaccard"),
    Workload("Records × 10", records, 0, "gower"),
    Workload("Pixels × 400", pixels, 0),
    Workload("Clusters × 128", clusters(128), 0, "cosine"),
    Workload("Word counts", counts, 0, "cosine"),
    Workload("Words", words, 0, "levenshtein"),
]
NAMED = "bitplanes", "kdtree", "scan"  # "textbook" is a slower scan.
COUNTS = 10, 100, 500  # Of queries.
QUERIES = COUNTS[-1]
WIDE_ROWS = 4000  # Of images and embeddings.
SHORT = 0.1  # Seconds. A job that takes less is run three times, and its best time counts.


def generated():
    """Each case is a name, a metric, k, and rows of which the last are the queries."""
    for shape in SHAPES:
        rows, _, queries = shape._replace(rows=3000).data(queries=QUERIES)
        yield f"{shape.name}, {shape.metric}", metric_named(shape.metric), 5, rows + queries


def shuffled_lines(path):
    with open(path, newline="", encoding="utf-8") as file:
        _, *lines = csv.reader(file)
    random.Random(0).shuffle(lines)
    return lines


def mixed_table(path):
    """The metric and the rows as the table model has them, were all the columns to weigh alike."""
    categories, columns = [], []
    for cells in zip(*shuffled_lines(path)):
        try:
            numbers = list(map(float, cells))
        except ValueError:
            codes = {cell: float(code) for code, cell in enumerate(dict.fromkeys(cells))}
            categories.append(Category(cost=2, size=len(codes)))
            columns.append(list(map(codes.get, cells)))
        else:
            mean = statistics.fmean(numbers)
            spread = math.dist(numbers, [mean] * len(numbers)) / math.sqrt(len(numbers)) or 1
            categories.append(None)
            columns.append([(x - mean) / spread for x in numbers])
    return Mixed(1, categories), list(zip(*columns))


def real(folder):
    for name, ks in [("ames", (5, 100)), ("Caravan", (25,)), ("cells", (25,))]:
        metric, rows = mixed_table(folder / f"{name}.csv")
        for k in ks:
            yield name.title(), metric, k, rows
    texts = [text for _, text in shuffled_lines(folder / "sms_spam.csv")]
    vector = Vocabulary(texts[:-QUERIES]).vector
    yield "SMS spam", WithTexts([], [1]), 5, [(vector(text),) for text in texts]

    size = WIDE_ROWS + QUERIES
    data = (folder / "train-images-idx3-ubyte").read_bytes()[16:]
    images = [bytearray(data[784 * row : 784 * (row + 1)]) for row in range(size)]
    yield "MNIST", metric_named("euclidean"), 5, images
    shades = [shade / 255 for shade in range(256)]
    yield "MNIST over 255", metric_named("euclidean"), 5, [[shades[x] for x in i] for i in images]
    numbers = array("f", (folder / "embeddings.f32").read_bytes())
    vectors = [numbers[384 * row : 384 * (row + 1)].tolist() for row in range(size)]
    yield "MiniLM × 384", metric_named("cosine"), 5, vectors


def letters(path):
    rows, _ = letters_from(path)(None, None)
    yield "Letters × 16", metric_named("euclidean"), 5, rows


def speeds(metric, k, rows, queries):
    """The best algorithm's time over auto's: after each single query, and for some batches."""
    labels = [row % 3 for row in range(len(rows))]

    def once(algorithm, batches, limit):
        """The time from `fit` to the end of each batch, or ∞ for those after the limit."""
        gc.collect()  # Else PyPy collects the last turn's model during this turn's `fit`.
        start = time.perf_counter()
        knn = Knn(Memory(metric, algorithm), k, Classify())
        knn.add(rows, labels)
        times = [math.inf] * len(batches)
        for place, batch in enumerate(batches):
            knn.predict(knn.read(batch))
            times[place] = time.perf_counter() - start
            if times[place] > limit:
                break
        return times

    def clock(algorithm, batches, limit=math.inf):
        runs = [once(algorithm, batches, limit)]
        if max(filter(math.isfinite, runs[0])) < SHORT:
            runs += [once(algorithm, batches, limit) for _ in range(2)]
        return list(map(min, zip(*runs)))

    once("auto", [queries[:100]], math.inf)  # So that the first to be timed loads no code.
    singles = [[query] for query in queries]
    auto = clock("auto", singles)
    # One that has taken longer than auto's whole run is not the quickest from there on.
    named = {algorithm: clock(algorithm, singles, limit=auto[-1]) for algorithm in NAMED}
    one_by_one = [min(times) / times[0] for times in zip(auto, *named.values())]
    in_batches = []
    for count in COUNTS:
        best = min(NAMED, key=lambda algorithm: named[algorithm][count - 1])
        [ours], [theirs] = (clock(algorithm, [queries[:count]]) for algorithm in ("auto", best))
        in_batches.append(min(ours, theirs) / ours)
    return one_by_one, in_batches


def run(options):
    heading(
        *("Data", "Rows", "k"),
        *(f"{count:,} one by one" for count in COUNTS),
        "At the worst count",
        *(f"A batch of {count:,}" for count in COUNTS),
    )
    for name, metric, k, rows in chain(
        real(options.data) if options.data else [],
        letters(options.letters) if options.letters else [],
        generated(),
    ):
        if options.only in name:
            one_by_one, in_batches = speeds(metric, k, rows[:-QUERIES], rows[-QUERIES:])
            figures = *(one_by_one[count - 1] for count in COUNTS), min(one_by_one), *in_batches
            line(name, f"{len(rows) - QUERIES:,}", k, *map(ratio, figures))


def engines(options):
    """A warm query of 10,000 rows, for comparing interpreters."""
    heading("Data", "Scan, µs", "auto, µs")
    for shape in SHAPES:
        rows, labels, queries = shape._replace(rows=10_000).data(queries=2500)
        times = []
        for algorithm, warm_up in [("scan", 5), ("auto", 1500)]:
            model = KNeighborsClassifier(algorithm=algorithm, **shape.params).fit(rows, labels)
            model.predict(queries[:warm_up])
            times.append(micros(model.predict, queries[1500:], limit=0.05))
        line(f"{shape.name}, {shape.metric}", *map(figure, times))
