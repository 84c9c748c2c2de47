"""What a stored estimator holds, as a pickle or as JSON: its parameters and rows, and no index."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import Any

from .. import inputs
from ..core import WEIGHTINGS, Knn, Snapshot
from ..errors import InputError
from ..inputs import formulas
from ..metrics import Own
from ..textbook.votes import Label

FORMAT = 2


def state_of(params: dict[str, object], snapshot: Snapshot) -> dict[str, object]:
    return {"format": FORMAT, "params": params, **snapshot._asdict()}


def json_state_of(params: dict[str, object], knn: Knn[Label]) -> dict[str, object]:
    """The same, with a name for each of knnref's own functions, and a list for each row."""
    names = {
        "metric": None if isinstance(knn.memory.metric, Own) else knn.memory.metric.name,
        "weights": next((name for name, w in WEIGHTINGS.items() if w is knn.weighting), None),
    }
    named = params | {
        key: name for key, name in names.items() if name and callable(params.get(key))
    }
    snapshot = knn.memory.snapshot(packed=True)
    rows = [list(row) if isinstance(row, tuple) else row for row in snapshot.rows]
    return state_of(named, snapshot._replace(rows=rows, orders=list(snapshot.orders)))


def parts_of(state: dict[str, Any]) -> tuple[dict[str, object], Snapshot]:
    if state["format"] > FORMAT:
        raise InputError("a later release of knnref saved this model; upgrade to open it")
    if state["format"] == 1:
        state = _from_format_1(state)
    return state["params"], Snapshot(**{f: state[f] for f in Snapshot._fields if f in state})


def refill(knn: Knn[Label], snapshot: Snapshot) -> None:
    """Put a file's rows in an empty core, after the checks that `fit` would make of them."""
    count = len(snapshot.rows)
    added = inputs.whole_number("the count of rows added", snapshot.added, least=count)
    if snapshot.numbers is not None:
        numbers = {inputs.whole_number("a row number", row, least=0) for row in snapshot.numbers}
        if sorted(numbers) != snapshot.numbers or len(numbers) != count:
            raise ValueError("the rows' numbers do not rise, one for each row")
        if max(numbers, default=-1) >= added:
            raise ValueError("a row's number is beyond the rows that were added")
    if type(snapshot.rows) is not list:
        raise TypeError("its rows are not a list")
    if count or snapshot.labels:
        weights = snapshot.weights
        snapshot = snapshot._replace(
            rows=_emptying(snapshot.rows),  # type: ignore[arg-type]  # They are read only once.
            labels=knn.decider.read(snapshot.labels, count),  # type: ignore[arg-type]
            weights=None if weights is None else inputs.sample_weights(weights, count),
        )
    knn.memory.restore(snapshot)


def _emptying(rows: list[object]) -> Iterator[object]:
    """Let go of the rows once they are read, so that they are gone before the search is set up."""
    yield from rows
    rows.clear()


def _from_format_1(state: dict[str, Any]) -> dict[str, Any]:
    """It kept 0/1 rows as sets, and named knnref's checked functions by the textbook's modules."""
    rows, columns = state["rows"], range(state["width"] or 0)
    if columns and isinstance(rows[0], frozenset):
        rows = [tuple(map(row.__contains__, columns)) for row in rows]
    params = {name: _checked(value) for name, value in state["params"].items()}
    return {
        **state,
        "params": params,
        "rows": rows,
        "labels": state["labels"] or [None] * len(rows),
    }


def _checked(value: Any) -> Any:
    if isinstance(value, partial):
        return partial(_checked(value.func), *value.args, **value.keywords)
    return formulas.checked(value)
