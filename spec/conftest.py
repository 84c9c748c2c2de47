"""The spec's command-line options. Nothing here touches tests outside this directory."""

from pathlib import Path

import pytest

from .kit import claims, subject
from .kit.verdicts import Verdicts, claim_of

SUBJECT = pytest.StashKey()

collect_ignore = ["kit/mutation.py"]  # It needs more than the test tools.


def pytest_addoption(parser):
    group = parser.getgroup("spec", "the kNN spec")
    group.addoption(
        "--knn",
        metavar="TARGET",
        help="check this file, module or module:Class in place of knnref, as `knnref check` does",
    )
    group.addoption(
        "--knn-command", metavar="COMMAND", help="or this program, which answers lines of JSON"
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
    config.stash[SUBJECT] = subject.load(config)
    config.pluginmanager.register(Verdicts(config.stash[SUBJECT]))


def pytest_collection_modifyitems(config, items):
    if not isinstance(config.stash[SUBJECT], subject.Other):
        return
    items.sort(key=lambda item: "stop" not in item.fixturenames)
    for item in items:
        portable = claim_of(item) and "knn" in item.fixturenames
        if Path(__file__).parent in item.path.parents and not portable:
            item.add_marker(pytest.mark.skip(reason="not applicable: needs more than predict"))


@pytest.fixture(scope="session")
def knn(pytestconfig):
    """knnref, or the kNN that `--knn` names."""
    return pytestconfig.stash[SUBJECT]


@pytest.fixture
def stop(request, knn):
    """Fail with a message. On another kNN, a test that takes this runs first and ends the run."""

    def fail(message):
        if isinstance(knn, subject.Other):
            request.session.shouldfail = "the claims were not tried: correct this fault first"
        pytest.fail(message, pytrace=False)

    return fail
