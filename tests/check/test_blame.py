"""A kNN is wrong for what its author wrote, and never for what the checker chose."""

import pytest

from knnref.check import LoadError, check

from .gallery.plain import PLAIN
from .gallery.shapes import HELPERS, IMPORTS


@pytest.fixture
def report(write, only_checks):
    only_checks()
    write(HELPERS, "helpers.py")
    return lambda source: check(write(IMPORTS + source))


def test_an_attribute_that_fit_overwrites_is_not_taken_for_k(report):
    found = report("""
class KNN:
    def fit(self, X, y):
        self.rows, self.n = list(zip(X, y)), 5
    def predict(self, X_test):
        return [most(closest(self.rows, x, self.n)) for x in X_test]
""")
    assert (found.verdict, found.choices) == ("right", ["It takes no k, and uses 5."])


def test_a_fit_that_predict_does_not_need_is_not_called(report):
    found = report("""
class KNN:
    def fit(self, X, y):
        self.fold = X[11]
    def predict(self, X_train, X_test, k):
        return [most(closest([(r[:-1], r[-1]) for r in X_train], x, k)) for x in X_test]
""")
    assert found.ok and "fit" not in found.call


def test_a_class_for_one_neighbour_is_found_though_its_distance_has_a_short_name(report):
    found = report("""
from math import dist as euc
class Model:
    def fit(self, X, y):
        self.rows = list(zip(X, y))
    def predict(self, X_test):
        return [min((euc(row, x), label) for row, label in self.rows)[1] for x in X_test]
""")
    assert (found.verdict, found.choices) == ("right", ["It takes no k, and uses 1."])


def test_one_neighbour_by_another_distance_is_not_taken_for_two(report):
    found = report("""
def nearest(X, y, x):
    return min(zip(X, y), key=lambda row: sum(abs(a - b) for a, b in zip(row[0], x)))[1]
""")
    assert found.choices == ["It measures Manhattan distance.", "It takes no k, and uses 1."]


@pytest.mark.parametrize("k", ["math.isqrt(len(X))", "15"])
def test_a_k_that_the_checker_cannot_find_gets_no_verdict(report, k):
    with pytest.raises(LoadError, match="no fixed k"):
        report(f"def knn(X, y, x):\n    return most(closest(zip(X, y), x, {k}))")


@pytest.mark.parametrize(
    ("name", "term"),
    [
        ("gap", "abs(a - b) ** 1.3"),
        ("canberra", "abs(a - b) / (abs(a) + abs(b) + 1) + (a > 5 * b)"),
    ],
)
def test_a_distance_that_the_checker_does_not_know_gets_no_verdict(report, name, term):
    with pytest.raises(LoadError, match="none that the checker knows"):
        report(f"""
def {name}(x, y):
    return sum({term} for a, b in zip(x, y))

def knn(X, y, x, k):
    return most(label for _, label in sorted(({name}(a, x), b) for a, b in zip(X, y))[:k])
""")


def test_a_fault_that_only_text_labels_bring_out_is_an_edge(report):
    found = report("""
def knn(X, y, x, k):
    kind = str if isinstance(y[0], str) else float  # As in an array that holds both.
    return most(b for _, b in sorted((kind(math.dist(a, x)), b) for a, b in zip(X, y))[:k])
""")
    assert found.verdict == "edge"
    assert "sorted as text" in found.faults[0].cause


def test_a_share_that_is_then_compared_with_a_half_is_a_mean(report):
    source = """
def knn(X_train, classes_train, x, k):
    return sum(closest(zip(X_train, classes_train), x, k)) / k
"""
    assert "averaged" in report(source).faults[0].cause
    assert report(f"{source}\nprint(knn(*open('spam.csv')) > 0.5)").ok


def test_a_similarity_that_the_knn_sorts_the_other_way_is_no_fault(report):
    found = report("""
def cosine(x, y):
    return sum(a * b for a, b in zip(x, y)) / math.hypot(*x) / math.hypot(*y)

def knn(X, y, x, k, by_angle=False):
    if by_angle:
        return most(b for _, b in sorted(zip(X, y), key=lambda row: -cosine(row[0], x))[:k])
    return most(closest(zip(X, y), x, k))
""")
    assert found.ok, found


def test_a_distance_may_skip_a_label_that_comes_first(report):
    found = report("""
def euclidean(a, b):
    return math.dist(a[1:], b[1:])

def knn(train, row, k):
    return most(each[0] for each in sorted(train, key=lambda each: euclidean(each, row))[:k])
""")
    assert found.ok and "euclidean" in found.passed


def test_spelled_labels_are_found_together_with_a_fixed_width(report):
    assert report("""
def knn(train, x, k):
    n = {"setosa": 0, "virginica": 0}
    for r in sorted(train, key=lambda r: math.dist(r[:4], x[:4]))[:k]: n[r[4]] += 1
    return max(n, key=n.get)
""").ok


def test_labels_that_come_back_as_digits_are_given_as_digits(report):
    assert report("def knn(X, y, x, k):\n    return str(int(most(closest(zip(X, y), x, k))))").ok


def test_a_global_that_is_read_in_place_of_its_argument_is_a_fault(report):
    source = """
X_train, y_train = zip(*open("iris.csv"))
def knn(X, y, x, k):
    return most(closest(zip(X, y_train), x, k))
print(knn(X_train, y_train, [0, 0], 3))
"""
    found = report(source)
    assert found.verdict == "wrong" and "reads the global y_train" in found.notes[0]
    assert report(source.replace("zip(X, y_train)", "zip(X, y[: len(y_train)])")).ok


def test_a_method_that_calls_another_with_too_few_arguments_is_a_fault(report):
    found = report("""
class KNN:
    def fit(self, X, y):
        self.rows = list(zip(X, y))
    def nearest(self, x, rows):
        return self.absent
    def predict(self, X_test):
        return [self.nearest(x) for x in X_test]
""")
    assert "missing 1 required" in found.faults[0].outcome


@pytest.mark.parametrize("row", ["[1 - share, share]", "[share]"])
def test_probabilities_for_two_classes_are_not_held_to_more(write, only_checks, row):
    only_checks("probabilities")
    source = f"""{PLAIN}
def predict_proba(points, labels, new_points, k):
    shares = (sum(labels[i] == 1 for i in nearest(points, x, k)) / k for x in new_points)
    return [{row} for share in shares]
"""
    found = check(write(source))
    assert found.ok and "two classes" in found.notes[0]


def test_a_script_with_no_knn_of_its_own_stands_for_the_one_that_it_imports(write, only_checks):
    only_checks()
    write(PLAIN.replace("rows[:k]", "rows[: k + 1]").replace("predict(", "solve("), "model.py")
    driver = "from model import solve\nprint(solve(*open('iris.csv')))"
    found = check(write(driver, "main.py"))
    assert "k + 1" in found.faults[0].cause and "from model import" in found.faults[0].code
    with pytest.raises(LoadError, match="no function"):
        check(write(f"def my_knn(): ...\n{driver}", "main.py"))
