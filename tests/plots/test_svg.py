"""A picture as a file: users' words stay text, and it can share a page."""

import re

from hypothesis import given, settings
from hypothesis import strategies as st

from knnref.plots import error_curve
from knnref.plots.svg import shortened, told_apart

from .viewer import X, Y, classes, parsed, words

ELEMENTS = {"svg", "title", "rect", "g", "path", "text", "circle", "polyline"}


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


def test_a_saved_picture_is_its_text(tmp_path):
    classes().save(tmp_path / "picture.svg")
    assert (tmp_path / "picture.svg").read_bytes().decode("ascii") == classes()


def test_long_labels_are_told_apart():
    same = "a long answer to a long question"
    labels = [f"{same} {word} {same}" for word in ("yes", "no")]
    labels += [f"{'x' * 50}{n}{'x' * 50}" for n in range(2)]
    names = told_apart(labels, 200)
    assert [name[:4] for name in names[:2]] == ["…yes", "…no "]
    assert len(set(names)) == 4


def test_the_spaces_and_joiners_of_ordinary_writing_stay_as_they_are():
    label = "Très\xa0bien\u202f! می\u200cخواهم\u3000"
    assert shortened(label, 1000) == label
    assert shortened("a\u202eb", 1000) == r"a\u202eb"
