"""What `knnref check` finds in other libraries, as docs/check.md reports it.

Only scikit-learn is among the peers. The other tests run where their library is installed.
"""

import shutil
import subprocess
from importlib.util import find_spec
from pathlib import Path

import pytest
from sklearn.neighbors import KNeighborsClassifier

from knnref.check import check

ADAPTERS = Path(__file__).parent / "adapters"
FLOAT32 = ["timestamps", "very large values", "very small values", "very close values"]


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
        pytest.param("river", "river_knn.py", ["exact matches", "duplicates"], id="river"),
        pytest.param("faiss", "faiss_knn.py", FLOAT32, id="faiss"),
        pytest.param("cv2", "opencv_knn.py", FLOAT32, id="OpenCV"),
    ],
)
def test_a_library_fails_these_checks(library, adapter, checks):
    if not find_spec(library):
        pytest.skip(f"{library} is not installed")
    assert failed(ADAPTERS / adapter) == checks


def test_ml_knn_passes():
    node = shutil.which("node")
    if (
        not node
        or subprocess.run([node, "-r", "ml-knn", "-e", "0"], capture_output=True).returncode
    ):
        pytest.skip("ml-knn is not on NODE_PATH")
    assert failed(command=[node, str(ADAPTERS / "ml_knn.cjs")]) == []


def test_a_knn_that_needs_arrays_is_given_them(tmp_path):
    (tmp_path / "a.py").write_text("""
import numpy as np

def predict(X, y, Q, k):
    distances = np.sqrt(((Q[:, None] - X) ** 2).sum(axis=2))
    return np.array([np.bincount(y[rows[:k]]).argmax() for rows in distances.argsort(axis=1)])
""")
    report = check(tmp_path / "a.py")
    assert report.ok, report
    assert "NumPy arrays" in str(report)
    assert "text labels" in str(report)
