"""Write the recipes for a candidate: each deal of its parameters, in each layout of the data."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from importlib.util import find_spec
from itertools import islice, product
from typing import NamedTuple

from ..recipes import Recipe
from .candidates import Candidate
from .roles import Deal, Slot, Step, deals

_MOST_SETTINGS = 4  # Ways to fill the parameters that take no data.
_EACH = "for point, label in zip(points, labels)"
_CLASSES = "sorted(set(labels))"
_BRIDGES = ["{}", "[each[-1] for each in {}]"]  # The neighbours as they come, or their labels.
_USES_PANDAS = r"\b(pd|pandas|i?loc|iterrows|itertuples|columns|index|values|to_numpy|apply)\b"


class Layout(NamedTuple):
    rows: str  # The training data, if it is not `points` and `labels` apart.
    new_row: str  # One new point. Where it looks like a training row, its label is a stand-in.
    cost: int  # How unusual it is. Cheaper forms are tried first.
    is_table: bool = True  # Whether it makes sense as an array.


_APART = Layout("", "new_point", 0)
_LABEL_LAST = f"[[*point, label] {_EACH}]"
_LABEL_FIRST = f"[[label, *point] {_EACH}]"
_PAIRS = "list(zip(points, labels))"
_BY_CLASS = f"{{name: [point {_EACH} if label == name] for name in {_CLASSES}}}"
_TOGETHER = [
    Layout(_LABEL_LAST, "[*new_point, label]", 0),
    Layout(_LABEL_LAST, "new_point", 0),
    Layout(_PAIRS, "new_point", 0, is_table=False),
    Layout(_BY_CLASS, "new_point", 0, is_table=False),
    Layout(_PAIRS, "(new_point, label)", 1, is_table=False),
    Layout(_LABEL_FIRST, "[label, *new_point]", 1),
    Layout(_LABEL_FIRST, "new_point", 1),
    Layout("list(zip(labels, points))", "new_point", 1, is_table=False),
]


class Container(NamedTuple):
    """What is put around each kind of argument."""

    library: str = ""  # The line that imports what the others use.
    rows: str = "{}"
    labels: str = "{}"
    new_rows: str = "{}"
    new_row: str = "{}"
    arrays: bool = True
    cost: int = 1


_LISTS = Container(arrays=False, cost=0)
_TUPLES = Container("", "list(map(tuple, {}))", "{}", "list(map(tuple, {}))", "tuple({})", False, 2)
_ARRAYS = Container(cost=0)
_COLUMN = Container(labels="{}[:, None]", cost=2)
_ARRAYS_OF_ROWS = Container("from numpy import array", "array({})", "{}", "array({})", "array({})")
_PANDAS = "from pandas import DataFrame, Series"
_FRAMES = Container(_PANDAS, "DataFrame({})", "Series({})", "DataFrame({})", "Series({})")
_FRAME_OF_ROWS = Container(_PANDAS, "DataFrame({})", "Series({})", cost=2)
_SERIES_OF_LABELS = Container(_PANDAS, labels="Series({})")
_FRAME_OF_LABELS = _FRAMES._replace(labels="DataFrame({})", cost=2)


class Form(NamedTuple):
    candidate: Candidate
    deal: Deal
    settings: Mapping[int, str]  # Expressions for the slots that take no data, by their place.
    layout: Layout
    container: Container
    one_at_a_time: bool
    bridge: str = "{}"  # Turns the neighbours into what the vote takes.
    pick: str = "{}"  # Takes the answer from a result that holds more.
    # If only a score comes back, the answer is the label that scores best when it is passed as the
    # true one. This is then "max" for an accuracy, or "min" for an error rate.
    best: str = ""

    @property
    def has_true_labels(self) -> bool:
        return self.deal.has("new_labels") or "label" in self.layout.new_row

    @property
    def has_label_last(self) -> bool:
        return self.layout.rows == _LABEL_LAST

    @property
    def means_euclidean(self) -> bool:
        """Whether it is asked for Euclidean distance, or takes a root and knows no other."""
        slots = self.candidate.slots
        defaults = [slot.default for slot in slots if isinstance(slot.default, str)]
        if any("eucl" in value.lower() for value in [*self.settings.values(), *defaults]):
            return True
        reach = self.candidate.reach
        return reach.says("sqrt|eucl") and not reach.says("abs|manh|city|norm|mink|l1")

    def recipe(self) -> Recipe:
        candidate = self.candidate
        values = self._values("labels")
        arrange = [self.container.library] if self.container.library else []
        if self.layout.rows:
            arrange.append(f"rows = {self.container.rows.format(self.layout.rows)}")
        if self.has_true_labels and not self.best:
            arrange.append("label = labels[0]")
        given = self._assigned("global", values)
        arrange += [f"{candidate.name}.__globals__[{n!r}] = {value}" for n, value in given.items()]
        build, fit = self._model("model", values)
        rival = []  # A second model, fitted to other labels.
        if fit and not self.layout.rows and not given:
            rival_build, rival_fit = self._model("rival", self._values("labels[::-1]"))
            rival = [*rival_build, *rival_fit]
        own = [value for value in self.settings.values() if value in candidate.helpers]
        names = [*candidate.names, *own]
        ask = self._ask(values)
        return Recipe(names, ask, arrange, build, fit, rival, [*given], self.container.arrays)

    def _values(self, labels: str) -> dict[int, str]:
        """The expression for each slot that gets one."""
        container = self.container
        by_role = {
            "points": "rows" if self.layout.rows else container.rows.format("points"),
            "labels": container.labels.format(labels),
            "new_points": self._new_points(),
            "new_labels": self._new_labels(),
            "k": "k",
            "neighbors": "{neighbors}",
        }
        return {**self.settings, **{i: by_role[role] for i, role in self.deal.roles.items()}}

    def _new_points(self) -> str:
        new_row = self.layout.new_row
        if self.one_at_a_time:
            return self.container.new_row.format(new_row)
        if new_row != "new_point":
            rows = f"[{new_row}]" if self.best else f"[{new_row} for new_point in new_points]"
        elif self.best:
            rows = "new_point[None]" if self.container.arrays else "[new_point]"
        else:
            rows = "new_points"
        return self.container.new_rows.format(rows)

    def _new_labels(self) -> str:
        if self.one_at_a_time:
            return "label"
        count = "1" if self.best else "len(new_points)"
        if self.container.arrays:
            return self.container.labels.format(f"labels[labels == label][:1].repeat({count})")
        return "[label]" if self.best else f"[label] * {count}"

    @property
    def _builds_for_each_question(self) -> bool:
        return _step_of("new_points", self.deal, self.candidate) == "build"

    def _model(self, model: str, values: Mapping[int, str]) -> tuple[list[str], list[str]]:
        """The lines that build a model, and those that fit it."""
        owner = self.candidate.owner
        if not owner or self._builds_for_each_question:
            return [], []
        if "build" in self.candidate.callees:
            build = [f"{model} = {self._call('build', values)}"]
        else:
            build = [f"{model} = {owner}.__new__({owner})"]
        attributes = self._assigned("attribute", values)
        build += [f"{model}.{name} = {value}" for name, value in attributes.items()]
        if "fit" not in self.candidate.callees:
            return build, []
        fit = [self._call("fit", values, model)]
        if _step_of("points", self.deal, self.candidate) == "fit":
            return build, fit
        return [*build, *fit], []

    def _ask(self, values: Mapping[int, str]) -> str:
        model = self._call("build", values) if self._builds_for_each_question else "model"
        ask = self._call("ask", values, model)
        if "vote" in self.candidate.callees:
            ask = self._call("vote", values, model).replace("{neighbors}", self.bridge.format(ask))
        ask = self.pick.format(ask)
        if self.best:
            ask = f"{self.best}({_CLASSES}, key=lambda label: {ask})"
        return f"[{ask} for new_point in new_points]" if self.one_at_a_time or self.best else ask

    def _call(self, step: Step, values: Mapping[int, str], model: str = "") -> str:
        arguments = []
        by_name = False
        for place, slot in enumerate(self.candidate.slots):
            if slot.step == step:
                by_name = by_name or slot.by_name or place not in values or not slot.is_required
                if place in values:
                    arguments.append(f"{slot.name}={values[place]}" if by_name else values[place])
        callee = self.candidate.callees[step]
        if callee.startswith("."):
            callee = model + callee
        return f"{callee}({', '.join(arguments)})"

    def _assigned(self, step: Step, values: Mapping[int, str]) -> dict[str, str]:
        slots = self.candidate.slots
        return {slots[i].name: value for i, value in values.items() if slots[i].step == step}


def forms(candidate: Candidate) -> list[Form]:
    """The likeliest first."""
    found = []
    for deal in deals(candidate.slots):
        step = _step_of("new_points", deal, candidate)
        if "fit" in candidate.callees and (step == "build" or _leaves_fit_idle(deal, candidate)):
            continue
        one_or_many = [False] if step in ("global", "attribute") else [False, True]
        layouts = [_APART] if deal.has("labels") else _TOGETHER
        bridges = _BRIDGES if "vote" in candidate.callees else _BRIDGES[:1]
        for (rank, settings), layout in product(enumerate(_settings(candidate, deal)), layouts):
            containers = _containers(candidate, layout)
            for container, one_at_a_time, bridge in product(containers, one_or_many, bridges):
                form = Form(candidate, deal, settings, layout, container, one_at_a_time, bridge)
                oddness = rank + layout.cost + container.cost + bridges.index(bridge)
                found.append((2 * deal.cost + oddness, form))
    return [form for _, form in sorted(found, key=lambda pair: pair[0])]


def _leaves_fit_idle(deal: Deal, candidate: Candidate) -> bool:
    places = [place for place, slot in enumerate(candidate.slots) if slot.step == "fit"]
    wants_data = any(candidate.slots[place].is_required for place in places)
    return wants_data and not any(place in deal.roles for place in places)


def _step_of(role: str, deal: Deal, candidate: Candidate) -> Step:
    return next(candidate.slots[place].step for place in deal.roles if deal.roles[place] == role)


def _containers(candidate: Candidate, layout: Layout) -> Iterator[Container]:
    yield _LISTS
    if _is_installed("numpy"):
        if layout is _APART:
            yield from (_ARRAYS, _COLUMN)
        else:
            yield _ARRAYS_OF_ROWS if layout.is_table else _ARRAYS
    if layout.is_table:
        yield _TUPLES
    if layout.is_table and candidate.reach.says(_USES_PANDAS) and _is_installed("pandas"):
        yield from (_FRAMES, _FRAME_OF_ROWS)
        if layout is _APART:
            yield from (_SERIES_OF_LABELS, _FRAME_OF_LABELS)


def _is_installed(library: str) -> bool:
    return library in sys.modules or find_spec(library) is not None


def _settings(candidate: Candidate, deal: Deal) -> Iterator[dict[int, str]]:
    options = {
        place: _values_for(slot, candidate)
        for place, slot in enumerate(candidate.slots)
        if slot.is_required and place not in deal.roles
    }
    combinations = (dict(zip(options, values)) for values in product(*options.values()))
    return islice(combinations, _MOST_SETTINGS)


def _values_for(slot: Slot, candidate: Candidate) -> Sequence[str]:
    """What would make it a plain kNN, as far as the parameter's name tells."""

    def named(pattern: str) -> bool:
        return bool(re.search(pattern, slot.name, re.IGNORECASE))

    def helpers(pattern: str) -> list[str]:
        return [name for name in candidate.helpers if re.search(pattern, name, re.IGNORECASE)][:1]

    def texts(pattern: str) -> list[str]:
        words = sorted(candidate.reach.texts, key=lambda word: (len(word), word))
        return [repr(word) for word in words if re.fullmatch(pattern, word, re.IGNORECASE)][:1]

    if named("^[pqr]$|power|order"):
        return ["2"]
    if named("^(n|nb|no|num).*(class|label|categ)"):
        return ["len(set(labels))"]
    if named("^(n|nb|no|num).*(feat|attr|col)|length|dim"):
        return ["len(points[0])"]
    if named("class|label"):
        return [_CLASSES]
    if named("dist|metric|measure|norm"):
        own = helpers("eucl|l2") or helpers("dist")
        euclidean = "lambda x, y: sum((a - b) ** 2 for a, b in zip(x, y)) ** 0.5"
        return [*texts(r"eucl\w*|l2"), *own, euclidean, "'euclidean'", "2"]
    if named("choice|vot|agg"):
        return [*helpers("mode|vot|major"), *texts(r"major\w*|uniform"), "None"]
    return [*texts(r"eucl\w*|l2|class\w*|uniform|major\w*"), "None", "1"]
