import pytest


def cases(names, named):
    """Parametrize a test by a dict from each case's name to its values."""
    return pytest.mark.parametrize(names, list(named.values()), ids=list(named))
