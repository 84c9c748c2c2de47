"""Write the recipes for a candidate: each deal of its parameters, in each layout of the data."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import product
from typing import NamedTuple

from ..recipes import Recipe
from .candidates import Candidate
from .layouts import CLASSES, Container, RowLayout, containers, layouts
from .roles import Deal, Slot, Step, deals
from .settings import is_blind_guess, is_known, settings

_GONE_FROM_NUMPY = ("int", "float", "str", "object")  # Until 1.24, `np.int` was `int`, and so on.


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
    spoiled: int | None = None  # The slot that gets its data in reverse, since none should read it.

    def with_columns(self, columns: Sequence[str], label: str) -> Form:
        """The column of labels is named `label`, and the first ones the other names."""
        return self._replace(container=self.container.with_columns(columns, label), columns=columns)

    def with_global_spoiled(self) -> Form:
        """If the author passes a global to a parameter, the parameter is the one to be read."""
        slots = self.candidate.slots
        passed = {(slots[place].alias, role) for place, role in self.deal.roles.items()}
        for role, place in product(("labels", "points"), self.deal.roles):
            is_global = slots[place].step == "global" and self.deal.roles[place] == role
            if is_global and (slots[place].name, role) in passed and not self.layout.rows:
                return self._replace(spoiled=place)
        return self

    @property
    def asks_for_k(self) -> bool:
        """Whether k goes to a parameter of that name, and not where the checker saw fit."""
        slot = self.slot_of("k")
        return "k" in slot.hints and slot.step not in ("global", "attribute")

    @property
    def has_guessed_setting(self) -> bool:
        slots = self.candidate.slots
        return not all(is_known(value, slots[place]) for place, value in self.settings.items())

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
        is_blind = any(is_blind_guess(value, slots[i]) for i, value in self.settings.items())
        is_made_up = is_made_up or any(slot.is_spread for slot in slots)
        return bool(is_made_up or is_blind or is_read_loosely or may_be_misnamed)

    @property
    def has_true_labels(self) -> bool:
        return self.deal.has("new_labels") or "label" in self.layout.new_row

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
        for alias in _GONE_FROM_NUMPY:
            if candidate.reach.attributes & {("np", alias), ("numpy", alias)}:
                arrange.append(f"import numpy; numpy.{alias} = {alias}")
        if self.is_read_from_print:
            arrange.append("from knnref.check import printed")
        if self.layout.rows:
            arrange.append(f"rows = {self.container.rows.format(self.layout.rows)}")
        if self.has_true_labels and not self.best:
            arrange.append("label = labels[0]")
        given = self._assigned("global", values)
        arrange += [f"{candidate.name}.__globals__[{n!r}] = {value}" for n, value in given.items()]
        build, fit = self._model("model", values)
        if self.slot_of("new_points").step == "attribute":  # Then each question needs a new model.
            arrange, build = [*arrange, *build], []
        rival = []  # A second model, fitted to other labels.
        if fit and not self.layout.rows and not given:
            rival_build, rival_fit = self._model("rival", self._values("labels[::-1]"))
            rival = [*rival_build, *rival_fit]
        own = [value for value in self.settings.values() if value in candidate.helpers]
        names = [*candidate.names, *own, *self.layout.names]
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
        values = {**self.settings, **{i: by_role[role] for i, role in self.deal.roles.items()}}
        if self.spoiled is not None:
            role = self.deal.roles[self.spoiled]
            values[self.spoiled] = values[self.spoiled].replace(role, f"{role}[::-1]", 1)
        return values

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
            ask = f"{self.best}({CLASSES}, key=lambda label: {ask})"
        return f"[{ask} for new_point in new_points]" if self.one_at_a_time or self.best else ask

    def _call(self, step: Step, values: Mapping[int, str], model: str = "") -> str:
        arguments = []
        by_name = False
        for place, slot in enumerate(self.candidate.slots):
            if slot.step == step:
                by_name = by_name or slot.by_name or place not in values or not slot.is_required
                if slot.is_spread:
                    arguments.append(f"*{values.get(place)}")
                elif place in values:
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
        options = product(enumerate(settings(candidate, deal)), layouts(candidate, deal))
        for (rank, values), layout in options:
            bridges = layout.bridges if "vote" in candidate.callees else ["{}"]
            around = containers(candidate, layout, new_points)
            for container, one_at_a_time, bridge in product(around, one_or_many, bridges):
                form = Form(candidate, deal, values, layout, container, one_at_a_time, bridge)
                oddness = rank + layout.cost + container.cost + bridges.index(bridge)
                found.append((deal.cost + oddness, form))
    return [form for _, form in sorted(found, key=lambda pair: pair[0])]


def _leaves_fit_idle(deal: Deal, candidate: Candidate) -> bool:
    """Whether `fit` wants data, and gets none but what the question is given as well."""
    wants_data = any(slot.step == "fit" and slot.is_required for slot in candidate.slots)
    given = {(candidate.slots[place].step, role) for place, role in deal.roles.items()}
    return wants_data and all(("ask", role) in given for step, role in given if step == "fit")
