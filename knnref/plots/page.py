"""The page of `knnref explore`: one HTML file that holds every answer that it can show."""

from __future__ import annotations

import base64
import json
import pkgutil
import zlib
from collections.abc import Callable, Mapping, Sequence
from string import Template
from typing import NamedTuple

from ..core import WEIGHTINGS
from ..display import printable
from .axes import BELOW, figure, frame, left_of, right_of
from .curve import Chart
from .paints import DRAW, Classes
from .plane import Plane, PlaneModel
from .survey import Survey
from .svg import COLOURS, document, escaped, moved, shortened, tag

# A page takes SIDE² searches for each metric and scale, and each costs in step with the largest k.
SIDE = 60  # The plane's width in cells.
KS = (1, 2, 3, 4, 5, 7, 10, 15, 25)  # The even ones show draws.

# In pixels, so that the plane and the controls fit side by side.
SIZE = 360  # The plane's width.
TOP = 8  # The room above a frame.
CHART_WIDTH, CHART_HEIGHT = 310, 130
KEY_WIDTH = 320
NAME_WIDTH = 300  # A column's name is cut short beyond it.

# The switches: for each setting, its name in knnref and its words on the page.
METRICS = {"euclidean": "Euclidean", "manhattan": "Manhattan"}
WEIGHTS = {"uniform": "Equal", "inverse_square": "By 1/d²"}
SCALES = {"standard": "Scaled", "none": "As given"}


Errors = tuple[Sequence[float], Sequence[float]]  # In training and in validation, for each k.


class Trained(NamedTuple):
    """A model under one metric and one scale, and its errors under each weighting."""

    model: PlaneModel
    errors: Mapping[str, Errors]


def page(
    plane: Plane,
    ks: Sequence[int],
    models: Mapping[tuple[str, str], Trained],
    target: str,
    notes: Sequence[str],
    progress: Callable[[int, int], object],
) -> str:
    """The page for a model under each of METRICS and SCALES."""
    data = json.dumps(_data(plane, ks, models, progress), separators=(",", ":"))
    marks, remarks = plane.marks(len(plane.rows))
    target, x, y = [escaped(shortened(name, NAME_WIDTH)) for name in (target, *plane.names)]
    return Template(_file("page.html")).substitute(
        target=target,
        x=x,
        y=y,
        plane=_plane(plane, marks),
        key=_key(plane),
        last=len(ks) - 1,
        first=(len(ks) - 1) // 2,
        metrics=_switch("metric", METRICS),
        weights=_switch("weights", WEIGHTS),
        scales=_switch("scale", SCALES),
        notes=escaped(" ".join([*notes, *remarks])),
        data=base64.b64encode(zlib.compress(data.encode())).decode(),
        script=_file("page.js"),
    )


def _data(
    plane: Plane,
    ks: Sequence[int],
    models: Mapping[tuple[str, str], Trained],
    progress: Callable[[int, int], object],
) -> dict[str, object]:
    """All that the script looks up."""
    rates = isinstance(plane.paints, Classes)
    highest = max([max(*a, *b) for _, errors in models.values() for a, b in errors.values()])
    top = 100 * highest if rates else highest
    measure = "error (%)" if rates else "RMSE"
    chart = Chart(ks, top, measure, CHART_WIDTH, CHART_HEIGHT, log=True)
    survey = Survey(plane, SIDE, ks, [WEIGHTINGS[name] for name in WEIGHTS])
    answers = {}
    for done, (setting, (model, errors)) in enumerate(models.items()):
        progress(done, len(models))
        charts = [_errors(chart, ks, errors[name], rates) for name in WEIGHTS]
        answers[" ".join(setting)] = {**survey.take(model), "errors": charts}
    return {
        "size": SIZE,
        "xs": plane.x.named_middles(SIDE),
        "ys": plane.y.named_middles(SIDE)[::-1],
        "ks": ks,
        "kPlaces": list(map(chart.x.place, ks)),
        "weights": list(WEIGHTS),
        "rows": [list(map(round, plane.place(point))) for point in plane.points.values()],
        "draw": DRAW,
        "outcomes": [(paint, printable(name), shares) for paint, name, shares in survey.outcomes],
        "seats": list(survey.seats),
        "answers": answers,
    }


def _errors(chart: Chart, ks: Sequence[int], errors: Errors, rates: bool) -> dict[str, object]:
    training, validation = [[round(100 * e, 1) if rates else e for e in each] for each in errors]
    content, height = chart.draw(list(zip(ks, training)), list(zip(ks, validation)))
    now = tag("rect", id="now", width=10, height=chart.y.length, fill="#e6e6e6")
    parts = [moved(now + content, chart.left, TOP)]
    written = "{:.1f}%".format if rates else figure
    return {
        "chart": document("The errors against k", parts, chart.width, TOP + height),
        "figures": list(zip(map(written, training), map(written, validation))),
    }


def _plane(plane: Plane, marks: str) -> str:
    """The frame and the rows, with empty layers for the script to fill."""
    ground = tag("svg", tag("g", id="regions") + tag("g", id="reach"), width=SIZE, height=SIZE)
    content = ground + frame(plane.x, plane.y, plane.names) + tag("g", id="lines") + marks
    layers = tag("g", content + tag("g", id="cursor"), id="layers")
    left = left_of(plane.y)
    width = left + SIZE + right_of(plane.x)
    height = TOP + SIZE + BELOW
    return document("", [moved(layers, left, TOP)], width, height)


def _key(plane: Plane) -> str:
    """The legend. For classes it has a bar for each one's share of the vote."""
    paints = plane.paints
    if not isinstance(paints, Classes):
        ramp, height = paints.legend(KEY_WIDTH, drawn=False)
        return document("The colour of each value", [ramp], KEY_WIDTH, height)
    lines = [
        f'<tr><th scope="row">{document("", [moved(paints.swatch(paint), 10, 8)], 20, 16)}'
        f'{escaped(name)}</th><td class="bar"><div style="background:{COLOURS[paint]}"></div></td>'
        '<td class="share"></td></tr>'
        for paint, name in enumerate(paints.names)
    ]
    return tag("table", "\n".join(lines), aria_label="Each class's share of the vote")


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
