"""What a column holds, judged from its name and its cells in any order."""

from __future__ import annotations

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any, NamedTuple

from .cells import (
    CURRENCY,
    HOURS,
    MINUTES,
    category,
    date,
    factors,
    fold,
    number,
    quantity_kind,
    shared_unit,
    split_unit,
    time,
)
from .table import Table, name_key, often_repeats, shell_flag
from .truths import FALSE, TRUE, one_spelling, respelt, truth_spellings

KINDS = ("number", "date", "tick", "text", "words")

# A word among numbers is a mistake to report, or a sign that the column is text. Raising one of
# these two reports more mistakes, and refuses more columns that really are text.
_TYPO_SHARE = 0.05  # Of the filled cells.
_MOST_PLACEHOLDERS = 3  # Words such as "-" and "unknown" that stand in for measurements.
# Raising one of these two does the opposite.
_MOST_LEVELS = 20  # A column with more values than this is no scale of ratings.
_MEASURED_SHARE = 0.25  # Of the distinct cells of a column of measurements, more are numbers.
_MARKED = r"[<>≤≥~≈*]=? ?-?[\d.,]+|\W*\d[\d.,]* ?([*†‡?]+|\[\d\]|\(\D+\))"  # <5, 120* or 80 (est)
_SUFFIXED = rf"\W*(?:(?:{CURRENCY})\W*)?\d[\d.,]*\D{{0,20}}"  # 4 lb is a measurement, 12a a seat.
_FEWEST_KELVIN = 100  # Of a column that goes below 100K, K more often means thousands.
_PAST_A_DAY = r"(2[5-9]|[3-5]\d):\d\d"  # No time of day, so minutes and seconds, as in a race.
_HIGHEST_CODE = -99  # Surveys and sensors write -99, -200 or -9999 for a gap.
# A code lies this many usual steps below the other values. Fewer would refuse real measurements.
_APART = 10
_SAMPLE = 200  # Distinct cells that decide the kind and the unit. More are surer, and slower.
_TICKS = {"1", "x", "y", "yes", "true", "✓"}
_CONVENTIONS = {
    "number": {".": "--decimal point", ",": "--decimal comma"},
    "date": {"dmy": "--dates dmy", "mdy": "--dates mdy"},
}


class Reading(NamedTuple):
    """How a column is read: all that it takes to read more rows in the same way."""

    name: str
    kind: str
    unit: str = ""


class Column(NamedTuple):
    """A column's values, with `None` for a gap.

    A "number" is a float, even if it was a time. A "date" counts days, and a "tick" is 1.0 for
    a mark and 0.0 for a blank. Categories, of kind "text", and free text, of kind "words", are
    folded strings.
    """

    name: str
    kind: str
    values: list[Any]
    unit: str = ""  # What is written beside the numbers, such as "$" or "kg", or a time's form.

    @property
    def holds_text(self) -> bool:
        """Categories or free text, and not numbers."""
        return self.kind in ("text", "words")

    @property
    def reading(self) -> Reading:
        return Reading(self.name, self.kind, self.unit)


def read_column(
    table: Table,
    name: str,
    *,
    text: bool = False,
    quantity: bool = False,
    like: Reading | Column | None = None,
    truths: Sequence[str] = (),
) -> Column:
    """Read a column as its cells suggest, or as `text`, or as a `quantity`, or `like` another.

    Words among numbers raise `InputError`, unless there are so many that the column is text.
    Truth values are read as the two `truths`, if those are given.
    """
    name = table.name_of(name)
    cells = table.cells(name)
    gaps = table.dialect.gaps()
    unit = like.unit if like else ""
    kind = ""  # Numbers or dates if the cells allow it, and otherwise text.
    if like:
        kind = like.kind
    elif not quantity:
        marks = _few_marks(cells)
        if text or is_postcode(name) or name in table.categorical:
            kind = "text"
        elif marks & gaps and marks - gaps and marks - gaps <= _TICKS:
            kind = "tick"
        if not table.dialect.keep_case and (truths := one_spelling(marks - gaps)):
            kind = "text"
    if truths:
        cells = respelt(cells, truths)
    if table.dialect.decimal != "." and name in table.numerals:
        cells = _under_mark(cells, table.numerals[name], table.dialect.decimal, kind)
    if kind in ("", "number") and not unit and (values := _plain_numbers(table, cells)):
        return Column(name, "number", values)

    counts = Counter(cells)  # Each distinct cell is read once.
    folded = {cell: plain for cell in counts if category(plain := fold(cell)) not in gaps}
    if kind == "tick":
        return _ticks(table, name, cells, folded)
    if folded and not (kind or quantity) and _are_labels(set(folded.values())):
        kind = "text"
    if kind not in ("text", "words"):
        # Only its capital tells Rs1200, in rupees, from rs1200, a gene's variant.
        spelt = folded | {c: fold("rs " + c[2:]) for c in folded if re.match(r"Rs\d", c)}
        reading = Reading(name, kind, unit) if like else _quantity(table, name, spelt, counts)
        if column := _quantities(table, cells, reading, spelt, counts, bool(like or quantity)):
            if column.unit == "k" and not like:
                _refuse_bare_among_thousands(table, column)
            return column
    keep_case = table.dialect.keep_case
    meaning = {cell: category(fold(cell, True) if keep_case else folded[cell]) for cell in folded}
    if is_postcode(name):  # A spreadsheet saves 02134 as 2134.
        meaning = {cell: code.lstrip("0") or "0" for cell, code in meaning.items()}
    return Column(name, kind or "text", list(map(meaning.get, cells)))


def truths_of(columns: Iterable[Column]) -> dict[str, list[str]]:
    """How false and true are written in each of the columns that holds them."""
    truths = {}
    for column in columns:
        if column.kind == "text" and (spellings := truth_spellings(column.values)):
            truths[column.name] = spellings
        elif column.kind == "number" and all(value in (0, 1, None) for value in column.values):
            truths[column.name] = ["0", "1"]
    return truths


def is_postcode(name: str) -> bool:
    return re.fullmatch(r"zip|plz|.*(zip|post|postal)code", name_key(name)) is not None


def refuse_gap_codes(table: Table, column: Column) -> None:
    """Stop at a repeated whole number, such as -999, that lies far below the measurements."""
    if column.kind != "number" or "none" in table.dialect.missing:
        return
    lows = {value for value in column.values if value and value <= _HIGHEST_CODE}
    if not 0 < len(lows) <= _MOST_PLACEHOLDERS:
        return
    rest = sorted(set(column.values) - lows - {None})
    steps = sorted(high - low for low, high in zip(rest, rest[1:]))
    if not steps or rest[0] - max(lows) <= _APART * steps[len(steps) // 2]:
        return
    for code in sorted(lows):
        if code % 1 == 0 and column.values.count(code) > 1:
            raise table.fault(
                column.values.index(code),
                table.index(column.name),
                f"stands far from the other values, as a code for a gap does; pass --missing "
                f"{code:.0f}, or {shell_flag('--numeric', column.name)} if it is a measurement",
            )


def _ticks(table: Table, name: str, cells: list[str], folded: dict[str, str]) -> Column:
    ticked = {cell for cell, plain in folded.items() if category(plain) in {*_TICKS, *TRUE}}
    for cell, plain in folded.items():
        if cell not in ticked and category(plain) not in FALSE:
            problem = "is not a tick, such as 1 or x, or a blank; correct it"
            raise table.fault(cells.index(cell), table.index(name), problem)
    return Column(name, "tick", [float(cell in ticked) for cell in cells])


def _few_marks(cells: Sequence[str]) -> set[str]:
    """What the cells say, if they say as few things as ticks or truth values do."""
    if len(set(cells[:_SAMPLE])) > _MOST_LEVELS:
        return set()
    distinct = set(cells)
    return {category(fold(cell)) for cell in distinct} if len(distinct) <= _MOST_LEVELS else set()


def _are_labels(cells: set[str]) -> bool:
    """Whether the cells only look like quantities: codes such as CAD 101, or seasons."""
    if all(re.fullmatch(r"[a-z]+ \d+", cell) for cell in cells):
        return len(cells) <= _MOST_LEVELS or any(re.search(r" 0\d", cell) for cell in cells)
    # Among years that are each followed by the next, 2011-12 is no December.
    spans = (re.fullmatch(r"\d\d(\d\d)[-/](\d\d)", cell) for cell in cells)
    return all(span and (int(span[1]) + 1) % 100 == int(span[2]) for span in spans)


def _under_mark(
    cells: list[str], numerals: Sequence[bool], decimal: str | None, kind: str
) -> list[str]:
    """Write the numbers that were given as numbers so that they keep their value."""

    def written(cell: str) -> str:
        if decimal == ",":
            return cell.replace(".", ",")
        may_be_thousands = kind != "text" and re.search(r"\.\d\d\d$", cell)
        return cell + "0" if may_be_thousands else cell

    return [written(cell) if is_numeral else cell for cell, is_numeral in zip(cells, numerals)]


def _plain_numbers(table: Table, cells: list[str]) -> list[float | None] | None:
    """The quick way, for a column that `float` reads rightly, bar a decimal comma."""
    joined = "".join(cells)
    decimal = table.dialect.decimal
    if "_" in joined or ("." in joined and decimal != "."):
        return None
    if decimal == ",":
        cells = [cell.replace(",", ".") for cell in cells]
    gaps = _usual_spellings(table.dialect.gaps())
    # Cells that repeat are read once, and share one float.
    distinct = list(dict.fromkeys(cells)) if often_repeats(cells) else cells
    try:
        values = [None if cell in gaps else float(cell) for cell in distinct]
    except ValueError:
        return None
    if not math.isfinite(sum(filter(None, values))):
        return None
    values = _without_codes(table, values)
    return values if distinct is cells else list(map(dict(zip(distinct, values)).get, cells))


@cache
def _usual_spellings(gaps: frozenset[str]) -> frozenset[str]:
    return gaps.union(["NaN" if gap == "nan" else gap.upper() for gap in gaps])


def _without_codes(table: Table, values: list[float | None]) -> list[float | None]:
    """A number that marks a gap does so however it is spelt."""
    if not table.dialect.missing:
        return values
    codes = {number(fold(mark), ".") for mark in table.dialect.missing}
    return [None if value in codes else value for value in values]


def _quantity(table: Table, name: str, folded: dict[str, str], counts: Counter[str]) -> Reading:
    """Whether the column's quantities are mostly dates or numbers, and in what unit."""
    votes = Counter({Reading(name, "number"): 0})
    for cell in sorted(folded)[:: len(folded) // _SAMPLE + 1]:
        kind = quantity_kind(folded[cell])
        if kind == "date":
            votes[Reading(name, "date")] += counts[cell]
        elif kind:
            unit = HOURS if kind == "time" else split_unit(folded[cell])[1]
            votes[Reading(name, "number", unit)] += counts[cell]
    reading = votes.most_common(1)[0][0]
    if reading.unit == HOURS and any(re.fullmatch(_PAST_A_DAY, text) for text in folded.values()):
        return reading._replace(unit=MINUTES)
    if reading.kind == "number" and any(vote.unit for vote in votes):
        sizes = defaultdict(list)
        for bare, unit in map(split_unit, folded.values()):
            for value in _values(bare, Reading(name, "number"), table.dialect.decimal):
                sizes[unit].append(abs(value))
        return reading._replace(unit=shared_unit(sizes) or reading.unit)
    return reading


def _refuse_bare_among_thousands(table: Table, column: Column) -> None:
    """3000 beside 2700K is in kelvin, but 60 beside 45K may be sixty or sixty thousand."""
    cells = table.cells(column.name)
    marked = [value for cell, value in zip(cells, column.values) if value and "k" in fold(cell)]
    lowest, highest = min(marked, default=0), max(marked, default=0)
    for row, (cell, value) in enumerate(zip(cells, column.values)):
        in_kelvin = value and min(value, lowest) >= _FEWEST_KELVIN and value <= 2 * highest
        if value and not in_kelvin and "k" not in fold(cell):
            problem = "may or may not be in thousands, as others end in K; write them all alike"
            raise table.fault(row, table.index(column.name), problem)


def _values(text: str, reading: Reading, convention: str | None) -> set[float]:
    """What a cell can mean under the table's convention, or under any if that is not known."""
    if reading.unit in (HOURS, MINUTES):
        value = time(text, reading.unit)
        return set() if value is None else {value}
    factor = 1
    if reading.unit:
        text, written = split_unit(text)
        fraction = reading.unit == "%" and not written and re.fullmatch(r"-?0?[.,]0*[1-9]\d*", text)
        factor = factors(reading.unit).get(written, 0)
        signed_twice = reading.unit.endswith("cr/dr") and re.search(r"[-(]", text)
        if not factor or fraction or signed_twice:  # Among percentages, 0.4 may mean 40%.
            return set()
    read = date if reading.kind == "date" else number
    conventions = [convention] if convention else _CONVENTIONS[reading.kind]
    return {value * factor for each in conventions if (value := read(text, each)) is not None}


def _quantities(
    table: Table,
    cells: list[str],
    reading: Reading,
    folded: dict[str, str],
    counts: Counter[str],
    certain: bool,
) -> Column | None:
    """The column as numbers or dates, or `None` if it is text after all."""
    name, kind, unit = reading
    index = table.index(name)
    flags = _CONVENTIONS[kind]
    convention = table.dialect.dates if kind == "date" else table.dialect.decimal
    filled = sum(counts[cell] for cell in folded)
    two_ways = f"can be read in two ways; pass {' or '.join(flags.values())}"
    if table.follows_another:
        two_ways = (
            "can be read in two ways, since the records are not all written as the training table "
            f"was; give it as a {kind}, not as text"
        )

    meaning: dict[str, float] = {}
    problems: dict[str, str] = {}  # Quantities, but not under one clear convention.
    words: set[str] = set()  # The cells that are no quantity.
    marked = 0  # The words that are a number with a mark, such as <5.
    placeholders = 0  # The words that look nothing like a number.
    stray_rows = 0  # The rows that hold any but the commonest of those.
    for cell in sorted(folded, key=counts.__getitem__, reverse=True):
        plain = folded[cell]
        values = _values(plain, reading, convention)
        if len(values) == 1:
            meaning[cell] = values.pop()
        elif values:
            problems[cell] = two_ways
        elif convention and _values(plain, reading, None):
            problems[cell] = f"does not fit {flags[convention]}, which holds for the whole table; "
            problems[cell] += "correct the cell or the flag"
        else:
            words.add(cell)
            if re.fullmatch(_MARKED, plain):
                marked += 1
            elif not re.fullmatch(_SUFFIXED, plain):
                placeholders += 1
                stray_rows += counts[cell] if placeholders > 1 else 0
            many = stray_rows > max(_MOST_PLACEHOLDERS, _TYPO_SHARE * filled)
            if many and placeholders > _MOST_PLACEHOLDERS and not certain:
                return None

    if words:
        quantities = len(meaning) + len(problems)
        word_rows = sum(counts[cell] for cell in words)
        typos = word_rows <= max(1, _TYPO_SHARE * filled) and filled - word_rows > 1
        mostly_distinct = 2 * len(folded) > filled
        varied = quantities > _MOST_LEVELS or (
            mostly_distinct and quantities > max(2, 2 * placeholders)
        )
        measured = varied and quantities + marked > _MEASURED_SHARE * len(folded)
        footnoted = marked == len(words) and (quantities > 0 or marked > _MOST_LEVELS)
        if not (certain or typos or measured or footnoted):
            return None
        word = next(cell for cell in cells if cell in words)
        raise table.fault(cells.index(word), index, _word_problem(word, reading, certain))
    if problems:
        first = next(cell for cell in cells if cell in problems)
        raise table.fault(cells.index(first), index, problems[first])
    found = list(map(meaning.get, cells))
    return Column(name, kind, _without_codes(table, found) if kind == "number" else found, unit)


def _word_problem(word: str, reading: Reading, certain: bool) -> str:
    """What to say of a word among quantities."""
    expected = f"{reading.kind} in {reading.unit}" if reading.unit else reading.kind
    mark = "None" if word == "none" else word  # "--missing none" has a meaning of its own.
    remedy = f"correct it, or pass {shell_flag('--missing', mark)} if it marks a gap"
    if not certain:
        remedy += f", or {shell_flag('--categorical', reading.name)}"
    return f"is not a {expected}; {remedy}"
