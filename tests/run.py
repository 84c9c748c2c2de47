"""Make a virtual environment in .venv, install the test tools there, and run the tests.

Any arguments go to pytest: `python tests/run.py spec` runs the claims alone.
"""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
INSTALLED = VENV / "installed-from.toml"


def run(*command):
    if status := subprocess.call([str(word) for word in command], cwd=ROOT):
        sys.exit(status)


def main():
    project = (ROOT / "pyproject.toml").read_bytes()
    if not (PYTHON.exists() and INSTALLED.exists() and INSTALLED.read_bytes() == project):
        print("Installing the test tools in .venv ...", flush=True)
        run(sys.executable, "-m", "venv", VENV)
        run(PYTHON, "-m", "pip", "install", "--quiet", "--editable", ".[test]")
        INSTALLED.write_bytes(project)
    run(PYTHON, "-m", "pytest", *sys.argv[1:])


if __name__ == "__main__":
    main()
