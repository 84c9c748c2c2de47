"""One answer from a text, beside scikit-learn's pipeline. It needs sms_spam.csv in `--data`."""

import csv
import random

from knnref.core import Memory
from knnref.core.classify import Classify
from knnref.core.knn import Knn
from knnref.metrics.texts import WithTexts
from knnref.metrics.vocabulary import Vocabulary

from .timing import figure, heading, line, micros, ratio, seconds

TIMED = 200  # Queries.
KS = 1, 25, 100


def tables(texts):
    """Each table's name, texts, queries, and how many numbers stand beside a text."""
    rng = random.Random(0)

    def spliced():
        first, second = (text.split() for text in rng.sample(texts, 2))
        return " ".join(first[: len(first) // 2] + second[len(second) // 2 :])

    rows, queries = texts[:-TIMED], texts[-TIMED:]
    yield "SMS spam", rows, queries, 0
    yield "SMS spam and 3 numbers", rows, queries, 3
    yield "SMS spam, asked in Chinese", rows, ["今天天气很好"] * TIMED, 0
    yield "Halves of two messages", [spliced() for _ in range(10 * len(texts))], queries, 0
    long = [" ".join(rng.sample(texts, 64)) for _ in range(2000 + TIMED)]
    yield "1,000 words", long[TIMED:], long[:TIMED], 0


def compare(name, texts, queries, width):
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.neighbors import KNeighborsClassifier
    from sklearn.pipeline import make_pipeline

    rng, labels = random.Random(1), [i % 2 for i in range(len(texts))]
    vector = Vocabulary(texts).vector

    def row(text):
        return (*(rng.gauss(0, 1) for _ in range(width)), vector(text))

    knn = Knn(Memory(WithTexts([None] * width, [4]), "bitplanes"), 1, Classify())
    knn.add(list(map(row, texts)), labels)
    indexing = seconds(lambda: knn.memory.ready(1, 1))
    # It gets the text alone, which is less work than the text with numbers.
    runs = TfidfVectorizer(analyzer="char_wb", ngram_range=(3, 3), sublinear_tf=True)
    peer = make_pipeline(runs, KNeighborsClassifier(metric="cosine")).fit(texts, labels)
    for k in KS:
        ask = knn.with_k(k).predict
        peer[-1].set_params(n_neighbors=k)
        ours = micros(lambda part, ask=ask: [ask(knn.read([row(t)])) for t in part], queries, 0.1)
        theirs = micros(lambda part: [peer.predict([t]) for t in part], queries, 0.1)
        cells = figure(ours / 1000), ratio(theirs / ours), figure(indexing)
        line(name, f"{len(texts):,}", k, *cells)


def run(options):
    with (options.data / "sms_spam.csv").open(encoding="utf-8", newline="") as file:
        texts = [record["text"] for record in csv.DictReader(file)]
    heading("Data", "Rows", "k", "ms a call", "scikit-learn's pipeline", "Indexing, s")
    for name, *table in tables(texts):
        if options.only in name:
            compare(name, *table)
