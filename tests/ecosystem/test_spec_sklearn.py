"""What the spec finds in scikit-learn, as docs/spec.md reports it."""

from ..test_spec_other_knn import ROOT, card, run_pytest, run_spec

MINKOWSKI_AT_2 = """
from spec.kit.scikit_learn import manhattan, minkowski, predict

def euclidean(x, y):
    return minkowski(x, y, 2)
"""


def test_a_point_is_not_at_euclidean_distance_0_from_itself():
    done, verdicts = run_pytest(ROOT, card("F11"), "--knn=spec.kit.scikit_learn", "-k", "metric")
    assert verdicts == {"F11": "FAILED"}
    assert "a point is at no distance from itself" in done.stdout


def test_with_the_plain_formula_for_euclidean_distance_every_claim_that_applies_passes(tmp_path):
    done, verdicts = run_spec(tmp_path, MINKOWSKI_AT_2, str(ROOT / "spec"), "--spec-profile=quick")
    assert done.returncode == 0, done.stdout
    assert verdicts["F11"] == verdicts["F13"] == "holds"
