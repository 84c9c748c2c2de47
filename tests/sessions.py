"""Run the commands that a page shows."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent


def python(*arguments, folder):
    """What a new process prints to standard output and to standard error."""
    environment = {**os.environ, "PYTHONPATH": str(ROOT)}
    command = [sys.executable, *arguments]
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True)
    return [text.decode().replace(os.linesep, "\n") for text in (done.stdout, done.stderr)]


def replay(session, folder):
    """Each `$ python3` line must print the lines below it, where ... stands for any text."""
    steps = re.findall(r"^\$ python3 (.*)\n((?:(?!\$ ).*\n)*)", session, re.MULTILINE)
    assert steps
    for command, shown in steps:
        printed = "".join(python(*shlex.split(command), folder=folder))
        assert re.fullmatch(re.escape(shown).replace(re.escape("..."), "(?s:.*)"), printed), printed
