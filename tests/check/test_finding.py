"""Scripts and notebooks load as they stand, and the call is found by trying it."""

import json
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


@pytest.mark.parametrize("name", SHAPES)
def test_each_shape_is_called_rightly(name, write):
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
    source = "def knn(X, y, x):\n    return most(closest(zip(X, y), x, 5))"
    report = check(write(IMPORTS + source))
    assert (report.verdict, report.choices) == ("right", ["It takes no k, and uses 5."])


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
        pytest.param("return sorted(y_train)[:k]", id="it gives k labels"),
    ],
)
def test_a_function_that_is_meant_for_something_else_is_not_blamed(write, body):
    with pytest.raises(LoadError, match="no way to call it"):
        load(write(f"def knn(X_train, y_train, x, k):\n    {body}"))
