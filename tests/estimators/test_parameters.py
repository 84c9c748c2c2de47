"""Parameters: what they take, and changing them on a fitted model."""

import pickle
from copy import copy
from fractions import Fraction
from functools import wraps

import pytest

import knnref
from knnref import InputError, KNeighborsClassifier, NearestNeighbors
from knnref.search import kdtree


@pytest.mark.parametrize("name", ["euclidean", "manhattan", "chebyshev", "cosine", "hamming"])
def test_a_metric_goes_by_its_name_or_its_function(name):
    expected = [[getattr(knnref, name)((1, 2), (4, 7))]]
    for metric in (name, getattr(knnref, name)):
        assert NearestNeighbors(1, metric=metric).fit([(4, 7)]).kneighbors([(1, 2)])[0] == expected


def test_a_changed_parameter_takes_effect():
    model = NearestNeighbors(1, metric="jaccard").fit([[1, 1, 0], [0, 0, 1]])
    model.metric = "manhattan"
    assert model.set_params(n_neighbors=2).kneighbors([[1, 1, 1]]) == ([[1, 2]], [[0, 1]])
    assert repr(model) == "NearestNeighbors(n_neighbors=2, metric='manhattan')"


@pytest.mark.parametrize("algorithm", ["auto", "textbook"])
def test_an_own_distance_is_read_as_a_float(algorithm):
    model = NearestNeighbors(1, metric=lambda a, b: Fraction(1, 3), algorithm=algorithm)
    assert model.fit(["a"]).kneighbors(["b"])[0] == [[1 / 3]]


def test_the_textbooks_weights_go_by_their_function_too():
    model = KNeighborsClassifier(2, weights=knnref.inverse_square).fit([[1], [2]], "ab")
    assert model.predict_proba([[0]]) == [[0.8, 0.2]]


def test_class_weights_are_copied():
    class_weight = {"a": 3}
    model = KNeighborsClassifier(2, class_weight=class_weight).fit([[1], [2]], "ab")
    class_weight["a"] = -3
    assert model.predict_proba([[0]]) == [[0.75, 0.25]]


@pytest.mark.parametrize("metric", [knnref.hamming, "hamming"], ids=["function", "name"])
def test_hamming_distance_takes_words(metric):
    model = KNeighborsClassifier(1, metric=metric).fit(["cat", "dog"], ["purrs", "barks"])
    assert model.predict(["cot", "dig"]) == ["purrs", "barks"]


def test_a_decorated_copy_of_a_distance_is_the_users_own():
    @wraps(knnref.euclidean)
    def doubled(x, y):
        return 2 * knnref.euclidean(x, y)

    assert NearestNeighbors(1, metric=doubled).fit([[3]]).kneighbors([[0]])[0] == [[6]]


class Tagged(KNeighborsClassifier):
    def __init__(self, n_neighbors=1, tag="default"):
        super().__init__(n_neighbors, weights="distance")
        self.tag = tag


class TaggedWithKeywords(KNeighborsClassifier):
    def __init__(self, tag, **params):
        super().__init__(**params)
        self.tag = tag


@pytest.mark.parametrize("kind", [Tagged, TaggedWithKeywords])
def test_a_subclass_keeps_its_own_argument(kind):
    model = kind(tag="mine", n_neighbors=1).fit([[0], [1]], "ab").set_params(n_neighbors=2)
    for twin in (model, pickle.loads(pickle.dumps(model)), kind(**model.get_params())):
        assert (twin.tag, twin.n_neighbors) == ("mine", 2)
    assert "tag='mine'" in repr(model)


@pytest.mark.parametrize(
    ("params", "winner"),
    [
        ({"n_neighbors": 7}, "a"),
        ({"weights": "distance"}, "a"),
        ({"ties": "first"}, "b"),
        ({"class_weight": {"c": 2}}, "c"),
        ({"class_weight": "balanced"}, "b"),
    ],
    ids=str,
)
def test_changing_the_vote_keeps_the_index(monkeypatch, params, winner):
    model = KNeighborsClassifier(algorithm="kdtree").fit([[x] for x in range(99)], "abc" * 33)
    model.predict([[0]])
    monkeypatch.delattr(kdtree.KDTree, "__init__")
    assert model.set_params(**params).predict([[3]]) == [winner]
    assert len(model.kneighbors([[3]])[1][0]) == params.get("n_neighbors", 5)


def test_a_refused_metric_leaves_the_model_as_it_was():
    model = NearestNeighbors(1).fit([[0, 0], [3, 4]])
    with pytest.raises(InputError, match="row 0 is all zeros"):
        model.set_params(metric="cosine", n_neighbors=2)
    assert model.kneighbors([[3, 0]]) == ([[3]], [[0]])


def test_a_copy_has_rows_of_its_own():
    model = NearestNeighbors(1).fit([[0]])
    copy(model).partial_fit([[1]])
    assert model.rows_ == [0]


def test_class_weights_can_be_changed_and_set_again():
    model, class_weight = KNeighborsClassifier(3).fit([[0], [1], [2]], "abb"), {"a": 1, "b": 1}
    assert model.set_params(class_weight=class_weight).predict([[0]]) == ["b"]
    class_weight["a"] = 9
    assert model.set_params(class_weight=class_weight).predict([[0]]) == ["a"]
