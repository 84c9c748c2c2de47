"""Images, embeddings, word counts and strings, beside compiled libraries. They need `--data`."""

import math
import random

from knnref import KNeighborsClassifier, NearestNeighbors

from . import peers, real
from .queries import check, one_by_one
from .timing import figure, heading, line, micros, ratio, seconds, size_of
from .workloads import Workload

TIMED = 1000  # Queries for knnref's times, and for scikit-learn's batch.
COLUMNS = "Data", "Rows", "ms a call", "scikit-learn, one row", "scikit-learn, batch"
START = "`fit` and 100 calls, s", "scikit-learn's 100 calls, s", "Bytes a number"


def race(name, rows, labels, queries, arrays, metric="euclidean"):
    """The model, and a table's cells. `arrays` are the rows and the queries for scikit-learn."""
    import sklearn.neighbors

    model = KNeighborsClassifier(metric=metric)
    start = seconds(lambda: one_by_one(model.fit(rows, labels).predict)(queries[:100]))
    model.predict(queries[100:150])
    peer = sklearn.neighbors.KNeighborsClassifier(metric=metric).fit(arrays[0], labels)
    for found in zip(model.kneighbors(queries[:5])[0], peer.kneighbors(arrays[1][:5])[0]):
        check(*found, "scikit-learn")
    one = micros(one_by_one(model.predict), queries[150:], limit=0.15)
    batch = micros(model.predict, queries[150:][::-1], limit=0.15)
    singles = [arrays[1][i : i + 1] for i in range(100)]
    their_one = micros(lambda part: list(map(peer.predict, part)), singles, limit=0.1)
    their_batch = seconds(lambda: peer.predict(arrays[1])) * 1e6 / len(queries)
    cells = [name, f"{len(rows):,}", figure(one / 1000), ratio(their_one / one)]
    cells += [ratio(their_batch / batch), figure(start), figure(their_one / 10_000)]
    return model, one, [*cells, figure(size_of(model) / sum(map(len, rows)))]


def images(options):
    heading(*COLUMNS, *START)
    (train, labels), (test, _) = (real.mnist(options.data, part) for part in ("train", "t10k"))
    for name, change in {
        "MNIST": lambda images: images,
        "MNIST as floats": lambda images: images.astype(float),
        "MNIST over 255": lambda images: images.astype("float32") / 255,
        "MNIST inverted": lambda images: 255 - images,
        "MNIST blurred": real.blurred,
    }.items():
        if options.only in name:
            rows, queries = change(train), change(test[:TIMED])
            arrays = rows.astype(float), queries.astype(float)
            line(*race(name, rows, labels, queries, arrays)[2])


def digits(options):
    """The known answer for the whole of MNIST's test set."""
    train, (test, labels) = (real.mnist(options.data, part) for part in ("train", "t10k"))
    predicted = KNeighborsClassifier(1).fit(*train).predict(test)
    heading("Data", "k", "Wrong")
    line("MNIST", 1, f"{sum(a != b for a, b in zip(predicted, labels))} of {len(labels):,}")


def embeddings(options):
    vectors = real.embeddings(options.data)
    arrays = vectors[:15_000], vectors[15_000:][:TIMED]
    rows, queries = (array.tolist() for array in arrays)
    labels = [row % 3 for row in range(len(rows))]
    heading(*COLUMNS, *START, "Tuned scan", "A bare NumPy product")
    _, ours, cells = race("MiniLM × 384", rows, labels, queries, arrays, "cosine")
    scan = peers.tuned_scan(Workload("", None, 0, "cosine"), rows, labels)
    scanned = micros(lambda part: list(map(scan, part)), queries, limit=0.1)
    bare = micros(
        lambda part: [(arrays[0] @ q).argpartition(-5)[-5:] for q in part], arrays[1], 0.1
    )
    line(*cells, ratio(scanned / ours), ratio(bare / ours))

    def first_100(algorithm, ask):
        model = KNeighborsClassifier(metric="cosine", algorithm=algorithm)
        return figure(seconds(lambda: ask(model.fit(rows, labels).predict)(queries[:100])))

    heading("`fit` and 100 queries, s", "One by one", "In one batch")
    line("`auto`", first_100("auto", one_by_one), first_100("auto", lambda predict: predict))
    line("`scan`", first_100("scan", one_by_one), "")
    line("The tuned scan's queries alone", figure(scanned / 10_000), "")


def texts(options):
    from sklearn.feature_extraction import DictVectorizer

    heading(*COLUMNS, *START)
    glosses = real.glosses(options.data)
    for name, size, joined, weigh in [
        ("Word counts", 15_000, 1, list),
        ("Word counts", 110_000, 1, list),
        ("tf-idf", 15_000, 1, real.tf_idf),
        ("tf-idf, 10 texts a row", 10_000, 10, real.tf_idf),
    ]:
        if options.only in name:
            starts = range(0, (size + TIMED) * joined, joined)
            rows = weigh(real.word_counts(" ".join(glosses[i : i + joined]) for i in starts))
            matrix, labels = DictVectorizer().fit_transform(rows), [i % 3 for i in range(size)]
            arrays = matrix[:size], matrix[size:]
            line(*race(name, rows[:size], labels, rows[size:], arrays, "cosine")[2])


def strings(options):
    from rapidfuzz import process
    from rapidfuzz.distance import Levenshtein

    heading(
        *("Data", "Rows", "Letters", "ms a call"),
        *("RapidFuzz's `extract`", "Its `cdist`", "`fit` and 100 calls, s"),
    )

    def compare(name, rows):
        def extract(query):
            return process.extract(query, rows, scorer=Levenshtein.distance, limit=5)

        def cdist(part):
            return process.cdist(part, rows, scorer=Levenshtein.distance).argpartition(5)[:, :5]

        rng, model = random.Random(1), NearestNeighbors(metric="levenshtein")
        queries = [real.misspelt(rng, text) for text in rng.sample(rows, TIMED)]
        start = seconds(lambda: one_by_one(model.fit(rows).kneighbors)(queries[:100]))
        for query, distances in zip(queries, model.kneighbors(queries[:20])[0]):
            check(distances, [distance for _, distance, _ in extract(query)], "RapidFuzz")
        ours = micros(one_by_one(model.kneighbors), queries[100:], limit=0.15)
        theirs = micros(lambda part: list(map(extract, part)), queries, limit=0.15)
        batch = seconds(lambda: cdist(queries[:128])) * 1e6 / 128
        letters = math.fsum(map(len, rows)) / len(rows)
        sizes = name, f"{len(rows):,}", round(letters), figure(ours / 1000)
        line(*sizes, ratio(theirs / ours), ratio(batch / ours), figure(start))

    for name, rows in real.strings(options.data).items():
        if options.only in name:
            compare(name, rows)
