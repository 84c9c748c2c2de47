"""What a model predicts at each point of the plane of two columns."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence

from .. import inputs
from ..core import Knn
from ..errors import InputError
from ..estimators.classifier import KNeighborsClassifier
from ..estimators.regressor import KNeighborsRegressor
from ..metrics import Hamming, Jaccard
from ..preprocessing import Preprocessor
from ..selection.trial import Model
from .axes import BELOW, frame, left_of, right_of
from .paints import DRAW, Values, cells, paints_for
from .plane import Plane, PlaneModel
from .svg import LINE, Svg, document, moved, shortened, text, wrapped

SIZE = 260  # Of a panel, in pixels.
FINEST, COARSEST = 130, 20  # Cells along a panel's side. More are sharper, and slower.
VOTES = 600_000  # A panel's grid is as fine as about this many votes allow.
MOST_VOTERS = 25_000  # With more, even the coarsest grid would be slow.
MOST_PANELS = 12  # Each takes as long again.
MOST_ACROSS = 3  # More panels side by side would be wider than a page.
MOST_MARKERS = 600  # More would hide the regions.


def decision_regions(
    model: Model,
    X: Iterable[object],
    y: Iterable[object],
    ks: Iterable[int],
    *,
    names: Sequence[object] | None = None,
    target: object = None,
    preprocessor: Preprocessor | None = None,
) -> Svg:
    """One panel for each k: the prediction everywhere in the plane, under the training rows.

    `X` has two columns of numbers, and the axes keep their units whatever the preprocessor does.
    `names` labels the axes (a DataFrame's own names do by default) and `target` the picture.
    Hatching marks a drawn vote. Outliers vote from where they are, but are drawn hollow on the
    edge. `model` and `preprocessor` only lend their parameters.

    >>> X, y = [(0, 0), (1, 0), (5, 4), (6, 5)], ["low", "low", "high", "high"]
    >>> picture = decision_regions(KNeighborsClassifier(), X, y, ks=[1, 4])
    >>> "k = 4 (all rows)" in picture, "drawn vote" in picture
    (True, True)
    """
    if not isinstance(model, (KNeighborsClassifier, KNeighborsRegressor)):
        raise InputError(f"cannot draw {model!r}; pass a knnref classifier or regressor")
    if names is None:
        names = inputs.column_names(X) or ("column 0", "column 1")
    rows = inputs.some(inputs.mixed(X))
    if len(rows[0]) != 2:
        raise InputError(f"the rows have {len(rows[0])} columns, but a plane has 2; choose two")
    if isinstance(names, str) or len(names) != 2:
        raise InputError("names must hold two names, one for each axis")
    for index, column in enumerate(zip(*rows)):
        if not inputs.holds_numbers(column, index):
            raise InputError(f"column {index} holds no numbers; choose two columns that do")
    steps = None if preprocessor is None else preprocessor.for_columns([0, 1], X, 2)
    if steps and steps.categorical:
        raise InputError("a categorical column cannot be an axis; choose two of numbers")

    regression = isinstance(model, KNeighborsRegressor)
    labels = (inputs.targets if regression else inputs.labels)(y, len(rows))
    plane = Plane([(x, y) for x, y in rows], paints_for(labels, regression), names, SIZE)
    knn = model.blank()
    knn.memory.limit(None)
    _needs_regions(knn)
    knn.add(steps.fit_transform(rows) if steps else rows, labels)
    knn.decider.check(labels)
    trained = PlaneModel(knn, lambda points: knn.read(steps.transform(points) if steps else points))
    return panels(plane, trained, ks, target)


def panels(plane: Plane, model: PlaneModel, ks: Iterable[int], target: object) -> Svg:
    """The picture of `decision_regions`, for a model that is fitted already."""
    _needs_regions(model.knn)
    chosen = [inputs.neighbor_count(k, len(plane.rows)) for k in ks]
    if not 1 <= len(chosen) <= MOST_PANELS:
        raise InputError(f"got {len(chosen)} values of k; give from 1 to {MOST_PANELS}")
    sides = [_side(plane, model, k) for k in chosen]
    grids = [_painted(plane, model, k, side) for k, side in zip(chosen, sides)]

    across = 2 if len(chosen) == 4 else min(len(chosen), MOST_ACROSS)  # Four make a square.
    down = math.ceil(len(chosen) / across)
    size = plane.size
    left = left_of(plane.y)
    above = LINE + 6  # For a panel's heading.
    step_x = left + size + right_of(plane.x)
    step_y = above + size + BELOW
    width = across * step_x
    bottom = LINE + down * step_y
    title = "Predictions" if target is None else f"Predicted {shortened(target, width - 120)}"
    middle = (left + width - right_of(plane.x)) / 2
    parts = [text(title, middle, LINE - 2, "middle", font_weight="bold")]
    marks, notes = plane.marks(MOST_MARKERS)
    for panel, (k, grid) in enumerate(zip(chosen, grids)):
        heading = f"k = {k} (all rows)" if k == len(plane.rows) else f"k = {k}"
        content = cells(grid, size, plane.paints) + frame(plane.x, plane.y, plane.names) + marks
        content += text(heading, size / 2, -8, "middle")
        line, place = divmod(panel, across)
        parts.append(moved(content, left + place * step_x, LINE + above + line * step_y))

    key, key_height = plane.paints.legend(width - left - 8, any(DRAW in grid for grid in grids))
    parts.append(moved(key, left, bottom))
    lines = [line for note in notes for line in wrapped(note, width - left)]
    parts += [text(line, left, bottom + key_height + 14 + i * LINE) for i, line in enumerate(lines)]
    return document(title, parts, width, bottom + key_height + len(lines) * LINE + 8)


def _needs_regions(knn: Knn[object]) -> None:
    if isinstance(metric := knn.memory.metric, (Hamming, Jaccard)):
        raise InputError(f"{metric.name} distance has no regions in a plane; use another distance")


def _side(plane: Plane, model: PlaneModel, k: int) -> int:
    """How many cells a panel has along each side."""
    if k == len(plane.rows) and model.knn.weighting is None:
        return 1  # Everyone votes alike wherever the new point lies.
    labels = model.knn.memory.labels.values()
    voters = min(k, len(set(zip(plane.rows, labels))))  # Identical rows vote as one.
    if voters > MOST_VOTERS:
        raise InputError(
            f"k is {k}, but a picture takes at most {MOST_VOTERS:,} voters at each point; "
            "lower k, or draw a sample of the rows"
        )
    return max(COARSEST, min(math.isqrt(VOTES // voters), FINEST))


def _painted(plane: Plane, model: PlaneModel, k: int, side: int) -> list[int]:
    """The paint for the prediction in the middle of each cell."""
    knn = model.knn.with_k(k)
    paints = plane.paints
    points = plane.grid(side)
    try:
        queries = model.read(points)
        if isinstance(paints, Values):
            return list(map(paints.paint, knn.predict(queries)))
        painted = [paints.of_vote(*each) for each in knn.vote(queries)]
    except InputError as error:
        if error.row is None:
            raise
        x, y = points[error.row]  # This row is the picture's own, and none of the user's.
        raise InputError(f"at the point ({x:g}, {y:g}), {error.cause}") from error
    # Hatching runs from cell to cell, so it needs more than one.
    return painted * FINEST**2 if painted == [DRAW] else painted
