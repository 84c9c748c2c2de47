"""From parsed arguments to a call of `knnref.workflow`, and from its result to the output."""

from __future__ import annotations

import sys
from argparse import Namespace
from concurrent.futures import BrokenExecutor
from contextlib import closing, nullcontext
from typing import TextIO

from .. import workflow
from ..errors import InputError
from ..tables import Dialect, read_chunks, read_table, replacing
from . import output
from .terminal import Terminal


def run(arguments: Namespace) -> None:
    given = vars(arguments)
    inputs = [given[name] for name in ("train", "new", "test") if given.get(name)]
    destination = (
        replacing(arguments.output, inputs) if arguments.output else nullcontext(sys.stdout)
    )
    try:
        with destination as file, closing(Terminal()) as terminal:
            _answer(arguments, file, terminal)
    except BrokenExecutor:
        raise InputError("a worker process died; try fewer --jobs") from None


def _answer(arguments: Namespace, file: TextIO, terminal: Terminal) -> None:
    given, command = vars(arguments), arguments.command
    options = workflow.Options(
        **{name: given[name] for name in workflow.Options._fields if given.get(name) is not None}
    )
    dialect = Dialect(
        encoding=arguments.encoding,
        delimiter={"tab": "\t", "\\t": "\t"}.get(arguments.delimiter, arguments.delimiter),
        decimal={"point": ".", "comma": ","}.get(arguments.decimal),
        dates=arguments.dates,
        keep_case=arguments.keep_case,
    )
    target = given.get("target", "")
    train = read_table(arguments.train, dialect._replace(header=arguments.header), [target])
    second = given.get("new") or given.get("test")
    new = read_chunks(second, dialect, like=train) if second else iter(())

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
