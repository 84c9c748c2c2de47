"""`fit`, `predict` and `explain`: a model, and its answers for new rows."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple, Union

from .. import model as models
from ..errors import InputError
from ..model import DEFAULTS, SILENT, Examples, Listener, Options, Reasons, TableModel, prepare
from ..model.examples import Answer
from ..model.options import flag_name
from ..model.table_model import knn_of
from ..tables import Features, Table
from ..tables.table import name_key, quote
from ..tables.unseen import KnownCategories

Tables = Union[Table, Iterable[Table]]  # One table, or its chunks.


class Predictions(NamedTuple):
    """A table of new rows and their answers. A regression has no classes."""

    table: Table
    predictions: list[Answer]
    classes: list[Answer]
    probabilities: list[list[float]]  # For each row, in the order of `classes`.
    intervals: list[tuple[float, float]] | None = None  # If they were asked for.


def fit(
    train: Table, target: str | None, options: Options = DEFAULTS, listener: Listener = SILENT
) -> TableModel:
    """A model of `target`, to keep. With none, it only finds similar rows."""
    return TableModel(models.fit(prepare(train, target, options, listener), options, listener))


def predict(
    train: Table | TableModel,
    new: Tables,
    target: str | None = None,
    options: Options = DEFAULTS,
    listener: Listener = SILENT,
    *,
    interval: float | None = None,
) -> Iterator[Predictions]:
    """Predict `target` for the `new` rows: one result for a table, or one for each chunk.

    `interval` is the coverage, such as 0.9, of a range around each of a regression's answers.
    """
    model, chunks = _ready(train, new, target, options, listener)
    knn = knn_of(model)
    classes = model.classes
    places = {label: place for place, label in enumerate(knn.classes)}
    done = 0
    listener.stage("predicting")
    for features in chunks:
        ranges = None if interval is None else model.predict_interval(features, interval)
        if knn.examples.regression:
            answers = model.predict(features, jobs=options.jobs)
            shares: list[list[float]] = [[]] * len(answers)
        else:
            votes = knn.vote(features, options.jobs)
            answers = [classes[places[winner]] for winner, _ in votes]
            shares = [_in_order(voted, places) for _, voted in votes]
        yield Predictions(features.table, answers, classes, shares, ranges)
        done += len(answers)
        listener.progress(done, 0)


def _in_order(shares: dict[Answer, float], places: dict[Answer, int]) -> list[float]:
    row = [0.0] * len(places)
    for label, share in shares.items():
        row[places[label]] = share
    return row


def explain(
    train: Table | TableModel,
    new: Tables,
    target: str | None = None,
    options: Options = DEFAULTS,
    listener: Listener = SILENT,
    *,
    row: str | None = None,
) -> Iterator[Reasons]:
    """Explain the prediction for each `new` row, or for those called `row`.

    If `new` comes from the same file as `train`, the default is the rows that have no target.
    """
    model, chunks = _ready(train, new, target, options, listener)
    knn = knn_of(model)
    features = knn.examples.features
    unanswered: dict[str, set[int]] = {}  # The lines with no target, under their file's name.
    if isinstance(train, Table):
        answers = zip(train.lines, knn.examples.schema.answers(train))
        unanswered[train.source] = {line for line, answer in answers if answer is None}
    done = 0
    listener.stage("explaining")
    for features in chunks:
        lines = features.table.lines
        chosen: Iterable[int] = range(len(lines))
        if row is not None:
            chosen = features.rows_called(row)
        elif wanted := unanswered.get(features.table.source):
            chosen = [index for index in chosen if lines[index] in wanted]
        for index in chosen:
            yield model.explain(features.take([index]))
            done += 1
            listener.progress(done, 0)
    if row is not None and not done:
        raise features.no_row_called(row)


def read_new(examples: Examples, new: Tables, listener: Listener) -> Iterator[Features]:
    """The features of new rows. The first chunk is read at once, to show a fault early."""
    chunks = _read(examples, [new] if isinstance(new, Table) else new, listener)
    first = next(chunks, None)
    return chain([first] if first else [], chunks)


def refuse_settings(options: Options) -> None:
    for name, value, default in zip(Options._fields, options, DEFAULTS):
        if value != default:
            flag = flag_name(name)
            raise InputError(f"a fitted model has its own settings; pass {flag} to `fit`")


def _ready(
    train: Table | TableModel, new: Tables, target: str | None, options: Options, listener: Listener
) -> tuple[TableModel, Iterator[Features]]:
    if isinstance(train, TableModel):
        examples = knn_of(train).examples
        knn_of(train).require_target()
        own = examples.target
        if target is not None and name_key(target) != name_key(own):
            raise InputError(f"this model predicts {quote(own)}; drop --target, or fit another")
        refuse_settings(options._replace(jobs=None))
        return train, read_new(examples, new, listener)
    if target is None:
        raise InputError(f"{train.source}: name the column to predict with --target")
    examples = prepare(train, target, options, listener)
    chunks = read_new(examples, new, listener)
    return TableModel(models.fit(examples, options, listener)), chunks


def _read(examples: Examples, tables: Iterable[Table], listener: Listener) -> Iterator[Features]:
    told = set(examples.features.table.notes)
    known = KnownCategories()
    for table in tables:
        features = examples.schema.read(table)
        notes = {note: note for note in table.notes}
        notes.update(known.unseen(examples.features, features))
        for subject in [subject for subject in notes if subject not in told]:
            listener.note(notes[subject])
        told.update(notes)
        yield features
