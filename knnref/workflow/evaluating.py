"""`evaluate`: how well the whole procedure, choices and all, does on rows that had no say in it."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from ..core.copies import originals
from ..core.folds import Split, make_folds, out_of_fold
from ..core.scores import accuracy, baseline, confusion_matrix, error_of, precision, recall, rmse
from ..errors import InputError
from ..model import (
    DEFAULTS,
    SILENT,
    Examples,
    Listener,
    Options,
    Settings,
    TableKnn,
    fit,
    prepare,
)
from ..model.examples import Answer
from ..tables import Features, Table
from .predicting import Tables, read_new

FOLDS = 5


class Score(NamedTuple):
    """An accuracy or an RMSE, beside that of always answering the commonest class or the mean."""

    rows: int
    score: float
    baseline: float
    confusion: dict[str, dict[str, int]] | None = None  # By actual class, then by predicted class.
    recall: dict[str, float] | None = None  # Of each class's rows, the share that was found.
    precision: dict[str, float] | None = None  # Of the predictions of it, the right share.


class Evaluation(NamedTuple):
    measure: str  # "accuracy" or "rmse"
    k: int
    features: list[str]
    errors: dict[int, float]  # The error rate or the RMSE, had each fold used this k.
    validation: Score
    duplicates: int  # Copies of other rows, which are not scored.
    test: Score | None
    settings: Settings  # Those of the model of all the rows.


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

    Each fold makes every choice anew, so that none flatters the score. With `select`, that
    includes choosing the features by forward selection.
    """
    options = options._replace(select=select or options.select)
    examples = prepare(train, target, options, listener)
    tests = None if test is None else read_new(examples, test, listener)
    model = fit(examples, options, listener)
    splits = folds(examples, options)
    ks = ks_for(splits, [options.k] if options.k else None)
    ks = [k for k in ks if k <= model.largest_k]

    def predict(split: Split) -> list[tuple[Answer, list[Answer]]]:
        """Each held-out row's prediction, and what each k would have predicted."""
        part = fit(examples.take(split.training), options._replace(keep_copies=True))
        tried = sorted({*ks, part.settings.k})
        own = tried.index(part.settings.k)
        answers = part.predict_for_each(tried, examples.features.take(split.held_out))
        listener.progress(splits.index(split) + 1, len(splits))
        return [(each[own], each) for each in answers]

    held_out = out_of_fold(splits, predict)
    actual = [examples.labels[row] for row in held_out]
    predicted = [answer for answer, _ in held_out.values()]
    table = [answers for _, answers in held_out.values()]
    return Evaluation(
        measure="rmse" if examples.regression else "accuracy",
        k=model.settings.k,
        features=model.examples.features.names,
        errors=dict(zip(ks, errors(actual, table, examples.regression))),
        validation=_score(actual, predicted, examples.regression),
        duplicates=len(examples.labels) - len(actual),
        test=None if tests is None else _test(model, tests, listener),
        settings=model.settings,
    )


def folds(examples: Examples, options: Options) -> list[Split]:
    """Each fold's training rows and held-out rows. Copies are never scored, nor let in to help."""
    rows, labels, keep = examples.rows(), examples.labels, options.keep_copies
    if len(rows) < 2:
        raise InputError(
            f"{examples.features.table.source}: validation needs two rows with a target"
        )
    scored = set(range(len(rows)) if keep else originals(rows, labels))
    known = scored if options.k is None else set(range(len(rows)))  # As `fit` has it.
    dealt = make_folds(
        rows,
        labels,
        min(FOLDS, len(scored)),
        seed=options.seed,
        stratify=not examples.regression,
        find_copies=not keep,
    )
    return [
        Split(sorted(known.difference(fold)), sorted(scored.intersection(fold))) for fold in dealt
    ]


def ks_for(splits: list[Split], ks: Iterable[int] | None) -> list[int]:
    """These ks, or by default 1 to 25, if every fold has the rows for them."""
    from ..selection.validation import checked_ks

    return checked_ks(ks, min(len(training) for training, _ in splits))


def errors(actual: list[Answer], table: list[list[Answer]], regression: bool) -> list[float]:
    """The error rate or the RMSE of each column of a table that has a line for each row."""
    return [error_of(actual, ys, regression) for ys in zip(*table)]


def _score(actual: list[Answer], predicted: list[Answer], regression: bool) -> Score:
    if regression:
        return Score(len(actual), rmse(actual, predicted), baseline(actual, regression=True))
    return Score(
        rows=len(actual),
        score=accuracy(actual, predicted),
        baseline=baseline(actual),
        confusion=confusion_matrix(actual, predicted),
        recall=recall(actual, predicted),
        precision=precision(actual, predicted),
    )


def _test(model: TableKnn, chunks: Iterable[Features], listener: Listener) -> Score:
    actual: list[Answer] = []
    predicted: list[Answer] = []
    for chunk in chunks:
        answered = Examples(model.schema, chunk, model.schema.answers(chunk.table)).answered(
            listener
        )
        actual += answered.labels
        predicted += model.predict(answered.features)
    if not actual:
        raise InputError("no row of the test file has a target")
    return _score(actual, predicted, model.examples.regression)
