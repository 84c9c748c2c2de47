"""Check anyone's kNN against problems that a wrong one cannot get right. See docs/check.md.

1. `loading` runs what a Python kNN needs, and `finding` finds its call by trying it.
2. `subject` calls the kNN under a time limit, and `recognition` sees its author's `choices`.
3. `examination` runs the seeded `problems`, whose right answers `oracle` works out exactly.
4. At a failure, `excuses` tries other types of argument. Then `diagnosis` has `shrink` make the
   call small, and `causes` name the mistake.
5. `report` fits the result on one screen, and `marking` does all this for a whole class.
"""

from __future__ import annotations

import os
from collections.abc import Collection, Sequence

from .calls import Crash, LoadError
from .examination import examine
from .loading.sources import extract
from .oracle import valid_labels
from .printing import printed
from .report import Fault, Report
from .subject import TIME_LIMIT, Subject, load

__all__ = [
    "TIME_LIMIT", "Crash", "Fault", "LoadError", "Report", "Subject", "check", "extract",
    "load", "printed", "valid_labels",
]  # fmt: skip


def check(
    target: object = None,
    *,
    command: str | Sequence[str] | None = None,
    seed: int = 0,
    time_limit: float = TIME_LIMIT,
    only: Collection[str] | None = None,
    keep_going: bool = False,
    adapter: str | os.PathLike[str] | None = None,
    plain: bool = False,
) -> Report:
    """Look for a fault in a kNN. The report is true if there is none.

    `target` is a file, a module or `module:Class` by name, or a module, a class, a function or a
    loaded `Subject`. `only` limits the tasks, and `keep_going` runs the checks after a fault too.
    With `plain`, a weighted vote or another distance is a fault, and not a choice.

    >>> def predict(points, labels, new_points, k):
    ...     return [labels[0] for _ in new_points]
    >>> report = check(predict)
    >>> report.ok, report.faults[0].task
    (False, 'predict')
    """
    if not isinstance(target, Subject):
        with load(target, command=command, time_limit=time_limit, adapter=adapter) as subject:
            return check(subject, seed=seed, only=only, keep_going=keep_going, plain=plain)
    tasks = target.offers if only is None else target.offers.intersection(only)
    if not tasks:
        offers = ", ".join(sorted(target.offers))
        raise LoadError(f"{target.name} offers none of {only!r}; choose among {offers}")
    return examine(target, seed, plain, tasks, keep_going)
