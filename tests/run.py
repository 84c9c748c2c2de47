"""Make a virtual environment in .venv, install the test tools there, and run the tests.

Any arguments go to pytest: `python tests/run.py spec` runs the claims alone.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
INSTALLED = VENV / "installed-from.toml"
FIRST = ["spec", "tests/check", "tests/core", "tests/model"]  # About half of the time.


def run(*command):
    if status := subprocess.call([str(word) for word in command], cwd=ROOT):
        sys.exit(status)


def run_side_by_side():
    """The whole suite, in two processes. The second's output follows the first's."""
    pytest = [str(PYTHON), "-m", "pytest", "-p", "no:cacheprovider"]
    others = [*pytest, "-q", *(f"--deselect={path}/" for path in FIRST)]
    with tempfile.TemporaryFile() as output:
        with subprocess.Popen(others, cwd=ROOT, stdout=output, stderr=output) as second:
            status = subprocess.call([*pytest, *FIRST], cwd=ROOT)
        output.seek(0)
        sys.stdout.buffer.write(output.read())
    sys.exit(status or second.returncode)


def main():
    project = (ROOT / "pyproject.toml").read_bytes()
    if not (PYTHON.exists() and INSTALLED.exists() and INSTALLED.read_bytes() == project):
        print("Installing the test tools in .venv ...", flush=True)
        run(sys.executable, "-m", "venv", VENV)
        run(PYTHON, "-m", "pip", "install", "--quiet", "--editable", ".[test]")
        INSTALLED.write_bytes(project)
    if sys.argv[1:]:
        run(PYTHON, "-m", "pytest", *sys.argv[1:])
    else:
        run_side_by_side()


if __name__ == "__main__":
    main()
