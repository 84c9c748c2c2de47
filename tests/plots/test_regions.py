"""Decision regions."""

import math
import re
from random import Random

import pytest

from knnref import InputError, KNeighborsClassifier, KNeighborsRegressor, Preprocessor, euclidean
from knnref.plots import decision_regions
from knnref.plots.paints import RAMP

from .viewer import Panel, X, Y, classes, words


@pytest.mark.parametrize("scale", ["none", "range"])
@pytest.mark.parametrize(("k", "weights"), [(1, "uniform"), (3, "uniform"), (5, "inverse_square")])
def test_each_cell_shows_the_prediction_at_that_point_in_original_units(k, weights, scale):
    model, steps = KNeighborsClassifier(k, weights=weights), Preprocessor(scale)
    cells = Panel(classes(ks=[2, k], model=model, preprocessor=steps), k).cells()
    model.fit(steps.fit_transform(X), Y)
    wrong = sum(map(str.__ne__, model.predict(steps.transform(list(cells))), cells.values()))
    assert len(cells) == 26 * 26
    assert wrong <= 2  # Ticks are placed to a tenth of a pixel, and a border may be nearer.


def test_each_row_is_marked_where_it_lies_and_each_class_has_its_own_shape():
    panel = Panel(classes(), 1)
    west, east = panel.markers()
    for (x, y), row in zip(west + east, X):
        assert (x, y) == (pytest.approx(row[0], abs=0.03), pytest.approx(row[1], abs=3))
    assert (len(west), len(east)) == (3, 2)
    assert len({re.search("m[^M]*", path.get("d"))[0] for path in panel.marks}) == 2


def test_a_drawn_vote_is_shown_as_a_draw_and_only_there():
    cells = Panel(classes([(0, 0), (1, 0), (9, 1), (10, 1)], "aabb", [2]), 2).cells()
    assert {name for (x, _), name in cells.items() if x < 4} == {"a"}
    assert {name for (x, _), name in cells.items() if 4.7 < x < 5.3} == {"drawn vote"}
    assert {name for (x, _), name in cells.items() if x > 6} == {"b"}
    assert "drawn vote" not in words(classes(ks=[1, 3]))


def test_all_rows_vote_from_one_search():
    calls = []

    def counted(a, b):
        calls.append(b)
        return euclidean(a, b)

    picture = classes(ks=[5], model=KNeighborsClassifier(metric=counted))
    assert set(Panel(picture, 5).cells().values()) == {"west"}
    assert len(calls) == len(X)
    assert set(Panel(classes(X[1:], Y[1:], [4]), 4).cells().values()) == {"drawn vote"}


def test_a_regressor_runs_from_one_end_of_the_ramp_to_the_other():
    picture = decision_regions(
        KNeighborsRegressor(), [(0, 0), (5, 1), (9, 0)], [100, 145, 200], [1]
    )
    cells = Panel(picture, 1).cells()
    assert list(dict.fromkeys(cells[at] for at in sorted(cells))) == [RAMP[0], RAMP[4], RAMP[9]]
    assert {"100", "200"} <= set(words(picture))


def test_the_model_and_the_preprocessor_are_left_alone():
    model, steps = KNeighborsClassifier(2).fit([[1], [2]], "pq"), Preprocessor().fit([[0], [2]])
    classes(model=model, preprocessor=steps)
    assert (model.n_neighbors, model.classes_, steps.transform([[2]])) == (2, ["p", "q"], [(1.0,)])


def test_a_row_with_a_gap_is_counted_and_not_marked():
    picture = classes([*X, (None, 5), (3, math.nan)], [*Y, *Y[:2]], preprocessor=Preprocessor())
    assert "Not shown, for a gap: 2 of the rows." in words(picture)
    assert sum(map(len, Panel(picture, 1).markers())) == len(X)


@pytest.mark.parametrize("value", [0, 7, -1e-200, 1e200])
def test_a_constant_column_lies_across_the_middle(value):
    panel = Panel(classes([(x, value) for x, _ in X], preprocessor=Preprocessor()), 1)
    assert set(panel.cells().values()) == {"west", "east"}
    assert {y for path in panel.marks for y in re.findall(r"M\d+ (\d+)", path.get("d"))} == {"130"}


def test_the_rarest_of_many_classes_share_one_key():
    labels = [*"abcdefghijklmnopqrstuvwxyz", *"rstuvwxyz"]
    legend = Panel(classes([(i, i % 5) for i in range(35)], labels), 1).legend
    assert list(legend.values()) == [*"rstuvwxyz", "17 other classes"]


def test_many_rows_are_sampled_into_a_small_file_that_keeps_a_rare_class():
    random = Random(0)
    rows = [(random.random(), random.random()) for _ in range(5000)]
    picture = classes(rows, ["rare"] + ["common"] * 4999, [5000])
    assert "601 of 5,000 rows are shown; all vote." in " ".join(words(picture))
    assert len(Panel(picture, 5000).markers()[-1]) == 1
    assert len(picture) < 30_000


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        pytest.param({"rows": [(1, 2, 3)] * 5}, "3 columns, but a plane has 2", id="three columns"),
        pytest.param({"rows": [(1, "red")] * 5}, "column 1 holds no numbers", id="text"),
        pytest.param({"rows": [(None, 1)] * 5}, "column 0 holds no numbers", id="only gaps"),
        pytest.param(
            {"rows": [*X[:4], (1, None)]}, "row 4, column 1 is None, which is a gap", id="one gap"
        ),
        pytest.param({"rows": [*X[:4], (1, -1e308)]}, "column 1 reaches 1e.308", id="too large"),
        pytest.param({"rows": []}, "no rows", id="no rows"),
        pytest.param({"labels": Y[1:]}, "5 rows but 4 labels", id="too few labels"),
        pytest.param({"ks": [6]}, "k is 6, but there are only n = 5", id="k above n"),
        pytest.param({"ks": []}, "got 0 values of k", id="no k"),
        pytest.param({"ks": [1] * 13}, "from 1 to 12", id="too many ks"),
        pytest.param({"names": ["x"]}, "two names", id="one name"),
        pytest.param({"model": "knn"}, "cannot draw 'knn'", id="no model"),
        pytest.param(
            {"model": KNeighborsClassifier(metric="hamming")}, "no regions in a plane", id="hamming"
        ),
        pytest.param(
            {"model": KNeighborsClassifier(weights=lambda d: d < 1)},
            "at the point .* weight 0",
            id="no weight",
        ),
        pytest.param(
            {"preprocessor": Preprocessor(categorical=[0])}, "categorical column", id="categorical"
        ),
    ],
)
def test_regions_refuse_what_they_cannot_draw(arguments, message):
    with pytest.raises(InputError, match=message):
        classes(**arguments)


def test_too_many_weighted_voters_are_refused_before_any_search():
    rows = [(i, 0) for i in range(25_001)]
    with pytest.raises(InputError, match="at most 25,000 voters"):
        classes(rows, [0] * len(rows), [1, len(rows)], KNeighborsClassifier(weights="distance"))
