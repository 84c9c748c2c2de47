"""The tutorial's quotations, commands and links. docs/conftest.py checks its pictures."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from .check.gallery import WRONG

ROOT = Path(__file__).parent.parent
TUTORIAL = (ROOT / "docs" / "tutorial.md").read_text(encoding="utf-8")
OWN, QUOTED, *PUZZLES = re.findall("```python\n(.*?)```", TUTORIAL, re.DOTALL)
ANSWERS = re.findall("<details>(.*?)</details>", TUTORIAL, re.DOTALL)
SESSIONS = re.findall("```console\n(.*?)```", TUTORIAL, re.DOTALL)


def test_the_first_knn_has_ten_lines():
    assert len(OWN.splitlines()) == 10


def test_the_textbook_is_quoted_as_it_is():
    source = (ROOT / "knnref" / "textbook" / "algorithm.py").read_text(encoding="utf-8")
    assert QUOTED in re.sub("(?m)^ +", "", source)


@pytest.mark.parametrize("number", range(len(PUZZLES)))
def test_a_puzzle_is_the_gallerys_entry_that_its_answer_names(number):
    name = re.search('"(.*?)"', " ".join(ANSWERS[number].split()))[1]
    assert PUZZLES[number] in WRONG[name].source


@pytest.mark.parametrize("session", SESSIONS, ids=[s.splitlines()[0][13:] for s in SESSIONS])
def test_the_commands_print_what_the_page_shows(session, tmp_path):
    (tmp_path / "my_knn.py").write_text(OWN)
    environment = {**os.environ, "PYTHONPATH": str(ROOT)}
    for command, shown in re.findall(
        r"^\$ python3 (.*)\n((?:(?!\$ ).*\n)*)", session, re.MULTILINE
    ):
        arguments = [sys.executable, *shlex.split(command)]
        done = subprocess.run(arguments, cwd=tmp_path, env=environment, capture_output=True)
        printed = (done.stdout + done.stderr).decode().replace(os.linesep, "\n")
        assert re.fullmatch(re.escape(shown).replace(re.escape("..."), "(?s:.*)"), printed), printed


def test_every_link_to_code_or_to_a_lesson_leads_to_a_file():
    paths = re.findall(r"\]\((\.\./[^#)]+)", TUTORIAL)
    assert len(paths) > 20
    assert [path for path in paths if not (ROOT / "docs" / path).exists()] == []
