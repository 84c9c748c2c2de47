"""Check anyone's kNN against problems that a wrong one cannot get right. See docs/check.md.

1. `subject` loads the kNN, and calls it under a time limit.
2. `problems` are seeded, and `oracle` works out their right answers exactly.
3. `trial` runs them. At a failure, `shrink` makes the call small and `causes` names the mistake.
4. `report` fits the result on one screen.
"""

from __future__ import annotations

from collections.abc import Collection, Sequence

from . import trial
from .calls import Crash, LoadError
from .oracle import valid_labels
from .report import Fault, Report
from .subject import TIME_LIMIT, Subject, load

__all__ = [
    "TIME_LIMIT", "Crash", "Fault", "LoadError", "Report", "Subject", "check", "load",
    "valid_labels",
]  # fmt: skip


def check(
    target: object = None,
    *,
    command: str | Sequence[str] | None = None,
    seed: int = 0,
    time_limit: float = TIME_LIMIT,
    only: Collection[str] | None = None,
    keep_going: bool = False,
) -> Report:
    """Look for a fault in a kNN. The report is true if there is none.

    `target` is a file, a module or `module:Class` by name, or a module, a class, a function or a
    loaded `Subject`. `only` limits the tasks, and `keep_going` runs the checks after a fault too.

    >>> def predict(points, labels, new_points, k):
    ...     return [labels[0] for _ in new_points]
    >>> report = check(predict)
    >>> report.ok, report.faults[0].task
    (False, 'predict')
    """
    if not isinstance(target, Subject):
        with load(target, command=command, time_limit=time_limit) as subject:
            return check(subject, seed=seed, only=only, keep_going=keep_going)
    tasks = target.offers if only is None else target.offers.intersection(only)
    if not tasks:
        offers = ", ".join(sorted(target.offers))
        raise LoadError(f"{target.name} offers none of {only!r}; choose among {offers}")
    return trial.run(target, seed, tasks, keep_going)
