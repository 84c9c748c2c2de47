"""The data that the benchmark runs on. All of it is seeded, or comes from a named source."""

import csv
import math
import random
from collections import Counter
from itertools import accumulate
from operator import add
from typing import Any, NamedTuple

QUERIES = 4000  # Half warm the model up, and the other half are timed.


class Workload(NamedTuple):
    name: str
    make: Any  # From a random generator and a count, to rows.
    rows: int
    metric: str = "euclidean"
    k: int = 5

    @property
    def params(self):
        metric = {"p": 3} if self.metric == "p=3" else {"metric": self.metric}
        return {"n_neighbors": self.k, **metric}

    def data(self, seed=0, queries=QUERIES):
        """Training rows, their labels, and queries that are not among the training rows."""
        rng = random.Random(seed)
        made = self.make(rng, self.rows + queries)
        rows, labels = made if isinstance(made, tuple) else (made, None)
        labels = labels or [rng.randrange(3) for _ in rows]
        return rows[: self.rows], labels[: self.rows], rows[self.rows :]


def table(*columns):
    return lambda rng, count: [tuple(float(draw(rng)) for draw in columns) for _ in range(count)]


def gaussian(width):
    return table(*[lambda rng: rng.gauss(0, 1)] * width)


def uniform(width):
    return table(*[random.Random.random] * width)


def lattice(width, values):
    return table(*[lambda rng: rng.randrange(values)] * width)


def skewed(width):
    return table(*[lambda rng: rng.lognormvariate(0, 1)] * width)


def unscaled(width):
    return table(*[lambda rng, i=i: rng.gauss(0, 1.6**i) for i in range(width)])


mixed = table(
    *[lambda rng: rng.gauss(0, 1)] * 10,
    *[lambda rng: rng.randrange(5)] * 5,
    *[lambda rng: rng.random() < 0.3] * 5,
)


def clusters(width):
    def make(rng, count):
        centres = gaussian(width)(rng, 50)
        return [tuple(rng.gauss(x, 0.5) for x in rng.choice(centres)) for _ in range(count)]

    return make


def places(rng, count):
    """Latitudes and longitudes around 300 towns, a few of them large."""
    towns = [(rng.uniform(-50, 65), rng.uniform(-170, 170), 2 * rng.random()) for _ in range(300)]
    chosen = rng.choices(towns, [1 / (rank + 3) for rank in range(300)], k=count)
    return [(rng.gauss(north, size), rng.gauss(east, size)) for north, east, size in chosen]


def counts(rng, count):
    """Texts of some 12 words, drawn by Zipf's law."""
    popularity = list(accumulate(1 / rank for rank in range(1, 5001)))
    return [Counter(rng.choices(range(5000), cum_weights=popularity, k=12)) for _ in range(count)]


def words(rng, count):
    return ["".join(rng.choices("eeetaoinshrdlucm", k=rng.randint(4, 12))) for _ in range(count)]


def pixels(rng, count):
    """Images of 20 × 20 bytes, each of which overlays two of 100 patterns."""
    patterns = [[rng.randrange(128) * (rng.random() < 0.2) for _ in range(400)] for _ in range(100)]
    return [list(map(add, *rng.sample(patterns, 2))) for _ in range(count)]


def sets(rng, count):
    """Some 20 items of 200, a few of them common and most of them rare."""
    popularity = [1 / math.sqrt(item + 1) for item in range(200)]
    return [
        frozenset(rng.choices(range(200), popularity, k=rng.randint(10, 30))) for _ in range(count)
    ]


def records(rng, count):
    """Six numbers and four categories, with one value in twenty missing."""

    def cell(column):
        value = rng.gauss(0, 1) if column < 6 else rng.choice("abcde"[: column - 4])
        return None if rng.random() < 0.05 else value

    return [tuple(map(cell, range(10))) for _ in range(count)]


def digits(rng, count):
    from sklearn.datasets import load_digits

    X, y = load_digits(return_X_y=True)
    return list(map(tuple, X.tolist())), y.tolist()


def letters_from(path):
    def make(rng, count):
        with open(path, newline="") as file:
            lines = list(csv.reader(file))
        return [tuple(map(float, line[1:])) for line in lines], [line[0] for line in lines]

    return make


def workloads(letters=None):
    real = []
    if letters:
        real = [
            Workload("Letters × 16", letters_from(letters), 16_000, metric)
            for metric in ("euclidean", "manhattan")
        ]
    return [
        *(Workload(f"Gaussian × {w}", gaussian(w), 20_000) for w in (2, 3, 4, 8, 16)),
        Workload("Mixed × 20", mixed, 100_000),
        Workload("Skewed × 11", skewed(11), 10_000),
        Workload("Unscaled × 12", unscaled(12), 20_000),
        Workload("Duplicates × 4", lattice(4, 3), 20_000),
        Workload("Uniform × 64", uniform(64), 20_000),
        *real,
        Workload("Gaussian × 4", gaussian(4), 150),
        Workload("Digits × 64", digits, 1297),
        Workload("Clusters × 384", clusters(384), 5000),
        Workload("Clusters × 3", clusters(3), 20_000),
        Workload("Clusters × 3", clusters(3), 20_000, "manhattan"),
        *(Workload(f"Gaussian × {w}", gaussian(w), 20_000, "manhattan") for w in (2, 3, 4, 16)),
        Workload("Places", places, 30_000, "great_circle"),
        Workload("Gaussian × 8", gaussian(8), 20_000, "p=3"),
        Workload("Gaussian × 16", gaussian(16), 20_000, "p=3"),
        Workload("Gaussian × 16", gaussian(16), 20_000, "cosine"),
        Workload("Sets of 20", sets, 20_000, "jaccard"),
        Workload("Records × 10", records, 20_000, "gower"),
        *(Workload(f"Gaussian × {w}", gaussian(w), 20_000, k=k) for w in (3, 16) for k in (1, 50)),
    ]
