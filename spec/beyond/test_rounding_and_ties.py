"""Rounding and ties. 5.1 and 5.3 are equally far from 5.2. Does a computer agree?

It does not. Floats cannot hold tenths exactly, and one of the two distances comes out a little
shorter. Measuring in centimetres or in millimetres can then change who votes.

X5 holds if ties are shared, as the estimators do by default. Distances that differ by no more than
rounding explains count as one, so a change of unit or origin changes no share of the vote. A real
difference, even in the tenth digit, still decides. The textbook's `predict`, `kneighbors` and
`ties="first"` take the floats as they are.
"""

from hypothesis import given
from hypothesis import strategies as st

from knnref import KNeighborsClassifier, euclidean, predict

from ..kit.claims import HOLDS_IF, claim, counterexample, declare
from ..kit.evidence import show
from ..kit.oracles import about
from ..kit.strategies import on_a_line, problems

declare("X5", "Rounding never hides a tie", HOLDS_IF, [KNeighborsClassifier], "ties are shared")


@claim("X5")
@given(
    problems(most=8, tied=True),
    st.sampled_from([0.1, 1 / 3, 2.54]),
    st.sampled_from([0, 5.2, -17.78]),
)
def test_a_change_of_unit_and_origin_changes_no_answer(problem, unit, origin):
    points, labels, query, k = problem
    exact = KNeighborsClassifier(k).fit(points, labels).explain(query)
    query, *points = [[origin + x * unit for x in point] for point in [query, *points]]
    rounded = KNeighborsClassifier(k).fit(points, labels).explain(query)
    assert rounded.scores == about(exact.scores)
    assert rounded.prediction == exact.prediction


@claim("X5")
@given(st.floats(-100, 100), st.floats(1, 100))
def test_a_difference_in_the_tenth_digit_is_no_tie(query, gap):
    points = on_a_line([query - gap * (1 + 1e-10), query + gap])
    model = KNeighborsClassifier(1).fit(points, ["farther", "nearer"])
    assert model.explain([query]).scores == {"nearer": 1}


@counterexample("X5")
def test_in_the_textbook_rounding_decides():
    labels = ["below", "above"]
    in_mm = predict(on_a_line([51, 53]), labels, [(52,)], k=1)
    in_cm = predict(on_a_line([5.1, 5.3]), labels, [(5.2,)], k=1)
    show("From 5.2:", {f"to {x}": [repr(euclidean([5.2], [x]))] for x in (5.1, 5.3)})
    assert (in_mm, in_cm) == (["below"], ["above"])
