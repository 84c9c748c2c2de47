"""The oracle is exact, allows every way to seat tied rows, and shares no code with knnref."""

import ast
from collections import Counter
from itertools import combinations
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import knnref.check
from knnref.check import valid_labels
from knnref.check.choices import Choices
from knnref.check.oracle import rank, winners
from knnref.check.paste import literal
from knnref.check.problems.building import MANY_CLASSES
from knnref.check.syllabus import checks, problems


def leaders(labels):
    votes = Counter(labels)
    return {label for label in votes if votes[label] == max(votes.values())}


@given(st.lists(st.tuples(st.integers(0, 2), st.sampled_from("abc")), min_size=1, max_size=9))
def test_the_winners_are_those_of_every_choice_of_tied_rows(rows):
    distances, labels = zip(*rows)
    for k, last in enumerate(sorted(distances), 1):
        sure, tied = [c for d, c in rows if d < last], [c for d, c in rows if d == last]
        choices = [*combinations(tied, k - len(sure))]
        choices += [tied, []] if len(choices) > 1 else []
        expected = set().union(*(leaders([*sure, *chosen]) for chosen in choices))
        assert winners(rank(distances), labels, k) == expected


@pytest.mark.parametrize(
    ("points", "labels", "k", "valid"),
    [
        pytest.param([2e200, 1e200], "ab", 1, "b", id="squares beyond the largest float"),
        pytest.param([2e-200, 1e-200], "ab", 1, "b", id="squares below the smallest float"),
        pytest.param([0.1 + 0.2, -0.3], "ab", 1, "ab", id="a tie that rounding split"),
        pytest.param([1.0000001, 1], "ab", 1, "b", id="close but no tie"),
        pytest.param([1, 2, 3, 4, 5], "abccd", 2, "abc", id="k may grow"),
        pytest.param([1, 2, 3, 4, 5, 6], "cabbaa", 5, "abc", id="k may shrink"),
        pytest.param([1, 2, 3, 4], "abac", 2, "ab", id="a draw is not open to all"),
    ],
)
def test_the_valid_labels(points, labels, k, valid):
    assert valid_labels([[x] for x in points], labels, [0], k) == set(valid)


def test_every_check_keeps_problems_and_even_ties_rule_labels_out():
    for each in checks(Choices()):
        assert sum(len(problem.rankings) for problem in problems(each, 0, Choices())) >= 3, (
            each.name
        )
    ties = [
        p
        for each in checks(Choices())
        if each.name in ("ties", "draws")
        for p in problems(each, 0, Choices())
    ]
    sizes = [
        len(valid_labels(call.points, call.labels, query, call.k)) < len(set(call.labels))
        for call, _ in ties
        for query in call.new_points
    ]
    assert sum(sizes) > len(sizes) / 2


def test_ordinary_problems_have_no_more_classes_than_a_limit_is_looked_for_in():
    ordinary = [each for each in checks(Choices()) if not each.is_extreme]
    calls = [problem.call for each in ordinary for problem in problems(each, 0, Choices())]
    assert max(len(set(call.labels)) for call in calls) == MANY_CLASSES


def test_the_checker_imports_nothing_of_knnrefs_knn():
    folder = Path(knnref.check.__file__).parent
    outside = {
        node.module
        for path in folder.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.ImportFrom)
        if node.level > len(path.relative_to(folder).parts) or "knnref" in (node.module or "")
    }
    assert outside == {"display", "errors"}


@given(
    st.lists(st.tuples(st.sampled_from([0, 1.5, "", "x" * 60 + "'", [0] * 6]), st.integers(1, 7)))
)
def test_a_value_written_short_reads_back_the_same(runs):
    value = [item for item, count in runs for _ in range(count)]
    assert eval(literal(value)) == value
