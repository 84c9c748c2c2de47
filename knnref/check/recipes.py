"""Find what a Python kNN offers, and write the lines that call it.

The worker runs these very lines, and a report prints them, so a pasted call is the one that failed.
"""

from __future__ import annotations

import inspect
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from types import ModuleType
from typing import NamedTuple

from .calls import LoadError

DISTANCES = (
    *("euclidean", "manhattan", "chebyshev", "minkowski", "cosine", "hamming", "jaccard"),
    *("levenshtein", "great_circle"),
)

# Names are compared in lower case, without their underscores and without "knn".
_FUNCTIONS = {
    "predict": "predict|classify|classifier|knearestneighbou?rs?|",
    "predict_weighted": "(predict|classify)weighted|weighted(predict|classify|)",
    "predict_proba": "(predict)?prob(a|as|s|ability|abilities)",
    "regress": "(predict)?regress(ion|or)?(predict)?|predict(values?|mean)",
    "regress_weighted": "regress(ion)?weighted|weightedregress(ion)?",
}
_K = re.compile("k|kvalue|(k|n|num)?neighbou?rs")
_MANHATTAN = "lambda x, y: sum(abs(a - b) for a, b in zip(x, y))"
_SHAPE = "function predict(points, labels, new_points, k), or a class with fit and predict"


class Recipe(NamedTuple):
    name: str  # The function or class that the lines use.
    ask: str
    build: str = ""  # For a class: how to make the model, and the method call that fits it.
    fit: str = ""

    def lines(self, mode: str) -> list[str]:
        """The statements to run before `ask`."""
        if not self.build or mode == "ask":
            return []
        lines = [] if mode == "edit" else [f"model = {self.build}"]
        lines.append(f"model.{self.fit}")
        if mode == "rival":
            lines.append(f"{self.build}.{self.fit.replace('labels', 'labels[::-1]')}")
        return lines


def members(module: ModuleType) -> dict[str, object]:
    names = dict.fromkeys([*vars(module), *getattr(module, "__all__", ())])
    return {name: getattr(module, name, None) for name in names}


def discover(found: Mapping[str, object], home: str, chosen: str = "") -> dict[str, Recipe]:
    """A recipe for each task that the members of the module `home`, or the `chosen` one, can do."""
    if chosen:
        recipes = dict(_of_member(chosen, found.get(chosen)))
    else:
        functions = dict(_of_functions(found))
        models = dict(_of_classes(found, home, needed="predict" not in functions))
        # Beside a class, a function with a name such as `classify` is likely to be its helper.
        recipes = {**models, **functions} if "predict" in found else {**functions, **models}
    if not {"predict", "regress"} & set(recipes):
        if chosen:
            cause = "is not" if chosen in found else "is not there; name"
            raise LoadError(f"{chosen} {cause} a {_SHAPE} that takes k")
        raise LoadError(f"it has no {_SHAPE} that takes k; add one, or name yours as FILE:NAME")
    for name, member in found.items():
        task = re.sub("_?dist(ance)?$", "", name.lower().strip("_"))
        if task in DISTANCES and callable(member) and not inspect.isclass(member):
            power = ", p=p" if "p" in _parameters(member) else ", p"
            recipes.setdefault(task, Recipe(name, f"{name}(x, y{power * (task == 'minkowski')})"))
    return recipes


def _of_member(name: str, member: object) -> Iterator[tuple[str, Recipe]]:
    task = "regress" if "regress" in name.lower() else "predict"
    if inspect.isclass(member):
        yield from _of_class(task, name, member)
    elif callable(member):
        yield from _of_function(task, name, member)


def _of_functions(found: Mapping[str, object]) -> Iterator[tuple[str, Recipe]]:
    """Of two recipes for a task the later one counts, so the most exact name comes last."""
    for task, pattern in _FUNCTIONS.items():
        for name in sorted(found, key=lambda name: name == task):
            member = found[name]
            matches = name[0] != "_" and re.fullmatch(pattern, _plain(name).replace("knn", ""))
            if matches and callable(member) and not inspect.isclass(member):
                yield from _of_function(task, name, member)


def _of_function(
    task: str, name: str, function: Callable[..., object]
) -> Iterator[tuple[str, Recipe]]:
    parameters = _parameters(function)
    if len(parameters) < 4 and all(p.kind != p.VAR_POSITIONAL for p in parameters.values()):
        return
    arguments = ["points", "labels", "new_points"]
    k = _name_of_k(parameters)
    place = list(parameters).index(k) if k else 3
    by_name = k and (place > 3 or parameters[k].kind == parameters[k].KEYWORD_ONLY)
    arguments.insert(3 if by_name else place, f"{k}=k" if by_name else "k")
    for variant, option in _variants(task, parameters):
        yield variant, Recipe(name, f"{name}({', '.join(arguments + option)})")


def _of_classes(
    found: Mapping[str, object], home: str, needed: bool
) -> Iterator[tuple[str, Recipe]]:
    """The module's own classes, and not those that it imports to compare with or builds on."""
    own = {
        name: member
        for name, member in found.items()
        if inspect.isclass(member) and f"{member.__module__}.".startswith(f"{home}.")
    }
    bases = {base for member in own.values() for base in member.__mro__[1:]}
    offers = {name: dict(_of_member(name, member)) for name, member in own.items()}
    for task in ("predict", "regress"):
        able = {own[name]: name for name in own if task in offers[name]}
        names = [name for member, name in able.items() if len(able) == 1 or member not in bases]
        if len(names) == 1:
            yield from offers[names[0]].items()
        elif names and needed and task == "predict":
            raise LoadError(f"it has several classes; choose one, as in {home}:{names[0]}")


def _of_class(task: str, name: str, kind: type) -> Iterator[tuple[str, Recipe]]:
    fit = next((method for method in ("fit", "train") if hasattr(kind, method)), "")
    if not fit or not hasattr(kind, "predict"):
        return
    settings = _parameters(kind)

    def k_for(method: str) -> str:
        k = "" if _name_of_k(settings) else _name_of_k(_parameters(getattr(kind, method)))
        return k and f", {k}=k"

    if k_for(fit) or k_for("predict"):
        arguments = []
    elif settings:
        arguments = [f"{_name_of_k(settings)}=k".lstrip("=")]
    else:
        return
    methods = {task: "predict"}
    if task == "predict" and hasattr(kind, "predict_proba"):
        methods["predict_proba"] = "predict_proba"
    for base, method in methods.items():
        ask = f"model.{method}(new_points{k_for(method)})"
        for variant, option in _variants(base, settings):
            build = f"{name}({', '.join(arguments + option)})"
            yield variant, Recipe(name, ask, build, f"{fit}(points, labels{k_for(fit)})")


def _variants(
    task: str, parameters: Mapping[str, inspect.Parameter]
) -> Iterator[tuple[str, list[str]]]:
    """The task itself, and each one that an option turns it into, with that option."""
    yield task, []
    for name, parameter in parameters.items():
        default = parameter.default
        word = default if isinstance(default, str) else ""
        if "weight" in name and (word == "uniform" or default is False):
            if not task.endswith("weighted"):
                yield f"{task}_weighted", [f'{name}="distance"' if word else f"{name}=True"]
        elif task == "predict" and re.match("metric|dist", name):
            if word in ("euclidean", "minkowski"):
                yield "predict_manhattan", [f'{name}="manhattan"']
            elif callable(default) and default is not parameter.empty:
                yield "predict_manhattan", [f"{name}={_MANHATTAN}"]


def _parameters(function: Callable[..., object]) -> Mapping[str, inspect.Parameter]:
    with suppress(TypeError, ValueError):  # Compiled code need not say what it takes.
        return inspect.signature(function).parameters
    return {"arguments": inspect.Parameter("arguments", inspect.Parameter.VAR_POSITIONAL)}


def _name_of_k(parameters: Mapping[str, inspect.Parameter]) -> str:
    return next((name for name in parameters if _K.fullmatch(_plain(name))), "")


def _plain(name: str) -> str:
    return name.lower().replace("_", "")
