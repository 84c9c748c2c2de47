"""Every kNN of the gallery goes through every check, which is too slow for tests/check."""

import pytest

from ..check.conftest import verdict, write  # noqa: F401
from ..check.gallery import RIGHT, WRONG
from ..check.test_gallery import assert_is_caught, assert_passes


@pytest.mark.parametrize("name", RIGHT)
def test_a_right_knn_passes_every_check(name, verdict):  # noqa: F811
    assert_passes(RIGHT[name], verdict)


@pytest.mark.parametrize("name", WRONG)
def test_a_wrong_knn_passes_every_check_before_its_own(name, verdict):  # noqa: F811
    assert_is_caught(WRONG[name], verdict)
