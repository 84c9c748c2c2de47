"""Would the spec notice a fault in knnref/textbook? Run `python -m spec.kit.mutation` to see.

Cosmic Ray's operators make every small change they can, one at a time, in a temporary copy of the
project. A change that the lessons do not notice is printed as a survivor. Needs Linux or macOS.
"""

import ast
import contextlib
import io
import multiprocessing
import os
import resource
import shutil
import sys
import tempfile
from collections import Counter
from itertools import count, zip_longest
from pathlib import Path

import pytest
from cosmic_ray.mutating import mutate_code
from cosmic_ray.plugins import get_operator, operator_names

from .index import SPEC, all_claims, lesson

# No doctests, no shrinking, and stop at the first failure.
OPTIONS = ["-x", "-o", "addopts=", "--assert=plain", "--tb=no", "--spec-profile=quick"]
EVERY_LESSON = ["spec/flashcards", "spec/chapter", "spec/beyond"]
# A mutant that turns `w * y` into `w ** y` or `w << y` may never finish, or take all the memory.
CPU_SECONDS, BYTES = 60, 2**30


def mutants(source):
    for operator in map(get_operator, operator_names()):
        if operator.arguments():  # These must be told which variables to swap.
            continue
        for occurrence in count():
            mutant = mutate_code(source, operator(), occurrence)
            if mutant is None:
                break
            yield mutant


def first_change(source, mutant):
    """The line's number, and the line before and after."""
    pairs = zip_longest(source.splitlines(), mutant.splitlines(), fillvalue="")
    return next(
        (n, old.strip(), new.strip()) for n, (old, new) in enumerate(pairs, 1) if old != new
    )


def lessons_on(source, line):
    """The lessons on the function at that line. They go first, as the likeliest to notice."""
    name = next(getattr(n, "name", "") for n in ast.parse(source).body if n.end_lineno >= line)
    claims = [claim for claim in all_claims() if name in [f.__name__ for f in claim.code]]
    claims.sort(key=lambda claim: -len(claim.checks))
    paths = [Path(lesson(claim).__file__).relative_to(SPEC.parent) for claim in claims]
    return list(dict.fromkeys(paths))


def run_lessons(copy, lessons):
    """Run in a fork, which spares each mutant the time that pytest and Hypothesis take to load."""
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))
    with contextlib.suppress(ValueError):  # macOS may refuse.
        resource.setrlimit(resource.RLIMIT_AS, (BYTES, BYTES))
    for name in [name for name in sys.modules if name.split(".")[0] in ("knnref", "spec")]:
        del sys.modules[name]
    os.chdir(copy)
    sys.path.insert(0, str(copy))
    sys.dont_write_bytecode = False
    sys.stdout = sys.stderr = io.StringIO()
    sys.exit(int(pytest.main([*OPTIONS, *map(str, lessons)])))


def fate(copy, *rounds):
    # Python would take a cached file for a mutant of the same size, written in the same second.
    shutil.rmtree(copy / "knnref/textbook/__pycache__", ignore_errors=True)
    for lessons in filter(None, rounds):
        run = multiprocessing.get_context("fork").Process(target=run_lessons, args=(copy, lessons))
        run.start()
        run.join()
        if run.exitcode:
            return "killed" if run.exitcode > 0 else "timed out"
    return "survived"


def main(copy, names):
    for folder in ("knnref", "spec"):
        shutil.copytree(SPEC.parent / folder, copy / folder)
    shutil.copy(SPEC.parent / "pyproject.toml", copy)
    if fate(copy, EVERY_LESSON) != "survived":
        sys.exit("The spec does not pass on the unchanged code. Run `pytest spec` to see why.")
    textbook, fates = copy / "knnref/textbook", Counter()
    for path in [textbook / name for name in names] or sorted(textbook.glob("*.py")):
        source = path.read_text(encoding="utf-8")
        for mutant in mutants(source):
            line, old, new = first_change(source, mutant)
            path.write_text(mutant, encoding="utf-8")
            outcome = fate(copy, lessons_on(source, line), EVERY_LESSON)
            fates[outcome] += 1
            if outcome != "killed":
                print(f"{path.name}:{line} {outcome}\n  - {old}\n  + {new}", flush=True)
        path.write_text(source, encoding="utf-8")
    print(f"{sum(fates.values())} mutants:", ", ".join(f"{n} {f}" for f, n in fates.most_common()))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as directory:
        main(Path(directory), sys.argv[1:])
