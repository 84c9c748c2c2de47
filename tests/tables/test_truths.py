"""A truth value is the same however it is written, and a truly unseen category is reported."""

import pickle

import pytest

from knnref import learn
from knnref.tables import as_table, describe

SPELLINGS = [(False, True), ("no", "Yes"), ("N", "Y"), ("F", "T"), (0, 1), ("0.0", "1.0")]


@pytest.mark.parametrize("trained", SPELLINGS)
def test_truth_values_match_across_spellings(trained):
    model = learn({"member": trained, "y": ["out", "in"]}, "y", k=1)
    schema = describe(as_table({"x": [1, 2], "y": trained}), "y")[0]
    for asked in SPELLINGS:
        for each in model, pickle.loads(pickle.dumps(model)):
            assert each.predict({"member": asked}) == ["out", "in"]
        assert schema.answers(as_table({"y": asked})) == list(map(str, trained))


@pytest.mark.parametrize("trained, asked", [("mf", 0), ("nsey", "no"), (["no", "yes"], "maybe")])
def test_an_unseen_category_gives_a_warning_at_the_callers_line(trained, asked):
    model = learn({"x": [*trained] * 2, "y": [*trained] * 2}, "y", k=1)
    with pytest.warns(UserWarning, match=f"no training row has 'x' of '{asked}'") as caught:
        model.predict([{"x": asked}])
    assert [warning.filename for warning in caught] == [__file__]
