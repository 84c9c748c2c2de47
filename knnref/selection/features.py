"""Forward feature selection: start with no column, and add the best while that helps."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from .. import inputs
from ..errors import InputError
from ..inputs.rows import grid
from ..preprocessing import Preprocessor
from .trial import Model, Progress, Trial
from .validation import Folds, cross_validate


@dataclass(frozen=True)
class FeatureSelection:
    """The indices of the chosen columns, in the order chosen, and the score as each joined.

    The scores come from the rows that made the choice, so they flatter it. For a fair figure,
    score the chosen columns on rows that were kept apart.
    """

    columns: list[int]
    scores: list[float]


def forward_selection(
    model: Model,
    X: Iterable[object],
    y: Iterable[object],
    *,
    max_features: int | None = None,
    folds: Folds = 5,
    seed: int = 0,
    preprocessor: Preprocessor | None = None,
    progress: Progress | None = None,
) -> FeatureSelection:
    """Choose columns by validating the model with its own k, as `cross_validate` does.

    >>> from knnref import KNeighborsClassifier
    >>> X = [(9, 0), (1, 1), (5, 2), (8, 7), (2, 8), (4, 9)]
    >>> forward_selection(KNeighborsClassifier(1), X, list("aaabbb"), folds=3)
    FeatureSelection(columns=[1], scores=[1.0])
    """
    trial = Trial(model, X, y, None, preprocessor, progress)
    rows = grid(trial.rows)
    width = len(rows[0])
    most = width if max_features is None else inputs.whole_number("max_features", max_features)
    # Every candidate faces the same folds, so that only the columns differ.
    split = folds if isinstance(folds, str) else trial.folds(folds, seed)

    def score(columns: list[int]) -> float:
        part = [[row[column] for column in columns] for row in rows]
        steps = trial.preprocessor and trial.preprocessor.for_columns(columns, rows, width)
        return cross_validate(model, part, trial.labels, folds=split, preprocessor=steps).score

    best_of = min if trial.regression else max
    return FeatureSelection(*add_while_it_helps(score, best_of, width, most, progress))


def add_while_it_helps(
    score: Callable[[list[int]], float],
    best_of: Callable[[Iterable[float]], float],
    width: int,
    most: int,
    progress: Progress | None = None,
) -> tuple[list[int], list[float]]:
    """Up to `most` of `width` columns in the order chosen, and the score as each joined."""
    chosen: list[int] = []
    history: list[float] = []
    while len(chosen) < min(most, width):
        candidates = [column for column in range(width) if column not in chosen]
        first_with: dict[float, int] = {}  # For each score, the first column that reaches it.
        for done, column in enumerate(candidates, 1):
            try:
                first_with.setdefault(score([*chosen, column]), column)
            except InputError as error:
                # With these columns alone some row has no answer, as when its one cell is a gap.
                none_will_do = done == width and not first_with
                if error.row is None or none_will_do:
                    raise
            if progress:
                progress(done, len(candidates))
        best = best_of([*history, *first_with])
        if best in history:  # No column improves on those chosen.
            break
        chosen.append(first_with[best])
        history.append(best)
    return chosen, history
