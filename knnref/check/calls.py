"""What is asked of the kNN under test, and what comes back."""

from __future__ import annotations

from collections.abc import Callable, Sequence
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
    """The kNN could not be loaded or called, so nothing is known about its answers."""


class Crash(Exception):
    """The kNN raised an error, ran out of time, or gave something that is no answer."""


class Call(NamedTuple):
    points: Sequence[Coordinates]
    labels: Sequence[Label]
    new_points: Sequence[Coordinates]
    k: int
    task: str = "predict"
    mode: Mode = "fresh"
    dtype: str = ""  # If it is set, the points go as NumPy arrays of this type.
    # These two say which answers are right, and are not sent.
    distance: str = "euclidean"
    weights: str = "equal"  # Or "inverse" for 1/d and the like, or "falling" for any that fall.

    def request(self) -> dict[str, object]:
        request = self._asdict()
        del request["distance"], request["weights"]
        return request

    def for_task(self, task: str) -> Call:
        if task == "predict_manhattan":
            return self._replace(task=task, distance="manhattan")
        if task.endswith("weighted"):
            return self._replace(task=task, weights="inverse")
        return self._replace(task=task)

    def with_rows(self, change: Callable[[Coordinates], Coordinates]) -> Call:
        points = list(map(change, self.points))
        return self._replace(points=points, new_points=list(map(change, self.new_points)))

    def with_width(self, width: int) -> Call:
        """Features are dropped, or repeated, to make this many."""
        return self.with_rows(lambda row: [row[column % len(row)] for column in range(width)])

    @property
    def size(self) -> int:
        """The number of distances that brute force works out."""
        return len(self.points) * len(self.new_points)

    @property
    def classifies(self) -> bool:
        """Whether its answers are labels, and not means or probabilities."""
        return not self.task.startswith(("regress", "predict_proba"))


class Reply(NamedTuple):
    answer: object = None
    error: str = ""  # Why there is no answer.
    where: str = ""  # The author's line that the error last passed through.
    changed: str = ""  # The argument that the call did not leave as it was.
    warning: str = ""  # The first about arithmetic, such as NumPy's about a square root.
    obstacle: str = ""  # Set if the error is no fault of the kNN's, as with a missing library.
    late: bool = False  # The error is that time ran out.

    @property
    def trouble(self) -> str:
        return f"{self.error} ({self.where})" if self.where else self.error

    @property
    def is_refusal(self) -> bool:
        """Whether the author meant this error."""
        return self.where.partition(": ")[2].startswith(("raise ", "assert"))


def classes(labels: Sequence[Label]) -> list[Label]:
    """Each label once, in sorted order."""
    return sorted(set(labels), key=lambda label: (isinstance(label, str), label))
