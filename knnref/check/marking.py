"""Check many kNNs, so that whatever goes wrong with one costs only its own report."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from .calls import LoadError
from .channels import HAS_PROCESSES
from .loading.sources import SUFFIXES
from .report import Report


def is_folder(target: str) -> bool:
    """A package that is named as Python would import it is one kNN."""
    is_package = target.isidentifier() and os.path.isfile(os.path.join(target, "__init__.py"))
    return os.path.isdir(target) and not is_package


def submissions(targets: Sequence[str], adapter: str | None = None) -> list[str]:
    """The targets, with the scripts and notebooks under each folder in place of it."""
    not_submitted = adapter and os.path.realpath(adapter)
    found = []
    for target in targets:
        if not is_folder(target):
            found.append(target)
            continue
        files = [file for file in _files(target) if os.path.realpath(file) != not_submitted]
        if not files:
            raise LoadError(f"{target} holds no .py file and no notebook; check the path")
        found += files
    return found


def _files(folder: str) -> Iterator[str]:
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if _is_submitted(Path(parent, name)))
        for name in sorted(names):
            if name.lower().endswith(SUFFIXES) and _is_submitted(Path(parent, name)):
                yield os.path.join(parent, name)


def _is_submitted(path: Path) -> bool:
    """Not Jupyter's checkpoints, a Mac's shadow files, or a virtual environment."""
    return not path.name.startswith((".", "__")) and not (path / "pyvenv.cfg").exists()


def mark(targets: Sequence[str], check: Callable[[str], Report]) -> Iterator[Report]:
    """A report for each, in order. Each runs in a process of its own, and several at a time."""

    def report_on(target: str) -> Report:
        try:
            return check(target)
        except LoadError as error:
            return Report(target, reason=str(error))
        except Exception as error:
            if len(targets) == 1:
                raise
            return Report(target, reason=f"the checker itself failed on it: {error!r}")

    if len(targets) == 1 or not HAS_PROCESSES:
        yield from map(report_on, targets)
        return
    from multiprocessing.pool import ThreadPool

    with ThreadPool(min(len(targets), os.cpu_count() or 1)) as pool:
        yield from pool.imap(report_on, targets)
