"""`evaluate`: how well the whole procedure, choices and all, does on rows that had no say in it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..core.folds import FOLDS, Split, deal, out_of_fold, together
from ..core.scores import (
    accuracy,
    auc,
    baseline,
    brier,
    confusion_matrix,
    error_of,
    precision,
    recall,
    rmse,
)
from ..errors import InputError
from ..model import DEFAULTS, SILENT, Examples, Listener, Options, Settings, TableKnn, fit, prepare
from ..model.examples import Answer
from ..tables import Features, Table
from ..tables.grouping import ranks
from ..tables.table import quote
from ..textbook.votes import probabilities
from .predicting import Tables, read_new

_MANY_TWINS = 0.05  # If a smaller share of held-out rows has a twin, they cannot move the score.
_FEWEST_SCORED = 10  # Rows. A further score on fewer would be mostly luck.
_RARE = 0.25  # A class with under this share of the commonest one's rows is easily outvoted.
_POOR_RECALL = 0.5


class Score(NamedTuple):
    """An accuracy or an RMSE, beside that of always answering the commonest class or the mean."""

    rows: int
    score: float
    baseline: float
    confusion: dict[str, dict[str, int]] | None = None  # By actual class, then by predicted class.
    recall: dict[str, float] | None = None  # Of each class's rows, the share that was found.
    precision: dict[str, float] | None = None  # Of the predictions of it, the right share.
    auc: float | None = None
    brier: float | None = None


class Evaluation(NamedTuple):
    measure: str  # "accuracy" or "rmse"
    k: int
    features: list[str]
    errors: dict[int, float]  # The error rate or the RMSE, had each fold used this k.
    validation: Score
    duplicates: int  # Copies of other rows, which are held out with them.
    test: Score | None
    settings: Settings  # Those of the model of all the rows.
    group: str | None = None  # The columns by which rows were held out.
    time: str | None = None
    without_twins: Score | None = None  # Of the held-out rows that no training row is identical to.
    latest: Score | None = None  # Of the latest rows, predicted from the earlier ones.


class _Guess(NamedTuple):
    answer: Answer
    shares: dict[Answer, float]
    by_k: Sequence[Answer] = ()  # What each k would have answered.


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
    listener.stage("cross-validating")
    splits = folds(examples, options)
    by_date = [] if examples.times else _latest_split(examples, listener)
    ks = ks_for(splits + by_date, [options.k] if options.k else None)

    def guess(split: Split) -> list[_Guess]:
        part = fit(examples.take(split.training), options)
        guesses = _guesses(part, examples.features.take(split.held_out), ks)
        listener.progress((splits + by_date).index(split) + 1, len(splits + by_date))
        return guesses

    def score(guesses: dict[int, _Guess]) -> Score:
        return _score([examples.labels[row] for row in guesses], guesses.values(), examples)

    held_out = out_of_fold(splits, guess)
    if examples.times:
        latest = {row: held_out[row] for row in splits[0].held_out}
    else:
        latest = out_of_fold(by_date, guess)
    unseen = {row: held_out[row] for row in _without_twins(examples, splits)}
    has_twins = _FEWEST_SCORED <= len(unseen) <= (1 - _MANY_TWINS) * len(held_out)
    actual = [examples.labels[row] for row in held_out]
    table = [list(each.by_k) for each in held_out.values()]
    validation = score(held_out)
    _note_rare_class(validation, actual, options, listener)
    copies = together(examples.rows(), examples.labels, None, examples.find_copies)
    return Evaluation(
        measure="rmse" if examples.regression else "accuracy",
        k=model.settings.k,
        features=model.examples.features.names,
        errors=dict(zip(ks, errors(actual, table, examples.regression))),
        validation=validation,
        duplicates=len(copies) - len(set(copies)),
        test=None if tests is None else _test(model, tests, listener),
        settings=model.settings,
        group=examples.schema.group_column,
        time=examples.schema.time_column,
        without_twins=score(unseen) if has_twins else None,
        latest=score(latest) if latest else None,
    )


def folds(examples: Examples, options: Options) -> list[Split]:
    """Each fold's training rows and held-out rows."""
    splits = examples.splits(options.seed)
    if not splits:
        raise InputError(
            f"{examples.features.table.source}: validation needs two rows with a target"
        )
    return splits


def ks_for(splits: list[Split], ks: Iterable[int] | None) -> list[int]:
    """These ks, or by default 1 to 25, if every fold has the rows for them."""
    from ..selection.validation import checked_ks

    return checked_ks(ks, min(len(training) for training, _ in splits))


def errors(actual: list[Answer], table: list[list[Answer]], regression: bool) -> list[float]:
    """The error rate or the RMSE of each column of a table that has a line for each row."""
    return [error_of(actual, ys, regression) for ys in zip(*table)]


def _guesses(part: TableKnn, features: Features, ks: Sequence[int]) -> list[_Guess]:
    tried = sorted({*ks, part.core.k})
    places = [tried.index(k) for k in ks]
    own = tried.index(part.core.k)
    return [
        _Guess(answers[own], scores and probabilities(scores), [answers[n] for n in places])
        for answers, scores in part.outcomes(tried, features, scored=not part.examples.regression)
    ]


def _latest_split(examples: Examples, listener: Listener) -> list[Split]:
    """With a date among the features, the question may well be about the rows to come."""
    dates = [column for column in examples.features.columns if column.kind == "date"]
    if not dates:
        return []
    finest = max(dates, key=lambda column: (len(set(column.values)), column.name))
    rows = range(len(examples.labels))
    copies = together(examples.rows(), examples.labels, None, examples.find_copies)
    splits = deal(rows, copies, ranks(finest.values))[:1]
    if not splits or len(splits[0].held_out) < _FEWEST_SCORED:
        return []
    listener.note(f"the latest rows by {quote(finest.name)} are also scored from the rest (--time)")
    return splits


def _without_twins(examples: Examples, splits: list[Split]) -> list[int]:
    rows = examples.rows()
    unseen = []
    for training, held_out in splits:
        known = {rows[row] for row in training}
        unseen += [row for row in held_out if rows[row] not in known]
    return unseen


def _score(actual: list[Answer], guesses: Iterable[_Guess], examples: Examples) -> Score:
    predicted, shares, _ = zip(*guesses)
    if examples.regression:
        return Score(len(actual), rmse(actual, predicted), baseline(actual, regression=True))
    return Score(
        rows=len(actual),
        score=accuracy(actual, predicted),
        baseline=baseline(actual),
        confusion=confusion_matrix(actual, predicted),
        recall=recall(actual, predicted),
        precision=precision(actual, predicted),
        auc=auc(actual, shares),
        brier=brier(actual, shares),
    )


def _note_rare_class(
    score: Score, actual: list[Answer], options: Options, listener: Listener
) -> None:
    if score.recall is None or options.class_weight is not None:
        return
    sizes = Counter(actual)
    for label in sorted(sizes, key=lambda label: (-sizes[label], label)):
        is_rare = FOLDS <= sizes[label] < _RARE * max(sizes.values())  # No weight finds fewer.
        if is_rare and score.recall[label] < _POOR_RECALL:
            listener.note(
                f"{quote(label)} is rare, and only {score.recall[label]:.0%} of its rows are "
                "found; judge by the AUC, or pass --class-weight balanced to find more of them"
            )
            return


def _test(model: TableKnn, chunks: Iterable[Features], listener: Listener) -> Score:
    schema = model.examples.schema
    actual: list[Answer] = []
    guesses: list[_Guess] = []
    listener.stage("scoring the test rows")
    for chunk in chunks:
        answered = Examples(schema, chunk, schema.answers(chunk.table)).answered(listener)
        actual += answered.labels
        guesses += _guesses(model, answered.features, ks=())
    if not actual:
        raise InputError("no row of the test file has a target")
    return _score(actual, guesses, model.examples)
