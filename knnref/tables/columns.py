"""What a column holds, judged from all its cells: numbers, dates, ticks or text."""

from __future__ import annotations

import math
import re
from collections import Counter
from typing import Any, NamedTuple, Optional

from .cells import GAPS, category, date, decimal_mark, fold, is_quantity, number, split_unit
from .table import Table, name_key

_TYPO_SHARE = 0.05
_MOST_PLACEHOLDERS = 3  # Words such as "-" and "unknown" that stand in for measurements.
_POSTCODE = re.compile(r"zip|plz|.*(zip|post|postal)code")
_SAMPLE = 200
_USUAL_GAPS = GAPS | {gap.upper() for gap in GAPS} | {"NaN"}
_TICKS = {"1", "x", "y", "yes", "true", "✓"}
_CROSSES = GAPS | {"0", "n", "no", "false"}
_CONVENTIONS = {"number": (".", ","), "date": ("dmy", "mdy")}
_FLAGS = {"number": "--decimal point or --decimal comma", "date": "--dates dmy or --dates mdy"}

Readings = tuple[Optional[float], Optional[float]]  # A cell's value under each convention.


class Column(NamedTuple):
    """A column's values: floats (a date counts days) or folded text, and `None` for a gap."""

    name: str
    kind: str  # "number", "date", "text", or "tick": a mark (1.0) or a blank (0.0).
    values: list[Any]
    unit: str = ""  # What is written beside the numbers, such as "$" or "kg".
    dates: str | None = None  # "dmy" or "mdy", where the dates show it.


def read_column(
    table: Table,
    name: str,
    *,
    text: bool = False,
    quantity: bool = False,
    like: Column | None = None,
) -> Column:
    """Read a column as its cells suggest, or as `text`, or as the column it is `like` was read.

    A few words among numbers (one, or up to 5%) are taken for typos, and raise `InputError`.
    In a column that must be a `quantity`, so does any word.
    """
    index = table.index(name)
    name, cells = table.names[index], table.columns[index]
    if not quantity and (text or (like.kind == "text" if like else _is_postcode(name))):
        return _text(table, index)
    if not quantity and (like.kind == "tick" if like else _are_ticks(cells)):
        return _ticks(table, index)

    sample = cells[:: len(cells) // _SAMPLE + 1]
    decimal = decimal_mark(map(fold, set(sample))) or table.dialect.decimal
    if decimal is None and table.dialect.delimiter != ";" and "," not in "".join(cells):
        decimal = "."
    if like is None or (like.kind == "number" and not like.unit):
        values = _plain_numbers(cells, decimal)
        if values is not None:
            return Column(name, "number", values)

    # Each distinct cell is read once, under both conventions.
    counts = Counter(cells)
    folded = {cell: plain for cell in counts if (plain := fold(cell)) not in GAPS}
    kind, unit = (like.kind, like.unit) if like else _kind_and_unit(folded, counts)
    allowed = max(1, _TYPO_SHARE * sum(counts[cell] for cell in folded))
    readings, words, word_count = {}, [], 0
    for cell, plain in folded.items():
        pair = _readings(plain, kind, unit)
        if pair != (None, None):
            readings[cell] = pair
            continue
        words.append(cell)
        word_count += counts[cell]
        if word_count > allowed and len(words) > _MOST_PLACEHOLDERS:
            break
    if words:
        typos = word_count <= allowed and sum(counts[cell] for cell in readings) > 1
        placeholders = len(words) <= _MOST_PLACEHOLDERS and len(readings) > 20
        if not (like or quantity or typos or placeholders):
            return _text(table, index)
        problem = f"is not a {kind}{' in ' * bool(unit)}{unit}; correct it or leave it empty"
        mend = "" if like else ", or name the column in --categorical"
        raise table.fault(cells.index(words[0]), index, problem + mend)

    if kind == "number":
        return Column(name, kind, _settle(table, index, readings, kind, decimal), unit)
    shown = {
        "mdy" if dmy is None else "dmy" for dmy, mdy in readings.values() if None in (dmy, mdy)
    }
    order = (
        shown.pop() if len(shown) == 1 else table.dialect.dates or (like.dates if like else None)
    )
    return Column(name, kind, _settle(table, index, readings, kind, order), dates=order)


def _text(table: Table, index: int) -> Column:
    cells = table.columns[index]
    meaning = {
        cell: category(fold(cell, table.dialect.keep_case))
        for cell in set(cells)
        if fold(cell) not in GAPS
    }
    if _is_postcode(table.names[index]):  # A spreadsheet saves 02134 as 2134.
        meaning = {cell: code.lstrip("0") or "0" for cell, code in meaning.items()}
    return Column(table.names[index], "text", list(map(meaning.get, cells)))


def _is_postcode(name: str) -> bool:
    return _POSTCODE.fullmatch(name_key(name)) is not None


def _are_ticks(cells: list[str]) -> bool:
    marks = filter(None, cells)
    return "" in cells and any(cells) and all(fold(mark) in _TICKS for mark in marks)


def _ticks(table: Table, index: int) -> Column:
    marks = list(map(fold, table.columns[index]))
    for row, mark in enumerate(marks):
        if mark not in _TICKS and mark not in _CROSSES:
            raise table.fault(row, index, "is not a tick, such as 1 or x, or a blank")
    return Column(table.names[index], "tick", [float(mark in _TICKS) for mark in marks])


def _plain_numbers(cells: list[str], decimal: str | None) -> list[float | None] | None:
    """The quick way, for a column that `float` reads rightly, bar a decimal comma."""
    joined = "".join(cells)
    if "_" in joined or ("." in joined and decimal != "."):
        return None
    if decimal == ",":
        cells = [cell.replace(",", ".") for cell in cells]
    try:
        values = [None if cell in _USUAL_GAPS else float(cell) for cell in cells]
    except ValueError:
        return None
    return values if math.isfinite(sum(filter(None, values))) else None


def _kind_and_unit(folded: dict[str, str], counts: Counter[str]) -> tuple[str, str]:
    """Whether the column's quantities are mostly dates or numbers, and in what unit."""
    votes: Counter[tuple[str, str]] = Counter({("number", ""): 0})
    for cell in list(folded)[:: len(folded) // _SAMPLE + 1]:
        if _readings(folded[cell], "date", "") != (None, None):
            votes["date", ""] += counts[cell]
        elif is_quantity(folded[cell]):
            votes["number", split_unit(folded[cell])[1]] += counts[cell]
    return votes.most_common(1)[0][0]


def _readings(text: str, kind: str, unit: str) -> Readings:
    if kind == "date":
        return date(text, "dmy"), date(text, "mdy")
    if unit:
        text, written = split_unit(text)
        fraction = unit == "%" and not written and re.fullmatch(r"-?0?[.,]0*[1-9]\d*", text)
        if written not in ("", unit) or fraction:  # Among percentages, 0.4 may mean 40%.
            return None, None
    return number(text, "."), number(text, ",")


def _settle(
    table: Table, index: int, readings: dict[str, Readings], kind: str, convention: str | None
) -> list[float | None]:
    """Each cell's value: its only reading, or else the one under `convention`."""
    cells = table.columns[index]
    meaning = {}
    for cell, (one, other) in readings.items():
        if one is None or other is None or one == other:
            meaning[cell] = other if one is None else one
        elif convention in _CONVENTIONS[kind]:
            meaning[cell] = one if convention == _CONVENTIONS[kind][0] else other
        else:
            problem = f"can be read in two ways; pass {_FLAGS[kind]}"
            raise table.fault(cells.index(cell), index, problem)
    return list(map(meaning.get, cells))
