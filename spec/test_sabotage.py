"""A check that cannot fail proves nothing. So each claim is tried on kNNs that are wrong.

Every property and measurement must reject one of its claim's saboteurs, and every saboteur must be
rejected. Only a failed assertion counts: a crash says nothing about the claim.
"""

import sys
from functools import wraps
from inspect import signature

import pytest
from hypothesis import is_hypothesis_test

from .kit import index, saboteurs


class Rejected(BaseException):
    """Hypothesis lets this pass, where it would spend time shrinking an `AssertionError`."""


def swap(patch, real, fake):
    """Put `fake` wherever a lesson, the kit or the `knn` argument would find `real`."""
    for name, module in list(sys.modules.items()):
        if name == "knnref" or (name.startswith("spec.") and module is not saboteurs):
            for attribute in [a for a, value in vars(module).items() if value is real]:
                patch.setattr(module, attribute, fake)


def rejects(check, saboteur, knn):
    body = check.hypothesis.inner_test

    @wraps(body)
    def stop_at_the_first_failure(*arguments, **keywords):
        try:
            body(*arguments, **keywords)
        except (AssertionError, pytest.fail.Exception):
            raise Rejected from None

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(check.hypothesis, "inner_test", stop_at_the_first_failure)
        swap(patch, saboteur.replaces, saboteur.fake)
        try:
            check(**dict.fromkeys(signature(check).parameters, knn))
        except Rejected:
            return True
    return False


def mentions(check, saboteur):
    """Whether a check names what a saboteur replaces. Trying those pairs first saves time."""
    return saboteur.replaces.__name__ in check.hypothesis.inner_test.__code__.co_names


@pytest.mark.parametrize("claim", index.all_claims(), ids=lambda claim: claim.id)
def test_the_claim_rejects_its_saboteurs(claim, knn):
    checks, caught = list(filter(is_hypothesis_test, claim.checks)), []
    suspects = saboteurs.OF_CLAIM[claim.id]
    for check in checks:
        likely_first = sorted(suspects, key=lambda s: (not mentions(check, s), s in caught))
        caught.append(next((s for s in likely_first if rejects(check, s, knn)), None))
        assert caught[-1], f"{check.__name__} rejects nothing; add a saboteur to kit/saboteurs.py"
    for saboteur in suspects:
        likely_first = sorted(checks, key=lambda check: not mentions(check, saboteur))
        rejected = saboteur in caught or any(rejects(c, saboteur, knn) for c in likely_first)
        assert rejected, f"{claim.id} passes a kNN that {saboteur.fake.__name__}"
