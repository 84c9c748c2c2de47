"""One call must not affect the next. Each call here differs from the last in a single way."""

from __future__ import annotations

from collections.abc import Iterator
from random import Random

from ..calls import Call
from .building import Check, scattered

_CALL = Call([[1.0], [2.0], [4.0], [9.0]], ["a", "b", "b", "b"], [[0.0]], 1)
_RELABELLED = _CALL._replace(labels=["b", "a", "a", "a"])
_MOVED = _CALL._replace(points=[[4.0], [2.0], [1.0], [9.0]])
_ELSEWHERE = _CALL._replace(new_points=[[5.0]])
# Here only a middle row moves, which a summary of the table may miss.
_LONGER = Call([[9.0], [1.0], [2.0], [8.0]], ["c", "a", "b", "c"], [[0.0]], 1)
_MIDDLE_MOVED = _LONGER._replace(points=[[9.0], [3.0], [2.0], [8.0]])


def _fresh_calls(_: Random) -> Iterator[Call]:
    for other in (_RELABELLED, _MOVED, _ELSEWHERE, _CALL._replace(k=3)):
        yield from (_CALL, other)
    yield from (_CALL, _ELSEWHERE._replace(mode="ask"))
    yield from (_LONGER, _MIDDLE_MOVED)


def _reuse(_: Random) -> Iterator[Call]:
    for first, second in ((_CALL, _RELABELLED), (_CALL, _MOVED), (_LONGER, _MIDDLE_MOVED)):
        yield from (first, second._replace(mode="edit"))
    yield from (_CALL, _CALL._replace(mode="rival"))


def _unsorted(random: Random) -> Iterator[Call]:
    yield from (scattered(random, k) for k in (1, 3, 4))


CHECKS = [
    Check("one call after another", _fresh_calls),
    Check("lists and models used again", _reuse, is_extreme=True),
    Check("arguments left as they were", _unsorted, is_extreme=True, minds_changes=True),
]
