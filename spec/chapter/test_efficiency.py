"""Computational efficiency. Where does kNN spend its time?

The chapter's answer: in predicting, not in training.

M14 holds. Count the distances: none to fit n rows, and then n for each of the m new rows. Nothing
is saved from one prediction to the next. Flashcard 5 shows how an index lowers the n.
"""

from hypothesis import example, given
from hypothesis import strategies as st

from knnref import KNeighborsClassifier, predict

from ..kit.claims import HOLDS, claim, declare
from ..kit.evidence import show
from ..kit.families import Counting
from ..kit.strategies import Problem, on_a_line, problems

declare("M14", "The cost lies in prediction", HOLDS, [predict, KNeighborsClassifier.predict])


@claim("M14")
@given(problems(), st.integers(1, 5))
@example(Problem(on_a_line(range(100)), ["ash", "elm"] * 50, (0,), k=3), 20)
def test_fitting_costs_no_distances_and_m_predictions_cost_n_times_m(problem, m):
    points, labels, query, k = problem
    new_points = [tuple(x + step for x in query) for step in range(m)]
    distance = Counting()
    model = KNeighborsClassifier(k, metric=distance, algorithm="textbook").fit(points, labels)
    to_fit = distance.calls
    model.predict(new_points)
    show(f"Distances with n = {len(points)} and m = {m}: {to_fit} to fit, {distance.calls} in all.")
    assert (to_fit, distance.calls) == (0, len(points) * m)

    distance = Counting()
    predict(points, labels, new_points, k, distance)
    assert distance.calls == len(points) * m
