"""Where a Python kNN's functions and classes come from: a file, a module, or the caller."""

from __future__ import annotations

import ast
import importlib
import os
import sys
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple, Union

from ..calls import LoadError
from .script import Script

SUFFIXES = (".py", ".ipynb")


class Loaded:
    """A module, a class or a function that has been run already. Its variables are left alone."""

    reloads = False
    can_be_imported = True
    text = ""
    nodes: Sequence[ast.stmt] = ()
    texts: frozenset[str] = frozenset()
    variables: frozenset[str] = frozenset()

    def __init__(self, target: object, name: str = "") -> None:
        self.failures: dict[str, str] = {}
        self.unreadable: list[str] = []
        self.excerpts: dict[str, str] = {}
        if isinstance(target, ModuleType):
            self.home = target.__name__
            names = [*vars(target), *getattr(target, "__all__", ())]
            self._members = {name: getattr(target, name, None) for name in names}
        else:
            self.home = getattr(target, "__module__", "")
            self._members = {name: target}

    def holds_data(self, variable: str) -> bool:
        return False

    def outline(self, wanted: Collection[str]) -> Mapping[str, object]:
        return self._members

    def members(self, names: Collection[str], given: Collection[str] = ()) -> Mapping[str, object]:
        return self._members


Source = Union[Script, Loaded]


class Target(NamedTuple):
    """A kNN as the command line names it."""

    place: str  # A file or a module.
    chosen: str = ""  # The function or class after the colon.
    adapter: str = ""

    @classmethod
    def parse(cls, name: str, adapter: str = "") -> Target:
        place, _, chosen = name.rpartition(":")
        if not place or not chosen.isidentifier():  # There is no colon, or it is a Windows drive's.
            place = name
            chosen = ""
        if not cls(place).is_file and os.path.isfile(f"{place}.py"):
            place += ".py"
        target = cls(place, "predict" if adapter else chosen, adapter)
        if target.is_file and not os.path.isfile(place):
            raise LoadError("there is no such file; check the path")
        is_module = not os.path.isfile(place) and all(map(str.isidentifier, place.split(".")))
        if not target.is_file and not is_module:
            raise LoadError(
                "it is not a .py file, a notebook or a module; for another language use --command"
            )
        return target

    @property
    def is_file(self) -> bool:
        return self.place.lower().endswith(SUFFIXES)

    def open(self) -> Source:
        found: Script | ModuleType
        if self.is_file:
            found = Script(Path(self.place))
        else:
            sys.path.insert(0, os.getcwd())
            found = importlib.import_module(self.place)
        if self.adapter:
            return Script(Path(self.adapter), submission=found)
        return found if isinstance(found, Script) else Loaded(found)


def extract(target: str, name: str, adapter: str = "") -> Any:
    """A function or class of a script or a notebook, for which only what it needs has been run."""
    source = Target.parse(target, adapter).open()
    members = source.members([name])
    if name not in members:
        raise LoadError(f"{target}: {source.failures.get(name, f'it has no {name}')}")
    return members[name]
