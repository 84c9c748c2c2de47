"""A closed pipe as Windows reports it. `test_stopping.py` has real ones, for other systems."""

import errno
import io
import sys

import pytest

from knnref.cli import main


@pytest.mark.parametrize(
    ("platform", "status", "said"),
    [("win32", 141, ""), ("linux", 1, "knnref: error: Invalid argument\n")],
)
def test_an_invalid_argument_is_a_closed_pipe_on_windows(tmp_path, platform, status, said):
    class Closed(io.FileIO):
        def write(self, text):
            raise OSError(errno.EINVAL, "Invalid argument")

    with Closed(tmp_path / "pipe", "w") as pipe, pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "stdout", pipe)
        patch.setattr(sys, "stderr", io.StringIO())
        patch.setattr(sys, "platform", platform)
        assert (main(["demo"]), sys.stderr.getvalue()) == (status, said)
