"""The functions and methods that could be a kNN, alone or one after another."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import groupby, product
from typing import NamedTuple, cast

from ..hints import NAMED_AS_KNN, hints
from ..loading.bytecode import mentions
from ..loading.sources import Source
from .reach import Reach, methods
from .roles import Slot, Step
from .usage import Usage

_ORDERS = "sort|partition|heap|smallest|topk|min\\b|near|neighb|closest|knn"
_MEASURES = "dist|sqrt|norm|euc|hypot|near|neighb|closest|knn|\\bk\\b"
_COUNTS = "count|vot|max|mode|common|sort|unique|mean|sum|class|label"
_FITTING = ("fit", "train")
_MOST_SLOTS = 9  # With more, the orders to try are too many, and it is hardly a kNN.
# What compiled code, or a function of `*arguments`, is taken to want.
_USUAL = {
    "": ("points", "labels", "new_points", "k"),
    "build": ("k",),
    "fit": ("points", "labels"),
    "ask": ("new_points",),
}


class Candidate(NamedTuple):
    callees: Mapping[Step, str]  # What each step calls. A method's name begins with a dot.
    slots: Sequence[Slot]
    reach: Reach
    helpers: Sequence[str]  # The author's functions, which it may take as arguments.
    owner: str = ""  # The class, for a method.
    is_excerpt: bool = False  # Whether the checker made the function, of the author's statements.
    row_classes: Sequence[str] = ()  # The author's classes whose attributes it reads.

    @property
    def name(self) -> str:
        return self.owner + self.callees["ask"]

    @property
    def names(self) -> list[str]:
        """What must be imported to call it."""
        roots = [callee.partition(".")[0] for callee in (self.owner, *self.callees.values())]
        return [root for root in dict.fromkeys(roots) if root]

    @property
    def is_named_as_knn(self) -> bool:
        return bool(NAMED_AS_KNN.search(self.callees["ask"]))

    @property
    def is_regressor(self) -> bool:
        return "regress" in self.name.lower()

    @property
    def takes_k(self) -> bool:
        return any("k" in slot.hints for slot in self.slots)

    def with_authors_options(self) -> Candidate:
        """A default may be one that its author never uses, and so is taken away."""
        slots = [
            slot._replace(default=inspect.Parameter.empty, by_name=True)
            if slot.values and not slot.is_required and "k" not in slot.hints
            else slot
            for slot in self.slots
        ]
        return self._replace(slots=slots)

    def with_coordinates(self) -> Candidate | None:
        """The new point may be taken as several parameters in a row, one for each feature."""
        for are_coordinates, run in groupby(self.slots, key=_may_be_coordinate):
            names = [slot.name for slot in run]
            if are_coordinates and len(names) > 1:
                spread = Slot("ask", "new_point", is_spread=True)
                slots = (
                    spread if slot.step == "ask" and slot.name == names[0] else slot
                    for slot in self.slots
                    if slot.step != "ask" or slot.name not in names[1:]
                )
                return self._replace(slots=list(slots))
        return None

    def __str__(self) -> str:
        names = [slot.name for slot in self.slots if slot.step == "ask"]
        return f"{self.name}({', '.join(names)})"


class Candidates:
    def __init__(self, members: Mapping[str, object], source: Source, chosen: str) -> None:
        self.members = members
        self._source = source
        self._chosen = chosen
        home = source.home
        self._own: dict[str, object] = {
            name: member
            for name, member in members.items()
            if callable(member) and f"{getattr(member, '__module__', '')}.".startswith(f"{home}.")
            if name not in source.excerpts
        }
        if chosen:
            self._own = {chosen: members[chosen]} if callable(members.get(chosen)) else {}
        kinds = {name: kind for name, kind in self._own.items() if isinstance(kind, type)}
        bases = {base for kind in kinds.values() for base in kind.__mro__[1:]}
        self._classes = dict(sorted(kinds.items(), key=lambda item: item[1] in bases))
        self._fields = {name: _fields(kind) for name, kind in kinds.items()}
        self._usage = Usage(source.nodes, self.functions)

    @property
    def functions(self) -> list[str]:
        return [name for name in self._own if name not in self._classes]

    def documented(self, function: str, method: str, regress: bool = False) -> Iterator[Candidate]:
        """The function of this name, and the classes that have `fit` or `train` and this method."""
        if self._chosen in self.functions and function == "predict":
            yield self._function(self._chosen, self.members[self._chosen])
        elif callable(self.members.get(function)) and not self._chosen:
            yield self._function(function, self.members[function])
        for owner, kind in self._classes.items():
            fit = next((name for name in _FITTING if hasattr(kind, name)), "")
            if fit and hasattr(kind, method) and regress == ("regress" in owner.lower()):
                candidate = self._method(owner, method, fit)
                if self._chosen or candidate.takes_k or _could_be_knn(candidate):
                    yield candidate

    def singles(self) -> list[Candidate]:
        """Those with k come first, and then those that call most of the others."""
        found = [each for each in self._everything() if self._chosen or _could_be_knn(each)]
        return sorted(
            found,
            key=lambda each: (
                each.is_regressor,
                "plt" in each.reach.names,
                not each.takes_k,
                not each.is_named_as_knn,
                "weight" in each.name.lower(),
                -len(each.reach.functions),
            ),
        )

    def chains(self, singles: Sequence[Candidate]) -> Iterator[Candidate]:
        """One function measures and another votes. A third, between them, may keep the nearest."""
        everything = list(self._everything())
        measurers = [each for each in everything if _could_measure(each) and not each.takes_k]
        keepers = [each for each in singles if each.takes_k]
        voters = [each for each in everything if _could_vote(each)]
        yield from _joined(singles, "vote", voters)
        yield from _joined(measurers, "vote", [each for each in voters if each.takes_k])
        yield from _joined(_joined(measurers, "keep", keepers), "vote", voters)

    def unbuilt(self, singles: Sequence[Candidate]) -> Iterator[Candidate]:
        """Methods of a class that reads its own data. The rows go straight into its attributes."""
        for each in singles:
            if each.owner and "fit" not in each.callees:
                slots = [slot for slot in each.slots if slot.step in ("ask", "global")]
                kind = self._classes[each.owner]
                attributes = sorted(each.reach.own_attributes - dict(methods(kind)).keys())
                slots += [
                    Slot("attribute", n) for n in attributes if hints(n) or n not in dir(kind)
                ]
                yield each._replace(callees={"ask": each.callees["ask"]}, slots=slots)

    def excerpts(self) -> Iterator[Candidate]:
        for name in () if self._chosen else self._source.excerpts:
            candidate = self._function(name, self.members.get(name))
            if _could_be_called(candidate):
                yield candidate._replace(is_excerpt=True)

    def _everything(self) -> Iterator[Candidate]:
        for name in self.functions:
            yield self._function(name, self._own[name])
        for owner, kind in self._classes.items():
            public = {name: each for name, each in methods(kind) if not name.startswith("__")}
            fits = [name for name in public if _could_fit(name, public[name], kind)]
            for name, method in public.items():
                if _needs_no_model(method):
                    yield self._function(f"{owner}.{name}", getattr(kind, name), kind)
                    continue
                for fit in [*fits, ""]:
                    if fit != name:
                        yield self._method(owner, name, fit)

    def _function(self, name: str, function: object, owner: type | None = None) -> Candidate:
        reach = Reach(function, owner)
        slots = self._usage.informed(name, parameters("ask", function, _USUAL[""]))
        return self._candidate({"ask": name}, slots, reach)

    def _method(self, owner: str, name: str, fit: str) -> Candidate:
        kind = self._classes[owner]
        reach = Reach(getattr(kind, name), kind)
        reach.texts |= Reach(vars(kind).get("__init__"), kind).texts
        callees: dict[Step, str] = {"build": owner, "ask": f".{name}"}
        slots = self._usage.informed(owner, parameters("build", kind, _USUAL["build"]))
        if fit:
            callees["fit"] = f".{fit}"
            slots += self._usage.informed(fit, _method_slots("fit", kind, fit))
        slots += self._usage.informed(name, _method_slots("ask", kind, name))
        if not any("k" in slot.hints for slot in slots):  # As after `self.k = 3`.
            attributes = [each for each in sorted(reach.own_attributes) if "k" in hints(each)]
            slots += [Slot("attribute", each) for each in attributes[:1]]
        return self._candidate(callees, slots, reach, owner)

    def _candidate(
        self, callees: Mapping[Step, str], slots: Sequence[Slot], reach: Reach, owner: str = ""
    ) -> Candidate:
        read = {attribute for holder, attribute in reach.attributes if holder != "self"}
        row_classes = [name for name in self._fields if name != owner and self._fields[name] & read]
        slots = [*slots, *self._globals(reach)]
        return Candidate(callees, slots, reach, self.functions, owner, row_classes=row_classes)

    def _globals(self, reach: Reach) -> list[Slot]:
        """Those that come from data must be given. Others may be, if their names suggest it."""
        names = sorted(reach.names & self._source.variables)
        required = list(filter(self._source.holds_data, names))
        optional = [name for name in names if hints(name) and name not in required]
        slots = [Slot("global", name) for name in required]
        return slots + [Slot("global", name, default=None) for name in optional]


def _joined(
    firsts: Iterable[Candidate], step: Step, seconds: Sequence[Candidate]
) -> Iterator[Candidate]:
    """Each first with each second as a further step, unless one of the two calls the other."""
    for first, second in product(firsts, seconds):
        shares_fit = second.callees.get("fit") == first.callees.get("fit")
        shares_model = second.owner == first.owner and shares_fit
        before, after = first.reach.functions, second.reach.functions
        if (shares_model or not second.owner) and not (before <= after or after <= before):
            slots = [slot._replace(step=step) for slot in second.slots if slot.step == "ask"]
            slots += [s for s in second.slots if s.step == "global" and s not in first.slots]
            callees = {**first.callees, step: second.callees["ask"]}
            yield first._replace(callees=callees, slots=[*first.slots, *slots])


def _may_be_coordinate(slot: Slot) -> bool:
    is_free = slot.hints <= {"new_points"} or slot.name.endswith(("x", "y"))
    return slot.step == "ask" and slot.is_required and is_free


def _could_be_knn(candidate: Candidate) -> bool:
    if candidate.is_named_as_knn and candidate.takes_k:
        return _could_be_called(candidate)
    return _could_measure(candidate) and (candidate.reach.says(_ORDERS) or candidate.takes_k)


def _could_be_called(candidate: Candidate) -> bool:
    return "input" not in candidate.reach.names and 1 < len(candidate.slots) <= _MOST_SLOTS


def _could_measure(candidate: Candidate) -> bool:
    reach = candidate.reach
    return _could_be_called(candidate) and "plt" not in reach.names and reach.says(_MEASURES)


def _could_vote(candidate: Candidate) -> bool:
    required = [slot for slot in candidate.slots if slot.step == "ask" and slot.is_required]
    is_quiet = candidate.reach.names.isdisjoint(["plt", "input"])
    return 1 <= len(required) <= 3 and is_quiet and candidate.reach.says(_COUNTS)


def _could_fit(name: str, method: object, kind: type) -> bool:
    if name.lower().startswith(_FITTING):
        return True
    takes_rows = any("points" in slot.hints for slot in _method_slots("fit", kind, name))
    return takes_rows and bool(Reach(method, kind).stored_attributes)


def _fields(kind: type) -> set[str]:
    """What an object of the class is made of, and what it keeps of that."""
    kept = Reach(getattr(kind, "__init__", None), kind).stored_attributes
    return kept | {slot.name for slot in parameters("build", kind, usual=())}


def _needs_no_model(method: object) -> bool:
    return isinstance(method, (staticmethod, classmethod))


def _method_slots(step: Step, kind: type, name: str) -> list[Slot]:
    has_self = not _needs_no_model(inspect.getattr_static(kind, name))
    return parameters(step, getattr(kind, name), _USUAL[step], skip=int(has_self))


def parameters(step: Step, function: object, usual: Sequence[str], skip: int = 0) -> list[Slot]:
    try:
        signature = inspect.signature(cast(Callable[..., object], function))
    except (TypeError, ValueError):
        return [Slot(step, name) for name in usual]
    code = getattr(inspect.unwrap(cast(Callable[..., object], function)), "__code__", None)
    ignored = signature.parameters.keys() - mentions(code).used_locals if code else set()
    declared = list(signature.parameters.values())
    slots = [
        Slot(step, each.name, each.default, each.kind == each.KEYWORD_ONLY, each.name in ignored)
        for each in declared[skip:]
        if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)
    ]
    if not slots and any(each.kind == each.VAR_POSITIONAL for each in declared):
        return [Slot(step, name) for name in usual]
    return slots
