"""`similar` finds a row's neighbours, and says where they differ."""

import pytest

from knnref import datasets
from knnref.tables import read_table
from knnref.workflow import Options, fit, match, similar

DIFFERENCES = {
    "euclidean": (11**0.5, {"x": 3, "colour": 2**0.5}),
    "manhattan": (5, {"x": 3, "colour": 2}),
    "chebyshev": (3, {"x": 3, "colour": 1}),
    "hamming": (2, {"x": 1, "colour": 1}),
    "gower": (1.3 / 3, {"colour": 1, "x": 0.3}),
}


@pytest.mark.parametrize("metric", DIFFERENCES)
def test_differences_are_measured_by_the_metric(table, metric):
    data = table("name,x,colour,y", "a,0,red,7", "b,3,blue,7", "c,10,blue,8")
    [near] = similar(data, "a", Options(k=1, metric=metric, scale="none")).neighbors
    assert (near.name, near.distance) == ("b", pytest.approx(DIFFERENCES[metric][0]))
    assert near.differences == pytest.approx(DIFFERENCES[metric][1])


def test_whiskies_are_compared_by_jaccard_whether_a_zero_is_written_or_blank(table):
    blanks = table(*datasets.text_of_table("whisky").replace(",0", ",").splitlines())
    for data in read_table("whisky"), blanks:
        found = similar(data, "bunnahabhain").neighbors
        assert [near.distance for near in found] == pytest.approx([9 / 14, 11 / 17] + [2 / 3] * 3)


def test_a_twin_is_not_dropped(table):
    data = table("x,y", "1,5", "1,5", "9,2")
    assert [near.line for near in similar(data, "3").neighbors] == [2, 4]


def test_one_table_is_matched_against_another_or_against_its_model(table):
    shop = table(
        "sku,title,price",
        "A1,Acme steel kettle K20,30",
        "B2,Acme toaster T4 red,31",
        "C3,Blue bath towel,9",
    )
    new = table("title,price", "toaster acme T-4,", "KETTLE k20 (steel),95")
    options = Options(id="sku", text=["title"])
    for data, given in (shop, options._replace(k=1)), (fit(shop, None, options), Options(k=1)):
        assert [[n.name for n in row.neighbors] for row in match(data, new, given)] == [
            ["B2"],
            ["A1"],
        ]


def test_names_beside_many_columns_only_name_the_rows(table):
    rows = [
        (f"{a}nn {b}ee", n, n % 2, n % 3) for n, (a, b) in enumerate(zip("ABCDEFGHI", "JKLMNOPQR"))
    ]
    assert list(similar(table("name,x,y,z", *rows), "Ann Jee").values) == ["x", "y", "z"]
    assert list(similar(table("name,x", *[r[:2] for r in rows]), "Ann Jee").values) == ["name", "x"]
