"""The package's shape: its layers, its imports, its types and its demo."""

import ast
import re
import subprocess
import sys
from graphlib import TopologicalSorter
from importlib.util import find_spec, resolve_name
from pathlib import Path

import pytest

import knnref

ROOT = Path(__file__).parent.parent
LAYERS = [
    "textbook", "version", "errors", "display", "check", "inputs", "search", "metrics", "core",
    "preprocessing", "storage", "estimators", "selection", "datasets", "tables", "model",
    "loading", "plots", "workflow", "cli", "__init__", "__main__", "sklearn",
]  # fmt: skip


def files_of(layer):
    return {*ROOT.glob(f"knnref/{layer}.py"), *ROOT.glob(f"knnref/{layer}/**/*.py")}


def is_self(attribute):
    return getattr(attribute.value, "id", None) == "self"


def imports(path):
    package = ".".join(path.relative_to(ROOT).parts[:-1])
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)


def is_standard(name):
    origin = find_spec(name).origin
    # Windows keeps its compiled modules in `DLLs`, beside the folder of the others.
    here = (sys.base_prefix, sys.base_exec_prefix, "built-in", "frozen")
    return origin.startswith(here) and "-packages" not in origin


def python(*arguments):
    command = [sys.executable, *arguments]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8")
    return done.stdout + done.stderr


@pytest.mark.parametrize("layer", LAYERS[:-1])
def test_a_layer_imports_only_earlier_layers_and_the_standard_library(layer):
    for path in files_of(layer):
        for top, second, *_ in (f"{name}.".split(".") for name in imports(path)):
            if top == "knnref":
                assert LAYERS.index(second) <= LAYERS.index(layer), path
            elif top != "typing_extensions":  # Type checkers have it, and it never runs.
                assert is_standard(top), path


@pytest.mark.parametrize("layer", LAYERS)
def test_a_layer_uses_no_private_name_of_another(layer):
    trees = [ast.parse(path.read_text(encoding="utf-8")) for path in files_of(layer)]
    nodes = [node for tree in trees for node in ast.walk(tree)]
    own = {node.name for node in nodes if isinstance(node, (ast.FunctionDef, ast.ClassDef))}
    own |= {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    attributes = [node for node in nodes if isinstance(node, ast.Attribute)]
    own |= {node.attr for node in attributes if isinstance(node.ctx, ast.Store) and is_self(node)}
    used = {node.attr for node in attributes} | {n.name for n in nodes if isinstance(n, ast.alias)}
    standard = {"_asdict", "_exit", "_fields", "_make", "_replace"}
    assert {name for name in used if re.match("_[a-zA-Z]", name)} <= own | standard


def module_name(path):
    return ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")


def test_no_import_goes_in_a_circle():
    paths = {module_name(path): path for path in ROOT.glob("knnref/**/*.py")}
    graph = {
        module: {name if name in paths else name.rpartition(".")[0] for name in imports(path)}
        for module, path in paths.items()
    }
    assert "knnref.core.knn" in graph["knnref.core"]
    TopologicalSorter(graph).prepare()  # Its error lists the modules of a circle.


def test_a_class_name_has_one_meaning():
    fronts = ("knnref.sklearn", "knnref.model.model")  # They repeat public names on purpose.
    homes = {}
    for path in ROOT.glob("knnref/**/*.py"):
        for node in ast.parse(path.read_text(encoding="utf-8")).body:
            if isinstance(node, ast.ClassDef) and module_name(path) not in fronts:
                homes.setdefault(node.name, []).append(module_name(path))
    assert {name: found for name, found in homes.items() if len(found) > 1} == {}


def test_every_module_has_a_layer():
    found = {path.relative_to(ROOT / "knnref").parts[0] for path in ROOT.glob("knnref/**/*.py")}
    assert {name.removesuffix(".py") for name in found} <= set(LAYERS)


def test_importing_loads_only_what_a_prediction_needs():
    loaded = python("-S", "-c", "import knnref, sys; print(*sys.modules)").split()
    assert "knnref.estimators" in loaded
    unwanted = {f"knnref.{name}" for name in ("cli", "plots", "tables", "sklearn")}
    assert unwanted.union(["dataclasses", "concurrent"]).isdisjoint(loaded)


def test_a_type_checker_infers_the_label_type(tmp_path):
    program = """
from knnref import KNeighborsClassifier, KNeighborsRegressor, predict
model = KNeighborsClassifier(1).fit([[0.0]], ["a"])
reveal_type(model.predict([[1.0]]))
reveal_type(model.explain([1.0]).voters[0].label)
reveal_type(predict([[0.0]], [7], [[1.0]], 1))
later = KNeighborsClassifier()
later.fit([[0.0]], [7])
reveal_type(later.kneighbors([[1.0]], 1, False))
later.kneighbors([[1.0]], return_distance=bool(input()))
reveal_type(KNeighborsRegressor(1).fit([[0.0]], [[1.0, 2.0]]).predict([[1.0]]))
plain: KNeighborsRegressor = KNeighborsRegressor(1).fit([[0.0]], [1])
KNeighborsClassifier(weights="invrse")  # type: ignore[arg-type]
"""
    (tmp_path / "use.py").write_text(program)
    report = python("-m", "mypy", "--strict", "--cache-dir", tmp_path, tmp_path / "use.py")
    revealed = [line.split('"')[1] for line in report.splitlines() if "Revealed" in line]
    assert [kind.replace("builtins.", "") for kind in revealed] == [
        "list[str]",
        "str",
        "list[int]",
        "list[list[int]]",
        "list[list[float]]",
    ]
    assert "Success" in report


def test_the_demo_fits_one_screen_and_needs_nothing_installed():
    shown = python("-S", "-m", "knnref", "demo")
    assert len(shown.splitlines()) <= 24
    assert max(map(len, shown.splitlines())) <= 80
    for figure in ("k=3 says Yes", "P(Yes) = 0.65", "Glenglassaugh  0.643", "76.7%", "100.0%"):
        assert figure in shown


def test_the_command_names_its_release():
    assert python("-S", "-m", "knnref", "--version") == f"knnref {knnref.__version__}\n"
