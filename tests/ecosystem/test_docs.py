"""The pages whose examples need the peers."""

import doctest

import pytest


@pytest.mark.parametrize("page", ["scikit-learn.md", "parallel.md"])
def test_the_examples_run(page):
    failed, attempted = doctest.testfile(f"../../docs/{page}", encoding="utf-8")
    assert attempted > 0
    assert failed == 0
