"""What stands for a class or a value: in a region, as a marker, and in the legend."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import Any

from ..inputs.order import sort_key
from .axes import around, right_of, without_outliers
from .svg import COLOURS, INK, LINE, SHAPES, legend, markers, moved, tag, text, told_apart

Places = Iterable[tuple[float, float]]

DRAW = -1  # The paint of a drawn vote.
LABEL_WIDTH = 220  # Pixels for a class's name. More shows more of it, and lengthens the legend.
TINT = 0.4  # How much of its colour a region has. More tells regions apart, and hides markers.
STEP_WIDTH = 26  # Pixels for each step of the ramp in the legend.
LIGHT_STEPS = 3  # The last steps of the ramp, on which a white edge would not show.
HATCH_SPACING = 7  # Pixels. Closer lines show smaller regions, and make a larger file.
HATCH_WIDTH = 0.7
# Ten steps of viridis, by Smith, van der Walt and Firing (CC0).
RAMP = (
    "#440154", "#482878", "#3e4989", "#31688e", "#26828e",
    "#1f9e89", "#35b779", "#6ece58", "#b5de2b", "#fde725",
)  # fmt: skip


class Classes:
    """A colour and a shape for each class. When they run out, the rarest share the last."""

    def __init__(self, labels: Sequence[object]) -> None:
        sizes = Counter(labels)
        self.classes = sorted(sizes, key=sort_key)
        named = self.classes  # Those that have a colour to themselves.
        if len(named) > len(COLOURS):
            commonest = sorted(named, key=sizes.__getitem__, reverse=True)[: len(COLOURS) - 1]
            named = sorted(commonest, key=sort_key)
        self._paints = {label: paint for paint, label in enumerate(named)}
        self.names = told_apart(named, LABEL_WIDTH)
        if len(named) < len(sizes):
            self.names.append(f"{len(sizes) - len(named):,} other classes")
        self.of_rows = list(map(self.paint, labels))
        self.notes: list[str] = []

    def paint(self, label: object) -> int:
        return self._paints.get(label, len(self._paints))

    def of_vote(self, winner: object, scores: Mapping[object, float]) -> int:
        leaders = list(scores.values()).count(scores[winner])
        return DRAW if leaders > 1 else self.paint(winner)

    def colour(self, paint: int) -> str:
        return COLOURS[paint]

    def fill(self, paint: int) -> str:
        """The class's colour thinned with white, so that its markers stand out."""
        channels = bytes.fromhex(COLOURS[paint][1:])
        return "#" + bytes(round(255 - TINT * (255 - channel)) for channel in channels).hex()

    def marks(self, paint: int, places: Places, hollow: bool = False) -> str:
        return markers(places, SHAPES[paint], COLOURS[paint], hollow=hollow)

    def swatch(self, paint: int) -> str:
        """The class's marker on its region, about (0, 0)."""
        region = tag("rect", x=-10, y=-8, width=20, height=16, fill=self.fill(paint))
        return region + self.marks(paint, [(0, 0)])

    def legend(self, width: float, drawn: bool) -> tuple[str, float]:
        entries = [(self.swatch(paint), name) for paint, name in enumerate(self.names)]
        if drawn:
            hatched = cells([DRAW] * 8**2, 16, self)
            entries.append((moved(hatched, -8, -8), "drawn vote"))
        return legend(entries, width)


class Values:
    """A ramp of colours in equal steps, from the lowest target to the highest but for outliers."""

    def __init__(self, targets: Sequence[float]) -> None:
        self._axis = around(
            without_outliers(targets), STEP_WIDTH * len(RAMP), "the target", margin=0
        )
        self.written = self._axis.writer()
        self.of_rows = list(map(self.paint, targets))
        self.notes = self._axis.overrun(targets, "the target")
        if self.notes:
            self.notes.insert(0, "A value beyond the colour scale has its last colour.")

    def paint(self, value: Any) -> int:
        return min(int(self._axis.place(value) / self._axis.length * len(RAMP)), len(RAMP) - 1)

    def fill(self, paint: int) -> str:
        return RAMP[paint]

    def marks(self, paint: int, places: Places, hollow: bool = False) -> str:
        edge = "#fff" if paint < len(RAMP) - LIGHT_STEPS else INK
        return markers(places, SHAPES[0], RAMP[paint], edge, hollow)

    def legend(self, width: float, drawn: bool) -> tuple[str, float]:
        step = self._axis.length / len(RAMP)
        steps = [
            tag("rect", x=step * paint, y=4, width=step, height=12, fill=colour)
            for paint, colour in enumerate(RAMP)
        ]
        parts = [tag("g", "".join(steps), shape_rendering="crispEdges")]
        for at, label in self._axis.ticks():
            parts += [tag("path", d=f"M{at:.1f} 16v4", stroke=INK), text(label, at, 33, "middle")]
        spare = width - self._axis.length - right_of(self._axis)
        return moved("".join(parts), min(spare, (width - self._axis.length) / 2), 0), 2 * LINE


def paints_for(labels: Sequence[Any], regression: bool) -> Classes | Values:
    return Values(labels) if regression else Classes(labels)


def cells(painted: list[int], size: int, paints: Classes | Values) -> str:
    """A square of cells, line by line, `size` pixels across. A run of like cells is one stroke."""
    side = math.isqrt(len(painted))
    grid = [painted[start : start + side] for start in range(0, len(painted), side)]
    strokes: dict[int, list[str]] = {}
    for y, row in enumerate(grid):
        for paint, x, length in _runs(row):
            strokes.setdefault(paint, []).append(f"M{x} {y}.5h{length}")
    parts = [
        tag(
            "path",
            d="".join(strokes[paint]),
            stroke="#f2f2f2" if paint == DRAW else paints.fill(paint),
            shape_rendering="crispEdges",
        )
        for paint in sorted(strokes)
    ]
    if DRAW in strokes:
        hatching = _hatching(grid, spacing=max(1, round(HATCH_SPACING * side / size)))
        parts.append(tag("path", d=hatching, stroke="#777", stroke_width=HATCH_WIDTH * side / size))
    return tag("g", "".join(parts), transform=f"scale({size / side:g})", fill="none")


def _hatching(grid: list[list[int]], spacing: int) -> str:
    """Diagonal lines through the cells where the vote is drawn."""
    side = len(grid)
    lines = []
    for offset in range(1 - side, side, spacing):
        left, top = max(offset, 0), max(-offset, 0)
        diagonal = [grid[top + i][left + i] for i in range(side - abs(offset))]
        lines += [
            f"M{left + start} {top + start}l{length} {length}"
            for paint, start, length in _runs(diagonal)
            if paint == DRAW
        ]
    return "".join(lines)


def _runs(paints: list[int]) -> Iterable[tuple[int, int, int]]:
    """The paint, the start and the length of each run."""
    start = 0
    for paint, run in groupby(paints):
        length = len(list(run))
        yield paint, start, length
        start += length
