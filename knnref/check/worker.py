"""Answer requests on behalf of a Python kNN, in a process of its own or in the caller's."""

from __future__ import annotations

import json
import os
import queue
import re
import sys
import threading
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from .calls import Label, LoadError, Reply
from .finding import blame, extras
from .finding.candidates import Candidates
from .finding.search import Search
from .loading.errors import describe
from .loading.sources import Source, Target
from .recipes import Recipe, Runner

_TWO_CLASSES = re.compile(r"binary|\b0 ?(/|or|and) ?1\b")


class Profile(NamedTuple):
    """What is known of a kNN once its call has been found. The defaults are a program's."""

    task: str = "predict"  # Or "regress", for one that does not classify.
    notes: Sequence[str] = ()
    home: str = ""  # The module to import it from, if that would run nothing else.
    uses_numpy: bool = False
    means_euclidean: bool = False  # Whether its code says that this is the distance.
    doubt: str = ""  # Why its code may mean answers that no known kNN gives.
    speaks_of_weights: bool = False
    speaks_of_two_classes: bool = False
    width: int = 2  # The number of features with which it answered.
    spelled_labels: Sequence[Label] = ()  # The only ones to give it, if its code limits them.
    took_text: bool = True  # Whether the labels were text when it got furthest.
    own_k: int = 0  # If it takes no k, the one that it seems to use.
    is_asked_per_class: bool = False  # Whether it gives only a score, such as an accuracy.
    has_hung: bool = False  # Then each further call may cost the whole time limit.
    reloads: bool = False  # Whether it can be made anew in the same process.


class Worker:
    def __init__(self, open_source: Callable[[], Source], chosen: str) -> None:
        """The source is opened at once, before the working folder becomes a scratch folder."""
        self._chosen = chosen
        self._recipes: dict[str, Recipe] = {}
        self._runner = Runner({}, {})
        self._failure: Reply | None = None
        try:
            self._source = open_source()
        except (Exception, SystemExit) as error:
            self._failure = describe(error, {})

    def answer(self, line: str) -> str:
        request = json.loads(line)
        try:
            reply = self._failure or self._reply(request)
        except LoadError as error:
            reply = describe(error, {})
        return json.dumps(reply._asdict(), default=repr)

    def _reply(self, request: dict[str, Any]) -> Reply:
        if request["task"] == "find":
            return Reply(self._find(request["time_limit"]))
        if request["task"] == "load":
            self._recipes = {task: Recipe(*each) for task, each in request["recipes"].items()}
            names = [name for recipe in self._recipes.values() for name in recipe.names]
            given = [name for recipe in self._recipes.values() for name in recipe.given]
            self._runner = Runner(self._source.members(names, given), self._source.failures)
            return Reply()
        return self._runner.run(self._recipes[request["task"]], request)

    def _find(self, time_limit: float) -> tuple[dict[str, Recipe], Profile]:
        source = self._source
        members = source.outline([*extras.NAMES, self._chosen])
        if self._chosen and self._chosen not in members:
            absent = f"{self._chosen} is not there; name one of its functions or classes"
            raise LoadError(source.failures.get(self._chosen, absent))
        candidates = Candidates(members, source, self._chosen)
        search = Search(source, candidates, time_limit)
        found = search.run()
        task = search.task(found)
        form = found.attempt.form.with_global_spoiled()
        main = found.attempt._replace(form=form)
        offered = extras.Extras(source, candidates, search.trusting, main, task)
        if form.spoiled is not None:
            name = form.candidate.slots[form.spoiled].name
            offered.notes.append(f"It reads the global {name}, though it is passed that data too.")
        reach = form.candidate.reach
        text = source.text.lower()
        is_excerpt = form.candidate.is_excerpt
        if is_excerpt:
            offered.notes.append(f"{form.candidate.name} is an excerpt of its statements.")
        return offered.recipes, Profile(
            task=task,
            notes=offered.notes,
            home=source.home if source.can_be_imported and not is_excerpt else "",
            uses_numpy=reach.uses_numpy,
            means_euclidean=form.means_euclidean,
            doubt=blame.doubt(form, source.text),
            speaks_of_weights=reach.says(f"weight|{extras.KERNELS}"),
            speaks_of_two_classes=bool(_TWO_CLASSES.search(text)) and "multi" not in text,
            width=len(found.attempt.call.points[0]),
            spelled_labels=found.attempt.only_labels,
            took_text=isinstance(found.attempt.call.labels[0], str),
            own_k=found.agreement.own_k,
            is_asked_per_class=bool(form.best),
            has_hung=main.reply.late,
            reloads=source.reloads,
        )


def main(target: Sequence[str], scratch: str) -> None:
    """Serve on standard input and output, and keep the kNN's own `print` and `input` off them."""
    pipe = os.fdopen(os.dup(0))
    replies = os.fdopen(os.dup(1), "w")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    sys.stdout = os.fdopen(nowhere, "w", encoding="utf-8", errors="replace")
    os.environ["MPLBACKEND"] = "agg"  # A plot opens no window.
    requests: queue.SimpleQueue[str] = queue.SimpleQueue()

    def listen() -> None:
        for line in pipe:
            requests.put(line)
        os._exit(0)  # The checker is gone, so nothing else would end an endless loop.

    threading.Thread(target=listen, daemon=True).start()
    named = Target(*target)
    sys.argv = [named.place]
    worker = Worker(named.open, named.chosen)
    os.chdir(scratch)
    while True:
        print(worker.answer(requests.get()), file=replies, flush=True)
