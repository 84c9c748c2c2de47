"""The textbook's folder runs by itself, and holds nothing but formulas."""

import ast
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from knnref import textbook

FOLDER = Path(textbook.__file__).parent
FILES = sorted(FOLDER.glob("[a-z]*.py"))

RUN_EXAMPLES = """
import doctest, importlib, sys
for name in sys.argv[1:]:
    failed, tried = doctest.testmod(importlib.import_module(f"copied.{name}"))
    assert tried and not failed, name
assert "knnref" not in sys.modules
"""


def test_a_copy_of_the_folder_runs_its_examples_alone(tmp_path):
    shutil.copytree(FOLDER, tmp_path / "copied")
    command = [sys.executable, "-S", "-E", "-c", RUN_EXAMPLES, *[file.stem for file in FILES]]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_no_function_checks_guards_or_is_decorated(file):
    for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
        assert not isinstance(node, (ast.Raise, ast.Try, ast.Assert)), node.lineno
        assert not getattr(node, "decorator_list", None), node.lineno
