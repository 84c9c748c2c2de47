"""Scripts and notebooks load as they stand, and the call is found by trying it."""

import json
import sys
from pathlib import Path

import pytest

from knnref.check import LoadError, check, load

from .gallery import WRONG
from .gallery.plain import PLAIN
from .gallery.shapes import HELPERS, IMPORTS, SHAPES

# The second feature decides the first answer, and k decides the second.
QUESTION = ([[0, 0], [0, 1], [1, 9], [1, 8], [2, 7], [9, 9]], "xxyyyx", [[1, 0], [9, 8]], 3)


def answers(target):
    points, labels, new_points, k = QUESTION
    with load(target) as knn:
        return "".join(knn.predict(points, list(labels), new_points, k))


@pytest.mark.parametrize("name", list(SHAPES)[::4])  # tests/ecosystem calls them all.
def test_a_shape_is_called_rightly(name, write):
    assert_is_called_rightly(*SHAPES[name], write)


def assert_is_called_rightly(source, call, write):
    write(HELPERS, "helpers.py")
    with load(write(IMPORTS + source)) as knn:
        assert call in str(knn.recipes["predict"])
    assert answers("my_knn.py") == "xy"


def test_a_distance_may_skip_the_label(write):
    write(HELPERS, "helpers.py")
    source, _ = SHAPES["the label last, which the distance skips"]
    assert check(write(IMPORTS + source), only=["euclidean"]).passed == ["euclidean"]


def test_a_knn_that_takes_no_k_is_checked_with_its_own(write, only_checks):
    only_checks("pluralities", "draws")
    write(HELPERS, "helpers.py")
    source = "def knn(X, y, x):\n    return most(closest(zip(X, y), x, 3))"
    report = check(write(IMPORTS + source))
    assert (report.verdict, report.choices) == ("right", ["It takes no k, and uses 3."])


def test_a_knn_that_spells_out_its_labels_is_given_those(write):
    write(HELPERS, "helpers.py")
    source = """
def knn(X, y, x, k):
    votes = sum(label == "M" for label in closest(zip(X, y), x, k))
    return "M" if 2 * votes > k else "B"
"""
    assert answers(write(IMPORTS + source)) == "xy"


def test_a_helper_is_not_taken_for_a_score_of_the_labels(write):
    source = """
def nearest_distance(train, test_row):
    return min(sum((a - b) ** 2 for a, b in zip(row[1:], test_row[1:])) for row in train)
"""
    with pytest.raises(LoadError, match="no way to call it"):
        load(write(source))


def test_a_chain_that_leaves_out_the_step_with_k_is_not_blamed(write):
    write(HELPERS, "helpers.py")
    source = """
def nearest_first(train, x):
    return sorted((math.dist(point, x), label) for point, label in train)

def majority(neighbors):
    return most(label for _, label in neighbors)
"""
    with pytest.raises(LoadError, match="no way to call it"):
        load(write(IMPORTS + source))


def test_a_function_that_gets_new_points_in_place_of_distances_is_not_blamed(write):
    source = """
def predict_label(dists, X_train, y_train, k):
    return y_train[sorted(range(len(dists)), key=lambda row: float(dists[row]))[0]]
"""
    with pytest.raises(LoadError, match="no way to call it"):
        load(write(source))


def test_only_what_the_knn_needs_is_run(write):
    script = f"""
import absent, math
from absent import plot
POWER = 1
POWER += 1
{PLAIN.replace("** 2", "** POWER")}
open({str(Path("ran").resolve())!r}, "w")
predict = predict(open("missing.csv"), input(), [], 3)
while True:
    plot(predict)
"""
    assert answers(write(script)) == "xy"
    assert not Path("ran").exists()


def test_a_notebook_is_loaded_and_its_failing_call_can_be_pasted(write, capsys):
    cells = ["%matplotlib inline\n!pip install absent", "not Python at all", "rows = open('x')"]
    cells.append(f"%%time\n{WRONG['the count is returned'].source}")
    notebook = [{"cell_type": "code", "source": cell.splitlines(True)} for cell in cells]
    notebook.append({"cell_type": "markdown", "source": "def predict(): pass"})
    [fault] = check(write(json.dumps({"cells": notebook}), "my_knn.ipynb")).faults
    exec(fault.code, {})
    assert capsys.readouterr().out == "[1]\n"


def test_a_call_can_be_pasted_though_an_unused_import_is_missing(write, only_checks, capsys):
    only_checks()
    [fault] = check(write("import absent\n" + WRONG["the count is returned"].source)).faults
    del sys.modules["my_knn"]
    exec(fault.code, {})
    assert capsys.readouterr().out == "[1]\n"


def test_a_function_that_is_only_tried_harms_nothing(write):
    Path("results.txt").write_text("a week's work")
    helpers = f"""
def knn_report(train, test, k):
    open("results.txt", "w").close()
    open({str(Path("results.txt").resolve())!r}, "w").close()
"""
    assert answers(write(helpers + PLAIN.replace("def predict", "def solve"))) == "xy"
    assert Path("results.txt").read_text() == "a week's work"


def test_a_broken_knn_that_plainly_takes_a_form_is_wrong_at_its_own_line(write):
    source = "def knn(X_train, y_train, x, k):\n    return sorted(X_train)[k] + labls"
    [fault] = check(write(source)).faults
    assert "NameError" in fault.outcome
    assert "my_knn.py, line 2" in fault.outcome


@pytest.mark.parametrize(
    "body",
    [
        pytest.param("return sorted(X_train, key=lambda row: row['size'])[0]", id="for records"),
        pytest.param("print(sorted(y_train)[0])", id="it only prints"),
        pytest.param("return sorted(y_train[row] for row in range(120))[0]", id="for 120 rows"),
        pytest.param(
            "return most(y_train[row] for row in sorted(range(len(y_train)), "
            "key=lambda row: sum(a != b for a, b in zip(X_train[row], x)))[:k])",
            id="for categories",
        ),
        pytest.param(
            "if sorted(y_train)[0] == 'M':\n        kind = 'malign'\n    return kind",
            id="for labels that it spells out",
        ),
        pytest.param("return sorted(y_train)[:k]", id="it gives k labels"),
    ],
)
def test_a_function_that_is_meant_for_something_else_is_not_blamed(write, body):
    write(HELPERS, "helpers.py")
    with pytest.raises(LoadError, match="no way to call it"):
        load(write(f"{IMPORTS}def knn(X_train, y_train, x, k):\n    {body}"))


def test_a_regressor_whose_means_are_wrong_is_wrong(write):
    source = """
import math
class KNNRegressor:
    def __init__(self, k):
        self.k = k
    def fit(self, X, y):
        self.rows = list(zip(X, y))
    def predict(self, X):
        near, means = [], []
        for x in X:
            near += [(math.dist(x, row), y) for row, y in self.rows]
            means.append(sum(y for _, y in sorted(near)[: self.k]) / self.k)
        return means
"""
    assert check(write(source)).verdict == "wrong"


def test_a_knn_is_not_blamed_for_a_value_that_was_guessed_blindly(write):
    write(HELPERS, "helpers.py")
    source = """
def knn(X_train, y_train, x, k, skip):
    return most(closest(zip(X_train, y_train), x, k + skip)[skip:])
"""
    with pytest.raises(LoadError, match="no way to call it"):
        check(write(IMPORTS + source))


def test_a_wrong_knn_for_four_features_is_not_blamed_for_crashing_on_two(write):
    source = """
def knn(X_train, y_train, x, k):
    far = [sum(row[i] - x[i] for i in range(4) if i % 2) ** 2 for row in X_train]
    votes = [y for _, y in sorted(zip(far, y_train))[:k]]
    return max(votes, key=votes.count)
"""
    report = check(write(source))
    assert report.verdict == "wrong" and report.faults[0].outcome.startswith("Expected")


def test_an_answer_that_cannot_be_compared_does_not_end_the_checker(write):
    source = """
class Near:
    def __eq__(self, other):
        return self.distance == other.distance
def knn(X_train, y_train, x, k):
    return [Near() for _ in sorted(X_train)[:k]]
"""
    with pytest.raises(LoadError, match="no way to call it"):
        load(write(source))


def test_a_knn_that_takes_four_cells_of_a_row_is_given_four_features(write, only_checks):
    only_checks()
    write(HELPERS, "helpers.py")
    source = """
def knn(train, row, k):
    return most(closest([(each[:4], each[-1]) for each in train], row[:4], k))
"""
    report = check(write(IMPORTS + source))
    assert (report.verdict, report.choices) == ("right", ["It is written for 4 features."])


@pytest.mark.parametrize(
    "vote",
    [
        pytest.param("return 1 if 2 * sum(y == 1 for y in all_) > len(all_) else 2", id="1 or 2"),
        pytest.param("return most(int(y) for y in sorted(all_))", id="numbers"),
    ],
)
def test_one_number_for_every_new_point_is_wrong_if_it_comes_from_the_labels(write, vote):
    write(HELPERS, "helpers.py")
    source = f"""
def knn(X_train, y_train, x, k):
    all_ = closest(zip(X_train, y_train), x, None)
    {vote}
"""
    assert check(write(IMPORTS + source)).verdict == "wrong"


@pytest.mark.parametrize("name", ["only a printed answer", "statements with no function"])
def test_a_fault_in_what_is_printed_or_excerpted_can_be_pasted(write, name, only_checks, capsys):
    only_checks("timestamps")
    rough = "import struct\ndef dist(a, b):\n    return math.dist(*map(narrow, (a, b)))\n"
    rough += "def narrow(x):\n    return [struct.unpack('f', struct.pack('f', n))[0] for n in x]\n"
    write(HELPERS.replace("math.dist", "dist") + rough, "helpers.py")
    source = SHAPES[name][0].replace("math.dist", "dist")
    [fault] = check(write(f"from helpers import closest, dist, most\n{source}")).faults
    assert "32" in fault.cause
    exec(fault.code, {})
    assert f"got {capsys.readouterr().out.strip().strip('[]')}" in fault.outcome


def test_an_excerpt_that_is_no_plain_knn_gets_no_verdict(write):
    write(HELPERS, "helpers.py")
    source, _ = SHAPES["statements with no function"]
    with pytest.raises(LoadError, match="no function in it"):
        load(write(IMPORTS + source.replace("[:k]", "[:1]")))


@pytest.mark.parametrize(
    "cell",
    ["%run distances.ipynb", "def gap(a, b): print a", "try: from absent import gap\nexcept: pass"],
)
def test_a_name_that_may_come_from_what_was_not_run_is_no_fault(write, cell):
    knn = "def knn(X_train, y_train, x, k):\n    return sorted(gap(row, x) for row in X_train)"
    notebook = [{"cell_type": "code", "source": [source]} for source in (cell, knn)]
    with pytest.raises(LoadError, match=r"left out|could not import gap"):
        load(write(json.dumps({"cells": notebook}), "my_knn.ipynb"))


def test_a_step_that_was_not_called_is_no_fault(write):
    source = """
class KNN:
    def fit(self, X, y): ...
    def scale(self): self.mean = 0
    def predict(self, X_test, k): return self.mean
"""
    with pytest.raises(LoadError, match="no way to call it"):
        load(write(source))


def test_labels_that_come_back_from_a_misdealt_call_do_not_end_the_search(write):
    write(HELPERS, "helpers.py")
    source = """
def knn(x, inputs, labels, k):
    if isinstance(x[0], list):  # As NumPy would broadcast it, with no error.
        return labels[0]
    return most(closest(zip(inputs, labels), x, k))
"""
    assert answers(write(IMPORTS + source)) == "xy"


def test_a_minkowski_distance_that_takes_no_p_is_given_none(write):
    source = """
def minkowski(x, y, length):
    return sum(abs(a - b) ** 1.5 for a, b in zip(x[:length], y)) ** (1 / 1.5)
"""
    with load(write(PLAIN + source)) as knn:
        assert "minkowski" not in knn.offers


def test_a_file_in_which_only_a_chain_could_be_tried_gets_a_reason(write):
    source = """
def distance(a, b):
    return abs(a - b)

def classification(k, table):
    print(table.head(k).value_counts())
"""
    with pytest.raises(LoadError, match="no way to call it"):
        load(write(source))


def test_a_crash_is_a_fault_if_the_rows_were_never_looked_at(write):
    source = """
x_train = [[1, 2, 3, 4, 5]]
class KNN:
    def fit(self, X_train, y_train):
        self.rows, self.labels = x_train, y_train
    def predict(self, X_test, k):
        return [sorted(self.rows)[k] for _ in X_test]
"""
    assert "IndexError" in check(write(source)).faults[0].outcome
