"""The kNN under test, whatever its form: a file, a module, a class, a function or a program."""

from __future__ import annotations

import json
import os
import shlex
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any

from .calls import Call, Coordinates, Crash, Label, LoadError, Reply, classes
from .channels import HAS_PROCESSES, Channel, InProcess, Interpreter, Program
from .choices import Choices, recognise_labels
from .finding.tries import NUMBERS, TEXT
from .limits import OutOfTime
from .loading.script import Script
from .loading.sources import Loaded, Target
from .problems.building import obvious
from .recipes import Recipe
from .worker import Profile

TIME_LIMIT = 10.0  # Seconds for a call. The largest has 67,600 distances to work out.
START_LIMIT = 30.0  # Seconds to start, which may mean importing large libraries from a cold disk.


class Subject:
    """A loaded kNN. Get one from `load`, and close it or use it in a `with` block."""

    def __init__(
        self,
        name: str,
        start: Callable[[], Channel],
        time_limit: float = TIME_LIMIT,
        *,
        target: Target | None = None,
        is_python: bool = True,
    ) -> None:
        self.name = name
        self.time_limit = time_limit
        self.target = target
        self.is_python = is_python
        self.offers: set[str] = set()
        self.recipes: dict[str, Recipe] = {}
        self.profile = Profile()
        self.choices = Choices()  # So far only the labels that it takes.
        self._start = start
        self._channel: Channel | None = None
        try:
            self._get_acquainted()
        except BaseException:
            self.close()
            raise

    def __repr__(self) -> str:
        return self.name

    def __enter__(self) -> Subject:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """End the kNN's process. A later call starts a new one, which remembers nothing."""
        if self._channel:
            self._channel.close()
        self._channel = None

    def forget(self) -> None:
        """Make the kNN anew, so that no earlier call can bear on the next."""
        if self._channel and self.profile.reloads:
            self._prepare("load")
        else:
            self.close()

    def predict(
        self,
        points: Sequence[Coordinates],
        labels: Sequence[Label],
        new_points: Sequence[Coordinates],
        k: int,
    ) -> list[object]:
        """The kNN's labels for the new points, even if it takes only numbered labels itself."""
        call = self.choices.relabelled(Call(points, labels, new_points, k))
        answer = self._answer(call.request())
        if not isinstance(answer, list) or len(answer) != len(new_points):
            raise Crash(f"predict gave {answer!r}, which is not one label for each new point")
        sent = classes(call.labels)
        originals = classes(labels)
        return [originals[sent.index(got)] if got in sent else got for got in answer]

    def distance(self, name: str, x: Coordinates, y: Coordinates, p: float | None = None) -> float:
        answer = self._answer({"task": name, "x": x, "y": y, **({"p": p} if p else {})})
        if not isinstance(answer, (int, float)):
            raise Crash(f"{name} gave {answer!r}, which is not a number")
        return float(answer)

    def _answer(self, request: Mapping[str, object]) -> object:
        reply = self.ask(request)
        if reply.error:
            raise Crash(reply.trouble)
        return reply.answer

    def line(self, request: Mapping[str, object]) -> str:
        if self.is_python:
            return json.dumps(request)
        fields = [key for key in ("task", *request) if key not in ("mode", "dtype")]
        return json.dumps({key: request[key] for key in fields})

    def ask(self, request: Mapping[str, object]) -> Reply:
        if self.is_python and not self._channel:
            self._prepare("load")
        # A program's first reply must wait for it to start.
        return self._exchange(request, self.time_limit if self._channel else START_LIMIT)

    def _exchange(self, request: Mapping[str, object], seconds: float) -> Reply:
        self._channel = self._channel or self._start()
        try:
            fields = _parsed(self._channel.exchange(self.line(request), seconds))
        except OutOfTime:
            self.close()
            return Reply(error=f"no answer within {seconds:g} s", late=True)
        except Crash as crash:
            self.close()
            return Reply(error=str(crash))
        if self.is_python:
            return Reply(**fields)
        if isinstance(fields.get("offers"), list) and not self.offers:
            self.offers = set(map(str, fields["offers"]))
        return Reply(fields.get("answer"), error=str(fields.get("error") or ""))

    def _prepare(self, task: str) -> Any:
        request = {"task": task, "recipes": self.recipes, "time_limit": self.time_limit}
        reply = self._exchange(request, START_LIMIT)
        if reply.late:
            raise LoadError(
                f"it was still running after {START_LIMIT:g} s; "
                "name the kNN as FILE:NAME, and let it take its rows as arguments"
            )
        if reply.error:
            raise LoadError(reply.obstacle or reply.trouble)
        return reply.answer

    def _get_acquainted(self) -> None:
        if self.is_python:
            recipes, profile = self._prepare("find")
            self.recipes = {task: Recipe(*recipe) for task, recipe in recipes.items()}
            self.profile = Profile(*profile)
            self._prepare("load")
        else:
            self._hear_from_program()
        self.offers |= {self.profile.task, *self.recipes}
        if self.profile.task == "predict" and not self.profile.has_hung:
            self.choices = recognise_labels(self.ask, self.profile)

    def _hear_from_program(self) -> None:
        """It may die of text labels, so it gets a second chance with numbers."""
        replies = []
        for labels in (TEXT, NUMBERS):
            replies.append(self.ask(obvious(labels, 2).request()))
            if replies[-1].late:
                raise LoadError(f"{replies[-1].error}; flush each reply before reading on")
            if self._channel:
                return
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
    adapter: str | os.PathLike[str] | None = None,
) -> Subject:
    """The kNN that `target` names or is, or the program that `command` starts."""
    if (target is None) == (command is None):
        raise LoadError("give either a file, a module or a class to check, or a command")
    if not time_limit > 0:
        raise LoadError(f"the time limit is {time_limit}; give a number of seconds above 0")
    is_named = isinstance(target, (str, os.PathLike))
    if adapter and not is_named:
        raise LoadError("an adapter calls a file or a module; give the name of one")
    if adapter and not os.path.isfile(adapter):
        raise LoadError(f"there is no adapter {os.fspath(adapter)}; check the path")
    name = _name_of(target, command)
    try:
        if command is not None:
            return Subject(name, partial(Program, command), time_limit, is_python=False)
        if is_named:
            return _load_named(name, Target.parse(name, os.fspath(adapter or "")), time_limit)
        return Subject(name, partial(_start_object, target, name), time_limit)
    except LoadError as error:
        raise LoadError(f"cannot load {name}: {error}") from None


def _load_named(name: str, target: Target, time_limit: float) -> Subject:
    """A script with no kNN of its own stands for the one that it imports."""
    try:
        return Subject(name, partial(_start_named, target), time_limit, target=target)
    except LoadError:
        is_whole_file = target.is_file and not target.chosen
        file = Script(Path(target.place)).imported_knn() if is_whole_file else None
        if file is None:
            raise
    target = Target(os.path.join(os.path.dirname(target.place), file.name))
    subject = Subject(name, partial(_start_named, target), time_limit, target=target)
    notes = [*subject.profile.notes, f"Its kNN is the one that it imports from {file.name}."]
    subject.profile = subject.profile._replace(notes=notes)
    return subject


def _name_of(target: object, command: str | Sequence[str] | None) -> str:
    if command is not None:
        return command if isinstance(command, str) else shlex.join(command)
    if isinstance(target, (str, os.PathLike)):
        return str(os.fspath(target))
    return getattr(target, "__name__", None) or repr(target)


def _start_named(target: Target) -> Channel:
    return Interpreter(target) if HAS_PROCESSES else InProcess(target.open, target.chosen)


def _start_object(target: object, name: str) -> Channel:
    if isinstance(target, ModuleType):
        return InProcess(partial(Loaded, target), "")
    chosen = name if name.isidentifier() else "predict"
    return InProcess(partial(Loaded, target, chosen), chosen, moves=False)
