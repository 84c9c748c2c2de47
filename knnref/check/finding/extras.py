"""What an author offers besides the kNN itself, under the names that the manual gives."""

from __future__ import annotations

import inspect
import re
from collections.abc import Iterator
from random import Random

from ..calls import Reply
from ..distances import FORMULAS
from ..judge import judge
from ..loading.bytecode import is_authors
from ..loading.sources import Source
from ..problems.building import obvious, scattered
from ..recipes import Recipe, Runner
from .candidates import Candidates, parameters
from .forms import Form, forms
from .tries import NUMBERS, Trier, Try

# Each task is also a function's name. For a class, this is the method.
_METHODS = {
    "predict_weighted": "predict_weighted",
    "predict_proba": "predict_proba",
    "regress": "predict",
    "regress_weighted": "predict_weighted",
}
NAMES = ("predict", *_METHODS, *FORMULAS, *(f"{name}_distance" for name in FORMULAS))
# The errors by which a function says that it is meant for other arguments.
_REFUSALS = (
    *("TypeError", "ValueError", "AttributeError", "AxisError", "NotImplementedError"),
    *("KeyError", "IndexError"),
)
_NOT_OF_FEATURES = ("levenshtein", "jaccard", "great_circle")
KERNELS = r"kernel|gauss|\bexp\b"  # Weights that fall in another way than 1/d does.
_POWER = "[pqr](_|$)|pow|order|exp"
_MANHATTAN = "lambda x, y: sum(abs(a - b) for a, b in zip(x, y))"


class Extras:
    def __init__(
        self, source: Source, candidates: Candidates, trier: Trier, main: Try, task: str
    ) -> None:
        self._source = source
        self._candidates = candidates
        self._main = main
        self._width = len(main.call.points[0])
        self._trier = trier
        self.recipes = {task: main.form.recipe()}
        self.notes: list[str] = []
        self._add_options(task, main.form)
        for other, method in _METHODS.items():
            if other not in self.recipes:
                self._add_named(other, method)
        self._add_distances()

    def _add_named(self, task: str, method: str) -> None:
        for candidate in self._candidates.documented(task, method, task.startswith("regress")):
            options = forms(candidate)
            plainest = [form for form in options if form.deal == options[0].deal]
            if candidate.takes_k and self._add(task, plainest):
                return

    def _add(self, task: str, options: list[Form]) -> bool:
        """Offer the first form that answers, or else the first whose error is its own fault."""
        failed = []
        for form in options:
            attempt = self._trier.small(form, NUMBERS, self._width, task)
            if _has_right_shape(attempt):
                self._offer(task, form)
                return True
            failed.append(attempt)
        if failed:
            furthest = max(failed, key=lambda each: each.lines)
            self._offer_unless_refused(task, furthest.form.recipe(), furthest.reply)
        return False

    def _offer(self, task: str, form: Form) -> None:
        if "proba" in task and self._is_binary(form, task):
            self.notes.append(f"Skipped {form.recipe()}, which is for two classes only.")
        elif task == "predict_weighted" and self._weighting(form, task) == "falling":
            self.notes.append(f"Skipped {form.recipe()}, which has weights of its own.")
        elif task == "regress" and self._weighting(form, task) == "inverse":
            self.recipes.setdefault("regress_weighted", form.recipe())
        else:
            self.recipes[task] = form.recipe()
            self._add_options(task, form)

    def _is_binary(self, form: Form, task: str) -> bool:
        """Whether it gives two columns for three classes, or only that of the label 1."""
        rows = self._trier.run(form, obvious((0, 1, 2), self._width).for_task(task)).answers
        return [0] in rows or all(isinstance(row, list) and len(row) == 2 for row in rows)

    def _weighting(self, form: Form, task: str) -> str:
        """The plainest weights that give its answers, if any do."""
        call = scattered(Random(0), 7, columns=self._width, queries=40, labels=NUMBERS)
        reply = self._trier.run(form, call._replace(task=task)).reply
        options = ["equal", "inverse"] if task == "regress" else ["equal", "inverse", "falling"]
        calls = (call._replace(task=task, weights=weights) for weights in options)
        return next((each.weights for each in calls if not judge(each, reply)), "")

    def _add_options(self, task: str, form: Form) -> None:
        for other, changed in self._with_options(task, form):
            if other not in self.recipes:
                self._add(other, [changed])

    def _with_options(self, task: str, form: Form) -> Iterator[tuple[str, Form]]:
        """Each task that an optional parameter turns this one into."""

        def knows(word: str) -> bool:
            """A script that never spells an option out calls it something else."""
            return not self._source.text or word in self._source.texts

        for place, slot in enumerate(form.candidate.slots):
            if slot.is_required or place in form.deal.roles:
                continue
            word = slot.default if isinstance(slot.default, str) else ""
            value = ""
            is_weights = "weight" in slot.name and not form.candidate.reach.says(KERNELS)
            if is_weights and not task.endswith(("weighted", "manhattan")):
                other = f"{task}_weighted"
                if slot.default is False:
                    value = "True"
                elif word == "uniform" and knows("distance"):
                    value = '"distance"'
            elif task == "predict" and re.match("metric|dist", slot.name):
                other = "predict_manhattan"
                if callable(slot.default):
                    value = _MANHATTAN
                elif word in ("euclidean", "minkowski") and knows("manhattan"):
                    value = '"manhattan"'
            if value:
                yield other, form._replace(settings={**form.settings, place: value})

    def _add_distances(self) -> None:
        for name, member in self._candidates.members.items():
            task = re.sub("_?dist(ance)?$", "", name.lower().strip("_"))
            if task == "minkowski" and not (callable(member) and self._power(name)):
                continue
            if task in FORMULAS and task not in self.recipes and self._is_own(name, member):
                recipe = self._distance_recipe(name, task)
                runner = Runner(self._source.members([name]), self._source.failures)
                x, y = ("ab", "b") if task == "levenshtein" else ([1, 1], [1, 0])
                reply, at_match = (
                    runner.run(recipe, {"task": task, "x": each, "y": y, "p": 3}) for each in (x, y)
                )
                if not isinstance(reply.answer, (int, float)):
                    self._offer_unless_refused(task, recipe, reply)
                elif at_match.answer == 1 and name in self._main.form.candidate.reach.words:
                    self.notes.append(f"Skipped {recipe}, a similarity that the kNN itself uses.")
                else:
                    self.recipes[task] = recipe

    def _power(self, name: str) -> str:
        """Its parameter for Minkowski's p. A third one may as well be the number of features."""
        slots = parameters("ask", self._candidates.members[name], usual=("x", "y", "p"))
        return next((slot.name for slot in slots[2:] if re.match(_POWER, slot.name)), "")

    def _is_own(self, name: str, member: object) -> bool:
        """Not a library's function, such as the `hamming` of `from numpy import *`."""
        is_written_here = inspect.isfunction(member) and is_authors(member.__code__.co_filename)
        return is_written_here or name in self._candidates.functions

    def _distance_recipe(self, name: str, task: str) -> Recipe:
        form = self._main.form
        arrays = form.container.arrays and task not in ("levenshtein", "jaccard")
        arguments = "x, y"
        if form.layout.rows and form.layout.is_table and task not in _NOT_OF_FEATURES:
            # It may rightly skip a label or an ID. If it does not, zeros add nothing.
            cells = form.layout.rows[1:].partition(" for ")[0].replace("label", "0")
            row = f"array({cells})" if arrays else cells
            arguments = ", ".join(row.replace("point", name) for name in "xy")
        arrange = ["from numpy import array"] if "array" in arguments else []
        if task == "minkowski":
            arguments += f", {self._power(name)}=p"
        return Recipe([name], f"{name}({arguments})", arrange, arrays=arrays)

    def _offer_unless_refused(self, task: str, recipe: Recipe, reply: Reply) -> None:
        is_excused = reply.obstacle or reply.is_refusal or reply.error.startswith(_REFUSALS)
        if reply.error and not is_excused:
            self.recipes[task] = recipe
        else:
            outcome = reply.error or f"{reply.answer!r:.40}"
            self.notes.append(f"Skipped {recipe}, which gave {outcome}")


def _has_right_shape(attempt: Try) -> bool:
    kind = list if "proba" in attempt.call.task else (int, float)
    return attempt.is_complete and all(isinstance(each, kind) for each in attempt.answers)
