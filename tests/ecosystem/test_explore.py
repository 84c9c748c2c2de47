"""The page of `knnref explore`, in Chromium, used as a person would use it."""

import csv
import os
import re

import pytest

import knnref
from knnref.cli import main
from knnref.plots import page
from knnref.tables import read_table
from knnref.workflow import Options, evaluate

from .chromium import PROGRAM, chromium

COLUMNS = ["bill_length_mm", "body_mass_g"]
PHONE = {"width": 320, "height": 640}


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    if not PROGRAM:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("chromium is not on the PATH")
    with chromium(tmp_path_factory.mktemp("profile")) as tab:
        yield tab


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
    browser.run("0")
    assert len(browser.heard("Network.requestWillBeSent")) == 1
    assert browser.heard("Runtime.exceptionThrown", "Log.entryAdded") == []


def each(tab, selector, value="e.textContent"):
    return tab.run(f"[...document.querySelectorAll({selector!r})].map((e) => {value})")


def shown(tab, *ids):
    return [each(tab, f"#{name}")[0] for name in ids]


def on_screen(tab, x, y):
    """Where a pixel of the plane lies in the window."""
    matrix = 'document.getElementById("layers").getScreenCTM()'
    return tab.run(f"(({{x, y}}) => [x, y])(new DOMPoint({x}, {y}).matrixTransform({matrix}))")


def test_the_penguins_take_under_three_megabytes(penguins):
    assert penguins.stat().st_size < 3_000_000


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
        where, verb, answer = shown(tab, "where", "verb", "answer")
        assert list(map(float, where.split(","))) == pytest.approx(point, rel=0.001)
        assert answer == reasons.prediction
        shares = [100 * reasons.probabilities.get(name.strip(), 0) for name in fills]
        assert [int(s[:-1]) for s in each(tab, ".share")] == pytest.approx(shares, abs=0.51)

        inside = f"e.isPointInStroke(new DOMPoint({column + 0.5}, {line + 0.5}))"
        paints = each(tab, "#regions [shape-rendering]", f"{inside} && e.getAttribute('stroke')")
        (paint,) = filter(None, paints)
        drawn = shares.count(max(shares)) > 1
        assert ("draw" in verb) == drawn
        assert [name.strip() for name in fills if fills[name] == paint] == [answer] * (not drawn)

        lines = "".join(each(tab, "#lines path", "e.getAttribute('d')"))
        voters = [[float(voter.values[name]) for name in COLUMNS] for voter in reasons.voters]
        assert set(re.findall(r"L(\d+),(\d+)", lines)) == {
            (f"{(x - left) / width * page.SIZE:.0f}", f"{(1 - (y - low) / height) * page.SIZE:.0f}")
            for x, y in voters
        }
        answers.add(answer)
    assert len(answers) == 3


def test_the_keyboard_reaches_everything(visit, penguins):
    tab, read = visit(penguins), "[...new FormData(document.forms[0]).values()]"
    (before,), (regions,) = shown(tab, "where"), each(tab, "#regions", "e.innerHTML")
    tab.press("Tab", "ArrowRight", "ArrowUp")
    (after,) = shown(tab, "where")
    assert all(float(a) > float(b) for a, b in zip(after.split(","), before.split(",")))
    tab.press(*["ArrowUp"] * page.SIDE)
    assert shown(tab, "answer") == ["Gentoo"]
    tab.press("Tab", "End", *["Tab", "ArrowRight"] * 3)
    assert shown(tab, "kShown") == ["25"]
    assert tab.run(read) == ["manhattan", "inverse_square", "none"]
    assert each(tab, "#regions", "e.innerHTML") != [regions]


def test_it_fits_a_phone_and_answers_a_tap(visit, penguins):
    tab = visit(penguins, **PHONE)
    assert tab.run("document.documentElement.scrollWidth") == PHONE["width"]
    tab.tap(*on_screen(tab, 30, page.SIZE - 30))
    assert shown(tab, "answer") == ["Adelie"]
    tab.tap(*on_screen(tab, page.SIZE - 30, 30))
    assert shown(tab, "answer") == ["Gentoo"]


@pytest.mark.parametrize("target", ["class", "quantity"])
def test_names_and_labels_stay_text(visit, tmp_path, monkeypatch, target):
    monkeypatch.setattr(page, "SIDE", 6)
    label, name = "</script><img src=x>$x é", "<img src=y>&amp;$y"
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
