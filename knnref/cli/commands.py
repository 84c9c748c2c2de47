"""From parsed arguments to a call of `knnref.workflow`, and from its result to the output."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Iterable
from contextlib import closing

from .. import workflow
from ..errors import InputError
from ..loading import load
from ..model import TableModel
from ..model.table_model import KIND, knn_of, stored_of
from ..storage import holds_json, text_of
from ..tables import Table
from .files import destination, open_new, open_train
from .options import options_of
from .output import evaluation, listings, predictions, similar
from .terminal import Terminal


def run(arguments: Namespace) -> None:
    try:
        with destination(arguments) as file, closing(Terminal()) as terminal:
            for piece in _pieces(arguments, terminal, on_terminal=file.isatty()):
                terminal.make_way()
                file.write(piece)
                file.flush()
            terminal.make_way()
    except RuntimeError as error:
        from concurrent.futures import BrokenExecutor  # Too slow to import for every command.

        if isinstance(error, BrokenExecutor):
            raise InputError("a worker process died; try fewer --jobs") from None
        raise


def _pieces(arguments: Namespace, terminal: Terminal, on_terminal: bool) -> Iterable[str]:
    command = arguments.command
    options = options_of(arguments)
    target = getattr(arguments, "target", None)
    terminal.stage("reading")
    if command in ("predict", "explain", "similar"):
        known = _model_or_table(arguments, target)
        if arguments.new is None:
            if arguments.to is None:
                raise InputError("name a row with --to, or a second table whose rows to match")
            return similar(workflow.similar(known, arguments.to, options, terminal), arguments.json)
        like = known if isinstance(known, Table) else knn_of(known).examples.schema
        new = open_new(arguments, arguments.new, like)
        if command == "similar":
            matches = workflow.match(known, new, options, terminal, to=arguments.to)
            return listings(matches, arguments.json)
        if command == "explain":
            reasons = workflow.explain(known, new, target, options, terminal, row=arguments.row)
            return listings(reasons, arguments.json)
        chunks = workflow.predict(
            known, new, target, options, terminal, interval=arguments.interval
        )
        return predictions(chunks, arguments.json, on_terminal)

    train = open_train(arguments, arguments.train, target)
    if command == "fit":
        model = workflow.fit(train, target, options, terminal)
        terminal.stage("writing")
        return [text_of(KIND, stored_of(model))]
    assert target is not None
    if command == "evaluate":
        test = open_new(arguments, arguments.test, like=train) if arguments.test else None
        result = workflow.evaluate(train, target, options, terminal, test=test)
        return evaluation(result, arguments.json, options.select)
    if arguments.regions:
        x, y = arguments.regions
        return [workflow.plot_regions(train, target, x, y, arguments.ks, options, terminal)]
    return [workflow.plot_errors(train, target, arguments.ks, options, terminal)]


def _model_or_table(arguments: Namespace, target: str | None) -> TableModel | Table:
    """A table comes with a target, so a file without one is taken for a model."""
    path = arguments.train
    if not (path.lower().endswith((".json", ".json.gz")) or (target is None and holds_json(path))):
        return open_train(arguments, path, target)
    model = load(path)
    if not isinstance(model, TableModel):
        raise InputError(f"{path}: this model has no named columns; make one with `knnref fit`")
    if arguments.missing or arguments.keep_case:
        raise InputError("a fitted model reads cells its own way; pass that flag to `fit`")
    return model
