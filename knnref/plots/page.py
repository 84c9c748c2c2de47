"""The page of `knnref explore`: one HTML file that holds every answer that it can show."""

from __future__ import annotations

import base64
import json
import pkgutil
import zlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from string import Template
from typing import Any, NamedTuple

from ..display import printable
from .axes import BELOW, figure, frame, left_of, right_of
from .curve import Chart
from .paints import Classes
from .plane import Plane, PlaneModel, Position
from .spots import spots_of
from .survey import MOST_AT_N, Survey
from .svg import document, escaped, moved, tag, told_apart

# A page takes SIDE² searches for each metric and scale, and each costs in step with the largest k.
SIDE = 60  # The plane's width in cells.
KS = (1, 2, 3, 4, 5, 7, 10, 15, 25)  # The even ones show draws. The slider ends with k = n.

# In pixels, so that the plane and the controls fit side by side.
SIZE = 360  # The plane's width.
TOP = 8  # The room above a frame.
CHART_WIDTH, CHART_HEIGHT = 310, 150
KEY_WIDTH = 320
CLASS_WIDTH = 150  # A class's name is cut short beyond it beside its bar, but not as the answer.
NAME_WIDTH = 300  # A column's name is cut short beyond it.

MOST_STEADY = 5  # So many classes always have a bar each. Of more, only those that vote fit.

# The switches: for each setting, its name in knnref and its words on the page.
METRICS = {"euclidean": "Euclidean", "manhattan": "Manhattan"}
WEIGHTS = {"uniform": "Equal", "inverse_square": "By 1/d²"}
SCALES = {"standard": "Scaled", "none": "As given"}

# What the foot of the page says of the answer and of the error, for classes and for a quantity.
ON_CLASSES = {
    "rule": "The class with the most votes wins, and hatching marks a draw for the lead.",
    "error": "The error is the share of wrong answers.",
}
ON_VALUES = {
    "rule": "The answer is the mean of the voters' values.",
    "error": "The error is the root mean squared error (RMSE), in the units of the answer.",
}


class Trained(NamedTuple):
    """A model under one metric and one scale. Its errors go by weighting and then by k."""

    model: PlaneModel
    training: Sequence[float]
    validation: Sequence[float]


class Rows(NamedTuple):
    """Those of the plane's rows that the models hold."""

    points: Sequence[Position]
    labels: Sequence[Any]


def page(
    plane: Plane,
    rows: Rows,
    ks: Sequence[int],
    models: Mapping[tuple[str, str], Trained],
    target: str,
    notes: Sequence[str],
    progress: Callable[[int, int], object],
) -> str:
    """The page for a model under each of METRICS and SCALES, for the `ks` and then for k = n."""
    data = json.dumps(_data(plane, rows, ks, models, progress), separators=(",", ":"))
    target, x, y = map(escaped, told_apart([target, *plane.names], NAME_WIDTH))
    return Template(_file("page.html")).substitute(
        ON_CLASSES if isinstance(plane.paints, Classes) else ON_VALUES,
        target=target,
        x=x,
        y=y,
        plane=_plane(plane),
        key=_key(plane),
        leading=_leading(plane),
        last=len(ks),
        first=(len(ks) - 1) // 2,
        metrics=_switch("metric", METRICS),
        weights=_switch("weights", WEIGHTS),
        scales=_switch("scale", SCALES),
        notes=escaped(" ".join([*notes, *plane.off_the_scale(rows.points)])),
        data=base64.b64encode(zlib.compress(data.encode())).decode(),
        script=_file("page.js"),
    )


def _data(
    plane: Plane,
    rows: Rows,
    ks: Sequence[int],
    models: Mapping[tuple[str, str], Trained],
    progress: Callable[[int, int], object],
) -> dict[str, object]:
    """All that the script looks up."""
    rates = isinstance(plane.paints, Classes)
    highest = max([max(*training, *validation) for _, training, validation in models.values()])
    top = 100 * highest if rates else highest
    measure = "error (%)" if rates else "RMSE"
    stops = [*ks, len(rows.labels)]  # Of the slider.
    chart = Chart(stops, top, measure, CHART_WIDTH, CHART_HEIGHT, log=True)
    survey = Survey(plane, SIDE, ks)
    answers = {}
    for done, (setting, (model, training, validation)) in enumerate(models.items()):
        progress(done, len(models))
        halves = slice(len(stops)), slice(len(stops), None)  # One for each weighting.
        charts = [_errors(chart, stops, (training[h], validation[h]), rates) for h in halves]
        answers[" ".join(setting)] = {**survey.take(model), "errors": charts}
    names = cache(printable)
    spots, spot_of_rows = spots_of(plane, *rows)
    return {
        "size": SIZE,
        "xs": plane.x.named_middles(SIDE),
        "ys": plane.y.named_middles(SIDE)[::-1],
        "ks": stops,
        "kPlaces": list(map(chart.x.place, stops)),
        "weights": list(WEIGHTS),
        "spots": [spot._asdict() for spot in spots],
        "rows": spot_of_rows,
        "classes": _classes(plane),
        "mostSteady": MOST_STEADY,
        "outcomes": [(paint, names(answer), *rest) for paint, answer, *rest in survey.outcomes],
        "seats": list(survey.seats),
        "answers": answers,
    }


def _errors(
    chart: Chart, ks: Sequence[int], errors: Iterable[Sequence[float]], rates: bool
) -> dict[str, object]:
    training, validation = [[round(100 * e, 1) if rates else e for e in each] for each in errors]
    content, height = chart.draw(list(zip(ks, training)), list(zip(ks, validation)))
    now = tag("rect", id="now", width=10, height=chart.y.length, fill="#e6e6e6")
    parts = [moved(now + content, chart.left, TOP)]
    written = "{:.1f}%".format if rates else figure
    return {
        "chart": document("The errors against k", parts, chart.width, TOP + height),
        "figures": list(zip(map(written, training), map(written, validation))),
    }


def _plane(plane: Plane) -> str:
    """The frame, with empty layers for the script to fill."""
    ground = tag("svg", tag("g", id="regions") + tag("g", id="reach"), width=SIZE, height=SIZE)
    content = ground + tag("rect", id="frame", width=SIZE, height=SIZE, fill="none")
    content += frame(plane.x, plane.y, plane.names)
    layers = tag("g", content + tag("g", id="marks") + tag("g", id="voters"), id="layers")
    left = left_of(plane.y)
    width = left + SIZE + right_of(plane.x)
    height = TOP + SIZE + BELOW
    return document("", [moved(layers, left, TOP)], width, height)


def _key(plane: Plane) -> str:
    """The legend, unless every class has a bar, which shows its colour."""
    paints = plane.paints
    if isinstance(paints, Classes) and len(paints.classes) <= MOST_STEADY:
        return ""
    legend, height = paints.legend(KEY_WIDTH, drawn=False)
    return document("What the colours stand for", [legend], KEY_WIDTH, height)


def _leading(plane: Plane) -> str:
    many = isinstance(plane.paints, Classes) and len(plane.paints.classes) > MOST_AT_N
    return f" The bars show the {MOST_AT_N} leading classes." if many else ""


def _classes(plane: Plane) -> list[dict[str, str]]:
    """For each class, the heading and the colour of its bar."""
    paints = plane.paints
    if not isinstance(paints, Classes):
        return []
    bars = []
    for label, name in zip(paints.classes, told_apart(paints.classes, CLASS_WIDTH)):
        paint = paints.paint(label)
        swatch = document("", [moved(paints.swatch(paint), 10, 8)], 20, 16)
        bars.append({"heading": swatch + escaped(name), "colour": paints.colour(paint)})
    return bars


def _switch(name: str, choices: Mapping[str, str]) -> str:
    """Radio buttons, of which the first is on."""
    buttons = []
    for place, (value, words) in enumerate(choices.items()):
        checked = " checked" if place == 0 else ""
        button = f'<input type="radio" name="{name}" value="{value}"{checked}>'
        buttons.append(f"<label>{button}<span>{escaped(words)}</span></label>")
    return "".join(buttons)


def _file(name: str) -> str:
    return (pkgutil.get_data(__name__, name) or b"").decode()
