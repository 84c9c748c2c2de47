"""What `explore` puts in its page, against the textbook. tests/ecosystem opens it in a browser."""

import base64
import json
import re
import zlib
from fractions import Fraction
from itertools import product
from pathlib import Path
from random import Random
from statistics import pstdev

import pytest

from knnref import InputError
from knnref.cli import main
from knnref.core import Knn
from knnref.plots import page
from knnref.tables import as_table
from knnref.textbook import algorithm, distances, ties, votes
from knnref.workflow import Options, evaluate, exploring

SIDE = 6


@pytest.fixture(autouse=True)
def coarse_grid(monkeypatch):
    monkeypatch.setattr(page, "SIDE", SIDE)


def records(rows=36):
    """Three classes that overlap, on columns in very different units. Some rows are there twice."""
    draw = Random(0).random
    points = [(draw(), 1000 * draw()) for _ in range(rows)]
    return [
        {"mm": x, "noise": draw(), "g": y, "label": "abc"[int(x + y / 1000 + draw())]}
        for x, y in points + points[:6]
    ]


def explored(rows, columns=("mm", "g"), target="label"):
    html = exploring.explore(as_table(rows), target, columns)
    packed = re.search(r'<script id="data"[^>]*>(.*?)<', html)[1]
    return html, json.loads(zlib.decompress(base64.b64decode(packed)))


def middles(values):
    low, width = min(values), max(values) - min(values)
    return [low + width * (1.1 * (cell + 0.5) / SIDE - 0.05) for cell in range(SIDE)]


@pytest.mark.parametrize(("metric", "scale"), list(product(page.METRICS, page.SCALES)))
def test_every_vote_and_every_neighbour_is_the_textbooks(metric, scale):
    rows = records()
    _, data = explored(rows)
    answers, measure = data["answers"][f"{metric} {scale}"], getattr(distances, metric)
    xs, ys, labels = ([row[name] for row in rows] for name in ("mm", "g", "label"))
    a, b = (pstdev(xs), pstdev(ys)) if scale == "standard" else (1, 1)
    for cell, (y, x) in enumerate(product(middles(ys)[::-1], middles(xs))):
        away = [measure((x / a, y / b), (p / a, q / b)) for p, q in zip(xs, ys)]
        ranked = algorithm.sort_by_distance(away, labels)
        for place, k in enumerate(data["ks"]):
            parts, last = ties.share_tie(ranked, k), ranked[k - 1][0]
            whole, lines, places, tied = data["seats"][answers["seats"][place][cell]]
            listed = [away[row] for row in answers["neighbors"][cell]]
            assert listed[:lines] == sorted({d for d in away if d <= last})
            assert (Fraction(places, tied), lines - whole) == (parts[-1], parts[-1] < 1)
            # The outline reaches `last` along each axis. It is drawn to the nearest pixel.
            for stretch, values, unit in zip(answers["stretch"], (xs, ys), (a, b)):
                pixel = 1.1 * (max(values) - min(values)) / unit / page.SIZE
                reach = stretch * answers["reaches"][place][cell]
                assert reach == pytest.approx(last / pixel, abs=0.5)
            near = [part * w for part, w in zip(parts, votes.inverse_square(ranked))]
            for weighting, weights in enumerate([parts, near]):
                shares = votes.probabilities(votes.weighted_scores(ranked, weights))
                setting = weighting * len(data["ks"]) + place
                paint, answer, shown = data["outcomes"][answers["outcomes"][setting][cell]]
                assert shown == pytest.approx([100 * shares.get(c, 0) for c in "abc"], abs=0.51)
                assert answer == votes.arg_max(shares, ranked[: len(parts)])
                drawn = list(shares.values()).count(shares[answer]) > 1
                assert paint == (data["draw"] if drawn else "abc".index(answer))


@pytest.mark.parametrize("target", ["label", "noise"])
def test_the_validation_error_is_that_of_evaluate(target):
    _, data = explored(records(), target=target)
    for metric, scale, weights in product(page.METRICS, page.SCALES, page.WEIGHTS):
        options = Options(4, metric, weights, scale, features=["mm", "g"])
        error = evaluate(as_table(records()), target, options).errors[4]
        errors = data["answers"][f"{metric} {scale}"]["errors"][data["weights"].index(weights)]
        training, validation = errors["figures"][data["ks"].index(4)]
        assert validation == (f"{error:.1%}" if target == "label" else f"{error:.4g}")
        assert float(training.strip("%")) < float(validation.strip("%"))


def test_a_cell_costs_one_search_for_each_distance_and_scale(monkeypatch):
    searches, search = [], Knn.search

    def counted(knn, query, *rest):
        searches.append(query)
        return search(knn, query, *rest)

    monkeypatch.setattr(Knn, "search", counted)
    explored(records())
    for_errors = 2 * len(page.WEIGHTS) * len(records())
    assert 4 * SIDE**2 < len(searches) <= 4 * (SIDE**2 + for_errors)


def test_with_no_columns_named_it_passes_over_noise_text_and_constants():
    rows = [{"same": 1, "word": row["label"] * 2, **row} for row in records(150)]
    html, _ = explored(rows, columns=())
    assert set(re.search("<title>kNN: label from (.*) and (.*)</title>", html).groups()) == {
        "mm",
        "g",
    }


def test_the_columns_go_on_the_axes_in_the_order_given():
    _, data = explored(records(), columns=("g", "mm"))
    assert float(data["xs"][-1]) > 100 > 1 > float(data["ys"][0])


def test_the_page_owns_up_to_gaps_and_to_a_sample(monkeypatch):
    monkeypatch.setattr(exploring, "MOST_ROWS", 30)
    rows = [*records(), {"mm": None, "noise": 0, "g": 1, "label": "a"}]
    html, data = explored(rows)
    assert "for a gap: 1 of the 43 rows" in html
    assert "a random sample of 30 of 42 rows" in html
    assert len(data["rows"]) == 30
    assert data["ks"][-1] == 15  # A fold has 24 rows to learn from.
    assert explored(rows[::-1])[0] == html


@pytest.mark.parametrize(
    ("xs", "ys"),
    [
        pytest.param([1, 2], [3, 4], id="two rows"),
        pytest.param([1, 2, 3, 4], [7] * 4, id="a constant column"),
        pytest.param([0] * 4, [7] * 4, id="one point"),
        pytest.param([1e-200, 2e-200, 3e-200, 5e-200], [1e200, 3e200, 0, 2e200], id="extremes"),
        pytest.param([1.7e308, *range(19)], range(20), id="an outlier at the end of the floats"),
    ],
)
def test_an_odd_table_still_gets_every_answer(xs, ys):
    rows = [{"mm": x, "g": y, "label": "ab"[row % 2]} for row, (x, y) in enumerate(zip(xs, ys))]
    _, data = explored(rows)
    assert {answer for _, answer, _ in data["outcomes"]} <= {"a", "b"}
    assert not re.search("NaN|Infinity", json.dumps(data))


@pytest.mark.parametrize(
    ("row", "columns", "message"),
    [
        pytest.param({"g": "red"}, ("mm", "g"), "'g' holds text", id="text"),
        pytest.param({}, ("mm", "mm"), "two different columns", id="one column twice"),
        pytest.param({"g": 1, "noise": "x"}, (), "the table has 1; see --columns", id="no choice"),
        pytest.param({"g": None}, ("mm", "g"), "'g'|every row has a gap", id="only gaps"),
    ],
)
def test_it_refuses_a_table_that_has_no_plane(row, columns, message):
    with pytest.raises(InputError, match=message):
        explored([{**each, **row} for each in records()], columns)


def test_the_manuals_example_prints_what_it_shows(tmp_path, monkeypatch, capsys):
    manual = (Path(__file__).parents[2] / "docs" / "explore.md").read_text(encoding="utf-8")
    command, shown = re.search(r"-m knnref (.*?)\n(.*?)```", manual, re.DOTALL).groups()
    monkeypatch.chdir(tmp_path)
    assert main(command.split()) == 0
    assert capsys.readouterr() == ("", shown)
    assert Path("penguins.html").read_text(encoding="utf-8").startswith("<!doctype html>")
