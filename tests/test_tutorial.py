"""The tutorial's quotations and commands. docs/conftest.py checks its pictures."""

import re

import pytest

from .check.gallery import WRONG
from .sessions import ROOT, replay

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
    replay(session, tmp_path)
