"""What `knnref check` finds in other libraries, as docs/check.md reports it.

Only scikit-learn is among the peers. The other tests run where their library is installed.
"""

import shutil
import subprocess
from importlib.util import find_spec
from pathlib import Path

import pytest
from sklearn.neighbors import KNeighborsClassifier

from knnref.check import check, load

ADAPTERS = Path(__file__).parent / "adapters"
FLOAT32 = ["timestamps", "very large values", "very small values"]


def failed(*target, **options):
    return [fault.check for fault in check(*target, **options, keep_going=True).faults]


def test_scikit_learn_misplaces_timestamps_only_when_it_searches_by_brute_force():
    def predict(points, labels, new_points, k):
        model = KNeighborsClassifier(k, algorithm="kd_tree")
        return model.fit(points, labels).predict(new_points)

    assert failed("sklearn.neighbors:KNeighborsClassifier") == ["timestamps"]
    assert failed("sklearn.neighbors:KNeighborsRegressor") == []
    assert check(predict).notes == ["It refuses fractional labels, such as 0.5."]
    assert failed(predict) == []


@pytest.mark.parametrize(
    ("library", "adapter", "checks"),
    [
        pytest.param("river", "river_knn.py", ["exact matches"], id="river"),
        pytest.param("faiss", "faiss_knn.py", FLOAT32, id="faiss"),
        pytest.param("cv2", "opencv_knn.py", FLOAT32, id="OpenCV"),
    ],
)
def test_a_library_fails_these_checks(library, adapter, checks):
    if not find_spec(library):
        pytest.skip(f"{library} is not installed")
    assert failed(ADAPTERS / adapter) == checks


def test_knnrefs_own_class_passes():
    report = check("knnref:KNeighborsClassifier")
    assert report.ok, report
    assert not report.notes


def test_ml_knn_passes():
    node = shutil.which("node")
    if (
        not node
        or subprocess.run([node, "-r", "ml-knn", "-e", "0"], capture_output=True).returncode
    ):
        pytest.skip("ml-knn is not on NODE_PATH")
    assert failed(command=[node, str(ADAPTERS / "ml_knn.cjs")]) == []


NUMPY = """
import numpy as np

def predict(X, y, Q, k):
    distances = {}
    return np.array([np.bincount(y[rows[:k]]).argmax() for rows in distances.argsort(axis=1)])
"""


def report_on(tmp_path, source):
    (tmp_path / "a.py").write_text(source)
    return check(tmp_path / "a.py")


def test_a_knn_that_needs_arrays_is_given_them(tmp_path):
    report = report_on(tmp_path, NUMPY.format("((Q[:, None] - X.astype(float)) ** 2).sum(axis=2)"))
    assert report.ok, report
    assert "NumPy arrays" in str(report)
    assert "text labels" in str(report)


def test_arrays_of_bytes_that_are_never_converted_wrap_around(tmp_path):
    report = report_on(tmp_path, NUMPY.format("((Q[:, None] - X) ** 2).sum(axis=2)"))
    assert report.verdict == "edge"
    assert "wraps around" in report.faults[0].cause


def test_the_root_of_an_expanded_square_loses_an_exact_match(tmp_path):
    formula = "np.sqrt((Q**2).sum(axis=1)[:, None] - 2 * Q @ X.T + (X**2).sum(axis=1))"
    [fault] = report_on(tmp_path, NUMPY.format(formula)).faults
    assert "NaN" in fault.cause
    assert "invalid value encountered in sqrt" in fault.outcome


def test_code_for_arrays_is_shown_its_own_error(tmp_path):
    [fault] = report_on(tmp_path, NUMPY.format("np.ones(X.shape) + Q.shape[2]")).faults
    assert "IndexError: tuple index out of range (a.py, line 5" in fault.outcome


def test_a_knn_for_data_frames_is_given_them(tmp_path):
    (tmp_path / "a.py").write_text("""
def knn(train, row, k):
    distances = ((train.iloc[:, :-1] - row) ** 2).sum(axis=1)
    return train.iloc[:, -1][distances.nsmallest(k).index].mode()[0]
""")
    with load(tmp_path / "a.py") as knn:
        assert knn.predict([[0, 0], [0, 5], [1, 6]], ["x", "y", "y"], [[1, 1]], 1) == ["x"]
