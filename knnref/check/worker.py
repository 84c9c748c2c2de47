"""Answer requests on behalf of a Python kNN, in a process of its own or in the caller's."""

from __future__ import annotations

import importlib
import json
import numbers
import os
import queue
import sys
import threading
import traceback
from collections import deque
from collections.abc import Iterable, Mapping
from pathlib import Path
from types import ModuleType
from typing import Any

from .calls import LoadError, classes
from .recipes import Recipe, discover, members

_ARGUMENTS = ("points", "labels", "new_points", "x", "y")
_KEPT = 512  # The lists of this many calls stay alive, so that no new one gets their `id`.


class Worker:
    def __init__(self, target: object, chosen: str = "") -> None:
        """Serve a module, its member `chosen`, a class or a function."""
        if isinstance(target, ModuleType):
            home, self._members = target.__name__, members(target)
        else:
            chosen = getattr(target, "__name__", "")
            chosen = chosen if chosen.isidentifier() else "predict"
            home, self._members = getattr(target, "__module__", ""), {chosen: target}
        self._recipes = discover(self._members, home, chosen)
        self._scopes: deque[dict[str, Any]] = deque(maxlen=_KEPT)
        self.greeting = {"recipes": self._recipes, "home": home, "numpy": "numpy" in sys.modules}

    def answer(self, line: str) -> str:
        request, original = json.loads(line), json.loads(line)
        recipe = self._recipes[request["task"]]
        try:
            scope, mode = self._scope(request, recipe)
            exec("\n".join([*recipe.lines(mode), f"answer = {recipe.ask}"]), scope)
            answer = _plain(scope["answer"])
            if "proba" in request["task"] and isinstance(answer, list):
                order = _plain(getattr(scope.get("model"), "classes_", None))
                answer = [_in_sorted_order(row, order, original["labels"]) for row in answer]
            changed = [n for n in _ARGUMENTS if n in original and _differs(scope[n], original[n])]
            return json.dumps({"answer": answer, "changed": "".join(changed[:1])}, default=repr)
        except (Exception, SystemExit) as error:
            return json.dumps(_described(error))

    def _scope(self, request: dict[str, Any], recipe: Recipe) -> tuple[dict[str, Any], str]:
        """The variables for a recipe's lines, and the mode in which to run them."""
        if request.get("arrays"):
            for name in request.keys() & _ARGUMENTS:
                kind = None if name == "labels" else float
                request[name] = sys.modules["numpy"].array(request[name], dtype=kind)
        mode = request.get("mode", "fresh")
        if mode not in ("edit", "ask"):
            self._scopes.append({**request, recipe.name: self._members[recipe.name]})
            return self._scopes[-1], mode
        scope = self._scopes[-1]
        if mode == "edit":
            for row, cells in zip(scope["points"], request["points"]):
                row[:] = cells
            scope["labels"][:] = request["labels"]
        scope["new_points"][:] = request["new_points"]
        return scope, mode


def _plain(value: object) -> object:
    """Arrays, tuples and generators as lists, and any number as an `int` or a `float`."""
    if hasattr(value, "tolist"):
        value = value.tolist()
    if value is None or isinstance(value, (str, int, float)):
        return value
    if isinstance(value, Mapping):
        return {_key(key): _plain(item) for key, item in value.items()}
    if isinstance(value, Iterable):
        return [_plain(item) for item in value]
    return float(value) if isinstance(value, numbers.Real) else value


def _key(key: object) -> object:
    plain = _plain(key)
    return plain if isinstance(plain, (str, int, float)) else repr(key)


def _differs(now: object, before: object) -> bool:
    return not (isinstance(now, list) and now == before) and _plain(now) != before


def _in_sorted_order(shares: object, order: object, labels: list[Any]) -> object:
    """Probabilities that come by label, or in the order of `classes_`, as the protocol has them."""
    if isinstance(shares, list) and isinstance(order, list) and len(order) == len(shares):
        shares = dict(zip(order, shares))
    if isinstance(shares, dict) and set(shares) <= set(labels):
        return [shares.get(label, 0) for label in classes(labels)]
    return shares


def _described(error: BaseException) -> dict[str, str]:
    """The error, and the last line that it passed through in the first file of the kNN."""
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if frame.line and frame.filename not in (__file__, importlib.__file__)
    ]
    places = [(f.filename, f.lineno, f.line) for f in frames if f.filename == frames[0].filename]
    message = str(error)
    if isinstance(error, SyntaxError) and error.filename:
        places, message = [(error.filename, error.lineno, (error.text or "").strip())], error.msg
    where = [f"{Path(file).name}, line {number}: {text}" for file, number, text in places[-1:]]
    return {"error": f"{type(error).__name__}: {message}".strip(": "), "where": "".join(where)}


def _import(place: str) -> ModuleType:
    if not place.lower().endswith(".py"):
        sys.path.insert(0, os.getcwd())
        return importlib.import_module(place)
    path = Path(place).resolve()
    sys.path.insert(0, str(path.parent))
    module = ModuleType(path.stem)
    module.__file__ = str(path)
    sys.modules.setdefault(path.stem, module)
    exec(compile(path.read_bytes(), path, "exec", dont_inherit=True), vars(module))
    return module


def main(place: str, chosen: str) -> None:
    """Serve on standard input and output, and keep the kNN's own `print` and `input` off them."""
    pipe, replies = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
    requests: queue.SimpleQueue[str] = queue.SimpleQueue()

    def listen() -> None:
        for line in pipe:
            requests.put(line)
        os._exit(0)  # The checker is gone, so nothing else would end an endless loop.

    threading.Thread(target=listen, daemon=True).start()
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    sys.argv = [place]
    try:
        worker = Worker(_import(place), chosen)
    except LoadError as error:
        print(json.dumps({"error": str(error)}), file=replies, flush=True)
    except (Exception, SystemExit) as error:
        print(json.dumps(_described(error)), file=replies, flush=True)
    else:
        print(json.dumps(worker.greeting), file=replies, flush=True)
        while True:
            print(worker.answer(requests.get()), file=replies, flush=True)
