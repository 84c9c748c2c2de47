"""The spec's drawn problems can tell a right kNN from a wrong one. `pytest -s` prints how often."""

from statistics import fmean

from hypothesis import given, settings

from knnref.check import valid_labels
from spec.kit.oracles import rows_within_kth_distance
from spec.kit.strategies import problems


def test_most_problems_are_decisive_and_some_are_large():
    drawn = []
    settings(max_examples=1000)(given(problems())(lambda problem: drawn.append(problem)))()
    counts = [(len(valid_labels(*problem)), len(set(problem.labels))) for problem in drawn]
    decisive = fmean(valid == 1 < classes for valid, classes in counts)
    open_to_any = fmean(valid == classes for valid, classes in counts)
    print(f"{decisive:.0%} are decisive, and {open_to_any:.0%} accept any of their labels")
    assert decisive > 0.7 and open_to_any < 0.2
    assert max(len(problem.query) for problem in drawn) > 50
    assert max(problem.k for problem in drawn) > 100
    assert max(classes for _, classes in counts) > 20
    assert {type(problem.query[0]) for problem in drawn} == {int, float}
    assert {type(problem.labels[0]) for problem in drawn} == {str, int, float}


@given(problems(tied=True))
def test_a_tied_problem_has_more_rows_than_places(problem):
    assert len(rows_within_kth_distance(problem.points, problem.query, problem.k)) > problem.k
