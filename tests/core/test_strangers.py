"""Rows that share nothing with the query vote as one, and as they would one by one."""

import random
from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from knnref import InputError, KNeighborsClassifier, KNeighborsRegressor
from knnref.core import Classify, Knn, Memory, sweep
from knnref.metrics import metric_named

VALUES = {"counts": [1, 2, 5], "faint": [1, 1e-9, 1e-17], "signed": [1, 2, -1], "sets": None}


def rows_of(rng, form, count):
    """Most keys are rare, and some rows are copies. Only a set may be empty."""
    values = VALUES[form]
    keys = [rng.sample(range(150), rng.randint(bool(values), 2)) for _ in range(count)]
    rows = [{key: rng.choice(values) for key in each} if values else set(each) for each in keys]
    return rows + rng.choices(rows, k=count // 4)


def answers(model, queries):
    try:
        voted = [model.predict(queries), *map(model.explain, queries)]
    except InputError as error:  # Every voter may have a sample weight of 0.
        voted = str(error)
    return voted, model.kneighbors(queries), [model.radius_neighbors(queries, r) for r in (0.9, 1)]


@given(
    st.integers(0, 10**6),
    st.sampled_from(list(VALUES)),
    st.sampled_from(["scan", "bitplanes"]),
    st.sampled_from(["mean", "median", None]),
    st.fixed_dictionaries(
        {
            "n_neighbors": st.sampled_from([1, 5, 20]),
            "weights": st.sampled_from(["uniform", "distance"]),
            "ties": st.sampled_from(["share", "share", "first"]),
        }
    ),
    st.sampled_from([[1], [0, 0.1, 3]]),
)
@settings(max_examples=max(30, settings.default.max_examples // 4))
def test_answers_are_the_textbooks_as_rows_come_and_go(seed, form, how, aggregate, given, masses):
    rng = random.Random(seed)
    kind = partial(KNeighborsRegressor, aggregate=aggregate) if aggregate else KNeighborsClassifier
    metric = "cosine" if VALUES[form] else "jaccard"
    models = [kind(metric=metric, algorithm=each, **given) for each in (how, "textbook")]
    for coming, going in (90, 0), (2, 3), (1, 70):
        rows = rows_of(rng, form, coming)
        labels = rng.choices(range(9), k=len(rows))
        mass = rng.choices(masses, k=len(rows))
        leaving = rng.sample(models[0].rows_, going)
        queries = [*rows_of(rng, form, 3), rows[0]]
        queries += rows_of(rng, "signed", 4) if VALUES[form] else []
        quick, plain = (m.partial_fit(rows, labels, mass).remove(leaving) for m in models)
        assert answers(quick, queries) == answers(plain, queries)


def knn_of(form, rows, algorithm):
    metric = metric_named("cosine" if VALUES[form] else "jaccard")
    knn = Knn(Memory(metric, algorithm), 5, Classify())
    knn.add(rows, [row % 3 for row in range(len(rows))])
    return knn


@pytest.mark.parametrize("form", VALUES)
def test_a_row_that_is_left_out_does_not_vote_among_them(form):
    rows = rows_of(random.Random(0), form, 80)
    votes = []
    for knn in knn_of(form, rows, "bitplanes"), knn_of(form, rows, "textbook"):
        sweeps = sweep(knn, knn.read(rows), [1, 5], [None], without=range(len(rows))[::-1])
        votes.append([each.votes() for each in sweeps])
    assert votes[0] == votes[1]


def test_an_interval_has_the_same_bits_as_the_textbooks():
    rng = random.Random(0)
    rows, queries = rows_of(rng, "sets", 80), rows_of(rng, "sets", 20)
    targets = [rng.gauss(0, 1) for _ in rows]
    models = [KNeighborsRegressor(metric="jaccard", algorithm=a) for a in ("auto", "textbook")]
    quick, plain = (model.fit(rows, targets).predict_interval(queries) for model in models)
    assert quick == plain


@pytest.mark.parametrize("form", ["counts", "sets"])
def test_they_are_never_listed(form):
    rare = {"rare": 1} if VALUES[form] else {"rare"}
    knn = knn_of(form, [rare, *rows_of(random.Random(0), form, 800)], "bitplanes")
    knn.memory.ready(1, 5)
    ranking = knn.search(*knn.read([rare]), exact=True)
    assert (len(ranking.labels), ranking.running[-1]) == (1 + 3, 1001)
    [query] = map(knn.memory.finder._ruler.embed or frozenset, knn.read([rare]))
    index, _ = knn.memory.finder._parts
    assert index.nearest(knn.memory.finder._ruler, query, 5) == [(0, 0)]
