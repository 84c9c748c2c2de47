"""`evaluate`: the best k, and how well it does on rows that it has not seen."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from ..errors import InputError
from ..scoring import accuracy, baseline, confusion_matrix, rmse
from ..selection import forward_selection, make_folds
from ..tables import Features, Table
from .options import DEFAULTS, SILENT, Listener, Options
from .problem import FOLDS, Problem, Tables
from .space import Space, by_line

_MANY_DUPLICATES = 0.01  # A smaller share cannot move the score enough to pay for a second search.


class Score(NamedTuple):
    """An accuracy or an RMSE, beside that of always answering the commonest class or the mean."""

    rows: int
    score: float
    baseline: float
    confusion: dict[str, dict[str, int]] | None  # By actual class, then by predicted class.


class Evaluation(NamedTuple):
    measure: str  # "accuracy" or "rmse"
    k: int
    features: list[str]
    errors: dict[int, float]  # For each k, the error rate or the RMSE, before any selection.
    validation: Score
    duplicates: int  # Rows that repeat another, in features and target.
    without_duplicates: Score | None
    test: Score | None


def evaluate(
    train: Table,
    target: str,
    options: Options = DEFAULTS,
    listener: Listener = SILENT,
    *,
    test: Tables | None = None,
    select: bool = False,
) -> Evaluation:
    """Cross-validate on `train`, and score the final model on `test` if that is given.

    With `select`, features are chosen by forward selection. Each fold chooses its own, so that
    the choice does not flatter the score.
    """
    problem = Problem(train, target, options, listener)
    tests = None if test is None else problem.read(test)
    best = problem.validate(None if options.k is None else [options.k])
    k, everyone = best.k, range(len(problem.table))

    def held_out_score(rows: Sequence[int]) -> Score:
        predict = (
            _selecting(problem, k, rows) if select else problem.validate([k], rows).predictions
        )
        return _score(problem, [problem.labels[row] for row in rows], predict)

    validation = (
        held_out_score(everyone) if select else _score(problem, problem.labels, best.predictions)
    )
    distinct = list(dict(zip(zip(problem.space.rows, problem.labels), everyone)).values())
    duplicates = len(everyone) - len(distinct)
    matter = duplicates >= _MANY_DUPLICATES * len(everyone) and len(distinct) >= max(2 * k, FOLDS)
    space = _select(problem, k, everyone) if select else problem.space
    return Evaluation(
        measure="rmse" if problem.regression else "accuracy",
        k=k,
        features=space.features.names,
        errors=errors(problem, best.scores[options.weights]),
        validation=validation,
        duplicates=duplicates,
        without_duplicates=held_out_score(distinct) if matter else None,
        test=None if tests is None else _test(problem, space, k, tests),
    )


def errors(problem: Problem, scores: dict[int, float]) -> dict[int, float]:
    """For each k, the error rate or the RMSE."""
    return {k: score if problem.regression else 1 - score for k, score in scores.items()}


def _score(problem: Problem, actual: list[Any], predicted: list[Any]) -> Score:
    if problem.regression:
        return Score(len(actual), rmse(actual, predicted), baseline(actual, regression=True), None)
    matrix = confusion_matrix(actual, predicted)
    return Score(len(actual), accuracy(actual, predicted), baseline(actual), matrix)


def _test(problem: Problem, space: Space, k: int, chunks: Iterable[Features]) -> Score:
    model = problem.model(k).fit(space.points, problem.labels)
    actual: list[Any] = []
    predicted: list[Any] = []
    for chunk in chunks:
        answers = problem.schema.answers(chunk.table)
        rows = problem.answered(chunk.table, answers)
        points = space.place(chunk.only(space.features.names).take(rows))
        with by_line(chunk.table, rows):
            predicted += model.predict(points)
        actual += [label for label in answers if label is not None]
    if not actual:
        raise InputError("no row of the test file has a target")
    return _score(problem, actual, predicted)


def _select(problem: Problem, k: int, rows: Sequence[int]) -> Space:
    """The space of these rows, with the features that forward selection chooses on them."""
    space = problem.space
    if len(rows) < 2:
        raise InputError(f"{problem.table.source}: there are too few rows to select features")
    with by_line(problem.table, rows):
        chosen = forward_selection(
            problem.model(k),
            [space.rows[row] for row in rows],
            [problem.labels[row] for row in rows],
            folds=min(FOLDS, len(rows)),
            seed=problem.options.seed,
            preprocessor=space.preprocessor,
            progress=problem.listener.progress,
        )
    features = space.features.only([space.features.names[column] for column in chosen.columns])
    return Space(features.take(rows), space.metric, space.scale)


def _selecting(problem: Problem, k: int, rows: Sequence[int]) -> list[Any]:
    """Each row's prediction by a model whose features were chosen without that row's fold."""
    folds = make_folds(
        [problem.space.rows[row] for row in rows],
        [problem.labels[row] for row in rows],
        min(FOLDS, len(rows)),
        seed=problem.options.seed,
        stratify=not problem.regression,
    )
    predictions: dict[int, Any] = {}
    for fold in folds:
        held_out = [rows[place] for place in fold]
        training = sorted(set(rows).difference(held_out))
        space = _select(problem, k, training)
        model = problem.model(k).fit(space.points, [problem.labels[row] for row in training])
        points = space.place(problem.features.only(space.features.names).take(held_out))
        with by_line(problem.table, held_out):
            predictions.update(zip(held_out, model.predict(points)))
    return [predictions[row] for row in rows]
