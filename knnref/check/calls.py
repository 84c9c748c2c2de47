"""What is asked of the kNN under test, and what comes back."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, NamedTuple, Union

from ..errors import InputError

Label = Union[str, int, float]
Coordinates = Sequence[float]  # Of one point.

# How a call in Python stands to the one before it.
#   fresh: new lists, and a new model.
#   edit:  the same lists with new contents, and the same model fitted again.
#   ask:   the same lists and the same fitted model, with other new points.
#   rival: as fresh, but a second model is fitted before the first one answers.
Mode = Literal["fresh", "edit", "ask", "rival"]


class LoadError(InputError):
    """The kNN could not be loaded or started, so nothing is known about its answers."""


class Crash(Exception):
    """The kNN raised an error, ran out of time, or gave something that is no answer."""


class Call(NamedTuple):
    points: Sequence[Coordinates]
    labels: Sequence[Label]
    new_points: Sequence[Coordinates]
    k: int
    task: str = "predict"
    mode: Mode = "fresh"

    def request(self) -> dict[str, object]:
        return self._asdict()

    def numbered(self) -> Call:
        """The same call with the labels 0, 1, 2 and so on, unless its labels are to be averaged."""
        if self.task.startswith("regress"):
            return self
        numbers = {label: number for number, label in enumerate(classes(self.labels))}
        return self._replace(labels=[numbers[label] for label in self.labels])


class Reply(NamedTuple):
    answer: object = None
    error: str = ""  # Why there is no answer.
    where: str = ""  # The line that raised the error.
    changed: str = ""  # The argument that the call did not leave as it was.
    late: bool = False  # The error is that time ran out.


def classes(labels: Sequence[Label]) -> list[Label]:
    """Each label once, in sorted order."""
    return sorted(set(labels), key=lambda label: (isinstance(label, str), label))
