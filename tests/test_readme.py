"""The README's examples, and the links of every page."""

import inspect
import re
import textwrap

import pytest

import knnref

from .sessions import ROOT, python, replay

README = (ROOT / "README.md").read_text(encoding="utf-8")
ALGORITHM, LOADING = re.findall("```python\n(.*?)```", README, re.DOTALL)
FITTING, CHECKING = re.findall("```console\n(.*?)```", README, re.DOTALL)
PAGES = [ROOT / "README.md", ROOT / "spec/README.md", *sorted(ROOT.glob("docs/*.md"))]


def test_the_algorithm_is_shown_as_it_is():
    assert "majority_vote" in ALGORITHM
    assert textwrap.indent(ALGORITHM, "    ") in inspect.getsource(knnref.predict)


def test_a_table_becomes_a_model_that_answers_in_a_new_process(tmp_path):
    replay(FITTING + "knnref: ...\n", tmp_path)
    assert python("-c", LOADING, folder=tmp_path) == [LOADING.split("  # ")[1], ""]


def test_the_checker_finds_the_bug(tmp_path):
    replay(CHECKING, tmp_path)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_every_link_leads_to_a_file_and_a_heading(page):
    links = re.findall(r"\]\((?!https?:)([^#)]*)#?([^)]*)\)", page.read_text(encoding="utf-8"))
    for path, anchor in links:
        target = page.parent / (path or page.name)
        assert target.exists(), path
        if anchor and target.suffix == ".md":
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text(encoding="utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]
