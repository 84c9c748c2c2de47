"""The pictures, read back from their SVG the way a viewer reads them: by axes and legend."""

import math
import re
from random import Random
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from knnref import InputError, KNeighborsClassifier, KNeighborsRegressor, Preprocessor, euclidean
from knnref.plots import decision_regions, error_curve, regions
from knnref.plots.axes import around
from knnref.plots.paints import RAMP

X = [(0, 0), (1, 900), (2, 100), (8, 1000), (10, 200)]
Y = ["west", "west", "west", "east", "east"]
ELEMENTS = {"svg", "title", "rect", "g", "path", "text", "circle", "polyline"}


@pytest.fixture(autouse=True)
def coarse_grid(monkeypatch):
    monkeypatch.setattr(regions, "FINEST", 26)


def parsed(picture):
    root = ElementTree.fromstring(picture.encode("ascii"))
    for element in root.iter():
        element.tag = element.tag.removeprefix("{http://www.w3.org/2000/svg}")
    return root


def words(picture):
    return [element.text for element in parsed(picture).iter("text")]


def classes(rows=X, labels=Y, ks=(1,), model=None, **options):
    return decision_regions(model or KNeighborsClassifier(), rows, labels, ks, **options)


class Panel:
    """One panel. Its scale is worked out from the tick marks and their labels alone."""

    def __init__(self, picture, k):
        root = parsed(picture)
        (self.group,) = [g for g in root if any(t.text.split()[:3] == ["k", "=", str(k)]
                                                for t in g.findall("text"))]  # fmt: skip
        keys = [g for g in root.findall("g/g") if g.find("text") is not None]
        self.legend = {}
        for key in keys:
            swatch = key.find("rect")
            fill = key.find(".//path").get("stroke") if swatch is None else swatch.get("fill")
            self.legend[fill] = key.find("text").text
        *self.marks, frame = self.group.findall("path")
        labels = iter(self.group.findall("text"))
        self.ticks = [
            [(float(at), float(next(labels).text)) for at in re.findall(pattern, frame.get("d"))]
            for pattern in [r"M([\d.]+) \d+v4", r"M0 ([\d.]+)h-4"]
        ]

    def value(self, *pixel):
        return tuple(
            low + (at - start) / (end - start) * (high - low)
            for at, ((start, low), *_, (end, high)) in zip(pixel, self.ticks)
        )

    def cells(self):
        """What the legend calls each cell, or else its colour, by the point in its middle."""
        grid = self.group.find("g")
        scale = float(grid.get("transform")[6:-1])
        return {
            self.value((x + 0.5) * scale, float(y) * scale): self.legend.get(colour, colour)
            for colour, strokes in [(path.get("stroke"), path.get("d")) for path in grid]
            for start, y, length in re.findall(r"M(\d+) ([\d.]+)h(\d+)", strokes)
            for x in range(int(start), int(start) + int(length))
        }

    def markers(self):
        places = [re.findall(r"M(\d+) (\d+)", path.get("d")) for path in self.marks]
        return [[self.value(int(x), int(y)) for x, y in group] for group in places]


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
    assert "601 of 5,000 rows are shown; all vote." in words(picture)
    assert len(Panel(picture, 5000).markers()[-1]) == 1
    assert len(picture) < 30_000


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.text(st.characters() | st.sampled_from("<>&\"'\0\ud800\uffff\n")))
def test_any_label_gives_well_formed_xml_with_nothing_to_clash_on_a_page(label):
    for picture in [
        classes(X, [label, *Y[1:]], [5], names=(label, label), target=label),
        error_curve([1], [0], [1], measure=label),
    ]:
        for element in parsed(picture).iter():
            assert element.tag in ELEMENTS
            assert not {"id", "class", "style"} & set(element.attrib)


def test_markup_stays_text_and_a_long_label_keeps_both_ends():
    shown = words(classes(X, ["<b>&amp;é"] * 3 + ["start" + "x" * 10**5 + "end"] * 2))
    assert "<b>&amp;é" in shown
    assert any(re.fullmatch("startx{,20}…x{,20}end", text) for text in shown)


def test_a_picture_has_its_own_ground_and_shows_in_a_notebook():
    picture = classes()
    root = parsed(picture)
    ground = {"width": root.get("width"), "height": root.get("height"), "fill": "#fff"}
    assert root.find("rect").attrib == ground
    assert picture._repr_svg_() == picture == classes()


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.floats(-1e300, 1e300), st.floats(-1e300, 1e300), st.floats(0, 1e-9))
def test_every_axis_has_ticks_whose_labels_are_their_values(low, high, sliver):
    for values in [(low, high), (low, low * (1 - sliver))]:
        axis = around(values, 260, "x")
        assert 1 <= len(axis.ticks()) <= 8
        for place, label in axis.ticks():
            assert 0 <= place <= 260
            assert axis.place(float(label)) == place


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"rows": [(1, 2, 3)] * 5}, "3 columns, but a plane has 2"),
        ({"rows": [(1, "red")] * 5}, "column 1 holds no numbers"),
        ({"rows": [(None, 1)] * 5}, "column 0 holds no numbers"),
        ({"rows": [*X[:4], (1, None)]}, "row 4, column 1 is None, which is a gap"),
        ({"rows": [*X[:4], (1, -1e308)]}, "column 1 reaches 1e.308"),
        ({"rows": []}, "no rows"),
        ({"labels": Y[1:]}, "5 rows but 4 labels"),
        ({"ks": [6]}, "k is 6, but there are only n = 5"),
        ({"ks": []}, "got 0 values of k"),
        ({"ks": [1] * 13}, "from 1 to 12"),
        ({"names": ["x"]}, "two names"),
        ({"model": "knn"}, "cannot draw 'knn'"),
        ({"model": KNeighborsClassifier(metric="hamming")}, "no regions in a plane"),
        ({"model": KNeighborsClassifier(weights=lambda d: d < 1)}, "at the point .* weight 0"),
        ({"preprocessor": Preprocessor(categorical=[0])}, "categorical column"),
    ],
)
def test_regions_refuse_what_they_cannot_draw(arguments, message):
    with pytest.raises(InputError, match=message):
        classes(**arguments)


def test_too_many_weighted_voters_are_refused_before_any_search():
    rows = [(i, 0) for i in range(25_001)]
    with pytest.raises(InputError, match="at most 25,000 voters"):
        classes(rows, [0] * len(rows), [1, len(rows)], KNeighborsClassifier(weights="distance"))


def curves(picture):
    lines = parsed(picture).findall("g/polyline")
    return [[tuple(map(float, at.split(","))) for at in p.get("points").split()] for p in lines]


def test_the_curves_run_in_order_of_k_and_the_smallest_best_k_is_named():
    picture = error_curve([5, 1, 3], [20, 0, 10], [25, 40, 25], measure="RMSE")
    training, validation = curves(picture)
    (x1, zero), (x3, ten), (x5, _) = training
    assert x3 - x1 == pytest.approx(x5 - x3, abs=0.2)
    assert x1 < x3 and ten < zero
    heights = [10 * (zero - y) / (zero - ten) for _, y in training + validation]
    assert heights == pytest.approx([0, 10, 20, 40, 25, 25], abs=0.1)
    assert {"RMSE", "training", "validation", "lowest: 25 at k = 3"} <= set(words(picture))
    assert "1.5" not in words(picture)


def test_a_wide_range_of_k_is_spread_on_a_log_scale():
    picture = error_curve([1, 10, 100], [0, 0, 0], [0, 0, 0])
    (first, _), (middle, _), (last, _) = curves(picture)[0]
    assert middle - first == pytest.approx(last - middle, abs=0.2)
    assert "k (log scale)" in words(picture)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (([], [], []), "ks is empty"),
        (([1, 1], [0, 0], [0, 0]), "repeats"),
        (([0], [0], [0]), "k is 0"),
        (([1, 2], [0], [0, 0]), "2 ks but 1 training errors"),
        (([1], [0], [math.nan]), "the validation error at k = 1 is nan"),
    ],
)
def test_the_curve_refuses_what_it_cannot_draw(arguments, message):
    with pytest.raises(InputError, match=message):
        error_curve(*arguments)


def test_an_error_the_size_of_a_house_price_is_written_out():
    assert "lowest: 68571 at k = 1" in words(error_curve([1], [0], [68571.2]))
