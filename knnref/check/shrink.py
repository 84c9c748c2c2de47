"""Make a failing call as small as it will go, by leaving parts out while it still fails."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from string import ascii_lowercase

from .calls import Call, Label, classes
from .judge import Failure
from .oracle import rankings

_SECONDS = 5.0  # Shrinking stops after this long, with the smallest call so far.
_LONG = 40  # With more parts than this, size itself is the fault, and trying each part is futile.
_PATIENCE = 4  # How many stretches of one length to try in such a call.
# Raising either of these may find a smaller call, and costs more calls.
_LARGEST_TRIED_K = 7
_MOST_PAIRED_ROWS = 11  # Every pair of rows is tried, in a call with no more than this.
_FEW_COLUMNS = 4  # So few read well as they are, and are not worth making zeros.
_ROUND_ALREADY = 1e15  # Beyond it a float has hardly a fraction, and as an int it is long to write.

Edit = Callable[[Call, int, int], Call]  # A call, changed from one index up to another.


def shrink(failure: Failure, attempt: Callable[[Call], Failure | None]) -> Failure:
    if failure.reply.error.startswith("RecursionError") and len(failure.call.points) > _LONG:
        return failure  # At the very limit, whether it fails would depend on who calls.
    return _Shrinker(failure, attempt).run()


class _Shrinker:
    def __init__(self, failure: Failure, attempt: Callable[[Call], Failure | None]) -> None:
        self._best = failure
        self._attempt = attempt
        self._tried = {repr(failure.call)}
        self._deadline = time.monotonic() + _SECONDS

    def run(self) -> Failure:
        before = None
        while before is not self._best:
            before = self._best
            call = before.call
            self._try(call._replace(new_points=[call.new_points[before.query]]))
            self._sweep(_without_queries, lambda call: len(call.new_points))
            for k in range(1, min(call.k - 1, _LARGEST_TRIED_K) + 1):
                if self._try(self._best.call._replace(k=k)):
                    break
            self._sweep(_without_columns, lambda call: len(call.points[0]))
            self._sweep(_without_rows, lambda call: len(call.points))
            if self._best.call.k > 1:
                self._sweep(_without_voters, lambda call: len(call.points))
            for candidate in _with_fewer_voters(self._best.call):
                self._try(candidate)
        # What cannot go can often be made alike, and is then short to write.
        if len(self._best.call.points) > _LONG:
            self._sweep(_with_like_rows, lambda call: len(call.points), removes=False)
        if len(self._best.call.new_points) > _LONG:
            self._sweep(_with_like_queries, lambda call: len(call.new_points), removes=False)
        if len(self._best.call.points[0]) > _FEW_COLUMNS:
            self._sweep(_with_zero_columns, lambda call: len(call.points[0]), removes=False)
        for digits in (0, 1, 2):
            # Rounding must not add a tie or an exact match, which would suggest another cause.
            rounded = _rounded(self._best.call, digits)
            if _variety(rounded) == _variety(self._best.call) and self._try(rounded):
                break
        self._try(_with_plain_labels(self._best.call))
        return self._best

    def _try(self, call: Call) -> bool:
        valid = 1 <= call.k <= len(call.points) and call.points[0] and call.new_points
        if not valid or time.monotonic() > self._deadline or repr(call) in self._tried:
            return False
        self._tried.add(repr(call))
        failure = self._attempt(call)
        if failure and failure.kind == "hang":  # Another would cost the whole time limit again.
            self._deadline = 0
        if failure is None or failure.signature != self._best.signature:
            return False
        if self._best.decisive and not failure.decisive:
            return False
        if failure.call == self._best.call:  # The kNN's choices have undone the edit.
            return False
        self._best = failure
        return True

    def _sweep(self, edit: Edit, count: Callable[[Call], int], removes: bool = True) -> None:
        """Apply the edit to each half, then to each quarter, and so on down to single parts."""
        length = count(self._best.call)
        while length > 1:
            length = (length + 1) // 2
            start = 0
            misses = 0
            while start < (parts := count(self._best.call)):
                if removes and parts > _LONG and misses == _PATIENCE:
                    break
                if time.monotonic() > self._deadline:
                    return
                worked = self._try(edit(self._best.call, start, min(start + length, parts)))
                if not worked:
                    misses += 1
                if not (worked and removes):  # Or else the next parts have moved up to `start`.
                    start += length


def _without_queries(call: Call, start: int, stop: int) -> Call:
    return call._replace(new_points=[*call.new_points[:start], *call.new_points[stop:]])


def _without_rows(call: Call, start: int, stop: int) -> Call:
    return call._replace(
        points=[*call.points[:start], *call.points[stop:]],
        labels=[*call.labels[:start], *call.labels[stop:]],
    )


def _without_voters(call: Call, start: int, stop: int) -> Call:
    return _without_rows(call, start, stop)._replace(k=call.k - (stop - start))


def _with_fewer_voters(call: Call) -> Iterator[Call]:
    """Two rows of different classes can leave together, and the margin of the vote stays."""
    if call.k <= 2 or len(call.points) > _MOST_PAIRED_ROWS:
        return
    for second in range(len(call.points)):
        for first in range(second):
            if call.labels[first] != call.labels[second]:
                yield _without_voters(_without_voters(call, second, second + 1), first, first + 1)


def _without_columns(call: Call, start: int, stop: int) -> Call:
    return call.with_rows(lambda row: [*row[:start], *row[stop:]])


def _with_zero_columns(call: Call, start: int, stop: int) -> Call:
    return call.with_rows(lambda row: [*row[:start], *[0.0] * (stop - start), *row[stop:]])


def _with_like_rows(call: Call, start: int, stop: int) -> Call:
    copied = max(start - 1, 0)
    count = stop - start
    return call._replace(
        points=[*call.points[:start], *[call.points[copied]] * count, *call.points[stop:]],
        labels=[*call.labels[:start], *[call.labels[copied]] * count, *call.labels[stop:]],
    )


def _with_like_queries(call: Call, start: int, stop: int) -> Call:
    queries = list(call.new_points)
    queries[start:stop] = [queries[max(start - 1, 0)]] * (stop - start)
    return call._replace(new_points=queries)


def _rounded(call: Call, digits: int) -> Call:
    def short(x: float) -> float:
        if abs(x) > _ROUND_ALREADY:
            return x
        return round(x, digits) if digits else round(x)

    return call.with_rows(lambda row: list(map(short, row)))


def _variety(call: Call) -> list[int]:
    """For each new point, how many distances differ, where 0 always counts as one."""
    return [len({0, *ranking.keys}) for ranking in rankings(call)]


def _with_plain_labels(call: Call) -> Call:
    names = classes(call.labels)
    if call.task.startswith("regress") or len(names) > len(ascii_lowercase):
        return call
    letters: dict[Label, Label] = dict(zip(names, ascii_lowercase))
    return call._replace(labels=[letters[label] for label in call.labels])
