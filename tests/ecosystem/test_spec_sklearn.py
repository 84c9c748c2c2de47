"""What the spec finds in scikit-learn, as docs/spec.md reports it."""

from sklearn.metrics import pairwise_distances

from ..spec.running import ROOT, run_pytest


def test_its_tree_passes_every_check_that_applies(tmp_path):
    (tmp_path / "tree.py").write_text("""
from sklearn.neighbors import KNeighborsClassifier

def predict(points, labels, new_points, k):
    return KNeighborsClassifier(k, algorithm="kd_tree").fit(points, labels).predict(new_points)
""")
    target = f"--knn={tmp_path / 'tree.py'}"
    done, verdicts = run_pytest(ROOT, "spec", target, "--spec-profile=quick")
    assert done.returncode == 0, done.stdout
    assert verdicts["F13"] == "holds"


def test_its_euclidean_distance_cancels_between_close_points():
    x, y = [[1700000001.0, 2.0]], [[1700000004.0, 6.0]]
    assert abs(pairwise_distances(x, y).item() - 5) > 1
    assert pairwise_distances(x, y, metric="minkowski", p=2).item() == 5
