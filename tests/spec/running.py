"""Run the spec as a user does, in a process of its own."""

import os
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def run_pytest(directory, *arguments, environment=()):
    """The finished process, and the verdict that it printed for each claim."""
    # Where one of these is set, pytest prints each failure a second time, in full.
    inherited = {k: v for k, v in os.environ.items() if k not in ("CI", "BUILD_NUMBER")}
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "--tb=short", "-p", "no:cacheprovider", *arguments],
        cwd=directory,
        env={**inherited, "PYTHONIOENCODING": "utf-8", **dict(environment)},
        capture_output=True,
        encoding="utf-8",
    )
    return done, dict(re.findall(r"^([FMX]\d+[a-f]?) +(\S.*?)  ", done.stdout, re.M))


def card(number):
    (path,) = ROOT.glob(f"spec/flashcards/test_{number:02}_*.py")
    return path
