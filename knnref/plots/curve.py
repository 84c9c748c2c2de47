"""Training and validation error against k."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from .. import inputs
from ..errors import InputError
from .axes import BELOW, PixelAxis, around, figure, frame, left_of, right_of
from .plane import Position
from .svg import INK, SHAPES, Svg, document, legend, markers, moved, shortened, tag, text

WIDTH, HEIGHT = 520, 280  # Of the frame, in pixels.
TITLE_ROOM = 34
GREYS = "#888", INK  # Of the two curves, so that neither is taken for a class.
MOST_MARKED_KS = 50  # More markers would hide the line.
WIDE_RANGE = 50  # When the largest k is this many times the smallest, the axis is logarithmic.
# Room at the ends of the axes. More keeps the markers off the frame, and squeezes the curves.
LOG_MARGIN = 1.2  # A factor.
K_MARGIN = 50  # One part in this many of the range.
ERROR_MARGIN = 0.04  # A share of the range.
NAME_WIDTH = 120  # Pixels for a curve's name in the legend, before it is cut short.

Curve = Sequence[tuple[int, float]]  # Each k, ascending, with its error.


def error_curve(
    ks: Iterable[int],
    training: Iterable[float],
    validation: Iterable[float],
    *,
    measure: str = "error rate",
    held_out: str = "validation",
    bayes: float | None = None,
) -> Svg:
    """Both errors for each k, with a ring round the lowest validation error.

    `held_out` names the second curve. `bayes` marks the Bayes error, where you know it.

    >>> "lowest: 0.1 at k = 3" in error_curve([1, 3, 5], [0, 0.05, 0.2], [0.3, 0.1, 0.25])
    True
    """
    chosen = [inputs.whole_number("k", k) for k in ks]
    if not chosen or len(set(chosen)) < len(chosen):
        raise InputError("ks is empty or repeats a value; give each k once")
    curves = [_curve("training", chosen, training), _curve(held_out, chosen, validation)]
    bayes = None if bayes is None else inputs.weight("the Bayes error", bayes)
    highest = max(bayes or 0, *[error for curve in curves for _, error in curve])
    log = max(chosen) >= WIDE_RANGE * min(chosen)
    chart = Chart(chosen, highest, measure, WIDTH, HEIGHT, log)
    content, height = chart.draw(curves[0], curves[1], held_out, bayes)
    title = f"Training and {shortened(f'{held_out} {measure}', WIDTH * 0.6)} against k"
    content += text(title, WIDTH / 2, -12, "middle", font_weight="bold")
    return document(
        title, [moved(content, chart.left, TITLE_ROOM)], chart.width, TITLE_ROOM + height
    )


class Chart:
    """Axes for some values of k, and for errors from 0 to the `highest`."""

    def __init__(
        self, ks: Sequence[int], highest: float, measure: str, width: int, height: int, log: bool
    ) -> None:
        least, most = min(ks), max(ks)
        if log:
            self.x = PixelAxis(least / LOG_MARGIN, most * LOG_MARGIN, width, log=True)
        else:
            margin = max(0.5, (most - least) / K_MARGIN)
            self.x = PixelAxis(least - margin, most + margin, width, whole=True)
        self.y = around([0, highest or 1], height, "the error", margin=ERROR_MARGIN)
        self.measure = measure
        self.left = left_of(self.y)
        self.width = self.left + width + right_of(self.x)

    def draw(
        self,
        training: Curve,
        validation: Curve,
        held_out: str = "validation",
        bayes: float | None = None,
    ) -> tuple[str, float]:
        """The curves in a frame from (0, 0), over their legend; and the height used."""
        parts = []
        entries = []  # Of the legend.
        named = [
            (training, "training", "5 3"),
            (validation, shortened(held_out, NAME_WIDTH), "none"),
        ]
        for style, (curve, name, dashes) in enumerate(named):
            places = [self._place(*point) for point in curve]
            marked = places if len(places) <= MOST_MARKED_KS else []
            parts.append(_line(places, marked, style, dashes))
            entries.append((_line([(-11, 0), (11, 0)], [(0, 0)], style, dashes), name))
        if bayes is not None:
            level = self.y.length - self.y.place(bayes)
            parts.insert(0, _dotted(f"M0 {level:.1f}h{self.x.length}"))
            entries.append((_dotted("M-11 0h22"), f"Bayes error: {figure(bayes)}"))
        best, lowest = min(validation, key=lambda point: point[1])
        ring = tag("circle", r=7, fill="none", stroke=INK, stroke_width=1.5)
        parts.append(moved(ring, *self._place(best, lowest)))
        entries.append((ring, f"lowest: {figure(lowest)} at k = {best}"))
        parts.append(frame(self.x, self.y, ["k (log scale)" if self.x.log else "k", self.measure]))
        key, key_height = legend(entries, self.x.length + 16)
        parts.append(moved(key, 0, self.y.length + BELOW))
        return "\n".join(parts), self.y.length + BELOW + key_height + 8

    def _place(self, k: int, error: float) -> Position:
        return self.x.place(k), self.y.length - self.y.place(error)


def _curve(name: str, ks: list[int], errors: Iterable[float]) -> Curve:
    given = list(errors)
    if len(given) != len(ks):
        raise InputError(f"got {len(ks)} ks but {len(given)} {name} errors; give one for each k")
    return sorted((k, inputs.weight(f"the {name} error at k = {k}", e)) for k, e in zip(ks, given))


def _dotted(path: str) -> str:
    return tag("path", d=path, stroke=INK, stroke_dasharray="2 3")


def _line(places: list[Position], marked: list[Position], style: int, dashes: str) -> str:
    points = " ".join(f"{x:.1f},{y:.1f}" for x, y in places)
    colour = GREYS[style]
    line = tag(
        "polyline",
        points=points,
        fill="none",
        stroke=colour,
        stroke_width=2,
        stroke_dasharray=dashes,
    )
    return line + markers(marked, SHAPES[style], colour)
