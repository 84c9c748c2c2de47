"""Whatever a model has been through, it answers as the textbook does on the rows that remain."""

import pickle
import random
from collections import Counter
from fractions import Fraction
from functools import partial

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule
from pytest import approx

import knnref
from knnref import KNeighborsClassifier
from knnref.search import ALGORITHMS
from knnref.textbook.algorithm import sort_by_distance
from knnref.textbook.ties import share_tie

LARGEST_K = 6
SETTINGS = {
    "n_neighbors": range(1, LARGEST_K + 1),
    "metric": ["euclidean", "manhattan", "chebyshev", "cosine", "hamming", "gower", "great_circle"],
    "algorithm": ALGORITHMS,
    "ties": ["share", "first"],
    "weights": ["uniform", "distance"],
    "class_weight": [None, "balanced"],
    "max_rows": [None, None, 40, 150],
}
changes = st.one_of(st.fixed_dictionaries({k: st.sampled_from(v)}) for k, v in SETTINGS.items())


class Model(RuleBasedStateMachine):
    @initialize(
        seed=st.integers(0, 99),
        params=st.fixed_dictionaries({k: st.sampled_from(v) for k, v in SETTINGS.items()}),
    )
    def start(self, seed, params):
        self.rng, self.model = random.Random(seed), KNeighborsClassifier(**params)
        self.rows, self.added = {}, 0
        self.add(count=60, spread=8)

    def point(self, spread):
        return (float(self.rng.randint(1, spread)), float(self.rng.randint(1, spread)))

    def slide(self):
        self.rows = dict(list(self.rows.items())[-(self.model.max_rows or len(self.rows)) :])

    @rule(count=st.sampled_from([1, 5, 70]), spread=st.sampled_from([1, 4, 30]))
    def add(self, count, spread):
        """A spread of 1 makes a large group of identical rows, and 30 widens Gower's ranges."""
        choose = self.rng.choice
        new = [(self.point(spread), choose("aabbc"), choose([1, 1, 2, 0.5])) for _ in range(count)]
        self.model.partial_fit(*zip(*new))
        self.rows.update(enumerate(new, self.added))
        self.added += count
        self.slide()

    @rule(count=st.sampled_from([1, 8, 50]), which=st.sampled_from(["any", "oldest", "farthest"]))
    def remove(self, count, which):
        keys = {"any": lambda _: self.rng.random(), "farthest": lambda r: -sum(self.rows[r][0])}
        rows = sorted(self.rows, key=keys.get(which))[: min(count, len(self.rows) - LARGEST_K)]
        self.model.remove(rows)
        for row in rows:
            del self.rows[row]

    @rule(params=changes)
    def change_a_setting(self, params):
        self.model.set_params(**params)
        self.slide()

    @rule()
    def store_and_load(self):
        self.model = pickle.loads(pickle.dumps(self.model))

    def ranked(self, query):
        points = [point for point, _, _ in self.rows.values()]
        distance = getattr(knnref, self.model.metric)
        if distance is knnref.gower:
            distance = partial(distance, ranges=[max(c) - min(c) for c in zip(*points)])
        distances = {point: distance(query, point) for point in set(points)}
        return sort_by_distance([distances[point] for point in points], list(self.rows))

    def shares(self, ranked):
        model, k = self.model, self.model.n_neighbors
        parts = [Fraction(1)] * k
        if model.ties == "share":
            parts = share_tie([(float(f"{d:.10g}"), row) for d, row in ranked], k)
        voters, sizes = ranked[: len(parts)], Counter(c for _, c, _ in self.rows.values())
        voices = (
            knnref.inverse_distance(voters) if model.weights == "distance" else [1] * len(parts)
        )
        scores = dict.fromkeys(sorted(sizes), 0)
        for (_, row), part, voice in zip(voters, parts, voices):
            _, label, weight = self.rows[row]
            scores[label] += part * voice * weight / (sizes[label] if model.class_weight else 1)
        return list(knnref.probabilities(scores).values())

    @invariant()
    def answers_as_the_textbook(self):
        assert self.model.rows_ == list(self.rows)
        for query in (1.0, 1.0), self.point(10):
            ranked = self.ranked(query)
            radius = self.rng.choice(ranked)[0]
            for (distances, rows), expected in (
                (self.model.kneighbors([query]), ranked[: self.model.n_neighbors]),
                (
                    self.model.radius_neighbors([query], radius),
                    [n for n in ranked if n[0] <= radius],
                ),
            ):
                assert list(zip(distances[0], rows[0])) == expected
            assert self.model.predict_proba([query]) == [approx(self.shares(ranked), abs=1e-9)]


TestModel = Model.TestCase
TestModel.settings = settings(
    max_examples=settings.default.max_examples // 2, stateful_step_count=15
)
