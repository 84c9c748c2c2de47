"""What a model predicts at each point of the plane of two columns."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from random import Random
from typing import Any

from .. import checks
from ..errors import InputError
from ..estimators.classifier import KNeighborsClassifier
from ..estimators.regressor import KNeighborsRegressor
from ..metrics import Hamming, Jaccard
from ..preprocessing import Preprocessor
from .axes import BELOW, Axis, around, frame, left_of, right_of
from .paints import DRAW, Classes, Grid, Values, cells
from .svg import LINE, Svg, document, fitted, moved, text

SIZE = 260  # Of a panel, in pixels.
FINEST, COARSEST = 130, 20  # Cells along a panel's side.
VOTES = 600_000  # A panel's grid is as fine as about this many votes allow.
MOST_VOTERS = 25_000
MOST_PANELS = 12
MOST_MARKERS = 600


def decision_regions(
    model: KNeighborsClassifier[Any] | KNeighborsRegressor,
    X: Iterable[Any],
    y: Iterable[Any],
    ks: Iterable[int],
    *,
    names: Sequence[object] | None = None,
    target: object = None,
    preprocessor: Preprocessor | None = None,
) -> Svg:
    """One panel for each k: the prediction everywhere in the plane, under the training rows.

    `X` has two columns of numbers, and the axes keep their units whatever the preprocessor does.
    `names` labels the axes (a DataFrame's own names do by default) and `target` the picture.
    Hatching marks a drawn vote. `model` and `preprocessor` only lend their parameters.

    >>> X, y = [(0, 0), (1, 0), (5, 4), (6, 5)], ["low", "low", "high", "high"]
    >>> picture = decision_regions(KNeighborsClassifier(), X, y, ks=[1, 4])
    >>> "k = 4 (all rows)" in picture, "drawn vote" in picture
    (True, True)
    """
    plane = _Plane(model, X, y, preprocessor)
    if names is None:
        names = checks.column_names(X) or ("column 0", "column 1")
    if isinstance(names, str) or len(names) != 2:
        raise InputError("names must hold two names, one for each axis")
    chosen = [checks.neighbor_count(k, len(plane.rows)) for k in ks]
    if not 1 <= len(chosen) <= MOST_PANELS:
        raise InputError(f"got {len(chosen)} values of k; give from 1 to {MOST_PANELS}")
    sides = [plane.side(k) for k in chosen]
    grids = [plane.grid(k, side) for k, side in zip(chosen, sides)]

    across = 2 if len(chosen) == 4 else min(len(chosen), 3)
    left, above = left_of(plane.y), LINE + 6
    step_x, step_y = left + SIZE + right_of(plane.x), above + SIZE + BELOW
    width, bottom = across * step_x, LINE + math.ceil(len(chosen) / across) * step_y
    title = "Predictions" if target is None else f"Predicted {fitted(target, width - 120)}"
    parts = [text(title, width / 2, LINE - 2, "middle", font_weight="bold")]
    marks, notes = plane.marks()
    for panel, (k, grid) in enumerate(zip(chosen, grids)):
        heading = f"k = {k}" + " (all rows)" * (k == len(plane.rows))
        content = cells(grid, SIZE, plane.paints) + marks + frame(plane.x, plane.y, names)
        content += text(heading, SIZE / 2, -8, "middle")
        line, place = divmod(panel, across)
        parts.append(moved(content, left + place * step_x, LINE + above + line * step_y))

    drawn = any(DRAW in row for grid in grids for row in grid)
    key, key_height = plane.paints.legend(width - left - 8, drawn)
    parts.append(moved(key, left, bottom))
    parts += [text(note, left, bottom + key_height + 14 + i * LINE) for i, note in enumerate(notes)]
    return document(title, parts, width, bottom + key_height + len(notes) * LINE + 8)


class _Plane:
    """A fitted copy of the model, with the axes and the paints that its rows call for."""

    def __init__(
        self, model: Any, X: Iterable[Any], y: Iterable[Any], preprocessor: Preprocessor | None
    ) -> None:
        if not isinstance(model, (KNeighborsClassifier, KNeighborsRegressor)):
            raise InputError(f"cannot draw {model!r}; pass a knnref classifier or regressor")
        self.knn = model.blank()
        self.knn.memory.limit(None)
        if isinstance(metric := self.knn.memory.metric, (Hamming, Jaccard)):
            raise InputError(
                f"{metric.name} distance has no regions in a plane; use another distance"
            )
        self.rows = checks.some(checks.mixed(X))
        self.x, self.y = _axes(self.rows)
        self.steps = None
        if preprocessor is not None:
            self.steps = preprocessor.for_columns([0, 1], X, 2)
            if self.steps.categorical:
                raise InputError("a categorical column cannot be an axis; choose two of numbers")
            self.steps.fit(self.rows)

        regression = isinstance(model, KNeighborsRegressor)
        self.labels = (checks.targets if regression else checks.labels)(y, len(self.rows))
        self.knn.add(self._prepared(self.rows), self.labels)
        self.knn.decider.check(self.labels)
        self.paints = Values(self.labels) if regression else Classes(self.labels)

    def _prepared(self, rows: list[Any]) -> list[Any]:
        return rows if self.steps is None else self.steps.transform(rows)

    def side(self, k: int) -> int:
        """How many cells a panel has along each side."""
        if k == len(self.rows) and self.knn.weighting is None:
            return 1  # Everyone votes alike wherever the new point lies.
        voters = min(k, len(set(zip(self.rows, self.labels))))  # Like rows vote as one.
        if voters > MOST_VOTERS:
            raise InputError(
                f"k is {k}, but a picture takes at most {MOST_VOTERS:,} voters at each point; "
                "lower k, or draw a sample of the rows"
            )
        return max(COARSEST, min(math.isqrt(VOTES // voters), FINEST))

    def grid(self, k: int, side: int) -> Grid:
        """The paint for the prediction in the middle of each cell."""
        xs, ys = self.x.middles(side), self.y.middles(side)
        points = [(x, y) for y in reversed(ys) for x in xs]
        try:
            painted = self._paint(self._prepared(points), k)
        except InputError as error:
            if error.row is None:
                raise
            x, y = points[error.row]  # This row is the picture's own, and none of the user's.
            raise InputError(f"at the point ({x:g}, {y:g}), {error.cause}") from error
        if painted == [DRAW]:  # Hatching runs from cell to cell, so it needs more than one.
            return [[DRAW] * FINEST] * FINEST
        return [painted[start : start + side] for start in range(0, len(painted), side)]

    def _paint(self, points: list[Any], k: int) -> list[int]:
        self.knn.k, queries = k, self.knn.read(points)
        if isinstance(self.paints, Values):
            return list(map(self.paints.paint, self.knn.predict(queries)))
        painted = []
        for winner, shares in self.knn.vote(queries):
            drawn = list(shares.values()).count(shares[winner]) > 1
            painted.append(DRAW if drawn else self.paints.paint(winner))
        return painted

    def marks(self) -> tuple[str, list[str]]:
        """The training rows' markers, and a note on any rows that have none."""
        places: dict[int, list[tuple[float, float]]] = {}
        for (x, y), label in zip(self.rows, self.labels):
            if x is not None and y is not None:
                place = self.x.place(x), SIZE - self.y.place(y)
                places.setdefault(self.paints.paint(label), []).append(place)
        complete, notes = sum(map(len, places.values())), []
        if complete < len(self.rows):
            notes.append(f"Not shown, for a gap: {len(self.rows) - complete:,} of the rows.")
        if complete > MOST_MARKERS:
            for paint, group in places.items():  # Rounding up keeps a rare class in sight.
                share = math.ceil(len(group) * MOST_MARKERS / complete)
                places[paint] = Random(0).sample(sorted(group), share)
            shown = sum(map(len, places.values()))
            notes.append(f"{shown} of {complete:,} rows are shown; all vote.")
        rarest_on_top = sorted(places, key=lambda paint: (-len(places[paint]), paint))
        return "".join(self.paints.marks(paint, places[paint]) for paint in rarest_on_top), notes


def _axes(rows: list[tuple[Any, ...]]) -> list[Axis]:
    if len(rows[0]) != 2:
        raise InputError(f"the rows have {len(rows[0])} columns, but a plane has 2; choose two")
    axes = []
    for index, column in enumerate(zip(*rows)):
        if not checks.holds_numbers(column, index):
            raise InputError(f"column {index} holds no numbers; choose two columns that do")
        axes.append(around([x for x in column if x is not None], SIZE, f"column {index}"))
    return axes
