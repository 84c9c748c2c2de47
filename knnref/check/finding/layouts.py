"""The ways in which a kNN may want its rows: where the label is, and what holds them."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterator, Sequence
from importlib.util import find_spec
from typing import NamedTuple

from .candidates import Candidate
from .roles import Deal, Slot

CLASSES = "sorted(set(labels))"
RARE = 3  # The cost of a container in which a failure says nothing of the kNN.
_EACH = "for point, label in zip(points, labels)"
_USES_PANDAS = (
    r"\b(pd|pandas|df|i?loc|iterrows|itertuples|columns|index|values|to_numpy|apply|drop|mode"
    r"|sort_values|value_counts)\b"
)
_PLURAL = "s$|X|[Ss]et|[Dd]ata|x_?[Tt]est|[Tt]est_?x"  # In the name of the new points.


class RowLayout(NamedTuple):
    rows: str  # The training data, if it is not `points` and `labels` apart.
    new_row: str  # One new point. Where it looks like a training row, its label is a stand-in.
    cost: int  # How unusual it is. Cheaper forms are tried first.
    is_table: bool = True  # Whether it makes sense as an array.
    names: Sequence[str] = ()  # The author's class for a row, if it uses one.
    # What may turn the neighbours into the vote's argument: nothing, or taking their labels.
    bridges: Sequence[str] = ("{}", "[each[-1] for each in {}]")


_APART = RowLayout("", "new_point", 0)
_LABEL_LAST = f"[[*point, label] {_EACH}]"
_LABEL_FIRST = f"[[label, *point] {_EACH}]"
_PAIRS = "list(zip(points, labels))"
_BY_CLASS = f"{{name: [point {_EACH} if label == name] for name in {CLASSES}}}"
_TOGETHER = [
    RowLayout(_LABEL_LAST, "[*new_point, label]", 0),
    RowLayout(_LABEL_LAST, "new_point", 0),
    RowLayout(_PAIRS, "new_point", 0, is_table=False),
    RowLayout(_BY_CLASS, "new_point", 0, is_table=False),
    RowLayout(_PAIRS, "(new_point, label)", 1, is_table=False),
    RowLayout(_LABEL_FIRST, "[label, *new_point]", 1),
    RowLayout(_LABEL_FIRST, "new_point", 1),
    RowLayout("list(zip(labels, points))", "new_point", 1, is_table=False),
    RowLayout("list(zip(labels, points))", "(label, new_point)", 1, is_table=False),
    RowLayout("(points, labels)", "new_point", 1, is_table=False),
    RowLayout(f"[[0, *point, label] {_EACH}]", "[0, *new_point, label]", 2),  # After an ID.
]
_UNLABELLED = RowLayout("points", "new_point", 0, False, bridges=["[labels[i] for i in {}]"])


def layouts(candidate: Candidate, deal: Deal) -> list[RowLayout]:
    if deal.has("labels"):
        return [_APART]
    found = [*_TOGETHER, *(each for name in candidate.row_classes for each in _as_objects(name))]
    return [*found, _UNLABELLED] if "vote" in candidate.callees else found


def _as_objects(name: str) -> Iterator[RowLayout]:
    for arguments in ("{}, label", "*{}, label", "label, {}", "0, *{}, label"):
        row = f"{name}({arguments})"
        rows = f"[{row.format('point')} {_EACH}]"
        for new_row in ("new_point", row.format("new_point")):
            yield RowLayout(rows, new_row, 0, is_table=False, names=[name])


class Container(NamedTuple):
    """What is put around each kind of argument."""

    setup: str = ""  # A line that the others need, such as an import.
    rows: str = "{}"
    labels: str = "{}"
    new_rows: str = "{}"
    new_row: str = "{}"
    arrays: bool = True
    cost: int = 1

    def with_columns(self, columns: Sequence[str], label: str) -> Container:
        """The column of labels is named `label`, and the first ones the other names."""
        features = [name for name in columns if name != label]
        names = "".join(f"{place}: {name!r}, " for place, name in enumerate(features))
        names = f"names = {{{names}len(points[0]): {label!r}}}"
        if self.rows == _RECORDS.rows:
            return self._replace(setup=f"{names}; {_RECORD.format('names.get(i, i)')}")
        named = {
            kind: around + (".rename(names)" if "Series" in around else ".rename(columns=names)")
            for kind in ("rows", "new_rows", "new_row")
            if (around := getattr(self, kind)) != "{}"
        }
        if self.labels == _FRAME_OF_LABELS.labels:
            named["labels"] = f"DataFrame({{}}, columns=[{label!r}])"
        return self._replace(setup=f"{_PANDAS}; {names}", **named)


_LISTS = Container(arrays=False, cost=0)
_TUPLES = Container("", "list(map(tuple, {}))", "{}", "list(map(tuple, {}))", "tuple({})", False, 2)
_BY_ID = Container("", "dict(enumerate({}))", "dict(enumerate({}))", arrays=False, cost=RARE)
_RECORD = "record = lambda row: {{{}: cell for i, cell in enumerate(row)}}"
_MAPPED = "list(map(record, {}))"
_RECORDS = Container(_RECORD.format("i"), _MAPPED, "{}", _MAPPED, "record({})", False, RARE)

_ARRAYS = Container(cost=0)
_ARRAYS_OF_ROWS = Container("from numpy import array", "array({})", "{}", "array({})", "array({})")
_COLUMN = Container(labels="{}[:, None]", cost=2)
_TRANSPOSED = Container(rows="{}.T", new_rows="{}.T", cost=RARE)
_ONE_ROW = Container(new_row="{}[None]", cost=RARE)
_IMAGES = Container(rows="{}[:, None]", new_rows="{}[:, None]", new_row="{}[None]", cost=RARE)
_TENSOR = "tensor({}.copy())"  # It takes no array that runs backwards.
_TENSORS = Container("from torch import tensor", _TENSOR, _TENSOR, _TENSOR, _TENSOR, cost=0)

_PANDAS = "from pandas import DataFrame, Series"
_FRAMES = Container(_PANDAS, "DataFrame({})", "Series({})", "DataFrame({})", "Series({})")
_FRAME_OF_ROWS = Container(_PANDAS, "DataFrame({})", "Series({})", cost=2)
_FRAME_OF_ONE_ROW = _FRAMES._replace(new_row="DataFrame([{}])", cost=RARE)
_SERIES_OF_LABELS = Container(_PANDAS, labels="Series({})")
_FRAME_OF_LABELS = Container(_PANDAS, labels="DataFrame({}, columns=[len(points[0])])", cost=2)
_NAMED_LABELS = _FRAMES._replace(labels="Series({}, name='label')", cost=RARE)
_THREE_FRAMES = _FRAMES._replace(labels=_FRAME_OF_LABELS.labels, cost=2)


def containers(candidate: Candidate, layout: RowLayout, new_points: Slot) -> list[Container]:
    found = [_LISTS]
    if layout is _APART and "torch" in candidate.reach.names and _is_installed("torch"):
        found.insert(0, _TENSORS)
    if _is_installed("numpy"):
        if layout is _APART:
            found += [_ARRAYS, _COLUMN, _TRANSPOSED, _ONE_ROW, _IMAGES]
        else:
            found.append(_ARRAYS_OF_ROWS if layout.is_table else _ARRAYS)
    if layout.is_table:
        found.append(_TUPLES)
    if layout is _APART:
        found.append(_BY_ID)
    if layout.rows == _LABEL_LAST and candidate.reach.texts:
        found.append(_RECORDS)
    if layout.is_table and candidate.reach.says(_USES_PANDAS) and _is_installed("pandas"):
        found += [_FRAMES, _FRAME_OF_ROWS, _FRAME_OF_ONE_ROW]
        if layout is _APART:
            found += [_SERIES_OF_LABELS, _THREE_FRAMES, _FRAME_OF_LABELS, _NAMED_LABELS]
    if re.search(_PLURAL, new_points.name):  # A table of one row would hide a `return` in a loop.
        return [each for each in found if each not in (_ONE_ROW, _FRAME_OF_ONE_ROW)]
    return found


def _is_installed(library: str) -> bool:
    return library in sys.modules or find_spec(library) is not None
