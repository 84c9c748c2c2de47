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
_USES_PANDAS = (
    r"\b(pd|pandas|df|i?loc|iterrows|itertuples|columns|index|values|to_numpy|apply|drop|mode"
    r"|sort_values|value_counts)\b"
)
_KNOWN_DISTANCES = "eucl|l1|l2|manh|city|mink|cheb|cos"
_PLURAL = "s$|X|[Ss]et|[Dd]ata|x_?[Tt]est|[Tt]est_?x"  # In the name of the new points.


class RowLayout(NamedTuple):
    rows: str  # The training data, if it is not `points` and `labels` apart.
    new_row: str  # One new point. Where it looks like a training row, its label is a stand-in.
    cost: int  # How unusual it is. Cheaper forms are tried first.
    is_table: bool = True  # Whether it makes sense as an array.


_APART = RowLayout("", "new_point", 0)
_LABEL_LAST = f"[[*point, label] {_EACH}]"
_LABEL_FIRST = f"[[label, *point] {_EACH}]"
_PAIRS = "list(zip(points, labels))"
_BY_CLASS = f"{{name: [point {_EACH} if label == name] for name in {_CLASSES}}}"
_TOGETHER = [
    RowLayout(_LABEL_LAST, "[*new_point, label]", 0),
    RowLayout(_LABEL_LAST, "new_point", 0),
    RowLayout(_PAIRS, "new_point", 0, is_table=False),
    RowLayout(_BY_CLASS, "new_point", 0, is_table=False),
    RowLayout(_PAIRS, "(new_point, label)", 1, is_table=False),
    RowLayout(_LABEL_FIRST, "[label, *new_point]", 1),
    RowLayout(_LABEL_FIRST, "new_point", 1),
    RowLayout("list(zip(labels, points))", "new_point", 1, is_table=False),
    RowLayout("(points, labels)", "new_point", 1, is_table=False),
    RowLayout(f"[[0, *point, label] {_EACH}]", "[0, *new_point, label]", 2),  # After an ID.
]


class Container(NamedTuple):
    """What is put around each kind of argument."""

    setup: str = ""  # A line that the others need, such as an import.
    rows: str = "{}"
    labels: str = "{}"
    new_rows: str = "{}"
    new_row: str = "{}"
    arrays: bool = True
    cost: int = 1


RARE = 3  # The cost of a container in which a failure says nothing of the kNN.
_LISTS = Container(arrays=False, cost=0)
_TUPLES = Container("", "list(map(tuple, {}))", "{}", "list(map(tuple, {}))", "tuple({})", False, 2)
_ARRAYS = Container(cost=0)
_COLUMN = Container(labels="{}[:, None]", cost=2)
_TRANSPOSED = Container(rows="{}.T", new_rows="{}.T", cost=RARE)
_ONE_ROW = Container(new_row="{}[None]", cost=RARE)
_ARRAYS_OF_ROWS = Container("from numpy import array", "array({})", "{}", "array({})", "array({})")
_BLIND = ("None", "1", "[]")  # For a parameter whose name tells nothing.
_PANDAS = "from pandas import DataFrame, Series"
_FRAMES = Container(_PANDAS, "DataFrame({})", "Series({})", "DataFrame({})", "Series({})")
_FRAME_OF_ROWS = Container(_PANDAS, "DataFrame({})", "Series({})", cost=2)
_FRAME_OF_ONE_ROW = _FRAMES._replace(new_row="DataFrame([{}])", cost=RARE)
_SERIES_OF_LABELS = Container(_PANDAS, labels="Series({})")
_FRAME_OF_LABELS = _FRAMES._replace(labels="DataFrame({}, columns=[len(points[0])])", cost=2)
_RECORD = "record = lambda row: {{{}: cell for i, cell in enumerate(row)}}"
_MAPPED = "list(map(record, {}))"
_RECORDS = Container(_RECORD.format("i"), _MAPPED, "{}", _MAPPED, "record({})", False, RARE)


class Form(NamedTuple):
    candidate: Candidate
    deal: Deal
    settings: Mapping[int, str]  # Expressions for the slots that take no data, by their place.
    layout: RowLayout
    container: Container
    one_at_a_time: bool
    bridge: str = "{}"  # Turns the neighbours into what the vote takes.
    pick: str = "{}"  # Takes the answer from a result that holds more.
    # If only a score comes back, the answer is the label that scores best when it is passed as the
    # true one. This is then "max" for an accuracy, or "min" for an error rate.
    best: str = ""
    columns: Sequence[str] = ()  # The names that a table's columns, or a record's keys, were given.

    def with_columns(self, columns: Sequence[str], label: str) -> Form:
        """The column of labels is named `label`, and the first ones the other names."""
        features = [name for name in columns if name != label]
        names = "".join(f"{place}: {name!r}, " for place, name in enumerate(features))
        names = f"names = {{{names}len(points[0]): {label!r}}}"
        if self.container.rows == _RECORDS.rows:
            container = self.container._replace(
                setup=f"{names}; {_RECORD.format('names.get(i, i)')}"
            )
            return self._replace(container=container, columns=columns)
        named = {
            kind: around + (".rename(names)" if "Series" in around else ".rename(columns=names)")
            for kind in ("rows", "new_rows", "new_row")
            if (around := getattr(self.container, kind)) != "{}"
        }
        if self.container.labels == _FRAME_OF_LABELS.labels:
            named["labels"] = f"DataFrame({{}}, columns=[{label!r}])"
        container = self.container._replace(setup=f"{_PANDAS}; {names}", **named)
        return self._replace(container=container, columns=columns)

    @property
    def is_read_from_print(self) -> bool:
        return "printed(" in self.pick

    @property
    def is_guesswork(self) -> bool:
        """Whether the checker made up so much of the call that a wrong answer may be its own."""
        roles = self.deal.roles
        repeated = [place for place in roles if [*roles.values()].count(roles[place]) > 1]
        steps = {self.candidate.slots[place].step for place in [*self.settings, *repeated]}
        is_made_up = self.candidate.is_excerpt or not steps.isdisjoint(["global", "attribute"])
        is_read_loosely = self.best or self.pick.endswith("[-1]")
        may_be_misnamed = len(self.columns) > 1 or (self.columns and self.has_true_labels)
        slots = self.candidate.slots
        is_blind = any(v in _BLIND and not slots[i].is_ignored for i, v in self.settings.items())
        return bool(is_made_up or is_blind or is_read_loosely or may_be_misnamed)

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

    def slot_of(self, role: str) -> Slot:
        return self.candidate.slots[self.deal.place_of(role)]

    def recipe(self) -> Recipe:
        candidate = self.candidate
        values = self._values("labels")
        arrange = [self.container.setup] if self.container.setup else []
        if self.is_read_from_print:
            arrange.append("from knnref.check import printed")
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
            "distances": "{distances}",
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
        return self.slot_of("new_points").step == "build"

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
        if self.slot_of("points").step == "fit":
            return build, fit
        return [*build, *fit], []

    def _ask(self, values: Mapping[int, str]) -> str:
        model = self._call("build", values) if self._builds_for_each_question else "model"
        ask = self._call("ask", values, model)
        if "keep" in self.candidate.callees:
            ask = self._call("keep", values, model).replace("{distances}", ask)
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
        new_points = candidate.slots[deal.place_of("new_points")]
        step = new_points.step
        if "fit" in candidate.callees and (step == "build" or _leaves_fit_idle(deal, candidate)):
            continue
        one_or_many = [False] if step in ("global", "attribute") else [False, True]
        layouts = [_APART] if deal.has("labels") else _TOGETHER
        bridges = _BRIDGES if "vote" in candidate.callees else _BRIDGES[:1]
        for (rank, settings), layout in product(enumerate(_settings(candidate, deal)), layouts):
            containers = _containers(candidate, layout, new_points)
            for container, one_at_a_time, bridge in product(containers, one_or_many, bridges):
                form = Form(candidate, deal, settings, layout, container, one_at_a_time, bridge)
                oddness = rank + layout.cost + container.cost + bridges.index(bridge)
                found.append((2 * deal.cost + oddness, form))
    return [form for _, form in sorted(found, key=lambda pair: pair[0])]


def _leaves_fit_idle(deal: Deal, candidate: Candidate) -> bool:
    wants_data = any(slot.step == "fit" and slot.is_required for slot in candidate.slots)
    return wants_data and all(candidate.slots[place].step != "fit" for place in deal.roles)


def _containers(candidate: Candidate, layout: RowLayout, new_points: Slot) -> list[Container]:
    found = [_LISTS]
    if _is_installed("numpy"):
        if layout is _APART:
            found += [_ARRAYS, _COLUMN, _TRANSPOSED, _ONE_ROW]
        else:
            found.append(_ARRAYS_OF_ROWS if layout.is_table else _ARRAYS)
    if layout.is_table:
        found.append(_TUPLES)
    if layout.rows == _LABEL_LAST and candidate.reach.texts:
        found.append(_RECORDS)
    if layout.is_table and candidate.reach.says(_USES_PANDAS) and _is_installed("pandas"):
        found += [_FRAMES, _FRAME_OF_ROWS, _FRAME_OF_ONE_ROW]
        if layout is _APART:
            found += [_SERIES_OF_LABELS, _FRAME_OF_LABELS]
    if re.search(_PLURAL, new_points.name):  # A table of one row would hide a `return` in a loop.
        return [each for each in found if each not in (_ONE_ROW, _FRAME_OF_ONE_ROW)]
    return found


def _is_installed(library: str) -> bool:
    return library in sys.modules or find_spec(library) is not None


def _settings(candidate: Candidate, deal: Deal) -> Iterator[dict[int, str]]:
    options = {
        place: _values_for(slot, candidate)
        for place, slot in enumerate(candidate.slots)
        if place not in deal.roles and (slot.is_required or _has_odd_distance(slot, candidate))
    }
    combinations = (dict(zip(options, values)) for values in product(*options.values()))
    return islice(combinations, _MOST_SETTINGS)


def _has_odd_distance(slot: Slot, candidate: Candidate) -> bool:
    """Whether its default is one such as Hamming's, and Euclid's can be asked for instead."""
    is_odd = isinstance(slot.default, str) and not re.search(_KNOWN_DISTANCES, slot.default.lower())
    is_distance = re.search("dist|metric", slot.name)
    return bool(is_odd and is_distance and "euclidean" in candidate.reach.texts)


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
    if named("^(n|nb|no|num).*(feat|attr|col)|length|dim|(col|column|index|idx|feature)$"):
        return ["len(points[0])"]
    if named("^[nm]$|size|len|rows|^(n|nb|no|num).*(train|sample|point|data)"):
        return ["len(points)", "len(points[0])"]
    if named("class|label"):
        return [_CLASSES]
    if named("dist|metric|measure|norm"):
        own = helpers("eucl|l2") or helpers("dist")
        euclidean = "lambda x, y: sum((a - b) ** 2 for a, b in zip(x, y)) ** 0.5"
        return [*texts(r"eucl\w*|l2"), *own, euclidean, "'euclidean'", "2"]
    if named("choice|vot|agg"):
        return [*helpers("mode|vot|major"), *texts(r"major\w*|uniform"), "None"]
    return [*texts(r"eucl\w*|l2|class\w*|uniform|major\w*"), *_BLIND]
