"""An explanation shows the vote that `predict` held."""

import knnref
from knnref import KNeighborsClassifier, KNeighborsRegressor
from knnref.estimators.explanation import explain


def test_an_explanation_prints_its_tie_and_its_draw():
    model = KNeighborsClassifier(2).fit([[0], [2], [-2], [9]], ["pear", "fig", "fig", "fig"])
    assert str(model.explain([0])).splitlines() == [
        "row  distance  label  weight  share",
        "  0         0  pear        1  50.0%",
        "  1         2  fig       0.5  25.0%",
        "  2         2  fig       0.5  25.0%",
        "Scores: fig 1 (50.0%), pear 1 (50.0%)",
        "Tie: 2 rows tie for the last place, and each has 1/2 of a vote.",
        "Draw: fig and pear score the same; pear has the nearest voter.",
        "Prediction: pear",
    ]
    first = model.set_params(ties="first").explain([0])
    assert [voter.row for voter in first.voters] == [0, 1]
    assert "the earliest in the data got in" in str(first)
    assert isinstance(first, knnref.Explanation)


def test_an_explanation_escapes_its_labels():
    assert "\x1b" not in str(KNeighborsClassifier(1).fit([[0]], ["\x1b[2J"]).explain([0]))


def test_a_regression_is_explained_by_its_shares():
    why = KNeighborsRegressor(2, weights="distance").fit([[1], [4]], [10, 60]).explain([0])
    assert [(v.label, v.weight, v.share) for v in why.voters] == [(10, 1, 0.8), (60, 0.25, 0.2)]
    assert (why.prediction, why.scores, why.tie, why.draw) == (20, {}, None, ())


def test_sample_weights_show_in_each_voter():
    model = KNeighborsClassifier(2).fit([[0], [1], [-1]], "abc", sample_weight=[1, 4, 2])
    why = model.explain([0])
    assert [(v.weight, v.share) for v in why.voters] == [(1, 0.25), (2, 0.5), (1, 0.25)]
    assert why.scores == {"b": 2, "a": 1, "c": 1}


def test_a_huge_tie_can_be_cut_short():
    model = KNeighborsClassifier(5).fit([[0]] * 1000, "abbb" * 250)
    why = explain(model.knn_, (0.0,), most=3)
    assert [(voter.row, voter.share) for voter in why.voters] == [
        (0, 0.001),
        (1, 0.001),
        (2, 0.001),
    ]
    assert why.notes() == [
        "Tie: 1000 rows tie for the last 5 places, and each has 5/1000 of a vote."
    ]
