"""Read a script or a notebook as statements, each with the names that it gives a value."""

from __future__ import annotations
import __future__

import ast
import json
import linecache
import re
import warnings
from collections.abc import Iterator
from importlib.util import decode_source
from pathlib import Path
from typing import NamedTuple

from ..calls import LoadError

_MAGIC = re.compile(r"^([ \t]*)(?:[%!]|pip install).*", re.MULTILINE)
_PYTHON_2 = re.compile(r"""\bprint\s+[\w"'>]|\bexcept\s+[\w.]+\s*,|\braise\s+\w+\s*,|<>""")
_FLAGS = __future__.annotations.compiler_flag | ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
_SCOPES = (ast.FunctionDef, ast.ClassDef, ast.Lambda, ast.comprehension)


class Effects:
    """The names that a statement gives a value, or changes."""

    def __init__(self, node: ast.stmt) -> None:
        self.defines: set[str] = set()  # By `def`, `class` or `import`.
        self.imports: set[str] = set()
        self.assigns: set[str] = set()  # Or deletes.
        self.changes: set[str] = set()  # As `table[key] = value` and `table.update(more)` do.
        for part in _outside_functions(node):
            self._add(part)
        self.defines |= self.imports

    def _add(self, part: ast.AST) -> None:
        if isinstance(part, (ast.FunctionDef, ast.ClassDef)):
            self.defines.add(part.name)
        elif isinstance(part, ast.alias):
            self.imports.add(part.asname or part.name.partition(".")[0])
        elif isinstance(part, ast.Name) and not isinstance(part.ctx, ast.Load):
            self.assigns.add(part.id)
        elif isinstance(part, (ast.Attribute, ast.Subscript)) and isinstance(part.ctx, ast.Store):
            self.changes.add(_root(part))
        elif isinstance(part, ast.Expr) and isinstance(part.value, ast.Call):
            called = part.value.func
            if isinstance(called, ast.Attribute):
                self.changes.add(_root(called))


class Statement(Effects):
    def __init__(self, node: ast.stmt, place: str, in_main: bool) -> None:
        super().__init__(node)
        self.node = node
        self.code = compile(ast.Module([node], []), place, "exec", _FLAGS, dont_inherit=True)
        self.in_main = in_main  # Whether it stands under `if __name__ == "__main__":`.

    @property
    def is_definition(self) -> bool:
        return isinstance(self.node, (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom))


class Listing(NamedTuple):
    text: str
    statements: list[Statement]
    unreadable: list[str]  # Why each cell that is no Python was left out.


def read(path: Path) -> Listing:
    cells = _cells(path)
    statements: list[Statement] = []
    unreadable = []
    for place, text in cells.items():
        try:
            statements += parse(text, place)
        except SyntaxError as error:
            unreadable.append(_explained(error, place, text))
    if unreadable and not statements:
        raise LoadError(unreadable[0])
    return Listing("\n".join(cells.values()), statements, unreadable)


def parse(text: str, place: str) -> list[Statement]:
    linecache.cache[place] = (len(text), None, text.splitlines(keepends=True), place)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return list(_statements(_tree(text, place).body, place))


def _cells(path: Path) -> dict[str, str]:
    """The code under the name of its place. A script is one cell."""
    try:
        text = decode_source(path.read_bytes())
    except OSError as error:
        raise LoadError(f"{error.strerror}; check the path") from None
    except (SyntaxError, UnicodeError):
        raise LoadError("it is not UTF-8, as Python expects; save it as that") from None
    if "\0" in text:
        raise LoadError("it holds null bytes, so it is not UTF-8 text; save it as that")
    if path.suffix.lower() != ".ipynb":
        return {str(path): text}
    try:
        return {
            f"{path}, cell {number}": "".join(cell["source"])
            for number, cell in enumerate(json.loads(text)["cells"], 1)
            if cell["cell_type"] == "code"
        }
    except (ValueError, KeyError, TypeError):
        raise LoadError("it is not a notebook as Jupyter saves one; save it again") from None


def _tree(text: str, place: str) -> ast.Module:
    try:
        return ast.parse(text, place)
    except SyntaxError:
        return ast.parse(_MAGIC.sub(r"\1pass", text), place)


def _explained(error: SyntaxError, place: str, text: str) -> str:
    number = error.lineno or 1
    line = "".join(text.split("\n")[number - 1 : number]).strip()
    where = f"{Path(place).name}, line {number}: {line}"
    if _PYTHON_2.search(line):
        return f"it is written for Python 2 ({where}); convert it to Python 3"
    return f"{type(error).__name__}: {error.msg} ({where})"


def _statements(nodes: list[ast.stmt], place: str, in_main: bool = False) -> Iterator[Statement]:
    for node in nodes:
        if isinstance(node, ast.If) and ast.unparse(node.test) == "__name__ == '__main__'":
            yield from _statements(node.body, place, in_main=True)
        elif isinstance(node, (ast.Import, ast.ImportFrom)):
            for alias in node.names:  # One at a time, so that only those in use are imported.
                single = type(node)(**{**dict(ast.iter_fields(node)), "names": [alias]})
                yield Statement(ast.copy_location(single, node), place, in_main)
        else:
            yield Statement(node, place, in_main)


def _outside_functions(node: ast.AST) -> Iterator[ast.AST]:
    yield node
    if not isinstance(node, _SCOPES):
        for child in ast.iter_child_nodes(node):
            yield from _outside_functions(child)


def _root(node: ast.expr) -> str:
    while isinstance(node, (ast.Attribute, ast.Subscript)):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""
