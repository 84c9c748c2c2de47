"""Run only those statements of a script or a notebook that some of its names depend on."""

from __future__ import annotations

import ast
import os
import re
import sys
from collections.abc import Collection, Mapping
from pathlib import Path
from types import ModuleType

from ..hints import NAMED_AS_KNN
from .bytecode import mentions
from .errors import describe
from .excerpts import MEASURES, READS, SORTS, excerpts
from .scratch import working_in
from .statements import Statement, parse, read

SUBMISSION = "submission"  # The name under which an adapter imports the target.
_SETTING_UP = ("sys.path", "sys.setrecursionlimit")  # Later statements may rely on these.
_MAY_DEFINE = re.compile(r"%(?:run|pylab|store)\b.*")  # Jupyter's commands that bring in names.


class Script:
    reloads = True

    def __init__(self, path: Path, submission: Script | ModuleType | None = None) -> None:
        self.path = path.resolve()
        self.home = path.stem
        self.text, self._statements, self.unreadable = read(self.path)
        self.nodes = [each.node for each in self._statements]
        self.texts = {text for each in self._statements for text in mentions(each.code).texts}
        self.excerpts = excerpts(self.nodes)
        for name, text in self.excerpts.items():
            self._statements += parse(text, f"{self.path}, as {name}")
        self.failures: dict[str, str] = {}  # Why each of these names has no value.
        for why in [*self.unreadable, *_MAY_DEFINE.findall(self.text)][:1]:
            self.failures["*"] = f"it uses a name that may come from what was left out: {why}"
        self._failed: set[Statement] = set()
        self._start = os.getcwd()
        self._siblings = {SUBMISSION: submission} if submission else {}
        # The names given by `def`, `class` or `import`, and those among them that it writes itself.
        self._defined = {name for each in self._statements for name in each.defines}
        self._own = {name for each in self._statements for name in each.defines - each.imports}
        self._givers = self._statements_by_name()  # The statements that make each name.
        self._always = [each for each in self._statements if _always_runs(each)]
        parts = (part for each in self._statements for part in ast.walk(each.node))
        shared = {name for part in parts if isinstance(part, ast.Global) for name in part.names}
        self.variables = frozenset({*self._givers, *shared}) - self._defined

    def holds_data(self, variable: str) -> bool:
        """Whether it comes from a file or the keyboard, or only a function gives it a value."""
        needed = self._needed([variable], given=())
        words = (word for each in needed for word in mentions(each.code).words)
        return variable not in self._givers or any(map(READS.fullmatch, words))

    @property
    def can_be_imported(self) -> bool:
        """Whether a plain `import` would do no more than define things."""
        if self.path.suffix != ".py" or not self.home.isidentifier() or self.failures:
            return False
        if self._siblings or not all(map(_is_at_hand, self.nodes)):
            return False
        rest = [each for each in self._statements if not (each.in_main or each.is_definition)]
        return not any(mentions(each.code).names_at_once - {"__name__"} for each in rest)

    def imported_knn(self) -> Path | None:
        """If it has no trace of its own kNN, a script beside it that it imports, and that sorts."""
        is_named_so = any(map(NAMED_AS_KNN.search, self._own))
        if is_named_so or MEASURES.search(self.text) or SORTS.search(self.text):
            return None
        files = (self.path.with_name(f"{_imported(node)}.py") for node in self.nodes)
        return next((f for f in files if f.is_file() and SORTS.search(read(f).text)), None)

    def outline(self, wanted: Collection[str]) -> Mapping[str, object]:
        """Its own functions and classes, and any of `wanted`. They are not yet fit to be called."""
        others = [name for name in wanted if name not in self._own and self._may_be_function(name)]
        definitions = [each for name in self._own for each in self._givers.get(name, ())]
        at_once = {name for each in definitions for name in mentions(each.code).names_at_once}
        needed = self._needed([*at_once - self._own, *others], given=())
        members = vars(self._run({*definitions, *needed}))
        return {name: value for name, value in members.items() if not name.startswith("__")}

    def members(self, names: Collection[str], given: Collection[str] = ()) -> Mapping[str, object]:
        """These names anew, with all that they depend on but the variables that will be `given`."""
        return vars(self._run(self._needed(names, given)))

    def _statements_by_name(self) -> dict[str, list[Statement]]:
        givers: dict[str, list[Statement]] = {}
        for each in self._statements:
            for name in each.defines | each.assigns | each.changes:
                # What `if __name__ == "__main__":` does to a name from above it is an experiment.
                is_from_above = any(not giver.in_main for giver in givers.get(name, ()))
                if self._gives(each, name) and not (each.in_main and is_from_above):
                    givers.setdefault(name, []).append(each)
        return givers

    def _gives(self, statement: Statement, name: str) -> bool:
        """Whether the statement is part of making the name, and not an experiment that uses it."""
        node = statement.node
        if isinstance(node, (ast.For, ast.While, ast.With)):
            is_experiment = mentions(statement.code).names & self._own
            return name not in self._defined and not is_experiment
        if name in statement.defines or name not in self._defined or isinstance(node, ast.Delete):
            return True
        # `KNN.fit = fit` and `knn = cache(knn)` finish a definition. `knn = knn(3)` does not.
        if not isinstance(node, ast.Assign) or name not in self._own:
            return False
        arguments = node.value.args if isinstance(node.value, ast.Call) else []
        return name in statement.changes or name in map(ast.unparse, arguments)

    def _may_be_function(self, name: str) -> bool:
        """`predict = partial(knn, p=2)` may, but `predict = model.predict(rows)` is a result."""
        used = {n for each in self._givers.get(name, ()) for n in mentions(each.code).names_at_once}
        return used.isdisjoint(self.variables)

    def _needed(self, names: Collection[str], given: Collection[str]) -> set[Statement]:
        needed = set(self._always)
        waiting = [*names, *(name for each in needed for name in mentions(each.code).names)]
        seen = set(given)
        while waiting:
            name = waiting.pop()
            if name not in seen:
                seen.add(name)
                for each in self._givers.get(name, ()):
                    needed.add(each)
                    waiting += mentions(each.code).names
        return needed

    def _run(
        self, statements: set[Statement], home: str = "", importers: Collection[Path] = ()
    ) -> ModuleType:
        folder = self.path.parent
        module = ModuleType(self.home)
        module.__file__ = str(self.path)
        module.__package__ = folder.name  # With the folder above on the path, for `from . import`.
        _register(home or self.home, module)
        if str(folder) not in sys.path:
            sys.path.insert(0, str(folder))
            sys.path.append(str(folder.parent))
        self._run_siblings(statements, [*importers, self.path])
        for each in self._statements:
            if each in statements and each not in self._failed:
                self._execute(each, vars(module))
        return module

    def _execute(self, statement: Statement, scope: dict[str, object]) -> None:
        """A statement that fails stops nothing, until the kNN uses a name that it was to give."""
        names = mentions(statement.code).names_at_once
        missing = [name for name in names if name in self.failures and name not in scope]
        try:
            if isinstance(statement.node, ast.FunctionDef) and self.variables.issuperset(missing):
                # A default such as `rows=training_rows` need not exist, as a call passes its own.
                scope.update(dict.fromkeys(missing))
                exec(statement.code, scope)
                for name in missing:
                    del scope[name]
            else:
                self._execute_in_either_folder(statement, scope)
            for name in statement.imports - {"*", *scope}:  # As after `except ImportError: pass`.
                self.failures.setdefault(name, f"it could not import {name}; install it")
        except (Exception, SystemExit) as error:
            reply = describe(error, self.failures)
            self._failed.add(statement)
            for name in statement.defines | statement.assigns:
                self.failures.setdefault(name, reply.obstacle or reply.trouble)
            for name in statement.changes & self.variables:  # It would be left half made.
                self.failures.setdefault(name, reply.obstacle or reply.trouble)
                self._failed.update(self._givers[name])
                scope.pop(name, None)

    def _execute_in_either_folder(self, statement: Statement, scope: dict[str, object]) -> None:
        """It writes in the scratch folder, but may read a file where the checker was started."""
        try:
            exec(statement.code, scope)
        except FileNotFoundError:
            with working_in(self._start):
                exec(statement.code, scope)

    def _run_siblings(self, statements: set[Statement], importers: Collection[Path]) -> None:
        """The scripts beside this one get the same care, for the names that this one mentions."""
        for name in {_imported(each.node) for each in statements} - {""}:
            file = self.path.with_name(f"{name}.py")
            if name not in self._siblings and file not in importers and file.is_file():
                self._siblings[name] = Script(file)
            sibling = self._siblings.get(name)
            if isinstance(sibling, ModuleType):
                sys.modules[name] = sibling
            elif sibling and sibling.path not in importers:
                words = {word for each in statements for word in mentions(each.code).words}
                sibling._run(sibling._needed(words, given=()), name, importers)
                self.failures = {**sibling.failures, **self.failures}


def _always_runs(statement: Statement) -> bool:
    if isinstance(statement.node, ast.Expr):
        return ast.unparse(statement.node).startswith(_SETTING_UP)
    return "*" in statement.defines


def _imported(node: ast.stmt) -> str:
    if isinstance(node, ast.Import):
        return node.names[0].name
    if isinstance(node, ast.ImportFrom):
        return node.module or ""
    return ""


def _is_at_hand(node: ast.stmt) -> bool:
    """Not an import that has never been run, and so might fail."""
    if not _imported(node):
        return True
    module = sys.modules.get(_imported(node))
    names = {each.name for each in node.names} - {"*"} if isinstance(node, ast.ImportFrom) else ()
    return module is not None and all(hasattr(module, name) for name in names)


def _register(name: str, module: ModuleType) -> None:
    """Replace an earlier run, but no module that Python imported itself."""
    if name != "__main__" and getattr(sys.modules.get(name), "__spec__", None) is None:
        sys.modules[name] = module
