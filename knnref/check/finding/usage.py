"""What the author's own calls pass to each parameter. A name such as `a` may say nothing else."""

from __future__ import annotations

import ast
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence

from ..hints import hints
from .roles import Slot


class Usage:
    def __init__(self, statements: Iterable[ast.stmt], helpers: Collection[str]) -> None:
        """`helpers` are the author's functions, which a call may pass as they are."""
        self._helpers = helpers
        self._calls: dict[str, list[ast.Call]] = defaultdict(list)  # By the callee's last name.
        for statement in statements:
            for part in ast.walk(statement):
                if isinstance(part, ast.Call):
                    self._calls[_last_name(part.func)].append(part)

    def informed(self, callee: str, slots: Sequence[Slot]) -> list[Slot]:
        """The slots of one function, class or method, with what its calls say about each."""
        calls = self._calls[callee.rpartition(".")[2]]
        found = []
        for place, slot in enumerate(slots):
            passed = [each for call in calls for each in _argument(call, place, slot.name)]
            values = [ast.unparse(each) for each in passed if self._is_fixed(each)]
            parts = (part for each in passed if not self._is_fixed(each) for part in ast.walk(each))
            names = (part.id for part in parts if isinstance(part, ast.Name))
            alias = next(filter(hints, names), "")
            found.append(slot._replace(alias=alias, values=tuple(dict.fromkeys(values))))
        return found

    def _is_fixed(self, argument: ast.expr) -> bool:
        return isinstance(argument, ast.Constant) or ast.unparse(argument) in self._helpers


def _argument(call: ast.Call, place: int, name: str) -> list[ast.expr]:
    by_name = [keyword.value for keyword in call.keywords if keyword.arg == name]
    is_unpacked = any(isinstance(each, ast.Starred) for each in call.args)
    return by_name if by_name or is_unpacked else call.args[place : place + 1]


def _last_name(node: ast.expr) -> str:
    if isinstance(node, ast.Attribute):
        return node.attr
    return node.id if isinstance(node, ast.Name) else ""
