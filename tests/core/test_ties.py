"""The fast vote shares a tie as `textbook.ties` does, and rounding splits none."""

import random
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

import knnref
from knnref import KNeighborsClassifier, KNeighborsRegressor, Preprocessor
from knnref.search import ALGORITHMS
from knnref.textbook import regression, votes
from knnref.textbook.algorithm import sort_by_distance
from knnref.textbook.ties import share_tie, shared_scores

# So few values that ties, identical rows and draws are the rule.
cells = st.integers(-3, 3)
tables = st.lists(st.tuples(st.tuples(cells, cells), st.integers(0, 2)), min_size=8, max_size=30)


def exact_ranking(table, query):
    squares = [sum((a - b) ** 2 for a, b in zip(row, query)) for row, _ in table]
    return sort_by_distance(squares, [label for _, label in table])


@given(
    tables,
    st.tuples(cells, cells),
    st.integers(1, 8),
    st.sampled_from([(1, 0), (0.1, 5.2), (2.54, -7), (1 / 3, 1000.01)]),
    st.sampled_from(ALGORITHMS),
)
def test_the_vote_is_the_textbooks_in_any_units(table, query, k, units, algorithm):
    def convert(row):
        return [x * units[0] + units[1] for x in row]

    ranked = exact_ranking(table, query)
    scores, parts = shared_scores(ranked, k), share_tie(ranked, k)
    voters = [(distance, Fraction(label)) for distance, label in ranked[: len(parts)]]
    X, y, new = [convert(row) for row, _ in table], [label for _, label in table], [convert(query)]

    model = KNeighborsClassifier(k, algorithm=algorithm).fit(X, y)
    assert model.predict(new) == [votes.arg_max(scores, voters)]
    assert model.predict_proba(new) == [[float(scores.get(c, 0) / k) for c in model.classes_]]
    assert sorted(voter.weight for voter in model.explain(new[0]).voters) == sorted(
        map(float, parts)
    )
    for aggregate in ("mean", "median"):
        expected = getattr(regression, f"weighted_{aggregate}")(voters, parts)
        model = KNeighborsRegressor(k, aggregate=aggregate, algorithm=algorithm).fit(X, y)
        assert model.predict(new) == [float(expected)]


def test_scaling_splits_no_tie():
    steps = Preprocessor()
    X = steps.fit_transform([[1]] * 3 + [[3]] * 7 + [[10]])
    model = KNeighborsClassifier(3).fit(X, "aaabbbbbbbc")
    assert model.predict_with_proba(steps.transform([[2]])) == (["b"], [[0.3, 0.7, 0]])


@pytest.mark.parametrize("weights", ["uniform", "distance", "inverse_square"])
@pytest.mark.parametrize("metric", ["euclidean", "manhattan", "chebyshev", "gower"])
def test_rounding_decides_neither_a_weight_nor_a_draw(metric, weights):
    model = KNeighborsClassifier(2, metric=metric, weights=weights).fit([[5.1], [5.3]], "ab")
    assert model.predict_with_proba([[5.2]]) == (["a"], [[0.5, 0.5]])


def test_neighbours_and_the_first_rule_keep_exact_floats():
    model = KNeighborsClassifier(1, ties="first").fit([[5.1], [5.3]], "ab")
    assert model.predict([[5.2]]) == knnref.predict([[5.1], [5.3]], "ab", [[5.2]], 1) == ["b"]
    assert model.set_params(ties="share").kneighbors([[5.2]]) == ([[5.3 - 5.2]], [[1]])


@pytest.mark.parametrize(
    ("near", "far", "query"),
    [(1 - 1e-13, -1, 0), (1e15 + 1, 1e15 - 1.25, 1e15), (0, 5e-324, 0)],
    ids=["fourteenth digit", "large offset", "exact match"],
)
def test_a_true_difference_is_no_tie(near, far, query):
    model = KNeighborsClassifier(1).fit([[far], [near]], ["far", "near"])
    assert model.predict_proba([[query]]) == [[0, 1]]


def test_a_draw_among_many_classes_compares_few_labels():
    class Label(int):
        comparisons = 0
        __hash__ = int.__hash__

        def __eq__(self, other):
            Label.comparisons += 1
            return int(self) == int(other)

    labels = [Label(number) for number in random.Random(0).sample(range(2000), 2000)]
    assert KNeighborsClassifier().fit([[0]] * 2000, labels).predict([[0]]) == [0]
    assert Label.comparisons < 30 * len(labels)
