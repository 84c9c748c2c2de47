"""The spec's own books: every claim has the evidence that its verdict needs, and is indexed."""

import inspect
import re

from hypothesis import is_hypothesis_test

from knnref import predict

from .flashcards.test_13_pseudocode import STEPS
from .kit import index, saboteurs
from .kit.claims import EVIDENCE, HOLDS_IF

PARTS = {1: "abc", 2: "ab", 4: "abc", 5: "abcdef", 7: "ab", 17: "ab"}
FLASHCARDS = [f"F{card}{part}" for card in range(1, 18) for part in PARTS.get(card, [""])]
CHAPTER = [f"M{number}" for number in range(1, 23)]


def test_no_claim_of_the_flashcards_or_the_chapter_is_missing():
    assert {claim.id for claim in index.all_claims()} >= {*FLASHCARDS, *CHAPTER}


def test_the_readme_is_up_to_date():
    assert index.README.read_text(encoding="utf-8") == index.text(), "run python -m spec.kit.index"


def test_the_counts_in_the_docs_are_true():
    page = " ".join((index.SPEC.parent / "docs/spec.md").read_text(encoding="utf-8").split())
    claims = len(index.all_claims())
    fakes = {saboteur.fake for each in saboteurs.OF_CLAIM.values() for saboteur in each}
    assert f"checks {claims} claims" in page
    assert f"{claims - len(FLASHCARDS) - len(CHAPTER)} beyond them" in page
    assert f"holds {len(fakes)} wrong versions" in page


def test_every_verdict_has_its_evidence():
    for claim in index.all_claims():
        assert any(map(is_hypothesis_test, claim.checks)), claim.id
        assert not EVIDENCE[claim.verdict] - set(claim.checks.values()), claim.id
        assert bool(claim.condition) == (claim.verdict == HOLDS_IF), claim.id
        for test, kind in claim.checks.items():
            assert is_hypothesis_test(test) == (kind in ("property", "measurement")), test


def test_every_lesson_opens_with_its_verdicts():
    for claim in index.all_claims():
        opening = rf"^{claim.id} {claim.verdict}\b(?! if)"
        assert re.search(opening, index.lesson(claim).__doc__, re.M), claim.id


def test_every_test_in_a_lesson_counts_towards_a_claim():
    for lesson in map(index.lesson, index.all_claims()):
        for name, test in vars(lesson).items():
            assert hasattr(test, "claim") or not name.startswith("test_"), name


def test_predict_numbers_the_steps_of_the_pseudocode():
    numbers = re.findall(r"# (\d+)\. ", inspect.getsource(predict))
    assert numbers == [str(n + 1) for n in range(len(STEPS))]


def test_every_step_of_the_pseudocode_has_a_property():
    (pseudocode,) = [claim for claim in index.all_claims() if claim.id == "F13"]
    names = " ".join(test.__name__ for test in pseudocode.checks if is_hypothesis_test(test))
    assert re.findall(r"test_step_(\d+)", names) == [str(n + 1) for n in range(len(STEPS))]
