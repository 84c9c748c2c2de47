"""Make functions of a kNN that is written as plain statements, among those that read its data.

An excerpt ends at a statement that follows from a sort, and reaches back to the one that measures.
The variables that it needs from before that, and k, are its parameters.
"""

from __future__ import annotations

import ast
import re
import textwrap
from collections.abc import Iterator, Sequence

from ..hints import hints
from .statements import Effects

READS = re.compile(r"open|input|argv|(parse_|read|load|fetch_|make_|genfrom|train_test)\w*")
SORTS = re.compile(r"(sort\w*|nsmallest|partition|argmin)\(")
MEASURES = re.compile(r"(sqrt|norm|abs|hypot|pow|square|dist\w*|eucl\w*)\(|\*\* 2", re.IGNORECASE)
_STARTS = re.compile(r"^(\[\]|\{\}|[\d.]+)$|list\(\)|dict\(|\b(zeros|empty|len|shape|inf)\b")
_ANSWERS = re.compile("pred|result|clas|vot|major|ans", re.IGNORECASE)
_MOST = 8  # Each takes about a second to try in vain.


def excerpts(script: Sequence[ast.stmt]) -> dict[str, str]:
    """The source of each by its name, the likeliest first."""
    variables = {name for node in script for name in Effects(node).assigns}
    found = dict(_of_block(script, "script", variables))
    for node in script:
        if isinstance(node, ast.FunctionDef) and _is_a_script(node):
            found.update(_of_block(node.body, node.name, variables | _bound(node)))
    likeliest = sorted(found, key=lambda name: not _ANSWERS.search(name.partition("_in_")[0]))
    return {name: f"def {name}{found[name]}" for name in likeliest[:_MOST]}


def _is_a_script(function: ast.FunctionDef) -> bool:
    """Whether it reads its own data, or returns nothing."""
    returns = any(isinstance(part, ast.Return) and part.value for part in ast.walk(function))
    return not returns or any(map(READS.fullmatch, _words(function)))


def _of_block(
    block: Sequence[ast.stmt], home: str, variables: set[str]
) -> Iterator[tuple[str, str]]:
    start = None
    follows: set[str] = set()  # The variables that the sort bears on.
    for end, node in enumerate(block):
        if isinstance(node, (ast.FunctionDef, ast.ClassDef)):
            continue
        text = ast.unparse(node)
        if MEASURES.search(text) and (not follows or SORTS.search(text)):
            start = end
        if start is None or not (SORTS.search(text) or follows & _read(node)):
            continue
        follows |= _written(node) & variables
        if isinstance(node, (ast.For, ast.With)):  # As a loop over each k, or each new point.
            yield from _of_block(node.body, "loop", variables)
        if not (isinstance(node, ast.For) and hints(ast.unparse(node.target)) == {"k"}):
            for name, last in _endings(node, variables):
                yield f"{name}_in_{home}", _function([*block[:end], *last], start, variables)


def _endings(node: ast.stmt, variables: set[str]) -> Iterator[tuple[str, list[ast.stmt]]]:
    """Each result that a statement may have, with the statements that give it."""
    results = _written(node) & variables
    if isinstance(node, ast.For):  # What it assigns anew in each round is not its result.
        results -= _bound(node)
    for name in sorted(results):
        yield name, [node, ast.Return(ast.Name(name, ast.Load()))]
    if isinstance(node, (ast.Expr, ast.Return)) and not results:
        yield f"line_{node.lineno}", [ast.Return(node.value)]
    elif "print" in _read(node):
        yield f"line_{node.lineno}", [node]


def _function(block: Sequence[ast.stmt], start: int, variables: set[str]) -> str:
    """The parameters and the body, with only those statements that the last one needs."""
    body: list[ast.stmt] = []
    wanted: set[str] = set()
    for place, node in reversed(list(enumerate(block))):
        gives = _written(node) & wanted
        wanted -= _bound(node) if isinstance(node, ast.Assign) else set()
        if body and not (gives and _belongs(node, place >= start)):
            wanted -= gives
        else:
            body.insert(0, node)
            wanted |= _read(node) & variables
    parameters: set[str] = set()
    made: set[str] = set()
    for node in body:
        inner = _bound(node.value if isinstance(node, ast.Assign) else node)
        parameters |= (_read(node) & variables) - made - inner
        made |= _bound(node)
    lines = textwrap.indent("\n".join(map(ast.unparse, body)), "    ")
    return f"({', '.join(sorted(parameters))}):\n{lines}\n"


def _belongs(node: ast.stmt, is_after_measuring: bool) -> bool:
    """Whether it is part of the kNN, and does not give it its data or its k."""
    if not isinstance(node, ast.Assign):
        return is_after_measuring
    roles = {role for name in _bound(node) for role in hints(name)}
    if roles == {"k"} or any(map(READS.fullmatch, _words(node))):
        return False
    value = ast.unparse(node.value)
    is_a_step = isinstance(node.value, ast.BinOp) and roles <= {"setting"}
    return is_after_measuring or is_a_step or bool(_STARTS.search(value))


def _read(node: ast.AST) -> set[str]:
    added_to = _added_to(node)
    names = [part for part in ast.walk(node) if isinstance(part, ast.Name)]
    return {part.id for part in names if isinstance(part.ctx, ast.Load) or part in added_to}


def _bound(node: ast.AST) -> set[str]:
    """The names that get a value which owes nothing to their last."""
    names = {part for part in ast.walk(node) if isinstance(part, ast.Name)} - _added_to(node)
    arguments = {part.arg for part in ast.walk(node) if isinstance(part, ast.arg)}
    return {part.id for part in names if isinstance(part.ctx, ast.Store)} | arguments


def _added_to(node: ast.AST) -> set[ast.expr]:
    return {part.target for part in ast.walk(node) if isinstance(part, ast.AugAssign)}


def _written(node: ast.stmt) -> set[str]:
    effects = Effects(node)
    return effects.assigns | effects.changes


def _words(node: ast.AST) -> set[str]:
    return _read(node) | {part.attr for part in ast.walk(node) if isinstance(part, ast.Attribute)}
