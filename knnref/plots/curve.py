"""Training and validation error against k."""

from __future__ import annotations

from collections.abc import Iterable

from .. import checks
from ..errors import InputError
from .axes import BELOW, Axis, around, frame, left_of, right_of
from .svg import COLOURS, INK, SHAPES, Svg, document, fitted, legend, markers, moved, tag, text

WIDTH, HEIGHT, TOP = 520, 280, 34
MOST_MARKERS = 50
WIDE_RANGE = 50  # When the largest k is this many times the smallest, the axis is logarithmic.


def error_curve(
    ks: Iterable[int],
    training: Iterable[float],
    validation: Iterable[float],
    *,
    measure: str = "error rate",
) -> Svg:
    """Both errors for each k, with a ring round the lowest validation error.

    >>> "lowest: 0.1 at k = 3" in error_curve([1, 3, 5], [0, 0.05, 0.2], [0.3, 0.1, 0.25])
    True
    """
    chosen = [checks.whole_number("k", k) for k in ks]
    if not chosen or len(set(chosen)) < len(chosen):
        raise InputError("ks is empty or repeats a value; give each k once")
    curves = [_curve("training", chosen, training), _curve("validation", chosen, validation)]
    x = _k_axis(min(chosen), max(chosen))
    highest = max(error for curve in curves for _, error in curve)
    y = around([0, highest or 1], HEIGHT, "the error", margin=0.04)

    parts, entries = [], []
    for style, (name, dashes) in enumerate([("training", "5 3"), ("validation", "none")]):
        places = [(x.place(k), HEIGHT - y.place(error)) for k, error in curves[style]]
        marked = places if len(places) <= MOST_MARKERS else []
        parts.append(_line(places, marked, style, dashes))
        entries.append((_line([(-11, 0), (11, 0)], [(0, 0)], style, dashes), name))
    best, lowest = min(curves[1], key=lambda point: point[1])
    ring = tag("circle", r=7, fill="none", stroke=INK, stroke_width=1.5)
    parts.append(moved(ring, x.place(best), HEIGHT - y.place(lowest)))
    figure = format(lowest, ".0f" if 1e3 <= lowest < 1e12 else ".4g")
    entries.append((ring, f"lowest: {figure} at k = {best}"))

    title = f"Training and validation {fitted(measure, WIDTH / 2)} against k"
    parts.append(text(title, WIDTH / 2, -12, "middle", font_weight="bold"))
    parts.append(frame(x, y, ["k (log scale)" if x.log else "k", measure]))
    key, key_height = legend(entries, WIDTH)
    parts.append(moved(key, 0, HEIGHT + BELOW))
    return document(
        title,
        [moved("\n".join(parts), left_of(y), TOP)],
        left_of(y) + WIDTH + right_of(x),
        TOP + HEIGHT + BELOW + key_height + 8,
    )


def _curve(name: str, ks: list[int], errors: Iterable[float]) -> list[tuple[int, float]]:
    given = list(errors)
    if len(given) != len(ks):
        raise InputError(f"got {len(ks)} ks but {len(given)} {name} errors; give one for each k")
    return sorted((k, checks.weight(f"the {name} error at k = {k}", e)) for k, e in zip(ks, given))


def _k_axis(least: int, most: int) -> Axis:
    if most >= WIDE_RANGE * least:
        return Axis(least / 1.2, most * 1.2, WIDTH, log=True)
    margin = max(0.5, (most - least) / 50)
    return Axis(least - margin, most + margin, WIDTH, whole=True)


def _line(
    places: list[tuple[float, float]], marked: list[tuple[float, float]], style: int, dashes: str
) -> str:
    points = " ".join(f"{x:.1f},{y:.1f}" for x, y in places)
    colour = COLOURS[style]
    line = tag(
        "polyline",
        points=points,
        fill="none",
        stroke=colour,
        stroke_width=2,
        stroke_dasharray=dashes,
    )
    return line + markers(marked, SHAPES[style], colour)
