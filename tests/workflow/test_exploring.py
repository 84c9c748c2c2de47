"""What `explore` puts in its page, against the textbook. tests/ecosystem opens it in a browser."""

import base64
import json
import re
import zlib
from fractions import Fraction
from itertools import product
from pathlib import Path
from random import Random
from statistics import mean, pstdev

import pytest

from knnref import InputError
from knnref.cli import main
from knnref.core import Knn
from knnref.model import prepare
from knnref.plots import page
from knnref.plots.paints import DRAW, RAMP
from knnref.plots.svg import COLOURS
from knnref.tables import as_table, read_table
from knnref.textbook import algorithm, distances, ties, votes
from knnref.workflow import Options, evaluate, exploring
from knnref.workflow.evaluating import folds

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


def explored(rows, columns=("mm", "g"), target="label", **options):
    html = exploring.explore(as_table(rows), target, columns, Options(**options))
    return html, unpacked(html)


def unpacked(html):
    packed = re.search(r'<script id="data"[^>]*>(.*?)<', html)[1]
    return json.loads(zlib.decompress(base64.b64decode(packed)))


def shown_at(data, cell, k, weighting=0, setting="euclidean standard"):
    """A cell's paint, answer, shares and word on a draw."""
    place = weighting * len(data["ks"]) + data["ks"].index(k)
    return data["outcomes"][data["answers"][setting]["outcomes"][place][cell]]


def notes(html):
    return re.search('<p id="notes"><b>(.*)</b>', html)[1]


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
        assert data["ks"] == [*page.KS, len(rows)]
        for place, k in enumerate(page.KS):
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
        for k in data["ks"]:
            parts = ties.share_tie(ranked, k)
            near = [part * w for part, w in zip(parts, votes.inverse_square(ranked))]
            for weighting, weights in enumerate([parts, near]):
                shares = votes.probabilities(votes.weighted_scores(ranked, weights))
                paint, answer, shown, why = shown_at(data, cell, k, weighting, f"{metric} {scale}")
                expected = {"abc".index(c): 100 * share for c, share in shares.items()}
                assert dict(shown) == pytest.approx(expected, abs=0.51)
                assert answer == votes.arg_max(shares, ranked[: len(parts)]) == "abc"[shown[0][0]]
                drawn = list(shares.values()).count(shares[answer]) > 1
                assert paint == (DRAW if drawn else "abc".index(answer))
                assert why.startswith(f"{answer} draws with") == drawn


def test_a_quantity_at_k_n_is_the_mean_of_all_in_digits_that_suit_its_range():
    rows = [{**row, "hPa": 1013.05 + 0.65 * row["noise"]} for row in records()[:36]]
    rows += rows[:9] * 2
    _, data = explored(rows, target="hPa")
    xs, ys, targets = ([row[name] for row in rows] for name in ("mm", "g", "hPa"))
    for cell, (y, x) in enumerate(product(middles(ys)[::-1], middles(xs))):
        weights = [(abs(x - p) + abs(y - q)) ** -2 for p, q in zip(xs, ys)]
        weighted = sum(w * t for w, t in zip(weights, targets)) / sum(weights)
        shown = [float(shown_at(data, cell, len(rows), w, "manhattan none")[1]) for w in (0, 1)]
        assert shown == pytest.approx([mean(targets), weighted], abs=0.00051)
    training, _ = data["answers"]["manhattan none"]["errors"][1]["figures"][-1]
    assert training == "0"


@pytest.mark.parametrize("weighting", [0, 1])
def test_it_says_why_a_draw_went_as_it_did(weighting):
    """The plane's falling diagonal lies midway between the two rows. At k = n both vote."""
    _, data = explored([{"mm": 0.1, "g": 0.3, "label": "b"}, {"mm": 0.7, "g": 0.9, "label": "a"}])
    for cell in range(0, SIDE**2, SIDE + 1):
        why = shown_at(data, cell, 2, weighting)[-1]
        assert why == "a draws with b, and wins because it is as near and sorts first."
    nearest = "" if weighting else "b draws with a, and wins because it has the nearest voter."
    assert shown_at(data, SIDE, 2, weighting)[-1] == nearest


@pytest.mark.parametrize("weighting", [0, 1])
def test_the_errors_at_k_n_are_those_of_a_vote_of_all_the_training_rows(weighting):
    _, data = explored(records(), columns=("mm", "noise"))
    options = Options(1, features=["mm", "noise"])
    examples = prepare(as_table(records()), "label", options)
    points, labels = examples.rows(), examples.labels

    def is_wrong(row, training):
        away = [distances.euclidean(points[row], points[other]) for other in training]
        ranked = algorithm.sort_by_distance(away, [labels[other] for other in training])
        weights = votes.inverse_square(ranked) if weighting else [1] * len(ranked)
        return votes.weighted_vote(ranked, weights) != labels[row]

    everyone = range(len(labels))
    splits = folds(examples, options)
    training = mean(is_wrong(row, everyone) for row in everyone)
    validation = mean(is_wrong(row, s.training) for s in splits for row in s.held_out)
    figures = data["answers"]["euclidean none"]["errors"][weighting]["figures"]
    assert figures[-1] == [f"{training:.1%}", f"{validation:.1%}"]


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
    for_errors = 2 * len(records())
    assert 4 * SIDE**2 < len(searches) <= 4 * (SIDE**2 + for_errors)


def test_with_no_columns_named_it_passes_over_noise_text_and_constants():
    rows = [{"same": 1, "word": row["label"] * 2, **row} for row in records(200)]
    html, _ = explored(rows, columns=())
    assert set(re.search("<title>kNN: label from (.*) and (.*)</title>", html).groups()) == {
        "mm",
        "g",
    }


def test_the_columns_go_on_the_axes_in_the_order_given():
    _, data = explored(records(), columns=("g", "mm"))
    assert float(data["xs"][-1]) > 100 > 1 > float(data["ys"][0])


def test_the_page_counts_every_row_that_it_leaves_out(monkeypatch):
    monkeypatch.setattr(exploring, "MOST_ROWS", 30)
    first, *_ = rows = records()
    rows += [{**first, "mm": None}, {**first, "label": None}, {**first, "label": None, "g": None}]
    html, data = explored(rows)
    assert "Of the 45 rows, this leaves out 2 with no target and 1 with a gap" in notes(html)
    assert "a random sample of 30 of 42 rows" in notes(html)
    assert len(data["rows"]) == 30
    assert data["ks"][-2:] == [15, 30]  # A fold has about 24 rows to learn from.
    assert explored(rows[::-1])[0] == html


def test_a_sample_keeps_tiny_classes_and_tells_the_whole_range(monkeypatch):
    monkeypatch.setattr(exploring, "MOST_ROWS", 20)
    rows = [{"mm": n / 1000, "g": n * n % 97, "label": "a"} for n in range(12, 612)]
    rows[100]["label"], rows[200]["label"], rows[300]["label"] = "b", "c", "c"
    html, data = explored(rows)
    assert shown_at(data, 0, 20)[2] == [[0, 85], [2, 10], [1, 5]]
    assert "extra rows of the rarest classes: b, c." in notes(html)
    assert "In all, mm runs from 0.012 to 0.611." in notes(html)


def test_the_page_says_what_its_answer_and_its_error_are():
    votes, _ = explored(records())
    means, _ = explored(records(), target="noise")
    for words in "most votes wins", "share of wrong answers":
        assert words in votes and words not in means
    for words in "mean of the voters", "root mean squared error":
        assert words in means and words not in votes


def test_a_sample_owns_up_to_classes_that_it_has_no_room_for(monkeypatch):
    monkeypatch.setattr(exploring, "MOST_ROWS", 20)
    html, _ = explored([{"mm": n, "g": n * n % 7, "label": f"c{n % 23}"} for n in range(69)])
    assert "no room for 3 of the classes" in notes(html)


def test_classes_that_share_a_colour_vote_under_their_own_names():
    rows = [{"mm": n, "g": n * n % 7, "label": chr(ord("A") + n % 20)} for n in range(60)]
    _, data = explored(rows)
    names = [each["heading"][-1] for each in data["classes"]]
    assert len(names) == 20
    for _, answer, shares, _ in data["outcomes"]:
        percentages = [share for _, share in shares]
        assert names[shares[0][0]] == answer
        assert percentages == sorted(percentages, reverse=True)
    assert sum(share for _, share in shown_at(data, 0, 25)[2]) == pytest.approx(100, abs=3)


@pytest.mark.parametrize(
    ("target", "holds", "colours"),
    [
        pytest.param("label", "which are a × 39, b × 1", COLOURS[:2], id="classes"),
        pytest.param("age", "whose mean is 2.475", RAMP[:1], id="a quantity"),
    ],
)
def test_a_stack_shows_its_size_and_what_it_holds(target, holds, colours):
    rows = [{"mm": 0, "g": 0, "label": "ab"[n == 9], "age": 99.0 * (n == 9)} for n in range(40)]
    rows += [{"mm": n, "g": n, "label": "b", "age": 9.5 * n} for n in range(1, 11)]
    _, data = explored(rows, target=target, task="regression" if target == "age" else None)
    stack, *single = data["spots"]
    assert stack["holds"].replace("\xa0", " ") == f"40 rows, {holds}"
    assert ">40<" in stack["mark"]
    assert tuple(re.findall('fill="(#\\w{6})"', stack["mark"])) == colours
    assert len(single) == 10
    assert all(stack["radius"] > 2 * spot["radius"] and not spot["holds"] for spot in single)


def test_dates_are_dates_and_a_column_with_no_name_is_a_column(tmp_path):
    path = tmp_path / "t.csv"
    path.write_text("".join(f"2023-{n:02}-01,{n * n % 7}.5,{'ab'[n % 2]}\n" for n in range(1, 13)))
    html = exploring.explore(read_table(path), "3", ["1", "2"])
    assert "<title>kNN: column 3 from column 1 and column 2</title>" in html
    assert ">2023-07</text>" in html
    assert unpacked(html)["xs"][0] == "2023-01-14"


def test_every_flag_that_a_note_advises_is_one_that_explore_takes(tmp_path, monkeypatch, capsys):
    def prepare_and_advise(table, target, options, listener):
        listener.note("one (--metric gower, --seed)")
        listener.note("two (-k)")
        return prepare(table, target, options, listener)

    monkeypatch.setattr(exploring, "prepare", prepare_and_advise)
    lines = [f"{n},{n * n % 7},{n % 5}.5,{n % 3},{'xy'[n % 2]},{'ab'[n > 9]}" for n in range(30)]
    (tmp_path / "t.csv").write_text("\n".join(["id,p,q,r,kind,label", *lines]))
    command = ["explore", str(tmp_path / "t.csv"), "--target=label", f"-o{tmp_path / 't.html'}"]
    assert main(command) == 0
    said = capsys.readouterr().err
    assert "one (--seed)\n" in said and "two\n" in said
    assert "(--features)" in said and "(--categorical)" in said
    assert main([*command, "--features=id,p,q", "--categorical=p"]) == 0
    assert re.search("drawing '(id|q)' and '(id|q)'", capsys.readouterr().err)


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
    assert {answer for _, answer, *_ in data["outcomes"]} <= {"a", "b"}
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
