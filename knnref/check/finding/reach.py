"""What a function mentions, together with all of its author's functions that it may call."""

from __future__ import annotations

import inspect
import re
from collections.abc import Iterator
from types import FunctionType

from ..loading.bytecode import Mentions, is_authors, mentions


class Reach(Mentions):
    def __init__(self, function: object, owner: type | None = None) -> None:
        """`owner` is the class, if the function is a method."""
        super().__init__()
        self.functions: set[FunctionType] = set()
        self._visit(function, owner)

    @property
    def uses_numpy(self) -> bool:
        return self.says(r"\b(np|numpy)\b")

    def says(self, pattern: str) -> bool:
        return bool(re.search(pattern, " ".join(self.words | self.texts), re.IGNORECASE))

    def _visit(self, member: object, owner: type | None) -> None:
        function = _function_in(member)
        if function is None or function in self.functions:
            return
        if self.functions and not is_authors(function.__code__.co_filename):
            return
        self.functions.add(function)
        found = mentions(function.__code__)
        self.include(found)
        used = [function.__globals__.get(name) for name in found.names]
        for value in [*used, *(function.__defaults__ or ())]:
            self._visit(value, None)
        for kind in [owner, *used]:
            if inspect.isclass(kind):
                for name, method in methods(kind):
                    if name in found.words:
                        self._visit(method, kind)


def methods(kind: type) -> Iterator[tuple[str, object]]:
    members = {name: value for base in kind.__mro__[-2::-1] for name, value in vars(base).items()}
    return ((name, value) for name, value in members.items() if _function_in(value))


def _function_in(member: object) -> FunctionType | None:
    if isinstance(member, (staticmethod, classmethod)):
        member = member.__func__
    if inspect.isfunction(member):
        member = inspect.unwrap(member)
    return member if inspect.isfunction(member) else None
