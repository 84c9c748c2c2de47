"""Rows that stress every bound, and the check that engines answer as the textbook does."""

import math
import random
from contextlib import contextmanager

import pytest

from knnref import InputError, KNeighborsClassifier
from knnref.search import boxes, planner
from knnref.search.bitplanes import BitPlanes, ManhattanPlanes
from knnref.search.boxes import Boxes, ManhattanBoxes
from knnref.search.kdtree import KDTree
from knnref.search.lanes import Lanes
from knnref.search.mismatch import GowerPlanes, HammingPlanes
from knnref.search.overlap import Overlap
from knnref.search.postings import Postings
from knnref.search.products import Products
from knnref.search.subsequence import Subsequence

# Each kind of row: the estimator's parameters, and the engines that serve it.
KINDS = {
    "euclidean": ({"p": 2}, [KDTree, Boxes, Lanes, BitPlanes, Products]),
    "manhattan": ({"p": 1}, [KDTree, ManhattanBoxes, ManhattanPlanes]),
    **{f"p={p}": ({"p": p}, [KDTree, Boxes, BitPlanes]) for p in (3, 0.5, 7, math.inf)},
    "p=200": ({"p": 200}, []),
    "cosine": ({"metric": "cosine"}, [KDTree, Boxes, Lanes, BitPlanes, Products]),
    "mappings": ({"metric": "cosine"}, [Postings]),
    "hamming": ({"metric": "hamming"}, [HammingPlanes]),
    "jaccard": ({"metric": "jaccard"}, [Overlap]),
    "gower": ({"metric": "gower"}, [GowerPlanes]),
    "strings": ({"metric": "levenshtein"}, [Subsequence]),
}
LETTERS = "ab c\0é中😀\ud800"

# Each family draws the value of one column. Together they stress every bound.
FAMILIES = {
    "gaussian": lambda rng, column: rng.gauss(0, 1),
    "lattice": lambda rng, column: float(rng.randrange(5)),
    "tenths": lambda rng, column: rng.randrange(9) / 10,  # Ties that rounding may or may not split.
    "duplicates": lambda rng, column: float(rng.random() < 0.1),
    "constant columns": lambda rng, column: 7.0 if column % 2 else rng.random(),
    "large offset": lambda rng, column: 1e15 + rng.randrange(40) / 4,
    "huge": lambda rng, column: rng.randrange(-8, 9) * 1e200,
    "largest": lambda rng, column: rng.randrange(-8, 9) * 1e307,
    "tiny": lambda rng, column: rng.randrange(-8, 9) * 1e-200,
    "subnormal": lambda rng, column: rng.randrange(9) * 5e-324,
    "all magnitudes": lambda rng, column: rng.gauss(0, 1) * 10.0 ** rng.randrange(-200, 200),
    "one dominant column": lambda rng, column: rng.random() * (1 if column else 1e6),
    "heavy tails": lambda rng, column: rng.lognormvariate(0, 2),
    "nearly parallel": lambda rng, column: 1 + rng.randrange(9) * 1e-8,
}


def make_rows(rng, family, count, width, kind="euclidean", far=False):
    rows = [[FAMILIES[family](rng, column) for column in range(width)] for _ in range(count)]
    if far:
        rows[0] = [max(-1e308, min(1e308, 1000 * x + 1000)) for x in rows[0]]
    if kind in ("cosine", "mappings"):
        rows = [row if any(row) else [1.0] * width for row in rows]
    if kind == "mappings":  # A few keys are common, and many are rare.
        keys = list(range(30 * width))
        return [
            dict(zip(rng.sample(keys[: rng.choice([1, 3, 30]) * width], width), row))
            for row in rows
        ]
    if kind in ("jaccard", "strings"):
        items = [
            [hash((x,)) % (4 * width + 1) for x in row[: rng.randrange(width + 1)]] for row in rows
        ]
        if kind == "jaccard":
            return list(map(set, items))
        return ["".join(LETTERS[item % len(LETTERS)] for item in row) for row in items]
    if kind == "gower":

        def cell(x, column):
            return (
                None if rng.random() < 0.1 else f"c{hash((x,)) % 4}" if column % 3 == 1 else x / 4
            )

        return [[cell(x, column) for column, x in enumerate(row)] for row in rows]
    return rows


@contextmanager
def only(engine):
    """Inside this, `algorithm=engine.family` means that one engine, on blocks of few rows."""
    plain = planner.Planner.engines

    def engines(self, ruler, shape):
        return [engine] if engine in ruler.engines() else plain(self, ruler, shape)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(planner.Planner, "engines", engines)
        patch.setattr(boxes, "BLOCK", 80)
        yield engine.family


def answers(model, queries):
    distances, rows = model.kneighbors(queries)
    within = model.radius_neighbors(queries[1:2], min(distances[1][-1], 1e308))
    try:
        return distances, rows, within, model.predict_with_proba(queries)
    except InputError as error:  # No row can vote. Every engine must say so too.
        return distances, rows, within, str(error)


def check_engines(kind, family, seed, size, width, k, ties="share", engines=None):
    """Ask, then add and remove rows and ask again. An engine may also be an algorithm's name."""

    def history(algorithm):
        rng, said = random.Random(seed), []
        model = KNeighborsClassifier(k or size, ties=ties, algorithm=algorithm, **KINDS[kind][0])
        for (rows, queries), leaving in zip(rounds, (0, 1)):
            model.partial_fit(rows, [rng.choice("abc") for _ in rows])
            model.remove(rng.sample(model.rows_, leaving * len(rows)))
            said.append(answers(model, queries))
        return said

    rng, rounds = random.Random(seed), []
    for count in (size, rng.choice([1, 20])):
        rows = make_rows(rng, family, count, width, kind, far=rng.random() < 0.2)
        rounds.append((rows, [*make_rows(rng, family, 3, width, kind, far=True), rng.choice(rows)]))
    expected = history("textbook")
    for engine in engines or ["scan", "auto", *KINDS[kind][1]]:
        if isinstance(engine, str):
            assert history(engine) == expected, f"{engine} differs"
        elif engine is not ManhattanBoxes or width <= 5:  # Its diagonals double with each feature.
            with only(engine) as algorithm:
                assert history(algorithm) == expected, f"{engine.__name__} differs"
