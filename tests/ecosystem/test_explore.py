"""The page of `knnref explore`, in three browsers, used as a person would use it."""

import csv
import os
import re
import shutil

import pytest

import knnref
from knnref.cli import main
from knnref.plots import page
from knnref.tables import read_table
from knnref.workflow import Options, evaluate

from .chromium import PROGRAM, Tab, chromium
from .webdriver import firefox, webkit

COLUMNS = ["bill_length_mm", "body_mass_g"]
PHONE = {"width": 320, "height": 640}
BROWSERS = {
    "chromium": (chromium, [PROGRAM or "chromium"]),
    "firefox": (firefox, ["firefox-esr"]),
    "webkit": (webkit, ["WebKitWebDriver", "Xvfb"]),
}


@pytest.fixture(scope="module", params=BROWSERS)
def browser(request, tmp_path_factory):
    start, programs = BROWSERS[request.param]
    if not all(map(shutil.which, programs)):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{programs} must be on the PATH")
    with start(tmp_path_factory.mktemp("profile")) as tab:
        yield tab


# Chromium alone can play a phone, and force colours.
in_chromium = pytest.mark.parametrize("browser", ["chromium"], indirect=True)


@pytest.fixture(scope="module")
def penguins(tmp_path_factory):
    path = tmp_path_factory.mktemp("page") / "penguins.html"
    assert (
        main(["explore", "penguins", "--target=species", "--columns", *COLUMNS, f"-o{path}"]) == 0
    )
    return path


@pytest.fixture
def visit(browser):
    """Opens a page. By the end of the test, it must have fetched nothing and broken nothing."""

    def visit(path, **screen):
        browser.open(path, **screen)
        browser.run("""(async () => {
            for (let wait = 0; !document.getElementById("answer").textContent; wait++) {
                if (wait > 1000) throw Error("the page shows no answer");
                await new Promise((go) => setTimeout(go, 20));
            }
        })()""")
        return browser

    yield visit
    if isinstance(browser, Tab):  # The others keep no log that a test can read.
        browser.run("0")
        assert len(browser.heard("Network.requestWillBeSent")) == 1
        assert browser.heard("Runtime.exceptionThrown", "Log.entryAdded") == []


def each(tab, selector, value="e.textContent"):
    return tab.run(f"[...document.querySelectorAll({selector!r})].map((e) => {value})")


def shown(tab, *ids):
    return [each(tab, f"#{name}")[0] for name in ids]


def box(tab, selector):
    return each(tab, selector, "e.getBoundingClientRect().toJSON()")[0]


def on_screen(tab, x, y):
    """Where a pixel of the plane lies in the window."""
    frame = box(tab, "#frame")
    return frame["x"] + frame["width"] * x / page.SIZE, frame["y"] + frame["height"] * y / page.SIZE


def ends(tab, lines):
    """Where some lines end, from where they all start."""
    path = "".join(each(tab, lines, "e.getAttribute('d')"))
    return [(float(x), float(y)) for x, y in re.findall(r"L([^,]+),([^M]+)", path)]


def test_the_penguins_take_under_a_megabyte(penguins):
    assert penguins.stat().st_size < 1_000_000


@pytest.mark.parametrize(
    ("k", "metric", "weights", "scale"),
    [
        pytest.param(5, "euclidean", "uniform", "standard", id="as it opens"),
        pytest.param(25, "manhattan", "inverse_square", "standard", id="weighted"),
        pytest.param(2, "manhattan", "uniform", "none", id="unscaled, with draws"),
    ],
)
def test_it_shows_what_a_model_with_those_settings_says(visit, penguins, k, metric, weights, scale):
    tab = visit(penguins)
    for value in metric, weights, scale:
        each(tab, f"[value={value}]", "e.click()")
    each(tab, "#k", "e.focus()")
    tab.press("Home", *["ArrowRight"] * page.KS.index(k))

    table = read_table("penguins")
    table = table.take([row for row, cell in enumerate(table.cells(COLUMNS[0])) if cell != "NA"])
    settings = {"k": k, "metric": metric, "weights": weights, "scale": scale, "features": COLUMNS}
    model, scored = (
        knnref.learn(table, "species", **settings),
        evaluate(table, "species", Options(**settings)),
    )
    training = knnref.selection.accuracy(table.cells("species"), model.predict(table))
    errors = [f"{1 - training:.1%}", f"{scored.errors[k]:.1%}"]
    assert shown(tab, "kShown", "training", "validation") == [str(k), *errors]

    # Each axis holds its column, and a twentieth more at each end.
    columns = [list(map(float, table.cells(name))) for name in COLUMNS]
    (left, width), (low, height) = [
        (min(c) - (max(c) - min(c)) / 20, 1.1 * (max(c) - min(c))) for c in columns
    ]
    fills = dict(zip(each(tab, "#vote th"), each(tab, "#vote th g rect", "e.getAttribute('fill')")))
    answers = set()
    for column, line in [(10, 45), (25, 33), (30, 35), (33, 47), (40, 10), (59, 0)]:
        across, down = (column + 0.5) / page.SIDE, (line + 0.5) / page.SIDE
        tab.point(*on_screen(tab, across * page.SIZE, down * page.SIZE))
        point = left + across * width, low + (1 - down) * height
        reasons = model.explain(dict(zip(COLUMNS, point)))
        where, why, answer = shown(tab, "where", "draw", "answer")
        assert list(map(float, where.split(","))) == pytest.approx(point, rel=0.001)
        assert answer == reasons.prediction
        shares = [100 * reasons.probabilities.get(name.strip(), 0) for name in fills]
        assert [int(s[:-1]) for s in each(tab, ".share")] == pytest.approx(shares, abs=0.51)

        inside = f"e.isPointInStroke(new DOMPoint({column + 0.5}, {line + 0.5}))"
        paints = each(tab, "#regions [shape-rendering]", f"{inside} && e.getAttribute('stroke')")
        (paint,) = filter(None, paints)
        drawn = shares.count(max(shares)) > 1
        assert why.startswith(f"{answer} draws with") == drawn
        assert [name.strip() for name in fills if fills[name] == paint] == [answer] * (not drawn)

        voters = {tuple(float(voter.values[name]) for name in COLUMNS) for voter in reasons.voters}
        offsets = [((x - point[0]) / width, (point[1] - y) / height) for x, y in voters]
        drawn_to = [at / page.SIZE for end in sorted(ends(tab, "#voters .line")) for at in end]
        assert drawn_to == pytest.approx([at for end in sorted(offsets) for at in end], abs=1e-4)
        answers.add(answer)
    assert len(answers) == 3


def test_the_keyboard_reaches_everything(visit, penguins):
    tab, read = visit(penguins), "[...new FormData(document.forms[0]).values()]"
    (before,), (regions,) = shown(tab, "where"), each(tab, "#regions", "e.innerHTML")
    tab.press("Tab", "Tab", "ArrowRight", "ArrowUp")
    (after,) = shown(tab, "where")
    assert all(float(a) > float(b) for a, b in zip(after.split(","), before.split(",")))
    tab.press(*["ArrowUp"] * page.SIDE)
    assert shown(tab, "answer") == ["Gentoo"]
    tab.press("Tab", "End", *["Tab", "ArrowRight"] * 3)
    assert shown(tab, "kShown") == ["n = 342"]
    assert tab.run(read) == ["manhattan", "inverse_square", "none"]
    assert each(tab, "#regions", "e.innerHTML") != [regions]


def test_at_k_n_the_commonest_class_wins_everywhere(visit, penguins):
    tab = visit(penguins)
    each(tab, "#k", "e.focus()")
    tab.press("End")
    tab.point(*on_screen(tab, page.SIZE - 30, 30))
    assert shown(tab, "answer", "training") == ["Adelie", f"{1 - 151 / 342:.1%}"]
    assert each(tab, ".share") == ["44%", "20%", "36%"]
    assert len(each(tab, "#regions path")) == 1


def test_a_click_pins_the_point_until_it_is_let_go(visit, penguins):
    tab = visit(penguins)
    tab.click(*on_screen(tab, 33, 333))
    pinned = shown(tab, "where")
    tab.point(*on_screen(tab, 333, 33))
    each(tab, "#k", "e.focus()")
    tab.press("Home")
    assert shown(tab, "where", "answer", "kShown") == [*pinned, "Adelie", "1"]
    tab.press("Escape")
    tab.point(*on_screen(tab, 327, 39))
    assert shown(tab, "answer") == ["Gentoo"]


def test_inside_a_cluster_the_voters_lie_on_top_and_fill_the_close_up(visit, penguins):
    tab = visit(penguins)
    tab.point(*on_screen(tab, 93, 279))
    near, close = ends(tab, "#voters .line"), ends(tab, "#close .line")
    assert len(near) == len(close) == len(each(tab, "#voters .rings circle")) > 1
    assert max(abs(at) for end in near for at in end) < 15
    assert 40 < max(abs(at) for end in close for at in end) < 60
    assert each(tab, "#layers > :last-child", "e.id") == ["voters"]


def test_a_dashed_line_is_explained(visit, tmp_path, monkeypatch):
    monkeypatch.setattr(page, "SIDE", 6)
    (tmp_path / "t.csv").write_text("x,y,c\n1,1,a\n1,1,b\n1,1,c\n9,8,a\n8,9,b\n")
    assert main(["explore", str(tmp_path / "t.csv"), "--target=c", f"-o{tmp_path / 't.html'}"]) == 0
    tab = visit(tmp_path / "t.html")
    tab.point(*on_screen(tab, 30, 330))
    assert len(ends(tab, "#voters .tied")) == 1
    assert shown(tab, "kShown", "tie") == [
        "2",
        "Dashed lines lead to 3 rows that tie for the last 2 places, so each has 2/3 of a vote.",
    ]
    assert shown(tab, "stack")[0].startswith("The nearest mark stands for 3 rows, which are a")


@in_chromium
@pytest.mark.parametrize(("width", "height"), [(390, 720), (720, 390), (844, 340)])
def test_a_phone_shows_the_plane_the_slider_and_the_vote_together(visit, penguins, width, height):
    tab = visit(penguins, width=width, height=height)
    for part in "#plane", "#k", "#answer", "#close", "#bars":
        where = box(tab, part)
        assert 0 <= where["top"] < where["bottom"] <= height
        assert 0 <= where["left"] < where["right"] <= width
    assert box(tab, "#frame")["width"] > 240
    before, (x, y) = shown(tab, "where"), on_screen(tab, 60, 300)
    tab.tap(x, y, (x, y - 5), (x, y - 40), (x, y - 120))  # A scroll.
    assert shown(tab, "where") == before


@in_chromium
def test_forced_colours_keep_the_switches_and_the_bars(visit, penguins):
    tab, ground = visit(penguins, forced_colours="active"), "getComputedStyle(e).backgroundColor"
    assert set(each(tab, ":checked + span", ground)) == {"rgb(0, 0, 0)"}
    assert "rgb(0, 0, 0)" not in each(tab, ":not(:checked) + span", ground)
    assert len(set(each(tab, ".bar div", ground))) == 3


@in_chromium
def test_it_fits_a_phone_and_answers_a_tap(visit, penguins):
    tab = visit(penguins, **PHONE)
    assert tab.run("document.documentElement.scrollWidth") == PHONE["width"]
    tab.tap(*on_screen(tab, 30, page.SIZE - 30))
    assert shown(tab, "answer") == ["Adelie"]
    tab.tap(*on_screen(tab, page.SIZE - 30, 30))
    assert shown(tab, "answer") == ["Gentoo"]


@in_chromium
@pytest.mark.parametrize("target", ["class", "quantity"])
def test_names_and_labels_stay_text(visit, tmp_path, monkeypatch, target):
    monkeypatch.setattr(page, "SIDE", 6)
    label, name = "</script><img src=x>$x é\xa0!", "<img src=y>&amp;$y"
    rows = [(x, x * x % 7, label if x else "W" * 500, x / 4) for x in range(30)]
    with open(tmp_path / "t.csv", "w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([(name, "n" * 500, "class", "quantity"), *rows])
    flags = [f"--target={target}", "--columns", name, "n" * 500, f"-o{tmp_path / 't.html'}"]
    assert main(["explore", str(tmp_path / "t.csv"), *flags]) == 0
    tab = visit(tmp_path / "t.html", **PHONE)
    (answer,) = shown(tab, "answer")
    assert answer == label if target == "class" else 0 < float(answer) < 7.5
    assert (
        name in tab.run("document.title")
        and name in each(tab, "h1 b")
        and name in each(tab, "text")
    )
    assert each(tab, "img") == []
    assert tab.run("document.documentElement.scrollWidth") == PHONE["width"]
