"""The lines of Python that call a kNN, and how they are run.

A report prints these very lines, so a pasted call is the one that failed.
"""

from __future__ import annotations

import copy
import importlib
import numbers
import warnings
from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from types import CodeType
from typing import Any, NamedTuple

from .calls import Reply, classes
from .loading.bytecode import RECIPE
from .loading.errors import describe

_ARGUMENTS = ("points", "labels", "new_points", "x", "y")
_KEPT = 512  # The lists of this many calls stay alive, so that no new one gets their `id`.


class Recipe(NamedTuple):
    """Lines over the variables `points`, `labels`, `new_points` and `k`, or `x`, `y` and `p`."""

    names: Sequence[str]  # The author's functions and classes that they use.
    ask: str  # The expression that gives the answer.
    arrange: Sequence[str] = ()  # These put the rows in the form that the kNN takes.
    build: Sequence[str] = ()  # These make a model,
    fit: Sequence[str] = ()  # these give it the rows,
    rival: Sequence[str] = ()  # and these make a second one with other labels.
    given: Sequence[str] = ()  # The author's global variables that they set.
    arrays: bool = False  # Whether the variables are NumPy arrays, and not lists.

    def lines(self, mode: str = "fresh") -> list[str]:
        """The statements to run before `ask`."""
        if mode == "ask":
            return [*self.arrange]
        if mode == "edit" and self.fit:
            return [*self.arrange, *self.fit]
        lines = [*self.arrange, *self.build, *self.fit]
        return [*lines, *self.rival] if mode == "rival" else lines

    def __str__(self) -> str:
        return "; ".join([*self.lines(), self.ask])


class Runner:
    """Runs recipes on the author's `members`. `failures` says why any of those is missing."""

    def __init__(self, members: Mapping[str, object], failures: Mapping[str, str]) -> None:
        self._members = members
        self._failures = failures
        self._scopes: deque[dict[str, Any]] = deque(maxlen=_KEPT)
        self.result: object = None  # The last answer, just as the kNN gave it.

    def run(self, recipe: Recipe, request: Mapping[str, Any]) -> Reply:
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("ignore")
            warnings.simplefilter("default", RuntimeWarning)
            try:
                reply = self._reply(recipe, request)
            except (Exception, SystemExit) as error:
                reply = describe(error, self._failures)
        return reply._replace(warning=str(caught[0].message)) if caught else reply

    def _reply(self, recipe: Recipe, request: Mapping[str, Any]) -> Reply:
        mode = request.get("mode", "fresh")
        scope = self._scope(recipe, request, mode)
        exec(_compiled(*recipe.lines(mode), f"answer = {recipe.ask}"), scope)
        self.result = scope["answer"]
        answer = _plain(self.result)
        if isinstance(answer, list) and "proba" in request["task"]:
            model = scope.get("model")
            order = _plain(getattr(model, "classes_", getattr(model, "classes", None)))
            answer = [_in_sorted_order(row, order, request["labels"]) for row in answer]
        elif isinstance(answer, list):
            answer = list(map(_unwrapped, answer))
        changed = (name for name in _ARGUMENTS if _differs(scope.get(name), request.get(name)))
        return Reply(answer, changed=next(changed, ""))

    def _scope(self, recipe: Recipe, request: Mapping[str, Any], mode: str) -> dict[str, Any]:
        arguments: dict[str, Any] = {
            name: _copied(request[name]) for name in _ARGUMENTS if name in request
        }
        if recipe.arrays or request.get("dtype"):
            array = importlib.import_module("numpy").array
            for name, value in arguments.items():
                dtype = None if name == "labels" else request.get("dtype") or float
                arguments[name] = array(value, dtype)
        if mode not in ("edit", "ask") or not self._scopes:
            own = {name: self._members[name] for name in recipe.names if name in self._members}
            self._scopes.append({**request, **arguments, **own})
            return self._scopes[-1]
        scope = self._scopes[-1]
        if mode == "edit":
            for row, cells in zip(scope["points"], arguments["points"]):
                row[:] = cells
            scope["labels"][:] = arguments["labels"]
        scope["new_points"][:] = arguments["new_points"]
        return scope


@lru_cache(maxsize=64)
def _compiled(*lines: str) -> CodeType:
    return compile("\n".join(lines), RECIPE, "exec")


def _copied(value: object) -> object:
    return list(map(copy.copy, value)) if isinstance(value, list) else value


def _plain(value: object) -> object:
    """Arrays, tables, tuples and generators as lists, and any number as an `int` or a `float`.

    Any other object becomes its `repr`, so that none of the author's code runs when it is compared.
    """
    if hasattr(value, "to_numpy"):
        value = value.to_numpy()
    if hasattr(value, "tolist"):
        value = value.tolist()
    if value is None or isinstance(value, (str, int, float)):
        return value
    if isinstance(value, Mapping):
        return {_key(key): _plain(item) for key, item in value.items()}
    if isinstance(value, Iterable):
        return [_plain(item) for item in value]
    return float(value) if isinstance(value, numbers.Real) else repr(value)


def _key(key: object) -> object:
    plain = _plain(key)
    return plain if isinstance(plain, (str, int, float)) else repr(key)


def _unwrapped(answer: object) -> object:
    """An answer may come in a list of its own, as it does in a column."""
    while isinstance(answer, list) and len(answer) == 1:
        answer = answer[0]
    return answer


def _differs(now: object, before: object) -> bool:
    if before is None:
        return False
    try:
        return bool((now.tolist() if hasattr(now, "tolist") else now) != before)
    except ValueError:  # It now holds arrays, which cannot say whether they are equal.
        return True


def _in_sorted_order(shares: object, order: object, labels: list[Any]) -> object:
    """Probabilities that come by label, or in the order of `classes_`, as the protocol has them."""
    if isinstance(shares, list) and isinstance(order, list) and len(order) == len(shares):
        shares = dict(zip(order, shares))
    if isinstance(shares, dict) and set(shares) <= set(labels):
        return [shares.get(label, 0) for label in classes(labels)]
    return shares
