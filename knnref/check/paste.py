"""Write calls as text to paste: Python for a Python kNN, and lines of input for a program."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import groupby
from pathlib import Path

from .recipes import Recipe
from .subject import Subject

_RUN = 5  # This many equal items in a row are written as a product.


def literal(value: object) -> str:
    """A Python expression for the value, with its repeats written once.

    >>> literal([[0.5]] * 300 + [[1], [2]])
    '[[0.5]] * 300 + [[1], [2]]'
    """
    if isinstance(value, str):
        runs = [(letter, len(list(run))) for letter, run in groupby(value)]
        if runs and runs[0][1] > 10 * _RUN:
            return f"{runs[0][0]!r} * {runs[0][1]} + {value[runs[0][1] :]!r}"
    if not isinstance(value, (list, tuple)):
        return repr(value)
    for counting in (range(len(value)), range(len(value) - 1, -1, -1)):
        if len(value) > 2 * _RUN and value == [[x] for x in counting]:
            return f"[[float(x)] for x in {counting}]"
    counted = [(item, len(list(run))) for item, run in groupby(map(literal, value))]
    parts = []
    for is_long, group in groupby(counted, key=lambda run: run[1] >= _RUN):
        if is_long:
            parts += [f"[{item}] * {count}" for item, count in group]
        else:
            parts.append(f"[{', '.join(item for item, count in group for _ in range(count))}]")
    return " + ".join(parts) or "[]"


def code(subject: Subject, requests: Sequence[dict[str, object]]) -> str:
    if not subject.is_python:
        return "\n".join(map(subject.line, requests))
    recipe = subject.recipes[str(requests[0]["task"])]
    lines = _imports(subject, recipe)
    dtype = str(requests[-1].get("dtype") or ("float" if recipe.arrays else ""))
    if dtype:
        lines.append("from numpy import array")
    for request in requests:
        mode = str(request.get("mode"))
        lines += [*_assignments(request, mode, dtype), *recipe.lines(mode), f"print({recipe.ask})"]
    return "\n".join(lines)


def _imports(subject: Subject, recipe: Recipe) -> list[str]:
    target = subject.target
    if target and (target.adapter or not subject.profile.home):
        adapter = f", adapter={target.adapter!r}" if target.adapter else ""
        lines = [f"{name} = extract({target.place!r}, {name!r}{adapter})" for name in recipe.names]
        return ["from knnref.check import extract", *lines]
    lines = [f"from {subject.profile.home} import {', '.join(recipe.names)}"]
    if target and target.is_file and Path(target.place).resolve().parent != Path.cwd().resolve():
        lines.insert(0, f"import sys; sys.path.insert(0, {str(Path(target.place).parent)!r})")
    return lines


def _assignments(request: Mapping[str, object], mode: str, dtype: str) -> list[str]:
    values = {name: literal(value) for name, value in request.items()}
    if mode == "ask":
        return [f"new_points[:] = {values['new_points']}"]
    if mode == "edit":
        edit = f"for row, cells in zip(points, {values['points']}): row[:] = cells"
        return [edit, f"labels[:] = {values['labels']}"]
    if dtype:
        for name in values.keys() & {"points", "new_points", "x", "y"}:
            values[name] = f"array({values[name]}, {dtype!r})"
        if "labels" in values:
            values["labels"] = f"array({values['labels']})"
    if "x" in values:
        return [f"{name} = {values[name]}" for name in "xyp" if name in values]
    return [
        f"points = {values['points']}",
        f"labels = {values['labels']}",
        f"new_points, k = {values['new_points']}, {values['k']}",
    ]
