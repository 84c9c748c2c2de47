"""The spec's command-line options. Nothing here touches tests outside this directory."""

from pathlib import Path

import pytest

from .kit import claims, subject
from .kit.verdicts import Verdicts, claim_of

SUBJECT = pytest.StashKey()

collect_ignore = ["kit/mutation.py", "kit/scikit_learn.py"]  # They need more than the test tools.


def pytest_addoption(parser):
    group = parser.getgroup("spec", "the kNN spec")
    group.addoption(
        "--knn",
        default="knnref",
        metavar="MODULE",
        help="check this module's predict(points, labels, new_points, k) in place of knnref's",
    )
    group.addoption(
        "--spec-profile",
        default="default",
        choices=list(claims.PROFILES),
        help="'thorough' tries more inputs, fresh each run; 'quick' tries fewer and shrinks none",
    )


def pytest_configure(config):
    claims.profile = claims.PROFILES[config.getoption("--spec-profile", "default")]
    if config.getoption("--hypothesis-seed", None) is not None:
        claims.profile = claims.profile._replace(seeded=False)
    config.stash[SUBJECT] = subject.load(config.getoption("--knn", "knnref"))
    config.pluginmanager.register(Verdicts(config.stash[SUBJECT]))


def pytest_collection_modifyitems(config, items):
    if config.getoption("--knn", "knnref") == "knnref":
        return
    for item in items:
        portable = claim_of(item) and "knn" in item.fixturenames
        if Path(__file__).parent in item.path.parents and not portable:
            item.add_marker(pytest.mark.skip(reason="not applicable: needs more than predict"))


@pytest.fixture(scope="session")
def knn(pytestconfig):
    """knnref, or the module that `--knn` names."""
    return pytestconfig.stash[SUBJECT]
