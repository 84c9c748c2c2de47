"""One call must not affect the next. Each call here differs from the last in a single way."""

from __future__ import annotations

from collections.abc import Iterator
from random import Random

from ..calls import Call
from .building import Check
from .votes import GENERAL


def _calls(_: Random) -> Iterator[Call]:
    call = Call([[1.0], [2.0], [4.0]], ["a", "b", "b"], [[0.0]], 1)
    relabelled = call._replace(labels=["b", "a", "a"])
    moved = call._replace(points=[[4.0], [2.0], [1.0]])
    elsewhere = call._replace(new_points=[[5.0]])
    for other in (relabelled, moved, elsewhere, call._replace(k=3)):
        yield from (call, other)
    for other in (relabelled, moved):
        yield from (call, other._replace(mode="edit"))
    yield from (call, elsewhere._replace(mode="ask"), call._replace(mode="rival"))
    # Only a middle row moves, which a summary of the table may miss.
    call = Call([[9.0], [1.0], [2.0], [8.0]], ["c", "a", "b", "c"], [[0.0]], 1)
    moved = call._replace(points=[[9.0], [3.0], [2.0], [8.0]])
    yield from (call, moved, call, moved._replace(mode="edit"))


CHECKS = [Check("one call after another", GENERAL, _calls)]
