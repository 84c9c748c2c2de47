"""The target says whether it holds classes or quantities."""

import pytest

from knnref.errors import InputError
from knnref.tables import Dialect, as_table, describe

from .cases import cases


def answers(labels, dialect=None, **choices):
    data = as_table({"x": [n / 2 for n in range(len(labels))], "label": labels}, dialect)
    return describe(data, "label", **choices)[2]


@cases(
    "labels, task, first",
    {
        "codes": (["007", "7", "12", "40"], None, "007"),
        "whole numbers that repeat": (["3", "4", "5"] * 2, None, "3"),
        "the same as regression": (["3", "4", "5"] * 2, "regression", 3.0),
        "whole numbers that differ": (["30", "41", "52", "77"], None, 30.0),
        "the same as classes": (["30", "41", "52", "77"], "classes", "30"),
        "fractions": (["0.5", "1.5", "2.5"] * 2, None, 0.5),
        "case and spacing": (["yes", "Yes", "Yes ", "No"], None, "Yes"),
        "a zero fraction": (["1.0", "1", "1", "0"], None, "1"),
        "prices": (["$30", "$41", "$52"] * 2, "regression", 30.0),
        "a full stop": (["b.", "B", "b", "C"], None, "B"),
        "levels": (["1", "2", "3", "4+", "none"] * 4, None, "1"),
        "the word None": (["None", "Some"], None, "None"),
        "NA among words": (["NA", "Adelie", "Gentoo"], None, None),
        "NA among R's truth values": (["NA", "TRUE", "FALSE"], None, None),
        "NA among letters": (["NA", "M", "F"], None, None),
    },
)
def test_the_first_answer(labels, task, first):
    assert answers(labels, task=task)[0] == first


@cases(
    "labels, message",
    {
        "words among prices": (
            [*(f"${n}" for n in range(10, 20)), "TBD", "sold"],
            "row 10, .*'TBD' is not a number",
        ),
        "one class and blanks": (["x", "", "x", ""], "is 'x' or empty in every row"),
        "too large": (["1", "2", "-1.7e308"], "row 2, .*is beyond 1e"),
        "too many classes": ([f"c{n}" for n in range(1001)], "1,001 classes"),
        "NA among regions": (["EU", "NA", "APAC"], "row 1, .*--missing NA .* --missing none"),
        "Na among elements": (["Cl", "Na", "K"], "row 1, .*--missing Na "),
    },
)
def test_a_target_that_would_give_nonsense_is_refused(labels, message):
    with pytest.raises(InputError, match=message):
        answers(labels)


def test_na_is_a_class_or_a_gap_as_the_caller_says():
    regions = ["NA", "EU", "APAC"]
    assert answers(regions, Dialect(missing=["none"])) == regions
    assert answers(regions, categorical=["label"]) == regions
    assert answers(regions, Dialect(missing=["NA"])) == [None, "EU", "APAC"]


def test_case_can_tell_classes_apart():
    assert answers(["a", "A", "A"]) == ["A"] * 3
    assert answers(["a", "A", "A"], Dialect(keep_case=True)) == ["a", "A", "A"]
