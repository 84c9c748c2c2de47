"""The kNN under test, whatever its form: a file, a module, a class, a function or a program."""

from __future__ import annotations

import json
import os
import shlex
import sys
from collections.abc import Callable, Sequence
from typing import Any

from . import channels
from .calls import Call, Coordinates, Crash, Label, LoadError, Reply, classes
from .recipes import DISTANCES, Recipe

TIME_LIMIT = 10.0  # Seconds for a call. The largest has 67,600 distances to work out.
START_LIMIT = 30.0  # Seconds to start, which may mean importing large libraries from a cold disk.

FIRST_CALL = Call(
    points=[[1.0, 2.0], [2.0, 1.5], [3.0, 3.5], [8.0, 6.0], [9.0, 7.5]],
    labels=["a", "a", "a", "b", "b"],
    new_points=[[1.5, 2.5], [8.5, 7.0], [2.5, 0.5]],
    k=3,
)
# The errors by which a function says that it is meant for other arguments.
_REFUSALS = ("TypeError", "ValueError", "AttributeError", "AxisError", "NotImplementedError")
_SYNTAX = ("SyntaxError", "IndentationError", "TabError")
_NUMBERS = "It fails on text labels, so it was given the labels 0, 1, 2 and so on."
_ARRAYS = "It fails on lists, so it was given NumPy arrays."


class Subject:
    """A loaded kNN. Get one from `load`, and close it or use it in a `with` block."""

    def __init__(
        self,
        name: str,
        start: Callable[[], channels.Channel],
        time_limit: float = TIME_LIMIT,
        *,
        file: str = "",
        is_python: bool = True,
    ) -> None:
        self.name, self.time_limit, self.file, self.is_python = name, time_limit, file, is_python
        self.offers: set[str] = set()
        self.notes: list[str] = []
        self.recipes: dict[str, Recipe] = {}
        self.home = ""  # The module that the recipes' names come from.
        self.needs_numbers = self.needs_arrays = self._has_numpy = False
        self._start = start
        self._channel: channels.Channel | None = None
        try:
            self._get_acquainted()
        except BaseException as error:
            self.close()
            if isinstance(error, LoadError):
                raise LoadError(f"cannot load {name}: {error}") from error
            raise

    def __repr__(self) -> str:
        return self.name

    def __enter__(self) -> Subject:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """End the kNN's process. A later call starts a new one, which remembers nothing."""
        channel, self._channel = self._channel, None
        if channel:
            channel.close()

    def predict(
        self,
        points: Sequence[Coordinates],
        labels: Sequence[Label],
        new_points: Sequence[Coordinates],
        k: int,
    ) -> list[object]:
        """The kNN's labels for the new points, even if it takes only numbered labels itself."""
        answer = self._answer(self.adapted(Call(points, labels, new_points, k)).request())
        if not isinstance(answer, list) or len(answer) != len(new_points):
            raise Crash(f"predict gave {answer!r}, which is not one label for each new point")
        names = classes(labels) if self.needs_numbers else []
        return [names[int(got)] if got in range(len(names)) else got for got in answer]

    def distance(self, name: str, x: Coordinates, y: Coordinates, p: float | None = None) -> float:
        answer = self._answer({"task": name, "x": x, "y": y, **({"p": p} if p else {})})
        if not isinstance(answer, (int, float)):
            raise Crash(f"{name} gave {answer!r}, which is not a number")
        return float(answer)

    def _answer(self, request: dict[str, object]) -> object:
        reply = self.ask(request)
        if reply.error:
            raise Crash(f"{reply.error} ({reply.where})" if reply.where else reply.error)
        return reply.answer

    def adapted(self, call: Call) -> Call:
        return call.numbered() if self.needs_numbers else call

    def line(self, request: dict[str, object]) -> str:
        if not self.is_python:
            request = {key: request[key] for key in ("task", *request) if key != "mode"}
        elif self.needs_arrays and request["task"] not in DISTANCES:
            request = {**request, "arrays": True}
        return json.dumps(request)

    def ask(self, request: dict[str, object]) -> Reply:
        # A program has no greeting, so its first reply must wait for it to start.
        limit = self.time_limit if self._channel or self.is_python else START_LIMIT
        try:
            reply = _parsed(self._open().exchange(self.line(request), limit))
        except TimeoutError:
            self.close()
            return Reply(error=f"no answer within {limit:g} s", late=True)
        except Crash as crash:
            self.close()
            return Reply(error=str(crash))
        if isinstance(reply.get("offers"), list) and not self.offers:
            self.offers = {"predict", *map(str, reply["offers"])}
        error, where, changed = (str(reply.get(key) or "") for key in ("error", "where", "changed"))
        return Reply(reply.get("answer"), error, where, changed)

    def _open(self) -> channels.Channel:
        if self._channel is None:
            self._channel = self._start()
            if self.is_python:
                self._greet(self._channel)
        return self._channel

    def _greet(self, channel: channels.Channel) -> None:
        guard = 'put code that should not run on import under `if __name__ == "__main__":`'
        try:
            greeting = json.loads(channel.exchange("", START_LIMIT))
        except TimeoutError:
            raise LoadError(f"it was still running after {START_LIMIT:g} s; {guard}") from None
        except Crash as crash:
            raise LoadError(f"{crash}; {guard}") from None
        if "error" in greeting:
            error, where = greeting["error"], greeting.get("where")
            if error.startswith("ModuleNotFoundError"):
                remedy = "; check the name, or install it for the Python that runs knnref"
            else:
                remedy = f"; {guard}" if where and not error.startswith(_SYNTAX) else ""
            raise LoadError(f"{error} ({where}){remedy}" if where else error + remedy)
        self.recipes = {task: Recipe(*recipe) for task, recipe in greeting["recipes"].items()}
        self.home, self._has_numpy = greeting["home"], greeting["numpy"]

    def _get_acquainted(self) -> None:
        if self.is_python:
            self._open()
        self._find_form()
        self.offers |= {self._main_task, *self.recipes}
        for task in sorted(self.recipes.keys() - {self._main_task}):
            error = self.ask(self._first_request(task)).error
            if error.startswith(_REFUSALS):
                self.offers.remove(task)
                recipe = self.recipes[task]
                call = ".".join(filter(None, [recipe.build, recipe.ask.removeprefix("model.")]))
                self.notes.append(f"Skipped {call}, which refuses a call with lists: {error}")

    @property
    def _main_task(self) -> str:
        return "regress" if self.recipes and "predict" not in self.recipes else "predict"

    def _first_request(self, task: str) -> dict[str, object]:
        if task in DISTANCES:
            return {"task": task, "x": [1, 0], "y": [1, 1], "p": 3}
        call = FIRST_CALL.numbered() if task.startswith("regress") else self.adapted(FIRST_CALL)
        return call._replace(task=task).request()

    def _find_form(self) -> None:
        """Try text labels before numbered ones, and lists before arrays, until a call returns."""
        replies = []
        for arrays in (False, True) if self._has_numpy else (False,):
            for numbers in (False, True):
                self.needs_arrays, self.needs_numbers = arrays, numbers
                replies.append(self.ask(self._first_request(self._main_task)))
                if replies[-1].late and not self.is_python:
                    raise LoadError(f"{replies[-1].error}; flush each reply before reading on")
                if not replies[-1].error or replies[-1].late:
                    self.notes += [_NUMBERS] * numbers + [_ARRAYS] * arrays
                    return
        self.needs_arrays = self.needs_numbers = False
        if self._channel is None and not self.is_python:
            raise LoadError(replies[0].error)


def _parsed(line: str) -> dict[str, Any]:
    try:
        reply = json.loads(line)
    except (ValueError, RecursionError):
        reply = None
    if not isinstance(reply, dict) or not ("answer" in reply or reply.get("error")):
        raise Crash(
            f'it wrote {line.strip()[:60]!r} in place of {{"answer": ...}} on one line; '
            "send all other output to standard error"
        )
    return reply


def load(
    target: object = None,
    *,
    command: str | Sequence[str] | None = None,
    time_limit: float = TIME_LIMIT,
) -> Subject:
    """The kNN that `target` names or is, or the program that `command` starts."""
    if (target is None) == (command is None):
        raise LoadError("give either a file, a module or a class to check, or a command")
    if not time_limit > 0:
        raise LoadError(f"the time limit is {time_limit}; give a number of seconds above 0")
    if command is not None:
        name = command if isinstance(command, str) else shlex.join(command)
        return Subject(name, lambda: channels.Program(_words(command)), time_limit, is_python=False)
    if not isinstance(target, (str, os.PathLike)):
        name = getattr(target, "__name__", None) or repr(target)
        return Subject(name, lambda: channels.InProcess(target), time_limit)
    name = os.fspath(target)
    place, _, chosen = name.rpartition(":")
    if not place or not chosen.isidentifier():  # There is no colon, or it is a Windows drive's.
        place, chosen = name, ""
    file = place if place.lower().endswith(".py") else ""
    if file and not os.path.isfile(file):
        raise LoadError(f"cannot load {name}: there is no such file; check the path")
    if not file and (os.path.isfile(place) or not all(map(str.isidentifier, place.split(".")))):
        raise LoadError(
            f"cannot load {name}: it is neither a .py file nor a module; export a notebook as a "
            ".py file, and for another language use --command"
        )
    return Subject(name, lambda: channels.python(place, chosen), time_limit, file=file)


def _words(command: str | Sequence[str]) -> str | Sequence[str]:
    try:
        # On Windows a program splits its own command line.
        split = isinstance(command, str) and sys.platform != "win32"
        words = shlex.split(str(command)) if split else command
    except ValueError as error:
        raise LoadError(f"{error}; quote it as you would in a shell") from None
    if not words:
        raise LoadError("the command is empty; give one such as 'node knn.js'")
    return words
