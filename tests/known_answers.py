"""Known answers on every engine, with the standard library alone: `python tests/known_answers.py`.

Each case pins a digest of its answers. test_known_answers.py derives the same digests in whole
numbers and fractions, without knnref.
"""

import hashlib
import json
import platform
import sys
from collections import Counter
from pathlib import Path
from typing import NamedTuple

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

import knnref
from knnref import datasets
from knnref.core import Memory
from knnref.metrics import Category, packing
from knnref.metrics.texts import WithTexts
from knnref.metrics.vocabulary import Vocabulary
from knnref.search import ALGORITHMS
from knnref.search.rough import RoughCosines
from knnref.tables import read_table

K = 7
QUERIES = 20
REPEATS = 25  # The queries are asked this often in one batch, so that "auto" builds an index.


def table(rows, columns, cell):
    """Training rows and queries, from a generator that is the same on every interpreter."""
    state, made = rows * columns, []
    for _ in range((rows + QUERIES) * columns):
        state = (state * 6364136223846793005 + 1442695040888963407) % 2**64
        made.append(cell(state >> 33))
    made = [tuple(made[start : start + columns]) for start in range(0, len(made), columns)]
    return made[:rows], made[rows:]


TABLES = {
    "narrow": table(2500, 3, lambda n: (n % 200_001 - 100_000) / 1000),
    "wide": table(1000, 12, lambda n: (n % 20_001 - 10_000) / 700),
    "tenths": table(1500, 3, lambda n: n % 12 / 10),  # Copies, ties, and ties that floats blur.
    "counts": table(1200, 10, lambda n: n % 5),
    "flags": table(1000, 24, lambda n: int(n % 3 == 0)),
}


class Case(NamedTuple):
    table: str
    metric: str
    digest: str
    unit: float = 1.0  # A power of two, which changes a distance's exponent and no other bit.


CASES = [
    Case("narrow", "euclidean", "beb74e4c8f920f93"),
    Case("narrow", "euclidean", "beb74e4c8f920f93", unit=2.0**600),
    Case("narrow", "manhattan", "c19232c1c0caab3d"),
    Case("narrow", "minkowski", "6c7436d4de185830"),
    Case("narrow", "cosine", "f1431e042750678d"),
    Case("narrow", "gower", "e294cb8a3391812c"),
    Case("wide", "euclidean", "91ff92c1dcba0d9f"),
    Case("wide", "euclidean", "91ff92c1dcba0d9f", unit=2.0**-600),
    Case("wide", "manhattan", "543b50dd9328ffbf"),
    Case("tenths", "euclidean", "8ba7b7d91afbfe67"),
    Case("tenths", "manhattan", "b0ccce1b4eff5111"),
    Case("counts", "euclidean", "3bc822ad838c115e"),
    Case("counts", "manhattan", "61d18086f04b7045"),
    Case("counts", "chebyshev", "b663a44ad2371272"),
    Case("counts", "hamming", "6c096101b3a11b9e"),
    Case("flags", "jaccard", "b262f9d5cd680fe1"),
]
P = 3  # For "minkowski".
ORDER_ONLY = ("minkowski", "cosine", "gower")  # Their distances' last bits are not promised.


def labels(rows):
    return [row * row % 7 for row in range(len(rows))]


def digest(metric, distances, indices, predictions, shares):
    """Of each query's neighbours, predicted class, and classes' shares of the vote."""
    floats = shares if metric in ORDER_ONLY else distances + shares
    bits = [[value.hex() for value in line] for line in floats]
    return hashlib.sha256(repr((indices, predictions, bits)).encode()).hexdigest()[:16]


def digests(case, algorithm):
    """One digest for each time that the queries are asked."""
    rows, queries = ([[x * case.unit for x in row] for row in part] for part in TABLES[case.table])
    model = knnref.KNeighborsClassifier(K, metric=case.metric, p=P, algorithm=algorithm)
    model.fit(rows, labels(rows))
    distances, indices = model.kneighbors(queries * (REPEATS if algorithm == "auto" else 1))
    distances = [[distance / case.unit for distance in line] for line in distances]
    votes = model.predict_with_proba(queries)
    return {
        digest(case.metric, distances[i : i + QUERIES], indices[i : i + QUERIES], *votes)
        for i in range(0, len(indices), QUERIES)
    }


def other_rows():
    """Rows that are not tuples inside a model. Their answers must be the textbook's."""
    packing.LARGE = 0  # So that small tables are packed too.
    yield "bytes", "euclidean", table(150, 200, lambda n: n % 256 * (n % 5 == 0))
    yield "floats", "cosine", table(150, 200, lambda n: (n % 2001 - 1000) / 8)
    yield "doubles", "euclidean", table(150, 200, lambda n: (n % 2001 - 1000) / 7)
    letters = table(400, 9, lambda n: ["a", "b", "é", "中", "😀", "", ""][n % 7])
    yield "strings", "levenshtein", [list(map("".join, part)) for part in letters]
    yield "mappings", "cosine", [list(map(Counter, part)) for part in letters]


def text_checks():
    """A number, a category and a text. These digests pin the bits, and are not derived anew."""
    syllables = ["ka", "Ri", "to ", "É", "ß", "中", "文 ", "😀", " ", "", "n"]

    def text(cells):
        return "".join(syllables[n % len(syllables)] for n in cells[2 : 2 + cells[0] % 15])

    def short_digest(value):
        return hashlib.sha256(repr(value).encode()).hexdigest()[:16]

    parts = table(400, 16, int)
    vector = Vocabulary(list(map(text, parts[0]))).vector
    rows, queries = ([(c[0] % 97 / 70, c[1] % 3, vector(text(c))) for c in part] for part in parts)
    for algorithm in ("textbook", "bitplanes"):
        memory = Memory(WithTexts([None, Category(0.3, 3)], [4]), algorithm)
        memory.add(*memory.metric.take(rows), labels(rows))
        found = memory.nearest(memory.metric.read(queries), K)
        yield f"texts on {algorithm}", short_digest(found), "c6fcfb0c5cb60881"
    rough = RoughCosines([row[-1] for row in rows])
    yield "rough cosines", short_digest([*map(rough.distances, range(QUERIES))]), "eba172abcb59fe70"


def checks():
    """The name of each check, what came out, and what should have."""
    rows, answers, _, _ = datasets.credit()
    david = (37, 50, 2)
    yield "the textbook", knnref.predict(rows, answers, [david], k=3), ["Yes"]
    # Added from left to right, both ones would be lost.
    yield "one rounding", knnref.manhattan([0] * 3, [2**53, 1, 1]), 2**53 + 2
    stored = Path(__file__).parent / "model"
    for name, (records, bits) in json.loads(
        (stored / "answers-version-1.json").read_text()
    ).items():
        reasons = map(knnref.load(stored / f"{name}-version-1.json").explain, records)
        yield f"the stored {name}", [[r.prediction, r.voters[0].distance] for r in reasons], bits
    penguins = read_table("penguins")  # No oracle gives these. They show that interpreters agree.
    learnt = knnref.learn(penguins.take(range(0, 344, 3)), "body_mass_g")
    k, _, vote, _, weights, _, *trend = learnt.settings
    choices = k, vote, weights["species"], *trend, learnt.predict(penguins.take([1]))
    yield "the same choices", choices, (19, "distance", 1.0, 0.0, 0.5, [3471.166408966378])
    for algorithm in ALGORITHMS:
        model = knnref.KNeighborsRegressor(3, algorithm=algorithm)
        model.fit(rows, [age for age, _, _ in rows])
        yield f"regression on {algorithm}", model.predict([david]), [(35 + 22 + 25) / 3]
        for case in CASES:
            yield f"{case} on {algorithm}", digests(case, algorithm), {case.digest}
    for name, metric, (rows, queries) in other_rows():
        expected, *found = (
            knnref.NearestNeighbors(K, metric=metric, algorithm=a).fit(rows).kneighbors(queries)
            for a in ("textbook", "scan", "bitplanes")
        )
        yield name, found, [expected] * 2
    yield from text_checks()


def main():
    print(platform.python_implementation(), platform.python_version(), "on", sys.platform)
    print("Engines:", *ALGORITHMS)
    passed = failed = 0
    for name, got, expected in checks():
        if got == expected:
            passed += 1
        else:
            failed += 1
            print(f"FAILED {name}: got {got}, expected {expected}")
    print(f"{passed} passed, {failed} failed")
    return int(failed > 0)


if __name__ == "__main__":
    sys.exit(main())
