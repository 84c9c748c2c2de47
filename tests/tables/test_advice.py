"""A Python caller is told keywords, and the command line flags."""

import pytest

from knnref import InputError, learn
from knnref.tables.advice import as_keywords
from knnref.tables.table import shell_flag


@pytest.mark.parametrize(
    "flags, keywords",
    [
        (
            "pass --missing -999, or --numeric age if so",
            "pass missing='-999', or numeric='age' if so",
        ),
        ("pass --dates dmy or --dates mdy", "pass dates='dmy' or dates='mdy'"),
        ("a trend helps (--no-trend)", "a trend helps (trend=False)"),
        ("name it in --ignore or --categorical", "name it in ignore= or categorical="),
        (
            "--header names the header's line (--header 0)",
            "header= names the header's line (header=0)",
        ),
        ("chosen on held-out rows (-k, --weights)", "chosen on held-out rows (k=, weights=)"),
        (
            "'a --b' and \"it's --c\" are odd; see --task",
            "'a --b' and \"it's --c\" are odd; see task=",
        ),
    ],
)
def test_flags_become_keywords(flags, keywords):
    assert as_keywords(flags) == keywords


@pytest.mark.parametrize("value", ["-", "--", "-x", "a b", "it's", "n.a.", "a, b", "très", "or"])
def test_a_value_is_quoted_as_python_quotes_it(value):
    advice = f"pass {shell_flag('--missing', value)} if it marks a gap"
    assert as_keywords(advice) == f"pass missing={value!r} if it marks a gap"


def test_learn_and_its_model_advise_keywords_that_work():
    records = {"x": [1, 2, 3, "-"], "y": list("abab")}
    with pytest.raises(InputError, match="pass missing='-' if") as caught:
        learn(records, "y", k=1)
    assert "pass --missing - if" in caught.value.with_flags
    model = learn(records, "y", k=1, missing="-")
    assert "'y' has 2 classes (task=)" in model.notes
    with pytest.raises(InputError, match="pass missing='gone' if"):
        model.predict([{"x": "gone"}])
