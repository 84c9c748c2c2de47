"""From parsed arguments to a call of `knnref.workflow`, and from its result to the output."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Iterable
from contextlib import closing
from typing import TextIO

from .. import workflow
from ..errors import InputError
from ..loading import load
from ..model import TableModel
from ..model.table_model import KIND, knn_of, stored_of
from ..storage import holds_json, text_of
from ..tables import Table
from .files import destination, open_new, open_train
from .options import options_of
from .output import evaluation, explanations, predictions, similar
from .terminal import Terminal


def run(arguments: Namespace) -> None:
    try:
        with destination(arguments) as file, closing(Terminal()) as terminal:
            _answer(arguments, file, terminal)
    except RuntimeError as error:
        from concurrent.futures import BrokenExecutor  # Too slow to import for every command.

        if isinstance(error, BrokenExecutor):
            raise InputError("a worker process died; try fewer --jobs") from None
        raise


def _answer(arguments: Namespace, file: TextIO, terminal: Terminal) -> None:
    given = vars(arguments)
    command = arguments.command
    options = options_of(arguments)
    target = given.get("target")
    pieces: Iterable[str]
    if command in ("predict", "explain"):
        known = _model_or_table(arguments)
        new = open_new(
            arguments, arguments.new, known if isinstance(known, Table) else knn_of(known).schema
        )
        if command == "predict":
            chunks = workflow.predict(
                known, new, target, options, terminal, interval=arguments.interval
            )
            pieces = predictions(chunks, arguments.json, on_terminal=file.isatty())
        else:
            reasons = workflow.explain(known, new, target, options, terminal, row=arguments.row)
            pieces = explanations(reasons, arguments.json)
    else:
        train, target = open_train(arguments, arguments.train, target), target or ""
        if command == "fit":
            pieces = [text_of(KIND, stored_of(workflow.fit(train, target, options, terminal)))]
        elif command == "evaluate":
            test = open_new(arguments, arguments.test, like=train) if arguments.test else None
            result = workflow.evaluate(train, target, options, terminal, test=test)
            pieces = evaluation(result, arguments.json, arguments.select)
        elif command == "similar":
            found = workflow.similar(train, arguments.to, options, terminal)
            pieces = similar(found, arguments.json)
        elif arguments.regions:
            x, y = arguments.regions
            pieces = [workflow.plot_regions(train, target, x, y, arguments.ks, options, terminal)]
        else:
            pieces = [workflow.plot_errors(train, target, arguments.ks, options, terminal)]
    for piece in pieces:
        terminal.make_way()
        file.write(piece)
        file.flush()
    terminal.make_way()


def _model_or_table(arguments: Namespace) -> TableModel | Table:
    """A table comes with a target, so a file without one is taken for a model."""
    path, target = arguments.train, arguments.target
    if not (path.lower().endswith((".json", ".json.gz")) or (target is None and holds_json(path))):
        return open_train(arguments, path, target)
    model = load(path)
    if not isinstance(model, TableModel):
        raise InputError(f"{path}: this model has no named columns; make one with `knnref fit`")
    if arguments.missing or arguments.keep_case:
        raise InputError("a fitted model reads cells its own way; pass that flag to `fit`")
    return model
