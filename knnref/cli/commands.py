"""From parsed arguments to a call of `knnref.workflow`, and from its result to the output."""

from __future__ import annotations

from argparse import Namespace
from concurrent.futures import BrokenExecutor
from contextlib import closing
from typing import TextIO

from .. import workflow
from ..errors import InputError
from . import output
from .files import destination, read_new, read_train
from .terminal import Terminal


def run(arguments: Namespace) -> None:
    try:
        with destination(arguments) as file, closing(Terminal()) as terminal:
            _answer(arguments, file, terminal)
    except BrokenExecutor:
        raise InputError("a worker process died; try fewer --jobs") from None


def _answer(arguments: Namespace, file: TextIO, terminal: Terminal) -> None:
    given, command = vars(arguments), arguments.command
    options = workflow.Options(
        **{name: given[name] for name in workflow.Options._fields if given.get(name) is not None}
    )
    target = given.get("target", "")
    train = read_train(arguments, arguments.train, target)
    second = given.get("new") or given.get("test")
    new = read_new(arguments, second, like=train) if second else iter(())

    if command == "predict":
        chunks = workflow.predict(train, new, target, options, terminal)
        pieces = output.predictions(chunks, arguments.json, on_terminal=file.isatty())
    elif command == "explain":
        reasons = workflow.explain(train, new, target, options, terminal, row=arguments.row)
        pieces = output.explanations(reasons, target, arguments.json)
    elif command == "evaluate":
        test = new if second else None
        result = workflow.evaluate(
            train, target, options, terminal, test=test, select=arguments.select
        )
        pieces = output.evaluation(result, arguments.json, arguments.select)
    elif command == "similar":
        found = workflow.similar(train, arguments.to, options, terminal)
        pieces = output.similar(found, arguments.json)
    elif arguments.regions:
        x, y = arguments.regions
        pieces = iter([workflow.plot_regions(train, target, x, y, arguments.ks, options, terminal)])
    else:
        pieces = iter([workflow.plot_errors(train, target, arguments.ks, options, terminal)])
    for piece in pieces:
        terminal.make_way()
        file.write(piece)
        file.flush()
    terminal.make_way()
