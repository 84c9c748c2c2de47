"""What a run of the spec prints."""

import re

from .running import ROOT, card, run_pytest


def test_a_claim_gets_no_verdict_from_only_some_of_its_checks():
    _, verdicts = run_pytest(ROOT, card(16), "-k", "three_classes")
    assert verdicts == {"F16": "incomplete"}


def test_one_lesson_prints_its_evidence_as_the_docs_show():
    page = (ROOT / "docs/spec.md").read_text(encoding="utf-8")
    lesson, shown = re.search(r"\$ pytest (\S+\.py)\n(F.*?)```", page, re.S).groups()
    done, _ = run_pytest(ROOT, lesson)
    assert shown in done.stdout


def test_several_lessons_print_their_verdicts_alone():
    done, verdicts = run_pytest(ROOT, card(2), card(8), "--spec-profile=quick")
    assert list(verdicts) == ["F2a", "F2b", "F8"]
    assert "witness" not in done.stdout
